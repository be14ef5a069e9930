//! Painting, rectangles and the look of the system.

use crate::*;

imports! {
    /// Starts the answer to `WM_PAINT`, and gives a DC clipped to what is invalid.
    "USER" 39 fn BeginPaint(window: HWND, paint: Far<PAINTSTRUCT>) -> HDC;
    /// Ends what `BeginPaint` started.
    "USER" 40 fn EndPaint(window: HWND, paint: Far<PAINTSTRUCT>);
    /// Borrows one of five display contexts for a client area, or for the screen.
    "USER" 66 fn GetDC(window: HWND) -> HDC;
    /// Borrows a display context for a whole window.
    "USER" 67 fn GetWindowDC(window: HWND) -> HDC;
    /// Gives a display context back.
    "USER" 68 fn ReleaseDC(window: HWND, dc: HDC) -> i16;
    /// Sends `WM_PAINT` now, if anything is invalid.
    "USER" 124 fn UpdateWindow(window: HWND);
    /// Gives the bounds of what is invalid, and tells whether anything is.
    "USER" 190 fn GetUpdateRect(window: HWND, rect: Far<RECT>, erase: BOOL) -> BOOL;
    /// Marks a rectangle for repainting; null means everything.
    "USER" 125 fn InvalidateRect(window: HWND, rect: Far<RECT>, erase: BOOL);
    /// Unmarks a rectangle; null means everything.
    "USER" 127 fn ValidateRect(window: HWND, rect: Far<RECT>);
    /// Marks a region for repainting.
    "USER" 126 fn InvalidateRgn(window: HWND, region: HRGN, erase: BOOL);
    /// Unmarks a region.
    "USER" 128 fn ValidateRgn(window: HWND, region: HRGN);
    /// Shifts the client area and invalidates what is uncovered.
    "USER" 61 fn ScrollWindow(window: HWND, dx: i16, dy: i16, rect: Far<RECT>, clip: Far<RECT>);
    /// Fills a rectangle.
    "USER" 81 fn FillRect(dc: HDC, rect: Far<RECT>, brush: HBRUSH) -> i16;
    /// Draws a border of one unit inside a rectangle.
    "USER" 83 fn FrameRect(dc: HDC, rect: Far<RECT>, brush: HBRUSH) -> i16;
    /// Inverts a rectangle.
    "USER" 82 fn InvertRect(dc: HDC, rect: Far<RECT>) -> i16;
    /// Lays text out in a rectangle, as the `DT_` flags say.
    "USER" 85 fn DrawText(dc: HDC, text: LPSTR, count: i16, rect: Far<RECT>, format: u16);
    /// Draws text, or what the callback draws, in grey.
    "USER" 185 fn GrayString(
        dc: HDC, brush: HBRUSH, callback: FARPROC, data: u32, count: i16, x: i16, y: i16, width: i16, height: i16
    ) -> BOOL;
    /// Draws an icon.
    "USER" 84 fn DrawIcon(dc: HDC, x: i16, y: i16, icon: HICON) -> BOOL;
    /// Loads an icon; a null instance gives the `IDI_` ones.
    "USER" 174 fn LoadIcon(instance: HINSTANCE, name: LPSTR) -> HICON;
    /// Makes a bitmap from a resource. The caller deletes it.
    "USER" 175 fn LoadBitmap(instance: HINSTANCE, name: LPSTR) -> HBITMAP;
    /// Copies a string resource, and returns its length.
    "USER" 176 fn LoadString(instance: HINSTANCE, id: u16, buffer: LPSTR, size: i16) -> i16;
    /// An `SM_` measure.
    "USER" 179 fn GetSystemMetrics(index: i16) -> i16;
    /// A `COLOR_` colour.
    "USER" 180 fn GetSysColor(index: i16) -> COLORREF;
    /// Changes `COLOR_` colours for all programs.
    "USER" 181 fn SetSysColors(count: i16, indices: Far<i16>, colors: Far<u32>);
    /// Fills a rectangle in.
    "USER" 72 fn SetRect(rect: Far<RECT>, left: i16, top: i16, right: i16, bottom: i16) -> i16;
    /// Sets all edges to 0.
    "USER" 73 fn SetRectEmpty(rect: Far<RECT>) -> i16;
    /// Copies a rectangle.
    "USER" 74 fn CopyRect(to: Far<RECT>, from: Far<RECT>) -> i16;
    /// Grows a rectangle on every side.
    "USER" 78 fn InflateRect(rect: Far<RECT>, dx: i16, dy: i16) -> i16;
    /// Moves a rectangle.
    "USER" 77 fn OffsetRect(rect: Far<RECT>, dx: i16, dy: i16) -> i16;
    /// Gives what two rectangles share, and tells whether that is anything.
    "USER" 79 fn IntersectRect(result: Far<RECT>, first: Far<RECT>, second: Far<RECT>) -> i16;
    /// Gives the bounds of two rectangles.
    "USER" 80 fn UnionRect(result: Far<RECT>, first: Far<RECT>, second: Far<RECT>) -> i16;
    /// Whether a rectangle has no area.
    "USER" 75 fn IsRectEmpty(rect: Far<RECT>) -> BOOL;
    /// Whether a packed point, x low, is in a rectangle.
    "USER" 76 fn PtInRect(rect: Far<RECT>, point: u32) -> BOOL;
}
