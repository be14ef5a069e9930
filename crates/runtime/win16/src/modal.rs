//! Keeps the owners of modal boxes alive, and out of reach.
//!
//! Destroying a window destroys the popups that it owns. The loop that runs a modal dialog or a message box on Windows
//! 1.x would then go on reading its freed window, and never end.
//!
//! Windows disables only the box's own owner. A click on another of the program's dialogs, or zooming the window behind
//! them, would hide the box, and the program would seem to hang.

use core::ptr::NonNull;

use win16_sys::{self as sys, HWND};

use crate::identity::{self, Record};
use crate::start::INSTANCE;
use crate::ui::Global;
use crate::{Window, tree};

/// A link in the list of running modal loops, on the stack of the call that started one.
#[derive(Clone, Copy)]
struct Loop {
    owner: HWND,
    outer: Option<NonNull<Loop>>,
}

static INNERMOST: Global<Option<NonNull<Loop>>> = Global::new(None);

/// Notes that `run` runs a modal loop for `owner`, which must exist or be null.
#[inline]
pub(crate) fn run<R>(owner: HWND, run: impl FnOnce() -> R) -> R {
    if owner.is_null() {
        // After `WIN PROGRAM` the MS-DOS Executive has yet to open, and would take the keyboard from the box.
        // SAFETY: it takes no argument, and the caller has lent the token.
        unsafe { sys::Yield() };
        return run();
    }
    let link = Loop { owner, outer: INNERMOST.get() };
    INNERMOST.set(Some(NonNull::from(&link)));
    let others = Others::find(owner);
    others.enable(sys::FALSE);
    let result = run();
    others.enable(sys::TRUE);
    INNERMOST.set(link.outer);
    result
}

/// The program's windows that take input, apart from the owner of a box. Null handles fill the rest.
struct Others([Window; 16]);

impl Others {
    fn find(owner: HWND) -> Self {
        let mut others = Self([Window::NONE; 16]);
        let mut places = others.0.iter_mut();
        tree::each_top_level(&mut |handle| {
            if handle != owner
                // SAFETY: the window exists.
                && unsafe { sys::GetWindowWord(handle, sys::GWW_HINSTANCE) == INSTANCE.get().0 && sys::IsWindowEnabled(handle) != 0 }
                && let Some(place) = places.next()
            {
                *place = Window::of(handle);
            }
        });
        others
    }

    fn enable(&self, enabled: sys::BOOL) {
        for window in &self.0 {
            // Not `exists`, which would leave out a window that was made with a raw call.
            let handle = window.as_raw();
            if identity::is_window(handle) && Record::of(handle).number() == window.number() {
                // SAFETY: the window exists.
                unsafe { sys::EnableWindow(handle, enabled) };
            }
        }
    }
}

/// Whether destroying `window` would destroy a modal box.
pub(crate) fn waits_on(window: HWND) -> bool {
    let mut next = INNERMOST.get();
    while let Some(link) = next {
        // SAFETY: a link leaves the list before its frame ends.
        let Loop { mut owner, outer } = unsafe { link.read() };
        while !owner.is_null() {
            if owner == window {
                return true;
            }
            owner = tree::parent(owner);
        }
        next = outer;
    }
    false
}
