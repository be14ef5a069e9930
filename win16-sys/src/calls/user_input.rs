//! The keyboard, the mouse, the caret and the clipboard.

use crate::*;

imports! {
    /// Gives a window the keyboard, and returns the one that had it.
    "USER" 22 fn SetFocus(window: HWND) -> HWND;
    /// The window that has the keyboard.
    "USER" 23 fn GetFocus() -> HWND;
    /// A key at the time of the last message: negative if down, odd if toggled.
    "USER" 106 fn GetKeyState(key: i16) -> i16;
    /// Sends all mouse input to a window.
    "USER" 18 fn SetCapture(window: HWND) -> HWND;
    /// Ends `SetCapture`.
    "USER" 19 fn ReleaseCapture();
    /// The longest gap in a double click, in milliseconds.
    "USER" 21 fn GetDoubleClickTime() -> u16;
    /// Exchanges the left and right buttons, or stops doing so.
    "USER" 186 fn SwapMouseButton(swap: BOOL) -> BOOL;
    /// Loads a cursor; a null instance gives the `IDC_` ones.
    "USER" 173 fn LoadCursor(instance: HINSTANCE, name: LPSTR) -> HCURSOR;
    /// Sets the pointer's shape, and returns the one before.
    "USER" 69 fn SetCursor(cursor: HCURSOR) -> HCURSOR;
    /// Counts the pointer's visibility up or down. It shows from 0 up.
    "USER" 71 fn ShowCursor(show: BOOL) -> i16;
    /// Moves the pointer on the screen.
    "USER" 70 fn SetCursorPos(x: i16, y: i16);
    /// Gives the pointer's place on the screen.
    "USER" 17 fn GetCursorPos(point: Far<POINT>);
    /// Confines the pointer; null frees it.
    "USER" 16 fn ClipCursor(rect: Far<RECT>);
    /// Gives a window the caret, hidden.
    "USER" 163 fn CreateCaret(window: HWND, bitmap: HBITMAP, width: i16, height: i16);
    /// Destroys the caret.
    "USER" 164 fn DestroyCaret();
    /// Undoes one hiding of the caret.
    "USER" 167 fn ShowCaret(window: HWND);
    /// Hides the caret.
    "USER" 166 fn HideCaret(window: HWND);
    /// Moves the caret in its window.
    "USER" 165 fn SetCaretPos(x: i16, y: i16);
    /// The milliseconds between blinks.
    "USER" 169 fn GetCaretBlinkTime() -> u16;
    /// Sets the time between blinks.
    "USER" 168 fn SetCaretBlinkTime(milliseconds: u16);
    /// Takes the clipboard, unless another window has it open.
    "USER" 137 fn OpenClipboard(window: HWND) -> BOOL;
    /// Lets the clipboard go.
    "USER" 138 fn CloseClipboard() -> BOOL;
    /// Frees the clipboard's contents and takes ownership.
    "USER" 139 fn EmptyClipboard() -> BOOL;
    /// The window that last emptied the clipboard.
    "USER" 140 fn GetClipboardOwner() -> HWND;
    /// Hands a block over to the clipboard.
    "USER" 141 fn SetClipboardData(format: u16, data: HANDLE) -> HANDLE;
    /// The clipboard's block in a format. It stays the clipboard's.
    "USER" 142 fn GetClipboardData(format: u16) -> HANDLE;
    /// Whether the clipboard holds a format.
    "USER" 193 fn IsClipboardFormatAvailable(format: u16) -> BOOL;
    /// How many formats the clipboard holds.
    "USER" 143 fn CountClipboardFormats() -> i16;
    /// The next format that the clipboard holds; 0 starts and ends the list.
    "USER" 144 fn EnumClipboardFormats(previous: u16) -> u16;
    /// The format number that all programs get for `name`.
    "USER" 145 fn RegisterClipboardFormat(name: LPSTR) -> u16;
    /// Copies the name of a registered format.
    "USER" 146 fn GetClipboardFormatName(format: u16, buffer: LPSTR, size: i16) -> i16;
    /// Joins the chain of viewers, and returns the next one.
    "USER" 147 fn SetClipboardViewer(window: HWND) -> HWND;
    /// The first viewer.
    "USER" 148 fn GetClipboardViewer() -> HWND;
    /// Leaves the chain of viewers.
    "USER" 149 fn ChangeClipboardChain(window: HWND, next: HWND) -> BOOL;
}
