//! Destroys a window in two steps: at once for the program, and for Windows when it is no longer at work on it.
//!
//! Windows 1.x goes on using a window after a message that it sent about it: a list box after its notification, or
//! `SetFocus` after telling the window that loses the focus. If the handler has freed that window, Windows writes to
//! whatever took its place. Nothing says which windows are in use, so a [`Hold`] keeps all that exist when it starts.

use win16_sys::{self as sys, Far, HWND};

use crate::identity::{self, Record, SerialNumber, Stage};
use crate::message::{END, FREE, POSTED};
use crate::tree;
use crate::ui::Global;

/// The windows with numbers up to this one must not be freed now.
static HELD: Global<SerialNumber> = Global::new(SerialNumber::NONE);
/// Whether any window may be waiting to be freed.
static WAITING: Global<bool> = Global::new(false);
/// Whether a [`FREE`] is in the queue, which has room for only a few messages.
static REMINDED: Global<bool> = Global::new(false);

/// While it lasts, no window is freed that existed at its start.
pub(crate) struct Hold(SerialNumber);

impl Hold {
    pub(crate) fn new() -> Self {
        Self(HELD.replace(SerialNumber::highest()))
    }

    /// The hold for handling the message `id`. A timer or a posted message comes straight from a message loop, so it
    /// needs none of its own, and is a moment to free windows.
    pub(crate) fn for_message(id: u16) -> Self {
        if matches!(id, sys::WM_TIMER | POSTED | FREE) {
            free_ended();
            Self(HELD.get())
        } else {
            Self::new()
        }
    }

    /// Makes the innermost hold keep the windows that were made since its start too.
    pub(crate) fn extend() {
        HELD.set(SerialNumber::highest());
    }
}

impl Drop for Hold {
    #[inline]
    fn drop(&mut self) {
        HELD.set(self.0);
    }
}

/// Runs a window or dialog procedure under a hold. It is given WM_DESTROY in place of [`END`].
#[inline]
pub(crate) fn around<R>(handle: HWND, id: u16, procedure: impl FnOnce(u16) -> R) -> R {
    let _hold = Hold::for_message(id);
    // Windows destroys a modal dialog itself, and so may a raw call.
    if id == sys::WM_DESTROY {
        identity::advance(handle, Stage::Open);
    }
    let reply = procedure(if id == END { sys::WM_DESTROY } else { id });
    if id == sys::WM_DESTROY {
        identity::withdraw(handle);
    }
    reply
}

/// Ends a window with all that are inside it or that it owns, and frees them as soon as that is safe.
pub(crate) fn destroy(handle: HWND) {
    let hold = Hold::new();
    end(handle);
    drop(hold);
    free_ended();
    let parent = tree::parent(handle);
    if Record::of(parent).is_at(Stage::Open) && !REMINDED.replace(true) {
        // The loop of a modal dialog frees nothing by itself.
        // SAFETY: the window exists, and the message carries no pointer.
        unsafe { sys::PostMessage(parent, FREE, 0, 0) };
    }
}

/// Does what the program would see of `DestroyWindow`, in the same order. The caller has a hold.
fn end(handle: HWND) {
    if identity::advance(handle, Stage::Open) {
        while let Some(owned) = find_owned(handle) {
            end(owned);
        }
        hide(handle);
        tell(handle);
        tree::each_descendant(handle, &mut |child| {
            if identity::advance(child, Stage::Open) {
                tell(child);
            }
        });
    }
}

/// Puts a window out of the user's reach. A main window stays, since Windows may be in the middle of tiling it.
fn hide(handle: HWND) {
    cancel_painting(handle);
    if !tree::parent(handle).is_null() {
        // SAFETY: the window exists.
        unsafe {
            sys::ShowWindow(handle, sys::HIDE_WINDOW);
            sys::EnableWindow(handle, sys::FALSE);
        }
    }
}

fn find_owned(owner: HWND) -> Option<HWND> {
    let mut found = None;
    tree::each_top_level(&mut |handle| {
        if tree::parent(handle) == owner && Record::of(handle).is_at(Stage::Open) {
            found = Some(handle);
        }
    });
    found
}

fn tell(handle: HWND) {
    // SAFETY: the window is held, and the message carries no pointer.
    unsafe { sys::SendMessage(handle, END, 0, 0) };
    identity::advance(handle, Stage::Ending);
    WAITING.set(true);
}

/// Frees the windows that have ended and are not held.
pub(crate) fn free_ended() {
    REMINDED.set(false);
    while WAITING.replace(false) {
        let mut found = HWND::NULL;
        let mut consider = |handle| {
            let record = Record::of(handle);
            if record.is_at(Stage::Ended) {
                WAITING.set(true);
                if found.is_null() && record.number() > HELD.get() {
                    found = handle;
                }
            }
        };
        tree::each_top_level(&mut |handle| {
            if Record::of(handle).is_known() {
                consider(handle);
                tree::each_descendant(handle, &mut consider);
            }
        });
        if found.is_null() {
            break;
        }
        identity::withdraw(found);
        // Windows 1.x may have activated it since, and `DestroyWindow` leaves a hidden popup active.
        hide(found);
        // SAFETY: the window exists, and Windows is not using it.
        unsafe { sys::DestroyWindow(found) };
    }
}

/// For a window that exists and is about to be hidden for good. Windows 1.x would leak the region that it, or any window
/// inside it, had yet to paint.
pub(crate) fn cancel_painting(handle: HWND) {
    // SAFETY: the window exists.
    let mut validate = |handle| unsafe { sys::ValidateRect(handle, Far::NULL) };
    validate(handle);
    tree::each_descendant(handle, &mut validate);
}
