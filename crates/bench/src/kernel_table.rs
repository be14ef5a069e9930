//! Times the kernels in DOSBox, checks their results, and compares the compilers.

use std::path::{Path, PathBuf};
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

/// A column's title, and its settings, of which the best counts for each figure.
type Contestant = (&'static str, Vec<Compiler>);

pub fn print(workspace: &Workspace, microsoft: Option<&Path>, watcom: Option<&Path>) -> Result<()> {
    let watcom = watcom.map(std::path::absolute).transpose()?;
    let watcom_with = |name, model| {
        let settings =
            |root: &PathBuf| ["-oxs", "-oxt"].map(|goal| Compiler::Watcom { root: root.clone(), goal, model });
        watcom.as_ref().map(|root| (name, settings(root).into()))
    };
    let ours = || ("Ours, `s`", vec![Compiler::Ours(OptLevel::Size)]);
    let mut small = vec![ours(), ("Ours, `3`", vec![Compiler::Ours(OptLevel::Three)]), ("bcc", vec![Compiler::Bcc])];
    if let Some(path) = microsoft {
        small.push(("Microsoft C 4.0", vec![Compiler::microsoft(path)?]));
    }
    small.extend(watcom_with("Open Watcom", 's'));
    compare(workspace, &small)?;
    compare(workspace, &[("Every call far", vec![Compiler::OursFar]), ours()])?;
    let large = [("Large model", vec![Compiler::OursLarge]), ours()];
    compare(workspace, &Vec::from_iter(large.into_iter().chain(watcom_with("Open Watcom, `-ml`", 'l'))))
}

fn compare(workspace: &Workspace, contestants: &[Contestant]) -> Result<()> {
    let mut columns: Vec<Vec<Cost>> = Vec::new();
    for (name, settings) in contestants {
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
        row("The first column, as a share of this one", &|column| format!("{:.2}", mean(&columns[0]) / mean(column)));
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
