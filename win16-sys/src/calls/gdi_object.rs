//! Pens, brushes, bitmaps, fonts and regions. Each that is created must be deleted, and not while selected.

use crate::*;

imports! {
    /// A pen, brush or font that always exists.
    "GDI" 87 fn GetStockObject(index: i16) -> HANDLE;
    /// Puts an object in a DC, and returns the one it replaces.
    "GDI" 45 fn SelectObject(dc: HDC, object: HANDLE) -> HANDLE;
    /// Frees an object.
    "GDI" 69 fn DeleteObject(object: HANDLE) -> BOOL;
    /// Copies an object's LOGPEN, LOGBRUSH, LOGFONT or BITMAP.
    "GDI" 82 fn GetObject(object: HANDLE, size: i16, buffer: LPSTR) -> i16;
    /// Calls back for each of a device's pens or brushes.
    "GDI" 71 fn EnumObjects(dc: HDC, kind: i16, callback: FARPROC, data: LPSTR) -> i16;
    /// Makes a brush take up the brush origin when next selected.
    "GDI" 150 fn UnrealizeObject(brush: HBRUSH) -> BOOL;
    /// Makes a pen.
    "GDI" 61 fn CreatePen(style: i16, width: i16, color: COLORREF) -> HPEN;
    /// Makes a pen from a description.
    "GDI" 62 fn CreatePenIndirect(pen: Far<LOGPEN>) -> HPEN;
    /// Makes a brush of one colour.
    "GDI" 66 fn CreateSolidBrush(color: COLORREF) -> HBRUSH;
    /// Makes a brush of `HS_` lines.
    "GDI" 58 fn CreateHatchBrush(hatch: i16, color: COLORREF) -> HBRUSH;
    /// Makes a brush from 8 by 8 pixels.
    "GDI" 60 fn CreatePatternBrush(bitmap: HBITMAP) -> HBRUSH;
    /// Makes a brush from a description.
    "GDI" 50 fn CreateBrushIndirect(brush: Far<LOGBRUSH>) -> HBRUSH;
    /// Makes a bitmap of at most 64 KB; `bits` may be null.
    "GDI" 48 fn CreateBitmap(width: i16, height: i16, planes: u8, bits_per_pixel: u8, bits: LPSTR) -> HBITMAP;
    /// Makes a bitmap from a description.
    "GDI" 49 fn CreateBitmapIndirect(bitmap: Far<BITMAP>) -> HBITMAP;
    /// Makes a bitmap in a DC's format.
    "GDI" 51 fn CreateCompatibleBitmap(dc: HDC, width: i16, height: i16) -> HBITMAP;
    /// Makes one that Windows may discard while it is not selected.
    "GDI" 156 fn CreateDiscardableBitmap(dc: HDC, width: i16, height: i16) -> HBITMAP;
    /// Replaces a bitmap's pixels.
    "GDI" 106 fn SetBitmapBits(bitmap: HBITMAP, count: u32, bits: LPSTR) -> BOOL;
    /// Copies a bitmap's pixels, and returns the number of bytes.
    "GDI" 74 fn GetBitmapBits(bitmap: HBITMAP, count: u32, buffer: LPSTR) -> u32;
    /// Notes a size in tenths of a millimetre.
    "GDI" 163 fn SetBitmapDimension(bitmap: HBITMAP, width: i16, height: i16) -> u32;
    /// The noted size, packed.
    "GDI" 162 fn GetBitmapDimension(bitmap: HBITMAP) -> u32;
    /// Makes a font.
    "GDI" 56 fn CreateFont(
        height: i16, width: i16, escapement: i16, orientation: i16, weight: i16, italic: u8, underline: u8,
        strike_out: u8, character_set: u8, output_precision: u8, clip_precision: u8, quality: u8, pitch_and_family: u8,
        face: LPSTR
    ) -> HFONT;
    /// Makes a font from a description.
    "GDI" 57 fn CreateFontIndirect(font: Far<LOGFONT>) -> HFONT;
    /// Calls back for each typeface, or for each size of one.
    "GDI" 70 fn EnumFonts(dc: HDC, face: LPSTR, callback: FARPROC, data: LPSTR) -> i16;
    /// Installs the fonts of a file, and returns their number.
    "GDI" 119 fn AddFontResource(path: LPSTR) -> i16;
    /// Undoes `AddFontResource`.
    "GDI" 136 fn RemoveFontResource(path: LPSTR) -> BOOL;
    /// Makes a rectangular region.
    "GDI" 64 fn CreateRectRgn(left: i16, top: i16, right: i16, bottom: i16) -> HRGN;
    /// Makes a region from a rectangle.
    "GDI" 65 fn CreateRectRgnIndirect(rect: Far<RECT>) -> HRGN;
    /// Makes an elliptic region.
    "GDI" 54 fn CreateEllipticRgn(left: i16, top: i16, right: i16, bottom: i16) -> HRGN;
    /// Makes the elliptic region that fits a rectangle.
    "GDI" 55 fn CreateEllipticRgnIndirect(rect: Far<RECT>) -> HRGN;
    /// Makes a polygonal region.
    "GDI" 63 fn CreatePolygonRgn(points: Far<POINT>, count: i16, mode: i16) -> HRGN;
    /// Sets an existing region to an `RGN_` combination of two.
    "GDI" 47 fn CombineRgn(result: HRGN, first: HRGN, second: HRGN, mode: i16) -> i16;
    /// Moves a region.
    "GDI" 101 fn OffsetRgn(region: HRGN, dx: i16, dy: i16) -> i16;
    /// Whether two regions hold the same points.
    "GDI" 72 fn EqualRgn(first: HRGN, second: HRGN) -> BOOL;
    /// Whether a region holds a point.
    "GDI" 161 fn PtInRegion(region: HRGN, x: i16, y: i16) -> BOOL;
}
