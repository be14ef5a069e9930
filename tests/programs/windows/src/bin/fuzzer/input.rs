//! The mouse and the keyboard.
//!
//! The mouse goes the way that a real one does, through the procedure that USER gives its driver, so Windows decides
//! what a click hits and activates. Keys are posted to the window with the focus.

use dos::cpu::{self, Registers};
use win16::Point;
use win16::sys::{self, HWND};

use crate::{desktop, machine};

const SCREEN: (u32, u32) = (640, 350);
const ABSOLUTE: u16 = 0x8000;
const MOVED: u16 = 1;
pub const LEFT: u16 = 2;
pub const RIGHT: u16 = 8;

fn mouse_event(flags: u16, at: Point) {
    let scale = |pixel: i16, size: u32| ((pixel.clamp(0, size as i16 - 1) as u32 * 0x1_0000 + 0x8000) / size) as u16;
    let (bx, cx) = (scale(at.x, SCREEN.0), scale(at.y, SCREEN.1));
    // SAFETY: our MOUSE.DRV keeps the procedure's address at the start of its one segment.
    unsafe {
        let driver = sys::GetProcAddress(sys::GetModuleHandle(c"MOUSE".into()), sys::MAKEINTRESOURCE(1)).segment();
        let [a, b, c, d] = [0, 1, 2, 3].map(|offset| cpu::far_load8(driver, offset));
        // push ds; push bp; call far; pop bp; pop ds; iret
        let code = [0x1E, 0x55, 0x9A, a, b, c, d, 0x5D, 0x1F, 0xCF];
        machine::interrupt(&code, Registers { ax: ABSOLUTE | flags, bx, cx, dx: 2, ..Registers::default() });
    }
}

/// Presses `button` at one point and lets go at another, all before Windows has looked at any of it.
pub fn drag(button: u16, from: Point, to: Point) {
    for (flags, at) in [(MOVED, from), (button, from), (MOVED, to), (button << 1, to)] {
        mouse_event(flags, at);
    }
    settle();
}

pub fn strike(key: u16) {
    // SAFETY: it takes no argument.
    let focus = unsafe { sys::GetFocus() };
    // As Windows does, when a window is active but nothing has the focus.
    let (window, down, up) = match focus.is_null() {
        true => (desktop::active(), sys::WM_SYSKEYDOWN, sys::WM_SYSKEYUP),
        false => (focus, sys::WM_KEYDOWN, sys::WM_KEYUP),
    };
    if desktop::is_enabled(desktop::active()) {
        post(window, down, key, 1);
        post(window, up, key, 0xC000_0001);
    }
}

pub fn post(window: HWND, message: u16, word: u16, long: u32) {
    // SAFETY: the window exists, and no message here carries a pointer. One that finds the queue full is lost.
    if desktop::exists(window) && unsafe { sys::PostMessage(window, message, word, long) } != 0 {
        settle();
    }
}

/// Lets the other programs handle what they have been sent, and paint.
pub fn settle() {
    const TURNS: u8 = 4;
    // SAFETY: this program has no window to be called back.
    (0..TURNS).for_each(|_| _ = unsafe { sys::Yield() });
}
