//! Keeps the game, the settings and the results on the disk as play goes on, and brings them back at the start.
//!
//! Windows stands still while DOS writes, which on a floppy takes a second or so. So a floppy is written only when the
//! player has paused and the computer has replied, and in parts that a move can come between.

use crate::boxes;
use crate::disk::{self, SaveFolder};
use crate::state::{Shell, State};
use crate::strings;
use boardgame::Name;
use boardgame::files::{self, Fault, Stored};
use picture::Art;
use texts::wording::cause_of;
use texts::{caption, label, notice, question};
use win16::{Cursor, Dialog, Ui, Window};

pub(crate) const AUTOSAVE_TIMER: u16 = 3;
/// From a change to writing it; on a floppy, from the last key or click.
const DELAY_MILLISECONDS: u16 = 1500;
/// The same for a drive that has refused, since it takes seconds to refuse again.
const RETRY_MILLISECONDS: u16 = 4000;
/// While the player does nothing, that time doubles up to this.
const LONGEST_RETRY_MILLISECONDS: u16 = 32_000;
/// One tick of the clock.
const BETWEEN_PARTS_MILLISECONDS: u16 = 55;

/// What the next write waits for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Wait {
    #[default]
    Change,
    Timer,
    /// The timer too, but a change comes before it.
    Retry,
    /// Windows has only 16 timers, and none was left.
    Idle,
}

#[derive(Default)]
pub(crate) struct Autosave {
    on_floppy: bool,
    wait: Wait,
    /// What the caption says of the disk.
    refusal: Option<Fault>,
    /// The time that the timer was last set for.
    delay: u16,
    /// Why the settings could not be read at the start, until the player has been told.
    settings_fault: Option<Fault>,
    /// The same for the last game.
    resume_fault: Option<Fault>,
}

impl Autosave {
    fn set_timer(&mut self, window: Window, milliseconds: u16) {
        self.delay = milliseconds;
        self.wait = if window.set_timer(AUTOSAVE_TIMER, milliseconds).is_ok() { Wait::Timer } else { Wait::Idle };
    }

    pub(crate) fn waits_for_idle(&self) -> bool {
        self.wait == Wait::Idle
    }
}

impl<A: Art<Game: Stored>> State<A> {
    /// The folder of saves, unless the floppy has been swapped. Only a save that the player asks for goes to another.
    pub(crate) fn home_folder(&self) -> Result<SaveFolder, Fault> {
        if self.autosave.on_floppy {
            disk::check_program()?;
            self.storage.check_disk::<A::Game>(&mut SaveFolder)?;
        }
        Ok(SaveFolder)
    }

    /// Whether [`home_folder`](Self::home_folder) would notice another copy of the games' floppy.
    pub(crate) fn knows_home(&self) -> bool {
        !self.autosave.on_floppy || self.storage.knows_disk()
    }

    /// Sees to it that whatever has changed will be written.
    pub(crate) fn schedule_autosave(&mut self, window: Window) {
        let autosave = &mut self.autosave;
        if self.storage.is_behind(&self.controller) && (autosave.on_floppy || autosave.wait != Wait::Timer) {
            let delay = if autosave.refusal.is_some() { RETRY_MILLISECONDS } else { DELAY_MILLISECONDS };
            autosave.set_timer(window, delay);
        }
    }

    /// Writes one part of what the disk lacks, and returns whether more is left.
    #[inline(never)] // An entry into the games' segment FILES.
    fn write_part(&mut self) -> Result<bool, Fault> {
        if !self.storage.is_behind(&self.controller) {
            return Ok(false);
        }
        let disk = &mut self.home_folder()?;
        let name = Name::new(strings::label(label::UNFINISHED_GAME).to_bytes());
        self.storage.write_part(disk, &self.controller, &name, &disk::now())
    }

    #[inline(never)] // An entry into the games' segment FILES.
    fn look_for_save(&mut self) {
        if let Ok(mut disk) = self.home_folder() {
            self.storage.check_saves(&mut disk, &mut self.controller);
        }
    }

    /// Writes all that the disk lacks.
    pub(crate) fn write_all(&mut self) -> Result<(), Fault> {
        Cursor::wait().show_during(|| {
            while self.write_part()? {}
            Ok(())
        })
    }
}

