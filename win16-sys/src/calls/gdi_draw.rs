//! Output: lines, shapes, blocks of pixels, text and metafiles.

use crate::*;

imports! {
    /// Sets the current position, and returns the old one packed.
    "GDI" 20 fn MoveTo(dc: HDC, x: i16, y: i16) -> u32;
    /// The current position, packed.
    "GDI" 78 fn GetCurrentPosition(dc: HDC) -> u32;
    /// Draws from the current position up to, but not including, a point.
    "GDI" 19 fn LineTo(dc: HDC, x: i16, y: i16) -> BOOL;
    /// Draws lines through points.
    "GDI" 37 fn Polyline(dc: HDC, points: Far<POINT>, count: i16) -> BOOL;
    /// Draws a filled polygon.
    "GDI" 36 fn Polygon(dc: HDC, points: Far<POINT>, count: i16) -> BOOL;
    /// Draws a filled rectangle.
    "GDI" 27 fn Rectangle(dc: HDC, left: i16, top: i16, right: i16, bottom: i16) -> BOOL;
    /// Draws a filled rectangle with round corners.
    "GDI" 28 fn RoundRect(
        dc: HDC, left: i16, top: i16, right: i16, bottom: i16, corner_width: i16, corner_height: i16
    ) -> BOOL;
    /// Draws a filled ellipse.
    "GDI" 24 fn Ellipse(dc: HDC, left: i16, top: i16, right: i16, bottom: i16) -> BOOL;
    /// Draws part of an ellipse's outline, anticlockwise.
    "GDI" 23 fn Arc(
        dc: HDC, left: i16, top: i16, right: i16, bottom: i16, from_x: i16, from_y: i16, to_x: i16, to_y: i16
    ) -> BOOL;
    /// Draws a filled wedge of an ellipse.
    "GDI" 26 fn Pie(
        dc: HDC, left: i16, top: i16, right: i16, bottom: i16, from_x: i16, from_y: i16, to_x: i16, to_y: i16
    ) -> BOOL;
    /// Calls back for each point of a line.
    "GDI" 100 fn LineDDA(from_x: i16, from_y: i16, to_x: i16, to_y: i16, callback: FARPROC, data: LPSTR);
    /// Sets a pixel, and returns the colour used.
    "GDI" 31 fn SetPixel(dc: HDC, x: i16, y: i16, color: COLORREF) -> COLORREF;
    /// A pixel's colour, or all ones if it is clipped.
    "GDI" 83 fn GetPixel(dc: HDC, x: i16, y: i16) -> COLORREF;
    /// Fills outwards from a point up to a border of `color`.
    "GDI" 25 fn FloodFill(dc: HDC, x: i16, y: i16, color: COLORREF) -> BOOL;
    /// Combines the brush with a rectangle.
    "GDI" 29 fn PatBlt(dc: HDC, x: i16, y: i16, width: i16, height: i16, operation: u32) -> BOOL;
    /// Combines a rectangle with another DC's pixels and the brush.
    "GDI" 34 fn BitBlt(
        dc: HDC, x: i16, y: i16, width: i16, height: i16, source: HDC, source_x: i16, source_y: i16, operation: u32
    ) -> BOOL;
    /// Does what `BitBlt` does, scaling the source.
    "GDI" 35 fn StretchBlt(
        dc: HDC, x: i16, y: i16, width: i16, height: i16, source: HDC, source_x: i16, source_y: i16, source_width: i16,
        source_height: i16, operation: u32
    ) -> BOOL;
    /// Fills a region.
    "GDI" 40 fn FillRgn(dc: HDC, region: HRGN, brush: HBRUSH) -> BOOL;
    /// Draws a region's border.
    "GDI" 41 fn FrameRgn(dc: HDC, region: HRGN, brush: HBRUSH, width: i16, height: i16) -> BOOL;
    /// Inverts a region.
    "GDI" 42 fn InvertRgn(dc: HDC, region: HRGN) -> BOOL;
    /// Fills a region with the selected brush.
    "GDI" 43 fn PaintRgn(dc: HDC, region: HRGN) -> BOOL;
    /// Draws one line of text.
    "GDI" 33 fn TextOut(dc: HDC, x: i16, y: i16, text: LPSTR, count: i16) -> BOOL;
    /// The size of a line, packed with the width low.
    "GDI" 91 fn GetTextExtent(dc: HDC, text: LPSTR, count: i16) -> u32;
    /// Gives the measures of the selected font.
    "GDI" 93 fn GetTextMetrics(dc: HDC, metrics: Far<TEXTMETRIC>) -> BOOL;
    /// Copies the name of the selected font.
    "GDI" 92 fn GetTextFace(dc: HDC, size: i16, buffer: LPSTR) -> i16;
    /// Spreads `extra` units over the spaces of the next lines.
    "GDI" 10 fn SetTextJustification(dc: HDC, extra: i16, breaks: i16) -> i16;
    /// Sets the space added after each character.
    "GDI" 8 fn SetTextCharacterExtra(dc: HDC, extra: i16) -> i16;
    /// The space added after each character.
    "GDI" 89 fn GetTextCharacterExtra(dc: HDC) -> i16;
    /// Makes a DC that records, to a file or with null to memory.
    "GDI" 125 fn CreateMetaFile(path: LPSTR) -> HDC;
    /// Ends a recording and returns the metafile.
    "GDI" 126 fn CloseMetaFile(dc: HDC) -> HANDLE;
    /// Opens a metafile on disk.
    "GDI" 124 fn GetMetaFile(path: LPSTR) -> HANDLE;
    /// Copies a metafile, to a file or with null to memory.
    "GDI" 151 fn CopyMetaFile(metafile: HANDLE, path: LPSTR) -> HANDLE;
    /// Draws a metafile.
    "GDI" 123 fn PlayMetaFile(dc: HDC, metafile: HANDLE) -> BOOL;
    /// Frees a metafile, leaving its file.
    "GDI" 127 fn DeleteMetaFile(metafile: HANDLE) -> BOOL;
    /// Turns a metafile into a global block.
    "GDI" 159 fn GetMetaFileBits(metafile: HANDLE) -> HANDLE;
    /// Turns a global block into a metafile.
    "GDI" 160 fn SetMetaFileBits(block: HANDLE) -> HANDLE;
}
