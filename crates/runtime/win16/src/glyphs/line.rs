//! Measures one line, and puts its glyphs on a sheet.

use core::ffi::CStr;

use win16_sys as sys;

use super::sheet::Sheet;
use super::subset::{self, MAX_SIZE};
use super::{Code, Hold, Piece, Pieces};
use crate::gdi::{Brush, Color, PatternOp, Rop};
use crate::ui::Global;
use crate::{Dc, Point, Rect, Size};

/// The measures of a line, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Metrics {
    /// The size of a character of the system font.
    pub(super) cell: Size,
    ascent: i16,
    pub(super) line: i16,
    /// Whether pixels are so narrow, as on a CGA, that glyphs look right at twice their width.
    pub(super) doubles: bool,
}

static METRICS: Global<Metrics> = Global::new(Metrics { cell: Size::new(0, 0), ascent: 0, line: 0, doubles: false });

#[inline(always)]
pub(super) fn metrics() -> Metrics {
    METRICS.get()
}

/// Gets ready for glyphs of up to so many `rows` beside the system font, which `dc` has.
pub(super) fn measure(dc: &Dc, rows: u8) {
    let (font, aspect) = (dc.font_metrics(), dc.aspect());
    let (cell, line) = (Size::new(font.average_width, font.height), font.height.max(i16::from(rows) + 1));
    METRICS.set(Metrics { cell, ascent: font.ascent, line, doubles: aspect.height / 2 >= aspect.width });
}

/// A text, and the shape that its glyphs are given.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a [u8],
    pub(super) is_doubled: bool,
    pub(super) height: i16,
}

/// Is given characters of the system font, their place in the line, and the line's sheet if it has one.
pub(super) type Write<'a> = &'a mut dyn FnMut(&[u8], Point, Option<&mut Sheet>);

/// A [`Write`] that does nothing.
pub(super) fn ignore(_: &[u8], _: Point, _: Option<&mut Sheet>) {}

impl<'a> Line<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { text, is_doubled: metrics().doubles, height: metrics().line }
    }

    /// Gives up doubling if the line would be wider than `room`.
    pub(super) fn within(text: &'a [u8], room: i16) -> Self {
        let line = Self::new(text);
        Self { is_doubled: line.is_doubled && line.width() <= room, ..line }
    }

    /// The line that is to lie in the middle of `area`, and the part of that which it covers.
    pub(super) fn centered(text: &'a [u8], area: Rect) -> (Self, Rect) {
        let line = Self::within(text, area.width());
        (line, area.centered(Size::new(line.width(), line.height)))
    }

    /// The width beside the system font.
    pub(super) fn width(&self) -> i16 {
        self.width_in(None)
    }

    fn width_in(&self, dc: Option<&Dc>) -> i16 {
        self.walk(dc, None, 0, &mut ignore)
    }

    /// Goes along the line from the column `x`, and returns the column where it ends. It puts the glyphs on `sheet`, and
    /// leaves the rest to `write`, for which `dc` has the font.
    #[inline(never)]
    pub(super) fn walk(&self, dc: Option<&Dc>, mut sheet: Option<&mut Sheet>, mut x: i16, write: Write) -> i16 {
        let _hold = Hold::new();
        for piece in Pieces(self.text) {
            x = x.saturating_add(match piece {
                Piece::Glyph(code) => {
                    let width = match &mut sheet {
                        Some(sheet) => self.put_glyph(code, sheet, x),
                        None => super::glyph(code, None).advance,
                    };
                    i16::from(width) << u8::from(self.is_doubled)
                }
                Piece::Plain(text) => {
                    write(text, Point::new(x, self.plain_top()), sheet.as_deref_mut());
                    match dc {
                        // SAFETY: the text has that many characters.
                        Some(dc) => unsafe { sys::GetTextExtent(dc.as_raw(), text.into(), text.len() as i16) as i16 },
                        None => text.len() as i16 * metrics().cell.width,
                    }
                }
            });
        }
        x
    }

    /// The row at which the system font's characters begin.
    fn plain_top(&self) -> i16 {
        (self.height - metrics().cell.height) / 2
    }

    /// Puts the glyph of `code` on `sheet` from the column `x` on, and returns its own width.
    fn put_glyph(&self, code: Code, sheet: &mut Sheet, x: i16) -> u8 {
        let mut rows = [0; MAX_SIZE];
        let glyph = super::glyph(code, Some(&mut rows));
        let mut count = i16::from(glyph.rows);
        if count > self.height {
            subset::squeeze(&mut rows, count as usize, self.height as usize);
            count = self.height;
        }
        let top = (self.plain_top() + metrics().ascent - i16::from(glyph.ascent)).min(self.height - count).max(0);
        let rows = rows.get(..count as usize).unwrap_or_default();
        if self.is_doubled {
            put_doubled(rows, sheet, Point::new(x, top));
        } else {
            sheet.put(rows, glyph.columns, Point::new(x, top));
        }
        glyph.advance
    }
}