impl<A: Art<Game: Stored>> Shell<'_, A> {
    /// Goes on from where the last run ended.
    #[inline(never)] // An entry into the games' segment FILES.
    pub(crate) fn resume(&self, ui: &mut Ui) {
        let State { storage, controller, autosave, .. } = self.state.get_mut(ui);
        autosave.on_floppy = disk::is_floppy();
        // Whatever keeps this from working will show when the files are read or written.
        _ = files::tidy_for::<A::Game>(&mut SaveFolder);
        autosave.settings_fault = storage.read_settings(&mut SaveFolder, controller).err();
        if win16::system::is_first_instance() {
            autosave.resume_fault = storage.resume(&mut SaveFolder, controller).err();
        }
    }

    /// Tells what could not be read at the start. A box before the window would let the MS-DOS Executive take the screen.
    pub(crate) fn tell_start_faults(&self, ui: &mut Ui, window: Window) {
        let autosave = &mut self.state.get_mut(ui).autosave;
        let (settings_fault, resume_fault) = (autosave.settings_fault.take(), autosave.resume_fault.take());
        boxes::report(ui, window, notice::CANNOT_READ_SETTINGS, settings_fault);
        boxes::report(ui, window, notice::CANNOT_RESUME, resume_fault);
    }

    /// Runs under boxes and dialogs too.
    pub(crate) fn autosave(&self, ui: &mut Ui, window: Window) {
        let reply_waits = boxes::is_open(ui) || Dialog::any_open();
        let state = self.state.get_mut(ui);
        if state.autosave.on_floppy && state.controller.is_awaited() && !reply_waits {
            return;
        }
        match state.write_part() {
            Ok(true) => state.autosave.set_timer(window, BETWEEN_PARTS_MILLISECONDS),
            written => self.finish_autosave(ui, window, written.err()),
        }
    }

    /// A menu may stay open for any time. It is not kept waiting for a disk that has refused already.
    pub(crate) fn save_before_menu(&self, ui: &mut Ui, window: Window) {
        let state = self.state.get_mut(ui);
        if state.autosave.refusal.is_none() && state.storage.is_behind(&state.controller) {
            let written = state.write_all();
            self.finish_autosave(ui, window, written.err());
        }
    }

    fn finish_autosave(&self, ui: &mut Ui, window: Window, refusal: Option<Fault>) {
        let autosave = &mut self.state.get_mut(ui).autosave;
        autosave.delay = (2 * autosave.delay).clamp(RETRY_MILLISECONDS, LONGEST_RETRY_MILLISECONDS);
        autosave.wait = if refusal.is_some() && window.set_timer(AUTOSAVE_TIMER, autosave.delay).is_ok() {
            Wait::Retry
        } else {
            window.kill_timer(AUTOSAVE_TIMER);
            Wait::Change
        };
        if core::mem::replace(&mut autosave.refusal, refusal) != refusal {
            self.show_caption(ui, window);
        }
    }

    /// The game's title, and what is wrong with the disk.
    pub(crate) fn show_caption(&self, ui: &mut Ui, window: Window) {
        let refusal = self.state.get(ui).autosave.refusal;
        let caption = refusal.map_or(texts::game::TITLE.into(), |fault| caption::NOT_SAVING.with(cause_of(fault)));
        window.set_text(ui, &strings::compose(&caption));
    }

    /// Makes sure that the save which holds the game is still there, before anything relies on it.
    pub(crate) fn check_saved(&self, ui: &mut Ui) {
        let state = self.state.get_mut(ui);
        if state.storage.relies_on_save(&state.controller) {
            Cursor::wait().show_during(|| state.look_for_save());
        }
        if let Some(window) = self.window.get() {
            state.schedule_autosave(window);
        }
    }

    /// Writes all that the disk lacks. If it cannot, the player says whether to close anyway.
    pub(crate) fn save_before_closing(&self, ui: &mut Ui, window: Window) -> bool {
        self.check_saved(ui);
        let written = self.state.get_mut(ui).write_all();
        written.err().is_none_or(|fault| boxes::ask(ui, window, question::CLOSE_ANYWAY.with(cause_of(fault))))
    }
}
