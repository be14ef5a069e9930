//! What one run of the program hands to the next: settings, statistics and the game in progress.
//!
//! Several instances may share the files. Windows switches between them only when one asks for a message, so reading a
//! file, changing it and writing it back is safe as long as nothing is shown in between.

use super::history::Mark;
use super::profile::Profile;
use super::{Disk, Fault, Slot, Statistics, Stored, Time, saves};
use crate::session::Session;
use crate::{Controller, Effects, Level, Name, Settings, Worth};

/// A slot, and the stamp of the save in it.
type Place = (Slot, Option<u16>);

/// The next thing that keeping the game takes. Only the first instance has the two files that the next start reads.
#[derive(Clone, Copy, Default)]
enum Step {
    /// Rename the file that could not be read.
    SetAside,
    /// Write the second copy. The first is whole meanwhile.
    Backup,
    /// Write the first copy. The second is whole meanwhile, and has this revision if that is known.
    Resume(Option<u16>),
    /// Choose one of the player's saves to write, or delete it.
    #[default]
    Save,
    /// Write the new file for this place.
    Draft(Place),
    /// Give the place that file, which has this stamp and holds this revision.
    Commit(Place, u16, u16),
}

/// Keeps the settings, the statistics and the game in progress on the disk. Nothing is written that has not changed,
/// so a write-protected disk gives no error until there is something to lose.
#[derive(Default)]
pub struct Storage {
    step: Step,
    /// The copy of the game in progress that was last read or written, and its stamp. The next write spares it.
    whole_copy: Option<(Slot, u16)>,
    /// The save that [`Step::Save`] has made, and its stamp.
    own_save: Option<(Slot, u16)>,
    /// The session's revision that the disk has.
    revision: Option<u16>,
    /// Whether `pending` has anything.
    has_pending: bool,
    /// The results and the history that are not on the disk yet, and the settings as this instance last read or wrote
    /// them.
    pending: Profile,
    /// The file as it was last read or written, in case it cannot be read again.
    stored: Profile,
}

impl Storage {
    /// Gives a new `controller` the settings of the last run.
    ///
    /// # Errors
    /// The controller keeps its settings then.
    pub fn read_settings<G: Stored>(
        &mut self,
        disk: &mut impl Disk,
        controller: &mut Controller<G>,
    ) -> Result<(), Fault> {
        let read = self.stored.read::<G>(disk);
        self.pending.settings = self.stored.settings;
        controller.start_with(&self.stored.settings);
        self.revision = Some(controller.session.revision());
        read
    }

