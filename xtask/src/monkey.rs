//! The random player.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use disk_image::Files;
use random_player::{FUZZER, GAMES, Plan};
use scenario::Options;
use tally::Tally;

use crate::project::{Games, LIBRARY, root};

/// What `cargo xtask test` plays.
pub const SHORT: Plan = Plan { seed: 1, events: 4000, only: None };

#[derive(clap::Args)]
pub struct Monkey {
    /// How many keys, clicks and faults, at least
    #[arg(long, value_name = "N", default_value_t = SHORT.events, value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    events: u32,
    /// The same seed gives the same events
    #[arg(long, value_name = "N", default_value_t = SHORT.seed)]
    seed: u32,
    /// Play only the series with this number, to repeat its failure
    #[arg(long, value_name = "N")]
    only: Option<u32>,
    /// Play the games in this folder, such as those of an earlier release, instead of building them
    #[arg(long, value_name = "DIR")]
    games: Option<PathBuf>,
}

impl Monkey {
    pub fn run(&self, games: &Games, tally: &mut Tally) -> Result<()> {
        let mut options = Options::default();
        (options.require_windows, options.require_dos) = (true, true);
        play(
            games,
            Plan { seed: self.seed, events: self.events, only: self.only },
            self.games.as_deref(),
            &options,
            tally,
        )
    }
}

pub fn play(games: &Games, plan: Plan, finished: Option<&Path>, options: &Options, tally: &mut Tally) -> Result<()> {
    let mut fuzzer = Files::new();
    let program = games.project.windows_program(FUZZER).with_context(|| format!("there is no program {FUZZER}"))?;
    games.project.build_into(program, &mut fuzzer)?;
    let mut files = GAMES.map(|_| fuzzer.clone());
    for (name, files) in GAMES.into_iter().zip(&mut files) {
        match finished {
            Some(folder) => copy(name, folder, files)?,
            None => files.merge(&own_files(name, &games.build_together()?.files)?)?,
        }
    }
    let counts = random_player::play(plan, &files, &root().join("target/monkey"), options, tally);
    println!("The random player made {counts}.");
    Ok(())
}

/// The files of the 360K floppy without the other games, whose room the fuzzer and the saves take.
fn own_files(game: &str, all: &Files) -> Result<Files> {
    let is_another_game =
        |name: &str| GAMES.iter().any(|it| *it != game && name.eq_ignore_ascii_case(&format!("{it}.exe")));
    let mut files = Files::new();
    all.iter().filter(|(name, _)| !is_another_game(name)).try_for_each(|(name, bytes)| files.insert(name, bytes))?;
    Ok(files)
}

/// Adds a game from `folder`, and the tables and the library there.
fn copy(game: &str, folder: &Path, files: &mut Files) -> Result<()> {
    files.insert_path(&folder.join(format!("{}.EXE", game.to_uppercase())))?;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "TAB") || path.ends_with(format!("{LIBRARY}.EXE")) {
            files.insert_path(&path)?;
        }
    }
    Ok(())
}
