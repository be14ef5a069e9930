//! Random programs must print what their generator works out.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, ensure};
use cargo_win16::{BuildOptions, Toolchain};
use rayon::prelude::*;

/// As many as surely fit one code segment.
const BATCH: u64 = 50;
const STACK_SIZE: u16 = 8192;
const TIMEOUT: Duration = Duration::from_secs(120);

/// Reads `FIRST..END`.
pub fn parse_seeds(text: &str) -> Result<Range<u64>> {
    let numbers = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    numbers.filter(|seeds| !seeds.is_empty()).ok_or_else(|| anyhow::anyhow!("seeds are FIRST..END, such as 0..1000"))
}

/// Runs the programs of these seeds on every core, and describes each failure.
pub fn failures(toolchain: &Toolchain, seeds: Range<u64>) -> Vec<String> {
    let batches = seeds.clone().step_by(BATCH as usize).map(|first| first..seeds.end.min(first + BATCH));
    let failure =
        |batch: Range<u64>| check(toolchain, batch.clone()).err().map(|error| format!("seeds {batch:?}: {error:#}"));
    Vec::from_iter(batches).into_par_iter().filter_map(failure).collect()
}

fn check(toolchain: &Toolchain, seeds: Range<u64>) -> Result<()> {
    let batch = random_ir::batch(seeds.clone());
    let mut options = BuildOptions::default();
    options.verify = true;
    let image = crate::link(toolchain.compile_ir_with(&batch.ir, &options)?, STACK_SIZE)?;
    let output = crate::run(image, TIMEOUT)?.output;
    ensure!(output.len() == batch.expected.len(), "printed {:?}", String::from_utf8_lossy(&output));
    let results = seeds.zip(output.chunks(8).zip(batch.expected.chunks(8)));
    let wrong = Vec::from_iter(results.filter(|(_, (printed, expected))| printed != expected).map(|(seed, _)| seed));
    ensure!(wrong.is_empty(), "wrong results for {wrong:?}");
    Ok(())
}
