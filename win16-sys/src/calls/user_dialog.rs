//! Dialogs, message boxes and menus.

use crate::*;

imports! {
    /// Shows a box with `MB_` flags, and returns the button's id, or 0 without memory.
    "USER" 1 fn MessageBox(owner: HWND, text: LPSTR, caption: LPSTR, style: u16) -> i16;
    /// Beeps.
    "USER" 104 fn MessageBeep(style: u16) -> BOOL;
    /// Runs a modal dialog, and returns its result or -1.
    "USER" 87 fn DialogBox(instance: HINSTANCE, template: LPSTR, owner: HWND, procedure: FARPROC) -> i16;
    /// Makes `DialogBox` return.
    "USER" 88 fn EndDialog(dialog: HWND, result: i16);
    /// Opens a modeless dialog, or returns null.
    "USER" 89 fn CreateDialog(instance: HINSTANCE, template: LPSTR, owner: HWND, procedure: FARPROC) -> HWND;
    /// Handles a message if it is for a modeless dialog, and tells whether it was.
    "USER" 90 fn IsDialogMessage(dialog: HWND, message: Far<MSG>) -> BOOL;
    /// Turns dialog units into pixels.
    "USER" 103 fn MapDialogRect(dialog: HWND, rect: Far<RECT>);
    /// A control, or null.
    "USER" 91 fn GetDlgItem(dialog: HWND, id: u16) -> HWND;
    /// Sends a message to a control.
    "USER" 101 fn SendDlgItemMessage(dialog: HWND, id: u16, message: u16, word: u16, long: u32) -> u32;
    /// Sets a control's text.
    "USER" 92 fn SetDlgItemText(dialog: HWND, id: u16, text: LPSTR);
    /// Copies a control's text, and returns its length.
    "USER" 93 fn GetDlgItemText(dialog: HWND, id: u16, buffer: LPSTR, size: i16) -> i16;
    /// Shows a number in a control.
    "USER" 94 fn SetDlgItemInt(dialog: HWND, id: u16, value: u16, signed: BOOL);
    /// Reads a control's text as a number.
    "USER" 95 fn GetDlgItemInt(dialog: HWND, id: u16, valid: Far<BOOL>, signed: BOOL) -> u16;
    /// Clears (0), ticks (1) or greys (2) a button.
    "USER" 97 fn CheckDlgButton(dialog: HWND, id: u16, state: u16);
    /// A button's state.
    "USER" 98 fn IsDlgButtonChecked(dialog: HWND, id: u16) -> u16;
    /// Ticks one button of a range and clears the rest.
    "USER" 96 fn CheckRadioButton(dialog: HWND, first: u16, last: u16, id: u16);
    /// Fills a list box with file names, and changes to their directory.
    "USER" 100 fn DlgDirList(dialog: HWND, pattern: LPSTR, list_id: u16, path_id: u16, attributes: u16) -> i16;
    /// Copies the name selected in such a list, and tells whether it is a directory.
    "USER" 99 fn DlgDirSelect(dialog: HWND, buffer: LPSTR, id: u16) -> BOOL;
    /// Makes a menu from a resource. It hangs if there is none.
    "USER" 150 fn LoadMenu(instance: HINSTANCE, name: LPSTR) -> HMENU;
    /// Makes an empty menu.
    "USER" 151 fn CreateMenu() -> HMENU;
    /// Frees a menu that no window has.
    "USER" 152 fn DestroyMenu(menu: HMENU) -> BOOL;
    /// A window's menu bar.
    "USER" 157 fn GetMenu(window: HWND) -> HMENU;
    /// Replaces a window's menu bar.
    "USER" 158 fn SetMenu(window: HWND, menu: HMENU) -> BOOL;
    /// The popup at a position.
    "USER" 159 fn GetSubMenu(menu: HMENU, position: i16) -> HMENU;
    /// A window's own copy of the system menu; `revert` throws the copy away.
    "USER" 156 fn GetSystemMenu(window: HWND, revert: BOOL) -> HMENU;
    /// Inserts, appends, changes or deletes an item, as the `MF_` flags say.
    "USER" 153 fn ChangeMenu(menu: HMENU, item: u16, text: LPSTR, new_id: u16, flags: u16) -> BOOL;
    /// Ticks or clears an item, and returns its old state.
    "USER" 154 fn CheckMenuItem(menu: HMENU, item: u16, flags: u16) -> BOOL;
    /// Enables, disables or greys an item.
    "USER" 155 fn EnableMenuItem(menu: HMENU, item: u16, flags: u16) -> BOOL;
    /// Highlights an item of the bar, or stops doing so.
    "USER" 162 fn HiliteMenuItem(window: HWND, menu: HMENU, item: u16, flags: u16) -> BOOL;
    /// Copies an item's text, and returns its length.
    "USER" 161 fn GetMenuString(menu: HMENU, item: u16, buffer: LPSTR, size: i16, flags: u16) -> i16;
    /// Redraws the menu bar.
    "USER" 160 fn DrawMenuBar(window: HWND);
    /// Closes the open menu.
    "USER" 187 fn EndMenu();
}
