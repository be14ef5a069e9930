//! Runs of one game on one machine, whose disks carry over from each to the next.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use disk_image::{Files, Floppy};
use harness_common::{System, replace_file};
use machine::{Handling, Launch, Session};

use crate::saves::Reported;
use crate::{Counts, FUZZER, GAMES, damage};

/// The fuzzer moves the clock on itself, so this only needs to keep the host busy.
const CYCLES: u32 = 50_000;
/// The journal holds about twice as many.
const MAX_RUN_EVENTS: u32 = 700;
const MIN_RUNS: u32 = 3;
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// With no new line for so many looks, the fuzzer is taken to be locked out by a system modal box.
const LOCKED_OUT: u32 = 4;
/// And after so many, the machine has hung.
const HUNG: u32 = 50;
/// A game that never reports a save would lose none. No faults of the disk last for this many tries.
const FUTILE_TRIES: u32 = 40;
const SHOWN_LINES: usize = 12;

pub(crate) struct Series<'a> {
    /// Its place in `GAMES`.
    pub game: usize,
    pub files: &'a Files,
    pub system: System,
    pub on_floppy: bool,
    pub seed: u32,
    pub events: u32,
    pub evidence: PathBuf,
}

impl Series<'_> {
    pub fn play(&self, counts: &mut Counts) -> Result<()> {
        let run_events = (self.events / MIN_RUNS).clamp(1, MAX_RUN_EVENTS);
        let arguments = format!("{}.EXE {} {run_events}", GAMES[self.game].to_uppercase(), self.seed);
        let mut launch = Launch::new(&format!("{FUZZER}.exe"), self.files.clone())?.with_arguments(&arguments)?;
        if self.on_floppy {
            launch = launch.on_floppy(Floppy::K360);
        }
        let mut session = Session::start(&launch.at_cycles(CYCLES).unattended(), self.system)?;
        let (mut reported, mut journals) = (Reported::default(), String::new());
        let mut random = fastrand::Rng::with_seed(self.seed.into());
        loop {
            let ended = watch(&mut session, &mut random);
            let journal = session.journal()?;
            journals += &format!("=on\n{journal}");
            count(&journal, session.has_lost_power()?, counts);
            if let Err(error) = ended.and_then(|()| self.check(&session, &journal, &mut reported, counts)) {
                let lines: Vec<_> = journal.lines().collect();
                let last = lines[lines.len().saturating_sub(SHOWN_LINES)..].join("; ");
                self.keep(&session, &journals).with_context(|| format!("after {error:#}"))?;
                bail!("run {}: {error:#}\nlast events: {last}\nevidence: {}", counts.runs, self.evidence.display());
            }
            if counts.events >= self.events {
                return Ok(());
            }
            session.cycle_power()?;
        }
    }

    fn check(&self, session: &Session, journal: &str, reported: &mut Reported, counts: &Counts) -> Result<()> {
        if let Some(reason) = journal.lines().find_map(|line| line.strip_prefix("=failed ")) {
            bail!("{reason}");
        }
        ensure!(journal.lines().any(|line| line == "=answers"), "the run ended before the game had answered");
        ensure!(counts.saves > 0 || counts.tries_to_save < FUTILE_TRIES, "no try to save has succeeded");
        reported.read(journal);
        let files = session.folder("SAVE")?.into();
        match GAMES[self.game] {
            "twoeat" => reported.check::<twoeat_core::Position>(files),
            "flip" => reported.check::<flip_core::Position>(files),
            _ => reported.check::<gomoku_core::rules::Position>(files),
        }?;
        let was_interrupted = counts.cuts_while_writing + counts.disk_faults > 0;
        damage::check(&session.disk_faults()?, was_interrupted)
    }

    fn keep(&self, session: &Session, journals: &str) -> Result<()> {
        replace_file(&self.evidence.join("journal.txt"), journals.as_bytes())?;
        replace_file(&self.evidence.join("disk.img"), &session.volume()?)?;
        Ok(session.capture(session.whole_screen())?.save(&self.evidence.join("screen.png"))?)
    }
}

/// Waits for the end of a run.
fn watch(session: &mut Session, random: &mut fastrand::Rng) -> Result<()> {
    let (mut length, mut idle_looks) = (0, 0);
    loop {
        session.sleep(BETWEEN_LOOKS)?;
        let journal = session.journal()?;
        let last = journal.strip_suffix('\n').and_then(|whole| whole.lines().last()).unwrap_or_default();
        if last == "=off" || last.starts_with("=failed") || session.has_lost_power()? {
            return Ok(());
        }
        idle_looks = if journal.len() == length { idle_looks + 1 } else { 0 };
        length = journal.len();
        ensure!(idle_looks < HUNG, "the machine has hung");
        if length > 0 && idle_looks > 0 && idle_looks % LOCKED_OUT == 0 {
            // The box that asks for the disk takes no Cancel.
            let is_stubborn = idle_looks > 2 * LOCKED_OUT;
            if is_stubborn {
                session.handle_floppy(Handling::Insert)?;
            }
            let key = if is_stubborn || random.u8(..4) == 0 { "enter" } else { "escape" };
            session.strike(&key.parse().map_err(anyhow::Error::msg)?)?;
        }
    }
}

fn count(journal: &str, has_lost_power: bool, counts: &mut Counts) {
    let lines = |wanted: fn(&str) -> bool| journal.lines().filter(|line| wanted(line)).count() as u32;
    *counts += Counts {
        events: lines(|line| !line.starts_with('=')),
        runs: 1,
        tries_to_save: lines(|line| line.starts_with("type ")),
        saves: lines(|line| line.starts_with("=saved ")),
        disk_faults: lines(|line| ["eject", "protect", "fill"].iter().any(|fault| line.starts_with(fault))),
        cuts_while_writing: has_lost_power.into(),
    };
}
