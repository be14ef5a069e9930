//! Random programs must print what their generator works out. `WIN16_SEEDS=FIRST..END` chooses a longer run.

use std::ops::Range;
use std::time::Duration;

use cargo_win16::{BuildOptions, Toolchain};

const QUICK: Range<u64> = 0..400;
/// As many as surely fit one code segment.
const BATCH: u64 = 50;

fn wrong_seeds(toolchain: &Toolchain, seeds: Range<u64>) -> Vec<u64> {
    let batch = random_ir::batch(seeds.clone());
    let mut options = BuildOptions::default();
    options.verify = true;
    let object =
        toolchain.compile_ir_with(&batch.ir, &options).unwrap_or_else(|error| panic!("seeds {seeds:?}: {error:#}"));
    i8086::disassemble(&object).unwrap();
    let linked = ne_linker::link_dos(&[ne_linker::Object::new("random", object)], &Default::default()).unwrap();
    let exe = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&exe, linked.image).unwrap();
    let run = harness::run_dos(exe.path(), Duration::from_secs(60))
        .unwrap_or_else(|error| panic!("seeds {seeds:?}: {error}"));
    assert_eq!(run.output.len(), batch.expected.len(), "seeds {seeds:?}");
    let results = run.output.chunks(8).zip(batch.expected.chunks(8));
    seeds.zip(results).filter(|(_, (printed, expected))| printed != expected).map(|(seed, _)| seed).collect()
}

#[test]
fn random_programs_print_what_they_should() {
    let seeds = std::env::var("WIN16_SEEDS").map_or(QUICK, |text| {
        let (first, end) = text.split_once("..").expect("WIN16_SEEDS is FIRST..END");
        first.parse().unwrap()..end.parse().unwrap()
    });
    let toolchain = Toolchain::locate().unwrap();
    let batches = seeds.clone().step_by(BATCH as usize).map(|first| first..seeds.end.min(first + BATCH));
    let wrong: Vec<u64> = batches.flat_map(|batch| wrong_seeds(&toolchain, batch)).collect();
    assert!(wrong.is_empty(), "wrong results for the seeds {wrong:?}");
}