#[inline(never)]
fn put_doubled(rows: &[u16], sheet: &mut Sheet, at: Point) {
    let (mut left, mut right) = ([0; MAX_SIZE], [0; MAX_SIZE]);
    let count = rows.len().min(MAX_SIZE);
    for index in 0..count {
        (left[index], right[index]) = (doubled((rows[index] >> 8) as u8), doubled(rows[index] as u8));
    }
    sheet.put(&left[..count], 16, at);
    sheet.put(&right[..count], 16, Point::new(at.x + 16, at.y));
}

/// Each bit twice.
fn doubled(byte: u8) -> u16 {
    const NIBBLES: [u8; 16] =
        [0x00, 0x03, 0x0C, 0x0F, 0x30, 0x33, 0x3C, 0x3F, 0xC0, 0xC3, 0xCC, 0xCF, 0xF0, 0xF3, 0xFC, 0xFF];
    u16::from_be_bytes([NIBBLES[usize::from(byte >> 4)], NIBBLES[usize::from(byte & 15)]])
}

/// Greys what is black on white in `area`. Strokes are thickened first, or half their pixels would not be legible.
pub(super) fn grey(dc: &Dc, area: Rect) {
    if !metrics().doubles {
        dc.blit(Rect { right: area.right - 1, ..area }, dc, Point::new(area.left + 1, area.top), Rop::AND);
    }
    if let Ok(brush) = Brush::pattern([0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55]) {
        dc.with(&brush, || dc.pattern(area, PatternOp::OR));
    }
}

pub(super) fn fill(dc: &Dc, area: Rect, color: Color) {
    if let Ok(brush) = Brush::solid(color) {
        dc.fill(area, &brush);
    }
}

/// Does the work of [`Dc::text`] if the text has glyphs, and returns whether it has.
#[inline(never)]
pub(crate) fn text(dc: &Dc, at: Point, text: &CStr) -> bool {
    let Some(text) = super::coded(text) else { return false };
    let line = Line::new(text.to_bytes());
    // SAFETY: the DC exists.
    let (mode, ground) = unsafe { (sys::GetBkMode(dc.as_raw()), sys::GetBkColor(dc.as_raw())) };
    if mode == sys::OPAQUE {
        let [red, green, blue, _] = ground.to_le_bytes();
        let area = Rect::at(at, Size::new(line.width_in(Some(dc)), line.height));
        fill(dc, area, dc.nearest_color(Color::rgb(red, green, blue)));
    }
    line.draw(dc, at);
    true
}

/// Does the work of [`Dc::text_size`] if the text has glyphs.
#[inline(never)]
pub(crate) fn text_size(dc: &Dc, text: &CStr) -> Option<Size> {
    let text = super::coded(text)?;
    Some(Size::new(Line::new(text.to_bytes()).width_in(Some(dc)), metrics().line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubling_repeats_each_bit() {
        assert_eq!([0xA5, 0x0F].map(doubled), [0xCC33, 0x00FF]);
    }
}
