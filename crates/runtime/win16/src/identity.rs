//! Tells a window from a later one with the same handle.
//!
//! Each window gets a serial number, which it keeps in a property together with its [`Stage`]. A dialog's controls
//! share its number.

use core::num::NonZeroU16;

use win16_sys::{self as sys, HANDLE, HWND, LPSTR, MAKEINTRESOURCE};

use crate::start::INSTANCE;
use crate::ui::Global;
use crate::{control, tree, window};

/// The property of a window while it is open. It comes round again after 16,383 windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SerialNumber(NonZeroU16);

/// How far a window has come. It is the two low bits of the property, which count down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Open = 3,
    /// Its `Destroy` message is due or running. It can still be read.
    Ending = 2,
    /// It is gone for the program, and waits until Windows can do without it.
    Ended = 1,
}

const STAGE_BITS: NonZeroU16 = NonZeroU16::new(3).unwrap();

static LATEST: Global<u16> = Global::new(0);
static HIGHEST: Global<u16> = Global::new(0);

/// The window whose property has a copy here, and that copy.
static COPIED: Global<HWND> = Global::new(HWND::NULL);
static COPY: Global<Record> = Global::new(Record(0));

impl SerialNumber {
    /// What a window without a number has. All others are higher.
    pub(crate) const NONE: Self = Self(STAGE_BITS);

    pub(crate) fn next() -> Self {
        let number = LATEST.get().checked_add(4).unwrap_or(4);
        LATEST.set(number);
        HIGHEST.set(HIGHEST.get().max(number));
        Record(number).number()
    }

    /// A window with a higher number has yet to be made.
    pub(crate) fn highest() -> Self {
        Record(HIGHEST.get()).number()
    }
}

/// What a window's property holds, or 0 if it is gone or was not made by this instance.
#[derive(Clone, Copy)]
pub(crate) struct Record(u16);

impl Record {
    /// It accepts any handle.
    pub(crate) fn of(handle: HWND) -> Self {
        if handle == COPIED.get() {
            return COPY.get();
        }
        // SAFETY: the window exists, and the name is a number.
        Self(if is_window(handle) { unsafe { sys::GetProp(handle, property()) }.0 } else { 0 })
    }

    pub(crate) fn number(self) -> SerialNumber {
        SerialNumber(self.0 | STAGE_BITS)
    }

    pub(crate) fn is_known(self) -> bool {
        self.0 != 0
    }

    pub(crate) fn is_at(self, stage: Stage) -> bool {
        self.0 & STAGE_BITS.get() == stage as u16
    }

    /// Whether it is the window `number`, at `stage` or an earlier one.
    pub(crate) fn is(self, number: SerialNumber, stage: Stage) -> bool {
        number.0.get() ^ self.0 <= STAGE_BITS.get() - stage as u16
    }
}

/// Each instance has its own, as each counts from the start. It stays below 8000h, where Windows 1.x takes the value
/// for memory to free.
fn property() -> LPSTR {
    MAKEINTRESOURCE(INSTANCE.get().0 >> 1)
}

/// Whether there is any window with this handle.
pub(crate) fn is_window(handle: HWND) -> bool {
    // SAFETY: this is the one call that accepts any handle.
    !handle.is_null() && unsafe { sys::IsWindow(handle) } != 0
}

/// Numbers a window that has no number yet, and tells whether it has one now. That takes memory.
pub(crate) fn assign(handle: HWND, number: SerialNumber) -> bool {
    Record::of(handle).is_known() || is_window(handle) && write(handle, number.0.get())
}

/// Keeps a copy of the property of the main window, which has our procedure. Each message looks at that several times,
/// and Windows takes an XT half a millisecond to find it.
pub(crate) fn keep_copy(handle: HWND) {
    COPY.set(Record::of(handle));
    COPIED.set(handle);
}

/// Moves a window that is at the stage `from` on to the next, and tells whether it was there.
pub(crate) fn advance(handle: HWND, from: Stage) -> bool {
    let record = Record::of(handle);
    record.is_at(from) && write(handle, record.0 - 1)
}

fn write(handle: HWND, value: u16) -> bool {
    if handle == COPIED.get() {
        COPY.set(Record(value));
    }
    // SAFETY: both callers have found the window, and the name is a number.
    unsafe { sys::SetProp(handle, property(), HANDLE(value)) != 0 }
}

/// Takes its number from a window that is about to be freed, and from its controls. Windows 1.x would leak them.
pub(crate) fn withdraw(handle: HWND) {
    let record = Record::of(handle);
    if record.is_known() {
        let mut remove = |handle| {
            // Those with our window procedure still need theirs, and give it up themselves.
            if Record::of(handle).number() == record.number()
                || control::any_numbered() && Record::of(handle).is_known() && !window::has_our_procedure(handle)
            {
                if handle == COPIED.get() {
                    keep_copy(HWND::NULL);
                }
                // SAFETY: the window exists, and the name is a number.
                unsafe { sys::RemoveProp(handle, property()) };
            }
        };
        tree::each_descendant(handle, &mut remove);
        remove(handle);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_come_round_without_reaching_none_or_passing_the_highest() {
        let first = SerialNumber::next();
        let round = (1..).find(|_| {
            let number = SerialNumber::next();
            assert!(SerialNumber::NONE < number && number <= SerialNumber::highest());
            let exists = |steps| Record(number.0.get().wrapping_sub(steps)).is(number, Stage::Ending);
            assert_eq!([0, 1, 2, 4].map(exists), [true, true, false, false]);
            number == first
        });
        assert_eq!((round, SerialNumber::highest()), (Some(16_383), Record(u16::MAX).number()));
    }
}
