//! Puts the PC back as it was, however the program ends.
//!
//! When DOS has ended a program, it jumps to an address that it keeps in the PSP. It does so after Ctrl+C and "Abort" too,
//! and before anything can use the program's memory. So that address is hooked like an interrupt.

use super::{Global, Next, acknowledge, entry, refuse_in_handler};
use crate::cpu::AllRegisters;
use crate::far::Far;
use crate::{process, timer, video};

const TERMINATION_IN_PSP: u16 = 0x0A;
/// DOS copies the address there.
const TERMINATION_VECTOR: Far<Far<u8>> = Far::new(0, 4 * 0x22);

/// What stands in the way of a panic's report. With `std` a program has two copies of this crate, which share it.
pub struct Changes {
    /// The mode of the screen before the program set another.
    pub(crate) video_mode: Global<Option<u8>>,
    is_in_handler: Global<bool>,
    pub(super) refuses_system: Global<bool>,
    pub(super) refuses_memory: Global<bool>,
}

impl Changes {
    /// As at the program's start.
    pub const fn none() -> Self {
        Self {
            video_mode: Global::new(None),
            is_in_handler: Global::new(false),
            refuses_system: Global::new(false),
            refuses_memory: Global::new(false),
        }
    }
}

#[cfg(not(dos_std))]
pub(crate) static CHANGES: Changes = Changes::none();

#[cfg(dos_std)]
#[allow(improper_ctypes, reason = "it is a static of `std`")]
unsafe extern "C" {
    #[link_name = "std.changes"]
    pub(crate) safe static CHANGES: Changes;
}

#[inline(always)]
pub(super) fn note_handler(is_running: bool) {
    CHANGES.is_in_handler.0.set(is_running);
}

/// Lets a program that is ending print, and keeps its words on the screen.
#[inline(always)]
pub fn prepare_report() {
    CHANGES.refuses_system.0.set(false);
    // The handler will never return, and the disk's interrupts would wait for it.
    if CHANGES.is_in_handler.0.get() {
        acknowledge();
    }
    video::restore_mode();
}

/// Comes before any change to the PC. A Windows program that gets here does not build.
pub(crate) fn arrange() {
    static IS_ARRANGED: Global<bool> = Global::new(false);
    refuse_in_handler();
    if !IS_ARRANGED.0.replace(true) {
        entry::set_up();
        // SAFETY: the function goes on to the address that was there, with every register as it was.
        unsafe { entry::hook(entry::LAST, Far::new(process::psp(), TERMINATION_IN_PSP), undo_changes) };
    }
}

fn undo_changes(_: &mut AllRegisters) -> Next {
    (0..entry::LAST).for_each(entry::unhook);
    // SAFETY: that is what DOS would have put there.
    unsafe { TERMINATION_VECTOR.write(entry::previous(entry::LAST)) };
    timer::restore();
    // This is a handler too, so it also covers an exit from within another.
    prepare_report();
    Next::Chain
}
