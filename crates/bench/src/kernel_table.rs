//! Times the kernels in DOSBox, checks their results, and compares the compilers.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cargo_win16::OptLevel;
use disk_image::Files;

use crate::Workspace;
use crate::compilers::Compiler;

const CYCLES: u32 = 3000;
pub const TICK_MS: f64 = 65536.0 / 1193.182;

/// What a kernel adds to an empty program: milliseconds, and bytes of code.
type Cost = [f64; 2];

pub fn print(workspace: &Workspace, microsoft: Option<&Path>, watcom: Option<&Path>) -> Result<()> {
    let mut contestants = vec![
        ("Ours, `s`", vec![Compiler::Ours(OptLevel::Size)]),
        ("Ours, `3`", vec![Compiler::Ours(OptLevel::Three)]),
        ("Ours, `s`, all far", vec![Compiler::OursFar]),
        ("bcc", vec![Compiler::Bcc]),
    ];
    if let Some(path) = microsoft {
        contestants.push(("Microsoft C 4.0", vec![Compiler::microsoft(path)?]));
    }
    if let Some(root) = watcom.map(std::path::absolute).transpose()? {
        contestants
            .push(("Open Watcom", ["-oxs", "-oxt"].map(|goal| Compiler::Watcom { root: root.clone(), goal }).into()));
    }
    let mut columns: Vec<Vec<Cost>> = Vec::new();
    for (name, settings) in &contestants {
        let mut best = vec![[f64::INFINITY; 2]; kernels::ALL.len()];
        for compiler in settings {
            let costs = measure(workspace, compiler).with_context(|| format!("measuring {name}"))?;
            best.iter_mut().zip(costs).for_each(|(best, cost)| *best = [0, 1].map(|at| best[at].min(cost[at])));
        }
        columns.push(best);
    }

    for (at, title) in [format!("Milliseconds at {CYCLES} cycles"), "Bytes of code".into()].into_iter().enumerate() {
        let row = |title: &str, cell: &dyn Fn(&[Cost]) -> String| {
            println!("| {title} | {} |", columns.iter().map(|column| cell(column)).collect::<Vec<_>>().join(" | "));
        };
        let mean = |column: &[Cost]| (column.iter().map(|cost| cost[at].ln()).sum::<f64>() / column.len() as f64).exp();
        println!("| {title} | {} |", contestants.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(" | "));
        println!("|---|{}", "--:|".repeat(columns.len()));
        for (index, (kernel, _)) in kernels::ALL.iter().enumerate() {
            row(kernel, &|column| format!("{:.0}", column[index][at]));
        }
        row("Geometric mean", &|column| format!("{:.0}", mean(column)));
        row("Ours at `s`, as a share of it", &|column| format!("{:.2}", mean(&columns[0]) / mean(column)));
        println!();
    }
    Ok(())
}

/// Runs an empty program and then each kernel, with `CLOCK.EXE` between them.
fn measure(workspace: &Workspace, compiler: &Compiler) -> Result<Vec<Cost>> {
    let programs = [&[("empty", kernels::empty::run as fn(u16) -> u16)][..], &kernels::ALL].concat();
    let mut files = Files::new();
    files.insert("CLOCK.EXE", Compiler::Ours(OptLevel::Size).build(workspace, "clock")?.image)?;
    let (mut script, mut sizes) = (String::from("CLOCK > 0.CLK\n"), Vec::new());
    for (index, (name, _)) in programs.iter().enumerate() {
        let executable = compiler.build(workspace, name)?;
        files.insert(&format!("K{index}.EXE"), executable.image)?;
        sizes.push(f64::from(executable.code_bytes));
        script += &format!("K{index} > {index}.OUT\nCLOCK > {}.CLK\n", index + 1);
    }
    let drive = dosbox::run_batch(&files, &script, Some(CYCLES), Duration::from_secs(600))?;

    let clock = |index: usize| {
        let (words, _) = drive.get(&format!("{index}.CLK")).unwrap_or_default().as_chunks();
        <[_; 3]>::try_from(words).map(|words| words.map(u16::from_le_bytes)).context("the clock did not run")
    };
    let mut costs = Vec::new();
    for (index, (name, run)) in programs.iter().enumerate() {
        let (printed, expected) = (drive.get(&format!("{index}.OUT")), run(kernels::SEED).to_le_bytes());
        ensure!(printed == Some(&expected), "{name} printed {printed:02X?}, but the host computes {expected:02X?}");
        let ([before, ..], [after, polls, polls_per_tick]) = (clock(index)?, clock(index + 1)?);
        let ticks = f64::from(after.wrapping_sub(before)) - f64::from(polls) / f64::from(polls_per_tick);
        costs.push([ticks * TICK_MS, sizes[index]]);
    }
    Ok(costs[1..].iter().map(|cost| [0, 1].map(|at| cost[at] - costs[0][at])).collect())
}
