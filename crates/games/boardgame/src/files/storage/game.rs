//! Keeps the game in progress on the disk, one short step at a time.

use super::Storage;
use crate::files::{Disk, Fault, Slot, Stored, Time, saves};
use crate::session::Session;
use crate::{Controller, Name};

/// A slot, and the stamp of the save in it.
type Place = (Slot, Option<u16>);

/// The next thing that keeping the game takes. Only the first instance has the two files that the next start reads.
#[derive(Clone, Copy, Default)]
pub(super) enum Step {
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

impl Storage {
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
