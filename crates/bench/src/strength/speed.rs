//! Times the engines as 8086 code in DOSBox.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use boardgame::Level;
use cargo_win16::BuildOptions;
use disk_image::Files;
use players::Report;

use super::LEVELS;
use crate::Workspace;
use crate::kernel_timing::TICK_MS;

const XT: u32 = 315;
const AT: u32 = 2750;
/// For each level: the cycles that it is timed at, and the games that it plays.
const RUNS: [(u32, u8); 4] = [(XT, 3), (XT, 3), (AT, 3), (AT, 1)];
/// Where a game of Gomoku is broken off.
const MOST_MOVES: u8 = 60;

/// Prints a table for the games with these names and numbers.
pub fn print(workspace: &Workspace, games: &[(&str, u8)]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut options = BuildOptions::default();
    (options.out_dir, options.quiet) = (Some(folder.path().into()), true);
    let mut files = Files::new();
    files.insert_path(&workspace.toolchain.build(workspace.program("players", "players")?, &options)?.exe)?;

    println!("| Level | Cycles | Moves | Median seconds | Worst | Longest slice | Nodes a second |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    // A guest's clock keeps to real time at best, and a busy host does not affect it, so all run at once.
    thread::scope(|scope| {
        let mut runs = Vec::new();
        for &(name, number) in games {
            for level in Level::ALL {
                let files = files.clone();
                runs.push((
                    format!("{name}, {}", LEVELS[level as usize]),
                    scope.spawn(move || measure(files, number, level)),
                ));
            }
        }
        for (name, run) in runs {
            let figures = run.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            println!("| {name} | {} |", figures.context(name.clone())?);
        }
        println!();
        Ok(())
    })
}

fn measure(mut files: Files, game: u8, level: Level) -> Result<String> {
    let (cycles, games) = RUNS[level as usize];
    let orders: Vec<_> = (1..=games).map(|seed| [game, level as u8, seed, MOST_MOVES]).collect();
    files.insert(players::ORDERS.to_str()?, orders.concat())?;
    let drive = dosbox::run_batch(&files, "PLAYERS > OUT", Some(cycles), Duration::from_secs(3600))?;
    let mut reports: Vec<_> = Report::all(drive.get("OUT").context("the program did not run")?).collect();

    let mut expected = Vec::new();
    orders.iter().for_each(|&order| players::play(order, || 0, &mut |report| expected.push(report)));
    ensure!(reports.iter().map(|report| report.untimed()).eq(expected), "the 8086 and the host play differently");

    reports.sort_by_key(|report| report.time);
    let seconds = |ticks: u32| f64::from(ticks) * TICK_MS / 1000.0;
    let total = |field: fn(&Report) -> u32| reports.iter().map(field).sum::<u32>();
    Ok(format!(
        "{cycles} | {} | {:.2} | {:.2} | {:.2} | {:.0}",
        reports.len(),
        seconds(reports[reports.len() / 2].time),
        seconds(reports[reports.len() - 1].time),
        seconds(reports.iter().map(|report| report.longest_slice).max().unwrap_or(0)),
        f64::from(total(|report| report.nodes)) / seconds(total(|report| report.time)),
    ))
}