    /// Goes on with the game of the last run, if there was one. Only one instance at a time may call this.
    ///
    /// # Errors
    /// The controller keeps its game then.
    pub fn resume<G: Stored>(&mut self, disk: &mut impl Disk, controller: &mut Controller<G>) -> Result<(), Fault> {
        let mut read =
            |slot| saves::read(disk, slot, None, controller).map(|stamp| self.whole_copy = Some((slot, stamp)));
        let first = read(Slot::RESUME);
        let loaded = match first {
            Ok(()) | Err(Fault::Newer | Fault::NotReady) => first,
            // The power may have gone while the first copy was being written.
            Err(_) => match read(Slot::BACKUP) {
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
        let session = &mut controller.session;
        // Another instance may have changed the settings since a game that was never played was kept.
        if loaded.is_ok() && session.record.moves().is_empty() && session.saved.is_none() {
            session.follow_settings();
        }
        self.revision = Some(session.revision());
        if loaded == Err(Fault::Missing) { Ok(()) } else { loaded }
    }

    /// Counts a finished game in which the player had no help. [`write_profile`](Self::write_profile) stores it.
    pub fn count(&mut self, level: Level, result: Worth) {
        self.add_result(level, result, false);
    }

    fn add_result(&mut self, level: Level, result: Worth, helped: bool) {
        self.pending.statistics.count(level, result, helped);
        self.has_pending = true;
    }

    /// Takes note of a result among `effects`, and of what [`load`](Self::load) has to know of the game's saves.
    pub fn note<G: Stored>(&mut self, controller: &Controller<G>, effects: &Effects) {
        if let Some((level, result)) = effects.result {
            self.add_result(level, result, effects.helped);
        }
        let session = &controller.session;
        let mark = if effects.result.is_some() { Mark::Counted } else { Mark::Helped };
        let is_marked = effects.result.is_some() || session.helped && session.setup.rated.is_some();
        if is_marked && session.identity != 0 && !self.has_mark(session.identity, mark) {
            self.pending.history.add(session.identity, mark);
            self.has_pending = true;
        }
    }

    fn has_mark(&self, game: u16, mark: Mark) -> bool {
        self.pending.history.has(game, mark) || self.stored.history.has(game, mark)
    }

    /// [Loads](super::load) a save that was listed with `stamp`. Help that the game has had since still counts, and a
    /// game that has been counted is not counted again.
    ///
    /// # Errors
    /// The game is as it was then.
    pub fn load<G: Stored>(
        &mut self,
        disk: &mut impl Disk,
        slot: Slot,
        stamp: u16,
        controller: &mut Controller<G>,
    ) -> Result<(), Fault> {
        saves::load(disk, slot, Some(stamp), controller)?;
        let session = &mut controller.session;
        // Another instance may have played it. The floppy may also be another, with other results.
        let mut profile = Profile::default();
        _ = profile.read::<G>(disk);
        let (game, history) = (session.identity, &profile.history);
        session.helped |= self.has_mark(game, Mark::Helped) || history.has(game, Mark::Helped);
        if self.has_mark(game, Mark::Counted) || history.has(game, Mark::Counted) {
            session.setup.rated = None;
        }
        Ok(())
    }

    /// The results of all instances, as far as they can be read.
    pub fn statistics<G: Stored>(&self, disk: &mut impl Disk) -> Statistics {
        self.read_statistics::<G>(disk).unwrap_or(self.pending.statistics)
    }

    /// The results of all instances.
    ///
    /// # Errors
    /// If there is a file of them that cannot be read.
    pub fn read_statistics<G: Stored>(&self, disk: &mut impl Disk) -> Result<Statistics, Fault> {
        let mut profile = Profile::default();
        profile.read::<G>(disk)?;
        profile.statistics.add(&self.pending.statistics);
        Ok(profile.statistics)
    }

    /// Whether the disk lacks something of the settings, the results or the game.
    pub fn is_behind<G: Stored>(&self, controller: &Controller<G>) -> bool {
        self.profile_is_behind(controller.settings()) || self.revision != Some(controller.session.revision())
    }

    /// Whether the game relies on a save that [`check_saves`](Self::check_saves) would look for.
    pub fn relies_on_save<G: Stored>(&self, controller: &Controller<G>) -> bool {
        controller.session.saved.or(self.own_save).is_some()
    }

    /// Notices if the save that holds the game has been deleted or replaced, or can no longer be read. The game is
    /// then [at stake](Controller::is_at_stake) again, and is written again.
    pub fn check_saves<G: Stored>(&mut self, disk: &mut impl Disk, controller: &mut Controller<G>) {
        let session = &mut controller.session;
        if session.saved.is_some_and(|save| saves::is_lost::<G>(disk, save)) {
            session.set_saved(None);
        }
        if self.own_save.take_if(|&mut save| saves::is_lost::<G>(disk, save)).is_some() {
            self.revision = None;
        }
    }

    /// Whether the game in progress on the disk is this instance's, so that [`check_disk`](Self::check_disk) can tell
    /// that disk from a copy.
    pub fn knows_disk(&self) -> bool {
        matches!(self.step, Step::SetAside | Step::Backup | Step::Resume(_))
    }

    /// For a drive whose disk can be swapped: makes sure that the game in progress on it is this instance's.
    ///
    /// # Errors
    /// [`Fault::OtherDisk`] if it has another, or has lost this one.
    pub fn check_disk<G: Stored>(&self, disk: &mut impl Disk) -> Result<(), Fault> {
        if !self.knows_disk() {
            return Ok(());
        }
        let (slot, stamp) = self.whole_copy.map_or((Slot::RESUME, None), |(slot, stamp)| (slot, Some(stamp)));
        let entry = saves::describe::<G>(disk, slot);
        match entry.fault {
            Some(Fault::Missing) if stamp.is_some() => Err(Fault::OtherDisk),
            None | Some(Fault::Newer) if Some(entry.stamp) != stamp => Err(Fault::OtherDisk),
            Some(Fault::NotReady) => Err(Fault::NotReady),
            _ => Ok(()),
        }
    }

    /// Whether the disk lacks something of the settings or the results.
    pub fn profile_is_behind(&self, settings: &Settings) -> bool {
        self.has_pending || *settings != self.pending.settings
    }

    /// Stores new results, and those settings that have changed: another instance may have changed others. With
    /// `reset`, all results are forgotten instead.
    ///
    /// # Errors
    /// The next call tries again then.
    #[inline(never)] // An entry into the games' segment SAVING.
    pub fn write_profile<G: Stored>(
        &mut self,
        disk: &mut impl Disk,
        settings: &Settings,
        reset: bool,
    ) -> Result<(), Fault> {
        if !reset && !self.profile_is_behind(settings) {
            return Ok(());
        }
        let mut profile = Profile { settings: *settings, ..self.stored };
        let mut read = profile.read::<G>(disk);
        // A file that fails both before and after the drive has worked lies on a bad sector.
        if read == Err(Fault::Drive) {
            disk.list(&mut |_| {})?;
            read = profile.read::<G>(disk);
        }
        match read {
            Err(Fault::Damaged | Fault::Impossible | Fault::Drive) => Slot::PROFILE.set_aside::<G>(disk),
            read => read,
        }?;
        profile.settings.merge(&self.pending.settings, settings);
        profile.statistics.add(&self.pending.statistics);
        profile.history.merge(&self.pending.history);
        if reset {
            profile.statistics = Statistics::default();
        }
        profile.write::<G>(disk)?;
        (self.stored, self.pending, self.has_pending) =
            (profile, Profile { settings: *settings, ..Profile::default() }, false);
        Ok(())
    }

    /// Stores the game for the next start. An instance that has no place for it keeps it among the player's saves
    /// under `name`, for as long as it is [at stake](Controller::is_at_stake) or linked.
    ///
    /// # Errors
    /// The next call tries again then.
    pub fn write_game<G: Stored>(
        &mut self,
        disk: &mut impl Disk,
        controller: &mut Controller<G>,
        name: &Name,
        time: &Time,
    ) -> Result<(), Fault> {
        while self.write_game_in_part(disk, controller, name, time)? {}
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
        controller: &Controller<G>,
        name: &Name,
        time: &Time,
    ) -> Result<bool, Fault> {
        let session = &controller.session;
        let now = Some(session.revision());
        if self.revision == now {
            return Ok(false);
        }
        // A copy that lies on a bad sector, or is read-only, makes way for a new one.
        let mut write_copy = |slot: Slot| {
            match saves::write_to(disk, slot, session, name, time) {
                Err(Fault::Drive | Fault::Denied) => {
                    slot.set_aside::<G>(disk).and_then(|()| saves::write_to(disk, slot, session, name, time))
                }
                written => written,
            }
            .map(|stamp| Some((slot, stamp)))
        };
        match self.step {
            Step::SetAside => {
                Slot::RESUME.set_aside::<G>(disk)?;
                self.step = Step::Resume(None);
            }
            Step::Backup => {
                self.whole_copy = write_copy(Slot::BACKUP)?;
                self.step = Step::Resume(now);
            }
            // If the second copy is older, both are written once more.
            Step::Resume(backup) => {
                self.whole_copy = write_copy(Slot::RESUME)?;
                (self.step, self.revision) = (Step::Backup, backup);
            }
            Step::Save => self.choose_own_save(disk, session)?,
            Step::Draft(place) => {
                self.step = Step::Save;
                let stamp = saves::write_to(disk, place.0, session, name, time)?;
                self.step = Step::Commit(place, stamp, session.revision());
            }
            Step::Commit(place, stamp, revision) => {
                self.step = Step::Save;
                if self.commit_own_save(disk, session, place, stamp)? {
                    self.revision = Some(revision);
                }
            }
        }
        Ok(self.revision != now)
    }

    fn choose_own_save<G: Stored>(&mut self, disk: &mut impl Disk, session: &Session<G>) -> Result<(), Fault> {
        // Once the player has loaded the save, it is the player's.
        self.own_save.take_if(|&mut own| session.saved == Some(own));
        // The far player may not know the result of a linked game yet.
        let is_linked = session.setup.is_linked() && session.saved.is_none() && !session.record.moves().is_empty();
        if session.is_at_stake() || is_linked {
            self.step = Step::Draft(match self.own_save {
                Some((slot, stamp)) => (slot, Some(stamp)),
                None => saves::place_for::<G>(disk, None)?,
            });
            return Ok(());
        }
        match self.own_save.map_or(Ok(()), |(slot, stamp)| saves::delete::<G>(disk, slot, stamp)) {
            Ok(()) | Err(Fault::Changed) => (self.own_save, self.revision) = (None, Some(session.revision())),
            Err(fault) => return Err(fault),
        }
        Ok(())
    }

    /// Any instance may have run since the draft was written. Returns `false` if the player has made the save theirs,
    /// by loading or changing it.
    fn commit_own_save<G: Stored>(
        &mut self,
        disk: &mut impl Disk,
        session: &Session<G>,
        (slot, old): Place,
        stamp: u16,
    ) -> Result<bool, Fault> {
        if slot.draft_stamp::<G>(disk)? != stamp {
            return Err(Fault::Changed);
        }
        let is_loaded = old.is_some_and(|old| session.saved == Some((slot, old)));
        if let Err(fault) = if is_loaded { Err(Fault::Changed) } else { saves::check_unchanged::<G>(disk, slot, old) } {
            slot.drop_draft::<G>(disk, fault);
            return self.own_save.take_if(|_| fault == Fault::Changed).map(|_| false).ok_or(fault);
        }
        slot.commit::<G>(disk)?;
        self.own_save = Some((slot, stamp));
        Ok(true)
    }
}
