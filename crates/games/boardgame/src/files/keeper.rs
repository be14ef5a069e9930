//! What one run of the program hands to the next: settings, statistics and the game in progress.
//!
//! Several instances may share the files. Windows switches between them only when one asks for a message, so reading a
//! file, changing it and writing it back is safe as long as nothing is shown in between.

use super::profile::Profile;
use super::{Disk, Fault, Slot, Statistics, Stored, Time, save};
use crate::{Level, Name, Session, Settings, Worth};

/// Knows what the disk has yet to be told. Nothing is written that has not changed, so a write-protected disk is
/// left in peace for as long as can be.
#[derive(Default)]
pub struct Keeper {
    /// The settings as this instance last read or wrote them.
    settings: Settings,
    /// Results that are not on the disk yet.
    results: Statistics,
    /// Where the game in progress goes. Only the first instance has a place from the start.
    slot: Option<Slot>,
    /// The session's revision when it was last read or written.
    revision: u16,
}

impl Keeper {
    /// Gives a new `session` the settings of the last run.
    ///
    /// # Errors
    /// The session keeps its settings then.
    pub fn read_settings<G: Stored>(&mut self, disk: &mut impl Disk, session: &mut Session<G>) -> Result<(), Fault> {
        let mut profile = Profile::default();
        let read = profile.read::<G>(disk);
        self.settings = profile.settings;
        session.start_with(&profile.settings);
        self.revision = session.revision();
        read
    }

    /// Goes on with the game of the last run, if there was one. Only one instance at a time may call this.
    ///
    /// # Errors
    /// The session keeps its game then.
    pub fn resume<G: Stored>(&mut self, disk: &mut impl Disk, session: &mut Session<G>) -> Result<(), Fault> {
        let loaded = save::load(disk, Slot::RESUME, None, session);
        session.set_saved(false);
        self.revision = session.revision();
        // A game that could be read another day is not written over.
        if matches!(loaded, Ok(()) | Err(Fault::Missing | Fault::Damaged | Fault::Impossible)) {
            self.slot = Some(Slot::RESUME);
        }
        if loaded == Err(Fault::Missing) { Ok(()) } else { loaded }
    }

    /// Counts a finished game. [`write_profile`](Self::write_profile) stores it.
    pub fn count(&mut self, level: Level, result: Worth) {
        self.results.count(level, result);
    }

    /// The results of all instances, as far as they can be read.
    pub fn statistics<G: Stored>(&self, disk: &mut impl Disk) -> Statistics {
        let mut profile = Profile::default();
        _ = profile.read::<G>(disk);
        profile.statistics.add(&self.results);
        profile.statistics
    }

    /// Stores new results, and the settings if they have changed. With `reset`, all results are forgotten instead.
    ///
    /// # Errors
    /// The next call tries again then.
    pub fn write_profile<G: Stored>(
        &mut self,
        disk: &mut impl Disk,
        settings: &Settings,
        reset: bool,
    ) -> Result<(), Fault> {
        let changed = *settings != self.settings;
        if !changed && !reset && self.results == Statistics::default() {
            return Ok(());
        }
        let mut profile = Profile { settings: *settings, statistics: Statistics::default() };
        match profile.read::<G>(disk) {
            Ok(()) | Err(Fault::Damaged | Fault::Impossible) => {}
            Err(fault) => return Err(fault),
        }
        if changed {
            profile.settings = *settings;
        }
        profile.statistics.add(&self.results);
        if reset {
            profile.statistics = Statistics::default();
        }
        profile.write::<G>(disk)?;
        (self.settings, self.results) = (*settings, Statistics::default());
        Ok(())
    }

    /// Stores the game for the next start. An instance that has no place for it adds it to the player's saves under
    /// `name`, if it is worth keeping.
    ///
    /// # Errors
    /// The next call tries again then.
    pub fn write_game<G: Stored>(
        &mut self,
        disk: &mut impl Disk,
        session: &mut Session<G>,
        name: &Name,
        time: &Time,
    ) -> Result<(), Fault> {
        match self.slot {
            _ if session.revision() == self.revision => {}
            Some(slot) => save::write(disk, slot, session, name, time)?,
            None if session.is_at_stake() => {
                let place = save::place_for::<G>(disk, None)?;
                save::save(disk, place, session, name, time)?;
            }
            None => {}
        }
        self.revision = session.revision();
        Ok(())
    }
}
