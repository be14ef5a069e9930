//! Leaves Windows the memory that its menus, dialogs and boxes need. Without it they come up blank, or not at all.
//!
//! The sprites only make painting faster, and the computer can play without the tables. So those take only what
//! can be spared, and are given up again if another program has taken the rest.

use crate::state::{Shell, State};
use crate::{dialogs, sound, strings};
use boardgame::files::Stored;
use picture::Art;
use win16::{Ui, system};

/// The bytes that are left free: for the longest list of saves, a box on top of it, and the code that draws them.
const RESERVE: u32 = 24 * 1024;
/// With less free, a dialog or an ordinary box may not be drawn.
const LEAST: u32 = 14 * 1024;
/// What the game loads only once its board shows.
pub(crate) const DEFERRED: u32 = sound::DRIVER_BYTES + strings::LATER_BYTES + dialogs::TEMPLATE_BYTES;

/// Whether the game may take so many bytes.
pub(crate) fn can_spare(bytes: u32) -> bool {
    system::has_memory(bytes + RESERVE)
}

/// How many kilobytes more the game needs to take so many bytes, if it needs any.
pub(crate) fn lacking(bytes: u32) -> Option<u16> {
    /// Given more memory, Windows keeps some of it for itself.
    const MARGIN: u16 = 8;
    (!can_spare(bytes)).then(|| ((bytes + RESERVE).saturating_sub(system::free_memory()) / 1024) as u16 + MARGIN)
}

pub(crate) fn is_short() -> bool {
    !system::has_memory(LEAST)
}

impl<A: Art<Game: Stored>> Shell<'_, A> {
    /// Loads the rest of the code for good, since the floppy that holds it may be taken out. Without the memory for
    /// that, Windows asks for the disk when it needs it.
    pub(crate) fn keep_code(&self, ui: &mut Ui) {
        if system::keep_code(RESERVE).is_err() {
            self.state.get_mut(ui).view.clear_cache();
            _ = system::keep_code(RESERVE);
        }
    }

    /// Frees what it must for a dialog, and returns whether that was enough.
    pub(crate) fn make_room(&self, ui: &mut Ui) -> bool {
        let State { view, tables, .. } = self.state.get_mut(ui);
        if is_short() {
            view.clear_cache();
            if is_short() {
                tables.release();
                return !is_short();
            }
        }
        true
    }
}
