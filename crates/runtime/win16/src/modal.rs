//! Keeps the owners of modal boxes alive, and out of reach.
//!
//! Destroying a window destroys the popups that it owns. The loop that runs a modal dialog or a message box on Windows
//! 1.x would then go on reading its freed window, and never end.
//!
//! Windows disables only the box's own owner. A click on another of the program's dialogs, or zooming the window behind
//! them, would hide the box, and the program would seem to hang.

use core::ptr::NonNull;

use win16_sys::{self as sys, Far, HWND};

use crate::Window;
use crate::start::INSTANCE;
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
struct Others {
    owner: HWND,
    windows: [HWND; 16],
}

impl Others {
    #[inline(never)]
    fn find(owner: HWND) -> Self {
        let mut others = Self { owner, windows: Default::default() };
        let address = (&raw mut others).expose_provenance() as u32;
        // SAFETY: the callback takes the address for what it is, and is done when the call returns.
        unsafe { sys::EnumWindows(Far::from_bits(note_window_address()), address) };
        others
    }

    #[inline(never)]
    fn enable(&self, enabled: sys::BOOL) {
        for &window in &self.windows {
            // SAFETY: the window exists.
            Window(window).call(|handle| unsafe { sys::EnableWindow(handle, enabled) });
        }
    }
}

unsafe extern "C" {
    #[link_name = "i8086.far_address.Win16NoteWindow"]
    safe fn note_window_address() -> u32;
}

#[unsafe(export_name = "callback.Win16NoteWindow")]
extern "C" fn note_window(window: HWND, others: u32) -> sys::BOOL {
    // SAFETY: `Others::find` passes its list, and Windows passes a window that exists.
    unsafe {
        let others = &mut *core::ptr::with_exposed_provenance_mut::<Others>(others as usize);
        if window != others.owner
            && sys::GetWindowWord(window, sys::GWW_HINSTANCE) == INSTANCE.get().0
            && sys::IsWindowEnabled(window) != 0
            && let Some(place) = others.windows.iter_mut().find(|place| place.is_null())
        {
            *place = window;
        }
    }
    sys::TRUE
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
