//! Random programs must print what their generator works out.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, ensure};
use cargo_win16::{BuildOptions, Model, Toolchain};
use rayon::prelude::*;

/// How the code of a batch lies in segments.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Usual,
    /// Cut to this size, or to single functions, so that most calls are far.
    SegmentsOf(u16),
    /// It does not fit one.
    Large,
}

/// A batch is this many programs in one EXE. The list repeats.
const BATCHES: [(u64, Layout); 8] = [
    (100, Layout::Usual),
    (100, Layout::SegmentsOf(0)),
    (100, Layout::Usual),
    (100, Layout::SegmentsOf(400)),
    (100, Layout::Usual),
    (100, Layout::SegmentsOf(3000)),
    (100, Layout::Usual),
    (300, Layout::Large),
];
/// A code segment, and more than the statics of any batch.
const LARGE_BYTES: usize = 72 * 1024;
/// The one far segment that every batch of the large model has in its file.
const FAR_DATA_BYTES: usize = 0xFFF0;
const STACK_SIZE: u16 = 8192;
/// Where the large model's data segment ends.
const STACK_TOP: u16 = 0xFFF0;
const TIMEOUT: Duration = Duration::from_secs(120);

/// Reads `FIRST..END`.
pub fn parse_seeds(text: &str) -> Result<Range<u64>> {
    let numbers = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    numbers.filter(|seeds| !seeds.is_empty()).ok_or_else(|| anyhow::anyhow!("seeds are FIRST..END, such as 0..1000"))
}

/// Runs the programs of these seeds on every core, and describes each failure.
pub fn failures(toolchain: &Toolchain, model: Model, seeds: Range<u64>) -> Vec<String> {
    let failure = |(seeds, layout): (Range<u64>, Layout)| {
        check(toolchain, model, seeds.clone(), layout).err().map(|error| format!("seeds {seeds:?}: {error:#}"))
    };
    batches(seeds).into_par_iter().with_max_len(1).filter_map(failure).collect()
}

/// A seed is always in the same batch, so the seeds of one that failed are enough to repeat it.
fn batches(seeds: Range<u64>) -> Vec<(Range<u64>, Layout)> {
    let period: u64 = BATCHES.iter().map(|(length, _)| length).sum();
    let (mut batches, mut first) = (Vec::new(), seeds.start - seeds.start % period);
    for &(length, layout) in BATCHES.iter().cycle() {
        let end = first.saturating_add(length);
        let wanted = first.max(seeds.start)..end.min(seeds.end);
        let is_too_short = layout == Layout::Large && wanted != (first..end);
        batches.extend((!wanted.is_empty()).then_some((wanted, if is_too_short { Layout::Usual } else { layout })));
        if end >= seeds.end {
            break;
        }
        first = end;
    }
    batches
}

fn check(toolchain: &Toolchain, model: Model, seeds: Range<u64>, layout: Layout) -> Result<()> {
    let batch = if model == Model::Small { random_ir::batch } else { random_ir::large_batch }(seeds.clone());
    let mut options = BuildOptions::default();
    options.verify = true;
    options.segment_size = if let Layout::SegmentsOf(bytes) = layout { Some(bytes) } else { None };
    let object = toolchain.compile_ir_with(&batch.ir, &options)?;
    let (mut image, mut least) = (crate::link(object.clone(), model, STACK_SIZE)?, LARGE_BYTES);
    if model == Model::Large {
        // The stack is made to fill the data segment, so that near objects lie at its end too.
        let first_sp = u16::from_le_bytes([image[0x10], image[0x11]]);
        image = crate::link(object, model, STACK_SIZE + (STACK_TOP - first_sp))?;
        least += FAR_DATA_BYTES;
    }
    ensure!(layout != Layout::Large || image.len() > least, "the program has only {} bytes", image.len());
    let output = crate::run(image, TIMEOUT)?.output;
    ensure!(output.len() == batch.expected.len(), "printed {:?}", String::from_utf8_lossy(&output));
    let results = seeds.zip(output.chunks(8).zip(batch.expected.chunks(8)));
    let wrong = Vec::from_iter(results.filter(|(_, (printed, expected))| printed != expected).map(|(seed, _)| seed));
    ensure!(wrong.is_empty(), "wrong results for {wrong:?}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_hold_each_seed_once_and_start_where_they_always_do() {
        for seeds in [0..1, 0..2000, 150..1750, 999..1001, u64::MAX - 5..u64::MAX] {
            assert!(batches(seeds.clone()).into_iter().flat_map(|(batch, _)| batch).eq(seeds));
        }
        assert_eq!(batches(1150..1250), [(1150..1200, Layout::SegmentsOf(0)), (1200..1250, Layout::Usual)]);
        assert_eq!(batches(2700..3000), [(2700..3000, Layout::Large)]);
    }
}
