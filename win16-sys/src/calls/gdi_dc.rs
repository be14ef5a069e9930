//! Device contexts and their state. A setter returns the old value; pairs come packed with x low.

use crate::*;

imports! {
    /// Opens a device for drawing.
    "GDI" 53 fn CreateDC(driver: LPSTR, device: LPSTR, port: LPSTR, settings: LPSTR) -> HDC;
    /// Opens a device only for questions.
    "GDI" 153 fn CreateIC(driver: LPSTR, device: LPSTR, port: LPSTR, settings: LPSTR) -> HDC;
    /// Makes a memory DC like `dc`, or like the screen.
    "GDI" 52 fn CreateCompatibleDC(dc: HDC) -> HDC;
    /// Frees a DC that was created.
    "GDI" 68 fn DeleteDC(dc: HDC) -> BOOL;
    /// Pushes a DC's state, and returns its level or 0.
    "GDI" 30 fn SaveDC(dc: HDC) -> i16;
    /// Goes back to a saved state; -1 is the latest.
    "GDI" 39 fn RestoreDC(dc: HDC, level: i16) -> BOOL;
    /// A fact about the device, such as `ASPECTX`.
    "GDI" 80 fn GetDeviceCaps(dc: HDC, index: i16) -> i16;
    /// The solid colour that the device has for `color`.
    "GDI" 154 fn GetNearestColor(dc: HDC, color: COLORREF) -> COLORREF;
    /// Calls a function of the driver, such as `NEWFRAME`.
    "GDI" 38 fn Escape(dc: HDC, function: i16, count: i16, input: LPSTR, output: LPSTR) -> i16;
    /// Stores the driver settings for a port.
    "GDI" 132 fn SetEnvironment(port: LPSTR, settings: LPSTR, count: u16) -> i16;
    /// Copies the driver settings for a port.
    "GDI" 133 fn GetEnvironment(port: LPSTR, buffer: LPSTR, size: u16) -> i16;
    /// Sets the background colour.
    "GDI" 1 fn SetBkColor(dc: HDC, color: COLORREF) -> COLORREF;
    /// The background colour.
    "GDI" 75 fn GetBkColor(dc: HDC) -> COLORREF;
    /// Chooses `OPAQUE` or `TRANSPARENT` backgrounds.
    "GDI" 2 fn SetBkMode(dc: HDC, mode: i16) -> i16;
    /// The background mode.
    "GDI" 76 fn GetBkMode(dc: HDC) -> i16;
    /// Sets the text colour.
    "GDI" 9 fn SetTextColor(dc: HDC, color: COLORREF) -> COLORREF;
    /// The text colour.
    "GDI" 90 fn GetTextColor(dc: HDC) -> COLORREF;
    /// Sets the `R2_` mix of lines and shapes.
    "GDI" 4 fn SetROP2(dc: HDC, mode: i16) -> i16;
    /// The mix of lines and shapes.
    "GDI" 85 fn GetROP2(dc: HDC) -> i16;
    /// Sets how shrinking merges pixels.
    "GDI" 7 fn SetStretchBltMode(dc: HDC, mode: i16) -> i16;
    /// How shrinking merges pixels.
    "GDI" 88 fn GetStretchBltMode(dc: HDC) -> i16;
    /// Chooses the `ALTERNATE` or `WINDING` rule.
    "GDI" 6 fn SetPolyFillMode(dc: HDC, mode: i16) -> i16;
    /// The rule for filling polygons.
    "GDI" 84 fn GetPolyFillMode(dc: HDC) -> i16;
    /// Chooses `ABSOLUTE` or `RELATIVE` line coordinates.
    "GDI" 5 fn SetRelAbs(dc: HDC, mode: i16) -> i16;
    /// The coordinate mode of lines.
    "GDI" 86 fn GetRelAbs(dc: HDC) -> i16;
    /// Sets where the next brush to be realised starts.
    "GDI" 148 fn SetBrushOrg(dc: HDC, x: i16, y: i16) -> u32;
    /// Where brushes start.
    "GDI" 149 fn GetBrushOrg(dc: HDC) -> u32;
    /// Sets the `MM_` units.
    "GDI" 3 fn SetMapMode(dc: HDC, mode: i16) -> i16;
    /// The units.
    "GDI" 81 fn GetMapMode(dc: HDC) -> i16;
    /// Sets the logical origin.
    "GDI" 11 fn SetWindowOrg(dc: HDC, x: i16, y: i16) -> u32;
    /// The logical origin.
    "GDI" 97 fn GetWindowOrg(dc: HDC) -> u32;
    /// Moves the logical origin.
    "GDI" 15 fn OffsetWindowOrg(dc: HDC, dx: i16, dy: i16) -> u32;
    /// Sets the logical extent.
    "GDI" 12 fn SetWindowExt(dc: HDC, x: i16, y: i16) -> u32;
    /// The logical extent.
    "GDI" 96 fn GetWindowExt(dc: HDC) -> u32;
    /// Scales the logical extent.
    "GDI" 16 fn ScaleWindowExt(dc: HDC, x_times: i16, x_over: i16, y_times: i16, y_over: i16) -> u32;
    /// Sets the device origin.
    "GDI" 13 fn SetViewportOrg(dc: HDC, x: i16, y: i16) -> u32;
    /// The device origin.
    "GDI" 95 fn GetViewportOrg(dc: HDC) -> u32;
    /// Moves the device origin.
    "GDI" 17 fn OffsetViewportOrg(dc: HDC, dx: i16, dy: i16) -> u32;
    /// Sets the device extent.
    "GDI" 14 fn SetViewportExt(dc: HDC, x: i16, y: i16) -> u32;
    /// The device extent.
    "GDI" 94 fn GetViewportExt(dc: HDC) -> u32;
    /// Scales the device extent.
    "GDI" 18 fn ScaleViewportExt(dc: HDC, x_times: i16, x_over: i16, y_times: i16, y_over: i16) -> u32;
    /// Turns device points into logical ones.
    "GDI" 67 fn DPtoLP(dc: HDC, points: Far<POINT>, count: i16) -> BOOL;
    /// Turns logical points into device ones.
    "GDI" 99 fn LPtoDP(dc: HDC, points: Far<POINT>, count: i16) -> BOOL;
    /// Clips to a copy of a region.
    "GDI" 44 fn SelectClipRgn(dc: HDC, region: HRGN) -> i16;
    /// Narrows the clipping to a rectangle.
    "GDI" 22 fn IntersectClipRect(dc: HDC, left: i16, top: i16, right: i16, bottom: i16) -> i16;
    /// Takes a rectangle out of the clipping.
    "GDI" 21 fn ExcludeClipRect(dc: HDC, left: i16, top: i16, right: i16, bottom: i16) -> i16;
    /// Moves the clipping.
    "GDI" 32 fn OffsetClipRgn(dc: HDC, dx: i16, dy: i16) -> i16;
    /// Gives the bounds of the clipping.
    "GDI" 77 fn GetClipBox(dc: HDC, rect: Far<RECT>) -> i16;
    /// Whether a point is not clipped.
    "GDI" 103 fn PtVisible(dc: HDC, x: i16, y: i16) -> BOOL;
    /// Whether any of a rectangle is not clipped.
    "GDI" 104 fn RectVisible(dc: HDC, rect: Far<RECT>) -> BOOL;
}
