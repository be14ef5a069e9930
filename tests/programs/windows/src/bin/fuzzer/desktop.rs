//! What a player sees of the windows. The ids are those of the games' `shell.h`.

use dos::cpu::{self, Registers};
use win16::sys::{self, HWND};
use win16::{Point, Text, system};

pub const OK: u16 = 1;
pub const NAME: u16 = 10;
pub const LIST: u16 = 11;
pub const DELETE: u16 = 12;
const CANCEL: u16 = 2;
const YES: u16 = 31;

/// Calls Windows with a window that may be gone.
fn ask<T: Default>(window: HWND, call: impl FnOnce() -> T) -> T {
    if exists(window) { call() } else { T::default() }
}

pub fn exists(window: HWND) -> bool {
    // SAFETY: it takes any number.
    !window.is_null() && unsafe { sys::IsWindow(window) != 0 }
}

pub fn active() -> HWND {
    // SAFETY: it takes no argument.
    unsafe { sys::GetActiveWindow() }
}

pub fn at(point: Point) -> HWND {
    // SAFETY: it takes any point.
    unsafe { sys::WindowFromPoint(sys::MAKELONG(point.x as u16, point.y as u16)) }
}

pub fn is_enabled(window: HWND) -> bool {
    // SAFETY: the window exists.
    ask(window, || unsafe { sys::IsWindowEnabled(window) != 0 })
}

pub fn is_icon(window: HWND) -> bool {
    // SAFETY: the window exists.
    ask(window, || unsafe { sys::IsIconic(window) != 0 })
}

pub fn is_zoomed(window: HWND) -> bool {
    let rect = bounds(window);
    exists(window) && !is_icon(window) && rect.bottom - rect.top >= system::screen_size().height - 2
}

/// The parent of a control, or the owner of a dialog.
pub fn parent(window: HWND) -> HWND {
    // SAFETY: the window exists.
    ask(window, || unsafe { sys::GetParent(window) })
}

pub fn is_popup(window: HWND) -> bool {
    // SAFETY: the window exists.
    ask(window, || unsafe { sys::GetWindowLong(window, sys::GWL_STYLE) & sys::WS_POPUP != 0 })
}

/// The main window that a window belongs to.
pub fn root(window: HWND) -> HWND {
    core::iter::successors(Some(window), |&window| Some(parent(window)).filter(|it| !it.is_null())).last().unwrap()
}

pub fn item(dialog: HWND, id: u16) -> HWND {
    // SAFETY: the window exists.
    ask(dialog, || unsafe { sys::GetDlgItem(dialog, id) })
}

pub fn has_menu(window: HWND) -> bool {
    // SAFETY: the window exists.
    ask(window, || unsafe { !sys::GetMenu(window).is_null() })
}

/// Opens the window if it is an icon, and gives it the keyboard.
pub fn bring_up(window: HWND) {
    // SAFETY: the window exists, and this program has none to be called back.
    ask(window, || unsafe {
        if is_icon(window) {
            sys::OpenIcon(window);
        }
        sys::SetActiveWindow(window);
    });
}

pub fn text(window: HWND) -> Text<80> {
    let (mut bytes, mut text) = ([0u8; 80], Text::new());
    // SAFETY: the window exists, and the buffer has the stated size.
    let length = ask(window, || unsafe { sys::GetWindowText(window, bytes.as_mut_slice().into(), 79) });
    text.push_bytes(&bytes[..length as usize]);
    text
}

pub fn bounds(window: HWND) -> sys::RECT {
    let mut rect = sys::RECT::default();
    // SAFETY: the window exists, and the rectangle outlives the call.
    ask(window, || unsafe { sys::GetWindowRect(window, (&mut rect).into()) });
    rect
}

pub fn centre(window: HWND) -> Point {
    let rect = bounds(window);
    Point::new((rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2)
}

/// Whether the window is a message box, or a game's own box for a long question. A message box of Windows 1.03 has
/// no controls: it draws its text and buttons itself, so there is no telling what it says.
pub fn may_be_question(window: HWND) -> bool {
    is_popup(window) && (exists(item(window, YES)) || [OK, CANCEL].into_iter().all(|id| item(window, id).is_null()))
}

/// The name of the save that is chosen in a dialog's list.
pub fn chosen_save(dialog: HWND) -> Text<80> {
    const NAME_COLUMN: usize = 18;
    let (list, mut line, mut name) = (item(dialog, LIST), [0u8; 80], Text::new());
    // SAFETY: the list exists, none of its lines is as long as the buffer, and this program has no window.
    let length = ask(list, || unsafe {
        let index = sys::SendMessage(list, sys::LB_GETCURSEL, 0, 0) as i16;
        let buffer = sys::LPSTR::from(line.as_mut_slice()).to_bits();
        if index < 0 { 0 } else { sys::SendMessage(list, sys::LB_GETTEXT, index as u16, buffer) as usize }
    });
    name.push_bytes(line.get(NAME_COLUMN..length).unwrap_or_default());
    name
}

pub fn is_save_dialog(window: HWND) -> bool {
    text(window).to_bytes() == b"Save game"
}

/// Starts a program. A game is beside this one, and any other comes with Windows.
pub fn start(file: &[u8], is_game: bool) {
    let mut path = if is_game { system::path_beside_program(c"") } else { Text::from(c"C:\\WINDOWS\\") };
    path.push_bytes(file);
    let (command_line, show) = (if is_game { &b"\x07/seed=1\r"[..] } else { b"\0\r" }, [2u16, 1]);
    let near = |pointer: *const u8| pointer.expose_provenance() as u16;
    let data = cpu::data_segment();
    let block = [0, near(command_line.as_ptr()), data, near(show.as_ptr().cast()), data, 0, 0];
    let (dx, bx) = (near(path.as_ptr().cast()), near(block.as_ptr().cast()));
    // SAFETY: Windows takes over this DOS function, and reads only the path and the block.
    unsafe { cpu::interrupt_21(&mut Registers { ax: 0x4B00, bx, dx, es: data, ..Registers::default() }) };
}
