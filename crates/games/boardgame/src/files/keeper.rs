//! What one run of the program hands to the next: settings, statistics and the game in progress.
//!
//! Several instances may share the files. Windows switches between them only when one asks for a message, so reading a
//! file, changing it and writing it back is safe as long as nothing is shown in between.

use super::profile::Profile;
use super::{Disk, Fault, Slot, Statistics, Stored, Time, saves};
use crate::{Level, Name, Session, Settings, Worth};

/// The next thing that keeping the game takes. Only the first instance has the two files that the next start reads.
#[derive(Clone, Copy, Default)]
enum Step {
    /// Rename the file that could not be read.
    SetAside,
    /// Write the second copy. The first is whole meanwhile.
    Backup,
    /// Write the first copy. The second is whole meanwhile, and has this revision if that is known.
    Resume(Option<u16>),
    /// Write one of the player's saves.
    #[default]
    Save,
}

/// Knows what the disk has yet to be told. Nothing is written that has not changed, so a write-protected disk is
/// left in peace for as long as can be.
#[derive(Default)]
pub struct Keeper {
    /// The settings as this instance last read or wrote them.
    settings: Settings,
    /// Results that are not on the disk yet.
    results: Statistics,
    step: Step,
    /// The stamp of the first copy, as it was last read or written.
    resume_stamp: Option<u16>,
    /// The save that [`Step::Save`] has made, and its stamp.
    own_save: Option<(Slot, u16)>,
    /// The session's revision that the disk has.
    revision: Option<u16>,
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
        self.revision = Some(session.revision());
        read
    }

    /// Goes on with the game of the last run, if there was one. Only one instance at a time may call this.
    ///
    /// # Errors
    /// The session keeps its game then.
    pub fn resume<G: Stored>(&mut self, disk: &mut impl Disk, session: &mut Session<G>) -> Result<(), Fault> {
        let first = saves::read(disk, Slot::RESUME, None, session).map(|stamp| self.resume_stamp = Some(stamp));
        let loaded = match first {
            Ok(()) | Err(Fault::Newer | Fault::NotReady) => first,
            // The power may have gone while the first copy was being written.
            Err(_) => match saves::read(disk, Slot::BACKUP, None, session).map(drop) {
                Err(fault) if !fault.is_of_drive() => first,
                second => second,
            },
        };
        self.step = match (first, loaded) {
            (Ok(()), _) | (_, Err(Fault::Missing)) => Step::Backup,
            (Err(Fault::Missing), Ok(())) => Step::Resume(None),
            (_, Ok(()) | Err(Fault::Damaged | Fault::Impossible)) => Step::SetAside,
            // A game that could be read another day is not written over.
            _ => Step::Save,
        };
        // Another instance may have changed the settings since a game that was never played was kept.
        if loaded.is_ok() && session.record().moves().is_empty() && session.saved.is_none() {
            session.follow_settings();
        }
        self.revision = Some(session.revision());
        if loaded == Err(Fault::Missing) { Ok(()) } else { loaded }
    }

    /// Counts a finished game in which the player had no help. [`write_profile`](Self::write_profile) stores it.
    pub fn count(&mut self, level: Level, result: Worth) {
        self.results.count(level, result, false);
    }

    /// Counts a finished game in which the player had [help](crate::Effects::helped).
    pub fn count_helped(&mut self, level: Level, result: Worth) {
        self.results.count(level, result, true);
    }

    /// The results of all instances, as far as they can be read.
    pub fn statistics<G: Stored>(&self, disk: &mut impl Disk) -> Statistics {
        self.read_statistics::<G>(disk).unwrap_or(self.results)
    }

    /// The results of all instances.
    ///
    /// # Errors
    /// If there is a file of them that cannot be read.
    pub fn read_statistics<G: Stored>(&self, disk: &mut impl Disk) -> Result<Statistics, Fault> {
        let mut profile = Profile::default();
        profile.read::<G>(disk)?;
        profile.statistics.add(&self.results);
        Ok(profile.statistics)
    }

    /// Whether the disk lacks something of the settings, the results or the game.
    pub fn is_behind<G: Stored>(&self, session: &Session<G>) -> bool {
        self.profile_is_behind(session.settings()) || self.revision != Some(session.revision())
    }

    /// Whether the game relies on a save that [`check_saves`](Self::check_saves) would look for.
    pub fn relies_on_save<G: Stored>(&self, session: &Session<G>) -> bool {
        session.saved.or(self.own_save).is_some()
    }

    /// Notices if the save that holds the game has been deleted or replaced, or can no longer be read. The game is
    /// then [at stake](Session::is_at_stake) again, and is written again.
    pub fn check_saves<G: Stored>(&mut self, disk: &mut impl Disk, session: &mut Session<G>) {
        if session.saved.is_some_and(|save| saves::is_lost::<G>(disk, save)) {
            session.set_saved(None);
        }
        if self.own_save.take_if(|&mut save| saves::is_lost::<G>(disk, save)).is_some() {
            self.revision = None;
        }
    }

    /// For a drive whose disk can be swapped: makes sure that the game in progress on it is this instance's.
    ///
    /// # Errors
    /// [`Fault::OtherDisk`] if writing would destroy another.
    pub fn check_disk<G: Stored>(&self, disk: &mut impl Disk) -> Result<(), Fault> {
        if !matches!(self.step, Step::Backup) {
            return Ok(());
        }
        let entry = saves::describe::<G>(disk, Slot::RESUME);
        match entry.fault {
            None | Some(Fault::Newer) if Some(entry.stamp) != self.resume_stamp => Err(Fault::OtherDisk),
            Some(Fault::NotReady) => Err(Fault::NotReady),
            _ => Ok(()),
        }
    }

    fn profile_is_behind(&self, settings: &Settings) -> bool {
        *settings != self.settings || self.results != Statistics::default()
    }

    /// Stores new results, and those settings that have changed: another instance may have changed others. With
    /// `reset`, all results are forgotten instead.
    ///
    /// # Errors
    /// The next call tries again then.
    pub fn write_profile<G: Stored>(
        &mut self,
        disk: &mut impl Disk,
        settings: &Settings,
        reset: bool,
    ) -> Result<(), Fault> {
        if !reset && !self.profile_is_behind(settings) {
            return Ok(());
        }
        let mut profile = Profile { settings: *settings, statistics: Statistics::default() };
        match profile.read::<G>(disk) {
            Err(Fault::Damaged | Fault::Impossible) => Slot::PROFILE.set_aside::<G>(disk),
            read => read,
        }?;
        profile.settings.merge(&self.settings, settings);
        profile.statistics.add(&self.results);
        if reset {
            profile.statistics = Statistics::default();
        }
        profile.write::<G>(disk)?;
        (self.settings, self.results) = (*settings, Statistics::default());
        Ok(())
    }

    /// Stores the game for the next start. An instance that has no place for it keeps it among the player's saves
    /// under `name`, for as long as it is [at stake](Session::is_at_stake) or linked.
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
        while self.write_game_in_part(disk, session, name, time)? {}
        Ok(())
    }

    /// Does one short part of [`write_game`](Self::write_game), and returns whether more is left. The game may go on
    /// between two parts.
    ///
    /// # Errors
    /// The next call tries again then.
    pub fn write_game_in_part<G: Stored>(
        &mut self,
        disk: &mut impl Disk,
        session: &Session<G>,
        name: &Name,
        time: &Time,
    ) -> Result<bool, Fault> {
        let now = Some(session.revision());
        if self.revision == now {
            return Ok(false);
        }
        // A copy that lies on a bad sector, or is read-only, makes way for a new one.
        let mut write_copy = |slot: Slot| match saves::write_to(disk, slot, session, name, time) {
            Err(Fault::Drive | Fault::Denied) => {
                slot.set_aside::<G>(disk).and_then(|()| saves::write_to(disk, slot, session, name, time))
            }
            written => written,
        };
        match self.step {
            Step::SetAside => {
                Slot::RESUME.set_aside::<G>(disk)?;
                self.step = Step::Resume(None);
            }
            Step::Backup => {
                write_copy(Slot::BACKUP)?;
                self.step = Step::Resume(now);
            }
            // If the second copy is older, both are written once more.
            Step::Resume(backup) => {
                self.resume_stamp = Some(write_copy(Slot::RESUME)?);
                (self.step, self.revision) = (Step::Backup, backup);
            }
            Step::Save => {
                self.write_own_save(disk, session, name, time)?;
                self.revision = now;
            }
        }
        Ok(self.revision != now)
    }

    fn write_own_save<G: Stored>(
        &mut self,
        disk: &mut impl Disk,
        session: &Session<G>,
        name: &Name,
        time: &Time,
    ) -> Result<(), Fault> {
        // The far player may not know the result of a linked game yet.
        let is_linked = session.terms.linked && session.saved.is_none() && !session.record().moves().is_empty();
        let is_wanted = session.is_at_stake() || is_linked;
        // Once the player has loaded the save, or has changed it in any instance, it is the player's.
        if let Some((slot, stamp)) = self.own_save.filter(|&own| session.saved != Some(own)) {
            let now = match is_wanted {
                true => saves::write(disk, (slot, Some(stamp)), session, name, time).map(|stamp| Some((slot, stamp))),
                false => saves::delete::<G>(disk, slot, stamp).map(|()| None),
            };
            if now != Err(Fault::Changed) {
                return now.map(|now| self.own_save = now);
            }
        }
        self.own_save = None;
        if is_wanted {
            let place = saves::place_for::<G>(disk, None)?;
            self.own_save = Some((place.0, saves::write(disk, place, session, name, time)?));
        }
        Ok(())
    }
}
