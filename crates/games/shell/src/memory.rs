//! Leaves Windows the memory that its menus, dialogs and boxes need. Without it they come up blank, or not at all.
//!
//! The sprites only make painting faster, and the computer can play without the tables. So those take what is
//! [`spare`], and are given up again if another program has taken the rest.

use crate::picture::Art;
use crate::window::{Shell, State};
use boardgame::files::Stored;
use win16::Ui;

/// The kilobytes that are left free: for the longest list of saves, a box on top of it, and the code that draws them.
const RESERVE: u16 = 24;
/// With fewer kilobytes free, a dialog or an ordinary box may not be drawn.
const LEAST: u16 = 14;

/// Finding it out compacts Windows' memory, so it is too slow to ask often.
#[inline(never)]
fn free() -> u16 {
    u16::try_from(win16::system::free_memory() / 1024).unwrap_or(u16::MAX)
}

/// The kilobytes that the game may take.
pub(crate) fn spare() -> u16 {
    free().saturating_sub(RESERVE)
}

/// How many kilobytes more the game needs to take `wanted`, if it needs any.
pub(crate) fn lacking(wanted: u16) -> Option<u16> {
    /// Given more memory, Windows keeps some of it for itself.
    const MARGIN: u16 = 6;
    let lacking = (wanted + RESERVE).saturating_sub(free());
    (lacking > 0).then_some(lacking + MARGIN)
}

pub(crate) fn is_short() -> bool {
    free() < LEAST
}

impl<A: Art<Game: Stored>> Shell<A> {
    /// Frees what it must for a dialog, and returns whether that was enough.
    pub(crate) fn make_room(&self, ui: &mut Ui) -> bool {
        let State { view, tables, .. } = self.state.get_mut(ui);
        if is_short() {
            view.forget();
            if is_short() {
                tables.release();
                return !is_short();
            }
        }
        true
    }
}
