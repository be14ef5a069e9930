//! Plays the games at random on real DOS, with disk faults and power cuts, and checks that nothing is lost.
//!
//! The guest program `fuzzer` makes the events and keeps a journal. This crate switches the machine on and off, and
//! after each run compares the disk with what the journal says that the game reported.

mod damage;
mod saves;
mod series;

use std::fmt;
use std::ops::AddAssign;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use disk_image::Files;
use harness_common::{Dos, System};
use scenario::Options;
use tally::{Outcome, Tally};

use crate::series::Series;

/// The games' programs.
pub const GAMES: [&str; 3] = ["twoeat", "flip", "gomoku"];
/// The guest program that plays them.
pub const FUZZER: &str = "fuzzer";
const VERSIONS: [Dos; 2] = [Dos::V2, Dos::V3];
/// A series of runs shares its disks. With more events, a failure would take too long to repeat.
const SERIES_EVENTS: u32 = 4000;

/// What to play.
#[derive(Debug, Clone, Copy)]
pub struct Plan {
    /// The same seed gives the same events.
    pub seed: u32,
    /// At least so many events in all.
    pub events: u32,
    /// Only the series with this number.
    pub only: Option<u32>,
}

/// What has been played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts {
    events: u32,
    runs: u32,
    tries_to_save: u32,
    saves: u32,
    disk_faults: u32,
    cuts_while_writing: u32,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.events += other.events;
        self.runs += other.runs;
        self.tries_to_save += other.tries_to_save;
        self.saves += other.saves;
        self.disk_faults += other.disk_faults;
        self.cuts_while_writing += other.cuts_while_writing;
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { events, runs, tries_to_save, saves, disk_faults, cuts_while_writing } = self;
        write!(
            formatter,
            "{events} events in {runs} runs, with {saves} saves reported of {tries_to_save} tried, \
             {disk_faults} disk faults, and {cuts_while_writing} power cuts at a write"
        )
    }
}

/// Plays each series as one check. `files` holds, for each of [`GAMES`], its files and the fuzzer. A failure leaves
/// its journal, screen and disk in a folder of `evidence`.
pub fn play(plan: Plan, files: &[Files; 3], evidence: &Path, options: &Options, tally: &mut Tally) -> Counts {
    let kinds = (GAMES.len() * VERSIONS.len()) as u32;
    let count = plan.events.div_ceil(SERIES_EVENTS).next_multiple_of(kinds);
    let mut random = fastrand::Rng::with_seed(plan.seed.into());
    let mut jobs = Vec::new();
    for number in 0..count {
        let (game, dos) = (number as usize % GAMES.len(), VERSIONS[number as usize % VERSIONS.len()]);
        let series = Series {
            game,
            files: &files[game],
            system: System::Dos(dos),
            // Most of the faults need a floppy.
            on_floppy: number / kinds % 4 != 1,
            seed: random.u32(..),
            events: plan.events.div_ceil(count),
            evidence: evidence.join(number.to_string()),
        };
        let disk = if series.on_floppy { "a floppy" } else { "the hard disk" };
        if plan.only.is_none_or(|only| only == number) {
            jobs.push((
                format!("random player {number}: {} on {} from {disk}", GAMES[game], series.system),
                (number, series),
            ));
        }
    }

    let total = Mutex::new(Counts::default());
    tally.record_in_parallel(jobs, |(number, series)| {
        options.unless_lacking(series.system, || {
            let mut counts = Counts::default();
            let played = series.play(&mut counts);
            *total.lock().unwrap_or_else(PoisonError::into_inner) += counts;
            let again = format!("cargo xtask monkey --seed {} --events {} --only {number}", plan.seed, plan.events);
            Outcome::from(played.map_err(|error| format!("{error:#}\nto repeat: {again}")))
        })
    });
    total.into_inner().unwrap_or_else(PoisonError::into_inner)
}
