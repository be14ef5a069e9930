//! Keeps the owners of modal boxes alive, and out of reach.
//!
//! Destroying a window destroys the popups that it owns. The loop that runs a modal dialog or a message box on Windows
//! 1.x would then go on reading its freed window, and never end.
//!
//! Windows disables only the box's own owner. If that is a dialog, zooming the window behind it would hide the box.

use core::ptr::NonNull;

use win16_sys::{self as sys, HWND};

use crate::Window;
use crate::ui::Global;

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
        return run();
    }
    let link = Loop { owner, outer: INNERMOST.get() };
    INNERMOST.set(Some(NonNull::from(&link)));
    // SAFETY: the owner exists, and its own owner is kept alive with it.
    let behind = Window(unsafe { sys::GetParent(owner) });
    // SAFETY: the window exists.
    let was_enabled = behind.call(|handle| unsafe { sys::IsWindowEnabled(handle) }) != 0;
    // SAFETY: the window exists.
    let enable = |enabled| was_enabled.then(|| behind.call(|handle| unsafe { sys::EnableWindow(handle, enabled) }));
    enable(sys::FALSE);
    let result = run();
    enable(sys::TRUE);
    INNERMOST.set(link.outer);
    result
}

/// Whether destroying `window` would destroy a modal box.
pub(crate) fn waits_on(window: Window) -> bool {
    let mut next = INNERMOST.get();
    while let Some(link) = next {
        // SAFETY: a link leaves the list before its frame ends.
        let Loop { mut owner, outer } = unsafe { link.read() };
        while !owner.is_null() {
            if owner == window.0 {
                return true;
            }
            // SAFETY: the window exists.
            owner = Window(owner).call(|handle| unsafe { sys::GetParent(handle) });
        }
        next = outer;
    }
    false
}
