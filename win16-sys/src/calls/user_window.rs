//! Windows and their classes.

use crate::*;

imports! {
    /// Defines a window class.
    "USER" 57 fn RegisterClass(class: Far<WNDCLASS>) -> BOOL;
    /// Makes a window, or returns null.
    "USER" 41 fn CreateWindow(
        class: LPSTR, title: LPSTR, style: u32, x: i16, y: i16, width: i16, height: i16, parent: HWND, menu: HMENU,
        instance: HINSTANCE, parameter: LPSTR
    ) -> HWND;
    /// Destroys a window with its children, popups and menu.
    "USER" 53 fn DestroyWindow(window: HWND) -> BOOL;
    /// Whether a handle names a window.
    "USER" 47 fn IsWindow(window: HWND) -> BOOL;
    /// Whether `window` lies inside `parent`.
    "USER" 48 fn IsChild(parent: HWND, window: HWND) -> BOOL;
    /// A window's parent or owner.
    "USER" 46 fn GetParent(window: HWND) -> HWND;
    /// The first top-level window that matches; null matches anything.
    "USER" 50 fn FindWindow(class: LPSTR, title: LPSTR) -> HWND;
    /// Calls back for each top-level window.
    "USER" 54 fn EnumWindows(callback: FARPROC, parameter: u32) -> BOOL;
    /// Calls back for each child.
    "USER" 55 fn EnumChildWindows(parent: HWND, callback: FARPROC, parameter: u32) -> BOOL;
    /// Shows or hides a window, and tells whether it was visible.
    "USER" 42 fn ShowWindow(window: HWND, command: i16) -> BOOL;
    /// Whether a window is shown.
    "USER" 49 fn IsWindowVisible(window: HWND) -> BOOL;
    /// Opens a window that is an icon.
    "USER" 44 fn OpenIcon(window: HWND) -> BOOL;
    /// Turns a window into an icon.
    "USER" 43 fn CloseWindow(window: HWND) -> i16;
    /// Whether a window is an icon.
    "USER" 31 fn IsIconic(window: HWND) -> BOOL;
    /// Whether any popup is on the screen.
    "USER" 52 fn AnyPopup() -> BOOL;
    /// Places a popup or child.
    "USER" 56 fn MoveWindow(window: HWND, x: i16, y: i16, width: i16, height: i16, repaint: BOOL);
    /// Puts a window in front of those that overlap it.
    "USER" 45 fn BringWindowToTop(window: HWND);
    /// Inverts a caption, or restores it.
    "USER" 105 fn FlashWindow(window: HWND, invert: BOOL) -> BOOL;
    /// Allows or blocks input to a window.
    "USER" 34 fn EnableWindow(window: HWND, enable: BOOL) -> BOOL;
    /// Whether a window takes input.
    "USER" 35 fn IsWindowEnabled(window: HWND) -> BOOL;
    /// Activates a top-level window, and returns the one before.
    "USER" 59 fn SetActiveWindow(window: HWND) -> HWND;
    /// The active top-level window.
    "USER" 60 fn GetActiveWindow() -> HWND;
    /// Sends all input in the system to one window.
    "USER" 188 fn SetSysModalWindow(window: HWND) -> HWND;
    /// The window that has all input, or null.
    "USER" 189 fn GetSysModalWindow() -> HWND;
    /// Sets a caption or a control's text.
    "USER" 37 fn SetWindowText(window: HWND, text: LPSTR);
    /// Copies a caption or a control's text, and returns its length.
    "USER" 36 fn GetWindowText(window: HWND, buffer: LPSTR, size: i16) -> i16;
    /// The length of a caption or a control's text.
    "USER" 38 fn GetWindowTextLength(window: HWND) -> i16;
    /// Gives the client area.
    "USER" 33 fn GetClientRect(window: HWND, rect: Far<RECT>);
    /// Gives a window's place on the screen.
    "USER" 32 fn GetWindowRect(window: HWND, rect: Far<RECT>);
    /// Grows a client rectangle into that of the window around it.
    "USER" 102 fn AdjustWindowRect(rect: Far<RECT>, style: u32, has_menu: BOOL);
    /// Turns client coordinates into screen coordinates.
    "USER" 28 fn ClientToScreen(window: HWND, point: Far<POINT>);
    /// Turns screen coordinates into client coordinates.
    "USER" 29 fn ScreenToClient(window: HWND, point: Far<POINT>);
    /// The window at a packed screen position.
    "USER" 30 fn WindowFromPoint(point: u32) -> HWND;
    /// The child at a packed client position.
    "USER" 191 fn ChildWindowFromPoint(parent: HWND, point: u32) -> HWND;
    /// Copies the name of a window's class, and returns its length.
    "USER" 58 fn GetClassName(window: HWND, buffer: LPSTR, size: i16) -> i16;
    /// Reads a `GWW_` field or a word of a window's extra bytes.
    "USER" 133 fn GetWindowWord(window: HWND, offset: i16) -> u16;
    /// Writes a window's word, and returns the old one.
    "USER" 134 fn SetWindowWord(window: HWND, offset: i16, value: u16) -> u16;
    /// Reads a `GWL_` field or a long of a window's extra bytes.
    "USER" 135 fn GetWindowLong(window: HWND, offset: i16) -> u32;
    /// Writes a window's long, and returns the old one.
    "USER" 136 fn SetWindowLong(window: HWND, offset: i16, value: u32) -> u32;
    /// Reads a `GCW_` field or a word of a class's extra bytes.
    "USER" 129 fn GetClassWord(window: HWND, offset: i16) -> u16;
    /// Writes a class's word, and returns the old one.
    "USER" 130 fn SetClassWord(window: HWND, offset: i16, value: u16) -> u16;
    /// Reads a `GCL_` field or a long of a class's extra bytes.
    "USER" 131 fn GetClassLong(window: HWND, offset: i16) -> u32;
    /// Writes a class's long, and returns the old one.
    "USER" 132 fn SetClassLong(window: HWND, offset: i16, value: u32) -> u32;
    /// Attaches a named value to a window.
    "USER" 26 fn SetProp(window: HWND, name: LPSTR, value: HANDLE) -> BOOL;
    /// A window's named value, or null.
    "USER" 25 fn GetProp(window: HWND, name: LPSTR) -> HANDLE;
    /// Detaches a named value and returns it.
    "USER" 24 fn RemoveProp(window: HWND, name: LPSTR) -> HANDLE;
    /// Calls back for each named value.
    "USER" 27 fn EnumProps(window: HWND, callback: FARPROC) -> i16;
    /// Moves a scroll bar's thumb, and returns where it was.
    "USER" 62 fn SetScrollPos(window: HWND, bar: i16, position: i16, redraw: BOOL) -> i16;
    /// Where a scroll bar's thumb is.
    "USER" 63 fn GetScrollPos(window: HWND, bar: i16) -> i16;
    /// Sets a scroll bar's range. An empty range hides it.
    "USER" 64 fn SetScrollRange(window: HWND, bar: i16, low: i16, high: i16, redraw: BOOL);
    /// Gives a scroll bar's range.
    "USER" 65 fn GetScrollRange(window: HWND, bar: i16, low: Far<i16>, high: Far<i16>);
    /// Makes the Kanji conversion window.
    "USER" 170 fn CreateConvertWindow(class: LPSTR, instance: HINSTANCE, parameter: LPSTR) -> HWND;
    /// Shows or hides the Kanji conversion window.
    "USER" 171 fn ShowConvertWindow(window: HWND, show: BOOL);
    /// Sizes the Kanji conversion window.
    "USER" 172 fn SetConvertWindowHeight(height: i16);
    /// Whether a byte starts a two-byte character.
    "USER" 51 fn IsTwoByteCharPrefix(byte: u8) -> BOOL;
}
