//! Walks over windows.

use win16_sys::{self as sys, FARPROC, Far, HWND};

use crate::identity::is_window;

type Visit<'a> = &'a mut dyn FnMut(HWND);

/// Visits the main windows, popups and dialogs of all programs. `visit` must not change their order.
pub(crate) fn each_top_level(mut visit: Visit<'_>) {
    // SAFETY: the callback takes the address for what it is, and is done when the call returns.
    unsafe { sys::EnumWindows(callback(), (&raw mut visit).expose_provenance() as u32) };
}

/// Visits the windows inside `parent`, which must exist, each before those inside it. `visit` must free none.
pub(crate) fn each_descendant(parent: HWND, mut visit: Visit<'_>) {
    // SAFETY: as above, and the window exists.
    unsafe { sys::EnumChildWindows(parent, callback(), (&raw mut visit).expose_provenance() as u32) };
}

/// A child's parent or a popup's owner. It is null for any other handle.
pub(crate) fn parent(handle: HWND) -> HWND {
    // SAFETY: the window exists.
    if is_window(handle) { unsafe { sys::GetParent(handle) } } else { HWND::NULL }
}

#[inline(always)]
fn callback() -> FARPROC {
    unsafe extern "C" {
        #[link_name = "i8086.far_address.Win16VisitWindow"]
        safe fn visit_window_address() -> u32;
    }
    Far::from_bits(visit_window_address())
}

#[unsafe(export_name = "callback.Win16VisitWindow")]
extern "C" fn visit_window(window: HWND, visit: u32) -> sys::BOOL {
    // SAFETY: both walks pass the address of their `Visit`.
    unsafe { (*core::ptr::with_exposed_provenance_mut::<Visit<'_>>(visit as usize))(window) };
    sys::TRUE
}
