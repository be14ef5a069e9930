//! The screen of a DOS program, as [`Text`] or as [`Graphics`].
//!
//! A program has one of them at a time. The mode from before comes back when that is dropped, before a panic's report,
//! and however the program ends.

mod graphics;
mod text;

use core::fmt;
use core::marker::PhantomData;

pub use self::graphics::{Graphics, Mode};
pub use self::text::{Attribute, Text};
use crate::cpu::{self, Registers};
use crate::interrupt::ending::{self, CHANGES};
use crate::port;

/// A kind of display adapter. Each colour one has the modes of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Adapter {
    /// An MDA or a Hercules, or any adapter on such a monitor. It has only [`Text`] here.
    Monochrome,
    /// The Color Graphics Adapter.
    Cga,
    /// The Enhanced Graphics Adapter.
    Ega,
    /// The Video Graphics Array.
    Vga,
}

impl Adapter {
    /// The one that is in use.
    pub fn detect() -> Self {
        const MONOCHROME_CONTROLLER: u16 = 0x3B4;
        crate::interrupt::refuse_in_handler();
        // An older BIOS ignores each of these functions.
        if controller_port() == MONOCHROME_CONTROLLER {
            Self::Monochrome
        } else if call_bios(0x1A00, 0, 0, 0).ax as u8 == 0x1A {
            Self::Vga
        } else if call_bios(0x1200, 0x10, 0, 0).bx as u8 != 0x10 {
            Self::Ega
        } else {
            Self::Cga
        }
    }
}

/// Why the screen was not opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The program has it open already.
    InUse,
    /// The mode needs this adapter, or a later one.
    Needs(Adapter),
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::InUse => "the screen is open already",
            Self::Needs(Adapter::Vga) => "this needs a VGA",
            Self::Needs(Adapter::Ega) => "this needs an EGA or a VGA",
            Self::Needs(_) => "this needs a colour display",
        })
    }
}

impl core::error::Error for Error {}

/// Waits until the beam starts back to the top, when drawing does not flicker. A colour display does that 60 or 70
/// times a second. With a monochrome one it returns at once.
pub fn wait_for_retrace() {
    const COLOUR_STATUS: u16 = 0x3DA;
    const IN_RETRACE: u8 = 8;
    if controller_port() + 6 == COLOUR_STATUS {
        for wanted in [0, IN_RETRACE] {
            // SAFETY: it only tells the state of the beam.
            while unsafe { port::read8(COLOUR_STATUS) } & IN_RETRACE != wanted {}
        }
    }
}

fn controller_port() -> u16 {
    // SAFETY: the BIOS keeps it there.
    unsafe { cpu::far_load16(0x40, 0x63) }
}

/// For the functions that take no pointer.
fn call_bios(ax: u16, bx: u16, cx: u16, dx: u16) -> Registers {
    let mut registers = Registers { ax, bx, cx, dx, ..Registers::default() };
    // SAFETY: they touch only the adapter and the BIOS's own data.
    unsafe { crate::interrupt!(0x10, &mut registers) };
    registers
}

/// The program's hold on the screen. No handler can get it.
#[derive(Debug)]
struct Claim(PhantomData<*const ()>);

impl Claim {
    fn new(mode: u8) -> Result<Self, Error> {
        const KEEPS_MEMORY: u8 = 0x80;
        ending::arrange();
        if CHANGES.video_mode.0.get().is_some() {
            return Err(Error::InUse);
        }
        CHANGES.video_mode.0.set(Some(call_bios(0x0F00, 0, 0, 0).ax as u8 & !KEEPS_MEMORY));
        call_bios(mode.into(), 0, 0, 0);
        Ok(Self(PhantomData))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        restore_mode();
    }
}

#[inline(always)]
pub(crate) fn restore_mode() {
    if let Some(mode) = CHANGES.video_mode.0.get() {
        CHANGES.video_mode.0.set(None);
        call_bios(mode.into(), 0, 0, 0);
    }
}
