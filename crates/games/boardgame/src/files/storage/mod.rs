//! What one run of the program hands to the next: settings, statistics and the game in progress.
//!
//! Several instances may share the files. Windows switches between them only when one asks for a message, so reading a
//! file, changing it and writing it back is safe as long as nothing is shown in between.

mod game;

use super::history::Mark;
use super::profile::Profile;
use super::{Disk, Fault, Slot, Statistics, Stored, Time, saves};
use crate::{Controller, Effects, Level, Name, Settings, Worth};
use game::Step;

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

/// What becomes of the statistics when the profile is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Results {
    Keep,
    Forget,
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

    /// Counts a finished game in which the player had no help. [`store_profile`](Self::store_profile) stores it.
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
        let counts_no_more = effects.result.is_some() || session.studied;
        let mark = if counts_no_more { Mark::Counted } else { Mark::Helped };
        let is_marked = counts_no_more || session.helped && session.setup.rated.is_some();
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

    /// Writes one short part of all that the disk lacks, and returns whether more is left. `name` and `time` are as for
    /// [`write_game`](Self::write_game).
    ///
    /// # Errors
    /// The next call tries again then.
    pub fn write_part<G: Stored>(
        &mut self,
        disk: &mut impl Disk,
        controller: &Controller<G>,
        name: &Name,
        time: &Time,
    ) -> Result<bool, Fault> {
        // The result goes first: a power cut before the game follows may count it twice, but cannot lose it.
        let is_due = self.profile_is_behind(controller.settings());
        let profile = self.store_profile::<G>(disk, controller.settings());
        match profile {
            Ok(()) if is_due => return Ok(self.is_behind(controller)),
            Err(fault @ (Fault::NotReady | Fault::WriteProtected)) => return Err(fault),
            _ => {}
        }
        let more = self.write_game_in_part(disk, controller, name, time)?;
        if more { Ok(true) } else { profile.map(|()| false) }
    }

    /// Whether the disk lacks something of the settings or the results.
    pub fn profile_is_behind(&self, settings: &Settings) -> bool {
        self.has_pending || *settings != self.pending.settings
    }

    /// Stores new results, and those settings that have changed: another instance may have changed others.
    ///
    /// # Errors
    /// The next call tries again then.
    pub fn store_profile<G: Stored>(&mut self, disk: &mut impl Disk, settings: &Settings) -> Result<(), Fault> {
        if !self.profile_is_behind(settings) {
            return Ok(());
        }
        self.rewrite_profile::<G>(disk, settings, Results::Keep)
    }

    /// Forgets the results of all instances, and stores those settings that have changed.
    ///
    /// # Errors
    /// Nothing is forgotten then.
    pub fn reset_statistics<G: Stored>(&mut self, disk: &mut impl Disk, settings: &Settings) -> Result<(), Fault> {
        self.rewrite_profile::<G>(disk, settings, Results::Forget)
    }

    /// Reads the file, adds what this instance has changed, and writes it back.
    #[inline(never)] // An entry into the games' segment FILES.
    fn rewrite_profile<G: Stored>(
        &mut self,
        disk: &mut impl Disk,
        settings: &Settings,
        results: Results,
    ) -> Result<(), Fault> {
        let mut profile = Profile { settings: *settings, ..self.stored };
        read_or_set_aside::<G>(disk, &mut profile)?;
        profile.settings.merge(&self.pending.settings, settings);
        profile.statistics.add(&self.pending.statistics);
        profile.history.merge(&self.pending.history);
        if results == Results::Forget {
            profile.statistics = Statistics::default();
        }
        profile.write::<G>(disk)?;
        (self.stored, self.pending, self.has_pending) =
            (profile, Profile { settings: *settings, ..Profile::default() }, false);
        Ok(())
    }
}

/// Reads the profile. A file that will never be readable is moved out of the way of a new one.
fn read_or_set_aside<G: Stored>(disk: &mut impl Disk, profile: &mut Profile) -> Result<(), Fault> {
    let mut read = profile.read::<G>(disk);
    // A file that fails both before and after the drive has worked lies on a bad sector.
    if read == Err(Fault::Drive) {
        disk.list(&mut |_| {})?;
        read = profile.read::<G>(disk);
    }
    match read {
        Err(Fault::Damaged | Fault::Impossible | Fault::Drive) => Slot::PROFILE.set_aside::<G>(disk),
        read => read,
    }
}
