//! Lines for a program that composes its picture in memory, and so can spare GDI's slow copy.

use super::line::{Line, ignore};
use super::sheet::{LARGEST, Room};
use super::{Hold, Piece, Pieces};
use crate::{Rect, Size};

/// The pixels of a line of glyphs.
#[derive(Clone, Copy, Debug)]
pub struct Mask<'a> {
    /// Where they belong.
    pub area: Rect,
    /// Its rows, from the top. Each starts at the multiple of 8 that is at or before the area's left edge. The high bit is
    /// leftmost, and a clear bit is ink.
    pub bits: &'a [u8],
    /// The distance from a row to the next.
    pub row_bytes: u16,
}

impl Mask<'_> {
    /// Hands `paint` what [`Dc::text_centered`](crate::Dc::text_centered) would draw of `text` in `area`. If the text has
    /// anything but glyphs, or is wider than a screen, this only returns false.
    #[inline(never)]
    pub fn paint_centered(area: Rect, text: &[u8], paint: &mut dyn FnMut(&Mask)) -> bool {
        if text.is_empty() || !Pieces(text).all(|piece| matches!(piece, Piece::Glyph(_))) {
            return false;
        }
        let (room, hold) = (&mut Room::new(), Hold::new());
        let (line, area) = Line::centered(text, area);
        let indent = area.left & 7;
        let fits = area.width() <= LARGEST.width - indent;
        if fits {
            let mut sheet = room.sheet(Size::new(area.width() + indent, line.height));
            line.walk(None, Some(&mut sheet), indent, &mut ignore);
            // `paint` may want the glyphs itself.
            drop(hold);
            paint(&Mask { area, bits: sheet.bits, row_bytes: sheet.row_bytes as u16 });
        }
        fits
    }
}
