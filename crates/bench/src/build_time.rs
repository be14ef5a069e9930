//! How long a rebuild takes, and how our own stages grow with the size of the program.

use std::alloc::{GlobalAlloc, Layout};
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result};
use cargo_win16::cli::Allocator;
use cargo_win16::{BuildOptions, Program};
use walkdir::WalkDir;

use crate::Workspace;

const RUNS: usize = 5;
const PROGRAMS: u64 = 940;
const RULES: &str = "crates/games/twoeat-core/src/rules.rs";
/// The start of the line there that each rebuild gives another number.
const EDITED: &str = "const DRAWING_QUIET_PLIES: usize = ";

/// Counting slows threads down, so no run that is timed has it.
static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

fn count(bytes: isize) {
    if IS_COUNTING.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    }
}

struct Counting;

// SAFETY: every request goes to the command's own allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size().cast_signed());
        // SAFETY: the caller's promises are the same.
        unsafe { Allocator.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-layout.size().cast_signed());
        // SAFETY: the caller's promises are the same.
        unsafe { Allocator.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size.cast_signed() - layout.size().cast_signed());
        // SAFETY: the caller's promises are the same.
        unsafe { Allocator.realloc(pointer, layout, size) }
    }
}

/// What `run` gives, and the most that it adds to the heap.
fn with_peak<T>(run: impl FnOnce() -> T) -> (T, isize) {
    [&HELD, &PEAK].iter().for_each(|bytes| bytes.store(0, Relaxed));
    IS_COUNTING.store(true, Relaxed);
    let result = run();
    IS_COUNTING.store(false, Relaxed);
    (result, PEAK.load(Relaxed))
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn median(mut run: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut seconds = (0..RUNS).map(|_| run()).collect::<Result<Vec<_>>>()?;
    seconds.sort_by(f64::total_cmp);
    Ok(seconds[RUNS / 2])
}

/// Brings a copy of the sources up to date. It leaves equal files alone, so that they are not compiled again.
fn copy_sources(from: &Path, to: &Path) -> Result<()> {
    let is_source = |name: &str| !matches!(name, ".git" | "target" | "node_modules" | "goldens");
    let entries = WalkDir::new(from).into_iter();
    for entry in entries.filter_entry(|it| is_source(&it.file_name().to_string_lossy()) && it.path() != to) {
        let path = entry?.into_path();
        if path.is_file() {
            let (bytes, copy) = (fs::read(&path)?, to.join(path.strip_prefix(from)?));
            if !fs::read(&copy).is_ok_and(|present| present == bytes) {
                harness_common::replace_file(&copy, &bytes)?;
            }
        }
    }
    Ok(())
}

pub fn print(workspace: &Workspace) -> Result<()> {
    let original = workspace.program("twoeat", "twoeat")?;
    let copy = original.target_dir().join("edited-sources");
    copy_sources(original.workspace_root(), &copy)?;
    let copied =
        Workspace { toolchain: workspace.toolchain.clone(), programs: Program::all(&copy.join("Cargo.toml"))? };
    let (game, rules) = (copied.program("twoeat", "twoeat")?, fs::read_to_string(copy.join(RULES))?);
    let parts = rules.split_once(EDITED).and_then(|(before, rest)| Some((before, rest.split_once(';')?.1)));
    let (before, after) = parts.with_context(|| format!("{RULES} no longer has `{EDITED}`"))?;
    let mut edits = 0;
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
            edits += 1;
            fs::write(copy.join(RULES), format!("{before}{EDITED}{};{after}", 100 + edits))?;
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
            let build = || -> Result<usize> {
                let object = ne_linker::Object::new("random", workspace.toolchain.compile_ir(&ir)?);
                Ok(ne_linker::link_dos(&[object], &ne_linker::DosOptions::default())?.image.len())
            };
            let (bytes, peak) = with_peak(build);
            let seconds = median(|| {
                let start = Instant::now();
                build().map(|_| start.elapsed().as_secs_f64())
            })?;
            let figures = [bytes? as f64, seconds, peak as f64 / 1e6];
            sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure / parts as f64);
        }
        println!("| {length} | {:.0} | {:.3} | {:.1} |", sums[0], sums[1], sums[2]);
        rows.push(sums);
    }
    let [bytes, seconds, memory] = [0, 1, 2].map(|at| rows[1][at] / rows[0][at]);
    println!("| Ratio | {bytes:.1} | {seconds:.1} | {memory:.1} |\n");
    Ok(())
}
