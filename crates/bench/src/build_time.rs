//! How long a rebuild takes, and how our own stages grow with the size of the program.

use std::alloc::{GlobalAlloc, Layout, System};
use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Instant, SystemTime};

use anyhow::Result;
use cargo_win16::BuildOptions;

use crate::Workspace;

const RUNS: usize = 5;
const PROGRAMS: u64 = 940;

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn median(mut run: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut seconds = (0..RUNS).map(|_| run()).collect::<Result<Vec<_>>>()?;
    seconds.sort_by(f64::total_cmp);
    Ok(seconds[RUNS / 2])
}

pub fn print(workspace: &Workspace) -> Result<()> {
    let game = workspace.program("twoeat", "twoeat")?;
    let folder = tempfile::tempdir()?;
    let mut options = BuildOptions::default();
    (options.out_dir, options.quiet) = (Some(folder.path().into()), true);
    println!("| Rebuild of TWOEAT.EXE after an edit to the rules | Seconds | Of which our own stages |\n|---|--:|--:|");
    for (name, is_quick, has_lines) in
        [("As it ships", false, true), ("`--quick`", true, true), ("`--quick --no-line-tables`", true, false)]
    {
        (options.quick, options.no_line_tables) = (is_quick, !has_lines);
        let mut outside_cargo = Vec::new();
        let rebuild = median(|| {
            // The rules are at the bottom of the game's crates, so all of those above compile again.
            fs::File::open(game.folder().join("../twoeat-core/src/lib.rs"))?.set_modified(SystemTime::now())?;
            let start = Instant::now();
            let built = workspace.toolchain.build(game, &options)?;
            outside_cargo.push((start.elapsed() - built.time_in_cargo).as_secs_f64());
            Ok(start.elapsed().as_secs_f64())
        })?;
        let ours = median(|| Ok(outside_cargo.pop().unwrap_or_default()))?;
        println!("| {name} | {rebuild:.2} | {ours:.2} |");
    }
    println!();

    println!("| Random programs | Bytes of EXE | Seconds | Peak heap, MB |\n|---|--:|--:|--:|");
    let mut rows = Vec::new();
    // These come to about 30 KB and 300 KB. The small one is the mean of the large one's ten parts, so that both are the same code.
    for parts in [10, 1] {
        let length = PROGRAMS / parts;
        let mut sums = [0.0; 3];
        for ir in (0..parts).map(|part| random_ir::batch(part * length..(part + 1) * length).ir) {
            let (mut bytes, before) = (0, HELD.load(Relaxed));
            PEAK.store(before, Relaxed);
            let seconds = median(|| {
                let start = Instant::now();
                let object = ne_linker::Object::new("random", workspace.toolchain.compile_ir(&ir)?);
                bytes = ne_linker::link_dos(&[object], &ne_linker::DosOptions::default())?.image.len();
                Ok(start.elapsed().as_secs_f64())
            })?;
            let figures = [bytes as f64, seconds, (PEAK.load(Relaxed) - before) as f64 / 1e6];
            sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure / parts as f64);
        }
        println!("| {length} | {:.0} | {:.3} | {:.1} |", sums[0], sums[1], sums[2]);
        rows.push(sums);
    }
    let [bytes, seconds, memory] = [0, 1, 2].map(|at| rows[1][at] / rows[0][at]);
    println!("| Ratio | {bytes:.1} | {seconds:.1} | {memory:.1} |\n");
    Ok(())
}
