//! Interrupt handlers written in Rust, for DOS programs.
//!
//! A handler runs with interrupts disabled, on a stack of [`STACK_BYTES`] whose overflow is checked. It is removed when
//! its [`Handler`] is dropped, and however the program ends. [`timer`](crate::timer) and [`keyboard`](crate::keyboard)
//! have the usual ones, which need no `unsafe`.

pub(crate) mod ending;
mod entry;
mod shared;

use core::cell::Cell;
use core::fmt;
use core::marker::PhantomData;
use core::sync::atomic::{Ordering, compiler_fence};

use self::ending::CHANGES;
pub use self::shared::Shared;
use crate::cpu::AllRegisters;
use crate::far::Far;
use crate::port;

/// The size of the stack on which handlers run.
pub const STACK_BYTES: usize = 2048;
/// How many interrupts can have a handler at once.
pub const MOST_HANDLERS: usize = 8;

/// What happens when a handler has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// The interrupted code goes on, with the registers and flags as the handler has left them. A device's handler
    /// must have called [`acknowledge`].
    Return,
    /// The handler that was there before runs, with those registers.
    Chain,
}

/// Why a handler was not installed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The program has a handler for this interrupt already.
    Taken(u8),
    /// It has [`MOST_HANDLERS`].
    TooMany,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Taken(number) => write!(formatter, "interrupt {number:02X}h has a handler already"),
            Self::TooMany => write!(formatter, "at most {MOST_HANDLERS} interrupts can have a handler"),
        }
    }
}

impl core::error::Error for Error {}

/// An installed handler. Dropping it brings back the one that was there before.
#[derive(Debug)]
#[must_use = "dropping it removes the handler"]
pub struct Handler {
    slot: usize,
    /// No handler may get hold of it.
    not_send: PhantomData<*const ()>,
}

impl Handler {
    /// Has `function` handle the interrupt `number`. It gets the registers of the interrupted code.
    ///
    /// Handlers do not nest. If one enables interrupts, those that come meanwhile go to the handlers from before.
    ///
    /// # Safety
    /// The function must do what the interrupt's callers expect: for a device, that includes changing no register. It
    /// must not use what the interrupted code may be in the middle of. Unless the program raises the interrupt itself,
    /// that is DOS, the heap, and all of `std` that `core` lacks.
    pub unsafe fn install(number: u8, function: fn(&mut AllRegisters) -> Next) -> Result<Self, Error> {
        ending::arrange();
        let vector = Far::new(0, 4 * u16::from(number));
        if entry::is_hooked(vector) {
            return Err(Error::Taken(number));
        }
        let slot = entry::free_slot().ok_or(Error::TooMany)?;
        // SAFETY: it is a place in the table of interrupts, and the caller vouches for the function.
        unsafe { entry::hook(slot, vector, function) };
        Ok(Self { slot, not_send: PhantomData })
    }
}

impl Drop for Handler {
    fn drop(&mut self) {
        entry::unhook(self.slot);
    }
}

/// Runs `work` with interrupts disabled, and then enables them if they were. Keep it short, or the clock loses ticks.
#[inline]
pub fn without<T>(work: impl FnOnce() -> T) -> T {
    unsafe extern "C" {
        #[link_name = "i8086.disable_interrupts"]
        safe fn disable() -> u16;
        #[link_name = "i8086.restore_interrupts"]
        safe fn restore(flags: u16);
    }
    let flags = disable();
    compiler_fence(Ordering::SeqCst);
    let result = work();
    compiler_fence(Ordering::SeqCst);
    restore(flags);
    result
}

/// Tells the first interrupt controller that a device has been served. Otherwise it raises no more interrupts for that
/// device, or for any with a higher number.
#[inline]
pub fn acknowledge() {
    const CONTROLLER: u16 = 0x20;
    const END_OF_INTERRUPT: u8 = 0x20;
    // SAFETY: at worst the next interrupt comes early, and our handlers do not nest.
    unsafe { port::write8(CONTROLLER, END_OF_INTERRUPT) }
}

/// A static that handlers and the program both use.
pub(crate) struct Global<T>(pub Cell<T>);

// SAFETY: there is one thread. Each is changed only with interrupts disabled or is a byte, and is `Copy`.
unsafe impl<T: Copy> Sync for Global<T> {}

impl<T> Global<T> {
    pub const fn new(value: T) -> Self {
        Self(Cell::new(value))
    }
}

/// Runs a handler that came from safe code. With none and no `std`, the optimiser drops every test for one.
pub(crate) fn restricted(handler: fn()) {
    let restrict = |on| [&CHANGES.refuses_system, &CHANGES.refuses_memory].map(|flag| flag.0.set(on));
    restrict(true);
    handler();
    restrict(false);
}

/// Stands before the calls to DOS and the BIOS, which a handler from safe code must not re-enter.
#[doc(hidden)]
#[inline(always)]
pub fn refuse_in_handler() {
    assert!(!CHANGES.refuses_system.0.get(), "an interrupt handler cannot use DOS or the BIOS");
}

/// The same for what the interrupted code may have left half changed. It holds even while the handler's panic is
/// reported, since a message can run any code.
#[doc(hidden)]
#[inline(always)]
pub fn refuse_memory_in_handler() {
    assert!(!is_restricted(), "an interrupt handler cannot use the heap, locks or thread locals");
}

/// Whether a handler from safe code is running, or has panicked.
#[doc(hidden)]
#[inline(always)]
pub fn is_restricted() -> bool {
    CHANGES.refuses_memory.0.get()
}
