//! Draws one line. Its glyphs are put together in memory and copied at once, which is six times as fast as a copy of each.

use core::ffi::CStr;
use core::mem::MaybeUninit;

use win16_sys as sys;

use super::subset::{self, MAX_SIZE};
use super::{Code, Piece, Pieces, with_glyph};
use crate::gdi::{Bitmap, Brush, Color, MemoryDc, PatternOp, Rop, WindowDc};
use crate::ui::Global;
use crate::{Dc, Point, Rect, Result, Size};

/// The width of the widest screen. Glyphs beyond it are left out.
const STRIP_WIDTH: i16 = 720;
const STRIP_BYTES: usize = Bitmap::row_bytes(STRIP_WIDTH) * (MAX_SIZE + 2);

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
/// Carries a line's glyphs to the screen.
static STRIP: Global<Option<MemoryDc>> = Global::new(None);

#[inline(always)]
pub(super) fn metrics() -> Metrics {
    METRICS.get()
}

/// Gets ready for glyphs of up to so many `rows`, or for none.
pub(super) fn prepare(rows: Option<u8>) {
    STRIP.set(None);
    if let (Some(rows), Ok(screen)) = (rows, WindowDc::screen()) {
        let (font, aspect) = (screen.font_metrics(), screen.aspect());
        let (cell, line) = (Size::new(font.average_width, font.height), font.height.max(i16::from(rows) + 1));
        METRICS.set(Metrics { cell, ascent: font.ascent, line, doubles: aspect.height / 2 >= aspect.width });
        STRIP.set(Bitmap::monochrome(Size::new(STRIP_WIDTH, line)).and_then(MemoryDc::new).ok());
    }
}

/// A text, and the shape that its glyphs are given.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a [u8],
    pub(super) is_doubled: bool,
    pub(super) height: i16,
}

/// The width of a glyph, and whether it must stay on one line with what comes before it.
pub(super) fn advance(code: Code, is_doubled: bool) -> (i16, bool) {
    let (width, joins) = with_glyph(code, |subset, index| subset.advance(index)).unwrap_or_default();
    (width << u8::from(is_doubled), joins)
}

fn plain_width(dc: &Dc, text: &[u8]) -> i16 {
    // SAFETY: the text has that many characters.
    unsafe { sys::GetTextExtent(dc.as_raw(), text.into(), text.len() as i16) as i16 }
}

impl<'a> Line<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { text, is_doubled: metrics().doubles, height: metrics().line }
    }

    /// Gives up doubling if the line would be wider than `room`.
    pub(super) fn within(text: &'a [u8], room: i16) -> Self {
        let line = Self::new(text);
        Self { is_doubled: line.is_doubled && line.width() <= room, ..line }
    }

    /// The width beside the system font.
    pub(super) fn width(&self) -> i16 {
        self.walk(None, &mut |_, _| {})
    }

    /// Visits each piece with its distance from the left end, and returns the whole width. `dc` has the font.
    fn walk(&self, dc: Option<&Dc>, visit: &mut dyn FnMut(Piece, i16)) -> i16 {
        let mut x = 0_i16;
        super::holding(|| {
            for piece in Pieces(self.text) {
                visit(piece, x);
                x = x.saturating_add(match (piece, dc) {
                    (Piece::Glyph(code), _) => advance(code, self.is_doubled).0,
                    (Piece::Plain(text), Some(dc)) => plain_width(dc, text),
                    (Piece::Plain(text), None) => text.len() as i16 * metrics().cell.width,
                });
            }
        });
        x
    }

    /// The row at which the system font's characters begin.
    fn plain_top(&self) -> i16 {
        (self.height - metrics().cell.height) / 2
    }

    /// Clears the bits of the glyph of `code` in rows of `stride` bytes, from the column `x` on.
    fn put_glyph(&self, code: Code, bits: &mut [u8], stride: usize, x: i16) {
        let mut rows = [0; MAX_SIZE];
        let shape = with_glyph(code, |subset, index| {
            subset.unpack(index, &mut rows);
            (i16::from(subset.rows), i16::from(subset.ascent))
        });
        let (mut count, ascent) = shape.unwrap_or_default();
        if count > self.height {
            subset::squeeze(&mut rows, count as usize, self.height as usize);
            count = self.height;
        }
        let top = (self.plain_top() + metrics().ascent - ascent).min(self.height - count).max(0);
        let (mut at, shift) = (top as usize * stride + x as usize / 8, x as u8 % 8);
        // The last bytes of a row are left alone, so that no glyph runs over into the next one.
        if x as usize / 8 + 5 > stride {
            return;
        }
        for &row in &rows[..count as usize] {
            if self.is_doubled {
                put_doubled(bits, at, shift, row);
            } else {
                put_word(bits, at, shift, row);
            }
            at += stride;
        }
    }

    /// Draws with the top left corner at `at`, in the text colour, and leaves the background as it is.
    pub(super) fn draw(&self, dc: &Dc, at: Point) {
        let mut room = [MaybeUninit::uninit(); _];
        let stride = Bitmap::row_bytes(STRIP_WIDTH);
        let bits = blank(&mut room, stride, self.height);
        let mut has_glyphs = false;
        // SAFETY: the DC exists.
        let mode = unsafe { sys::SetBkMode(dc.as_raw(), sys::TRANSPARENT) };
        let width = self.walk(Some(dc), &mut |piece, x| match piece {
            Piece::Glyph(code) => {
                has_glyphs = true;
                self.put_glyph(code, bits, stride, x);
            }
            Piece::Plain(text) => write(dc, Point::new(at.x.wrapping_add(x), at.y + self.plain_top()), text),
        });
        dc.set_transparent(mode == sys::TRANSPARENT);
        let strip = STRIP.take();
        if let Some(strip) = strip.as_ref().filter(|_| has_glyphs) {
            strip.set_bits(bits);
            stamp(dc, Rect::at(at, Size::new(width.min(STRIP_WIDTH), self.height)), strip);
        }
        STRIP.set(strip);
    }
}

#[inline(always)]
fn put_word(bits: &mut [u8], at: usize, shift: u8, word: u16) {
    if let Some([first, second, third, ..]) = bits.get_mut(at..) {
        let [high, low] = (word >> shift).to_be_bytes();
        *first &= !high;
        *second &= !low;
        *third &= !((word << 8 >> shift) as u8);
    }
}

fn put_doubled(bits: &mut [u8], at: usize, shift: u8, word: u16) {
    for (at, byte) in [(at, (word >> 8) as u8), (at + 2, word as u8)] {
        put_word(bits, at, shift, doubled(byte));
    }
}

/// White rows, in as much of `room` as they take. An XT needs 5 ms to clear all of it.
fn blank(room: &mut [MaybeUninit<u8>; STRIP_BYTES], stride: usize, rows: i16) -> &mut [u8] {
    let (start, length) = (room.as_mut_ptr().cast::<u8>(), stride.saturating_mul(rows as usize).min(STRIP_BYTES));
    // SAFETY: these bytes lie in `room`, and are written before they are lent.
    unsafe {
        start.write_bytes(0xFF, length);
        core::slice::from_raw_parts_mut(start, length)
    }
}

/// Runs `work` with `bitmap` in the strip's context, which is much quicker than making another.
pub(super) fn with_context(bitmap: &Bitmap, work: &dyn Fn(&Dc)) {
    let strip = STRIP.take();
    if let Some(dc) = &strip {
        // SAFETY: the context and the bitmap exist, and the context gets its own bitmap back.
        unsafe {
            let own = sys::SelectObject(dc.as_raw(), bitmap.as_raw().into());
            work(dc);
            sys::SelectObject(dc.as_raw(), own);
        }
    }
    STRIP.set(strip);
}

/// Each bit twice.
fn doubled(byte: u8) -> u16 {
    const NIBBLES: [u8; 16] =
        [0x00, 0x03, 0x0C, 0x0F, 0x30, 0x33, 0x3C, 0x3F, 0xC0, 0xC3, 0xCC, 0xCF, 0xF0, 0xF3, 0xFC, 0xFF];
    u16::from_be_bytes([NIBBLES[usize::from(byte >> 4)], NIBBLES[usize::from(byte & 15)]])
}

fn write(dc: &Dc, at: Point, text: &[u8]) {
    // SAFETY: the text has that many characters.
    unsafe { sys::TextOut(dc.as_raw(), at.x, at.y, text.into(), text.len() as i16) };
}

/// Paints `area` in the text colour wherever `mask` is black.
fn stamp(dc: &Dc, area: Rect, mask: &Dc) {
    // SAFETY: the DC exists.
    let (ink, ground) = unsafe { (sys::SetTextColor(dc.as_raw(), 0), sys::SetBkColor(dc.as_raw(), 0xFF_FFFF)) };
    let [red, green, blue, _] = ink.to_le_bytes();
    let color = dc.nearest_color(Color::rgb(red, green, blue));
    if color != Color::WHITE {
        dc.blit(area, mask, Point::default(), Rop::AND);
    }
    if color != Color::BLACK {
        // The operation inverts the mask's colour.
        let [red, green, blue] = color.to_rgb();
        dc.set_text_color(Color::rgb(!red, !green, !blue));
        dc.blit(area, mask, Point::default(), Rop::NOT_OR);
    }
    // SAFETY: the DC exists.
    unsafe { (sys::SetTextColor(dc.as_raw(), ink), sys::SetBkColor(dc.as_raw(), ground)) };
}

/// A black and white picture of `size`, with each of `lines` at its distance from the left.
pub(super) fn picture(size: Size, lines: &[(Line, i16)]) -> Result<Bitmap> {
    // The margin is what `put_glyph` leaves alone.
    let stride = Bitmap::row_bytes(size.width + 40);
    let mut room = [MaybeUninit::uninit(); _];
    let mut has_plain = false;
    let bits = blank(&mut room, stride, size.height);
    for (line, left) in lines {
        line.walk(None, &mut |piece, x| match piece {
            Piece::Glyph(code) => line.put_glyph(code, bits, stride, left + x),
            Piece::Plain(_) => has_plain = true,
        });
    }
    let (row_bytes, length) = (Bitmap::row_bytes(size.width), bits.len());
    for row in (1..size.height as usize).take_while(|row| row * stride + row_bytes <= length) {
        bits.copy_within(row * stride..row * stride + row_bytes, row * row_bytes);
    }
    let picture = Bitmap::from_bits(size, bits)?;
    if has_plain {
        with_context(&picture, &|dc| {
            // The EGA's driver damages the heap when it draws the background of one character in such a bitmap.
            dc.set_transparent(true);
            for (line, left) in lines {
                line.walk(None, &mut |piece, x| {
                    if let Piece::Plain(text) = piece {
                        write(dc, Point::new(left + x, line.plain_top()), text);
                    }
                });
            }
        });
    }
    Ok(picture)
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
        let area = Rect::at(at, Size::new(line.walk(Some(dc), &mut |_, _| {}), line.height));
        fill(dc, area, dc.nearest_color(Color::rgb(red, green, blue)));
    }
    line.draw(dc, at);
    true
}

/// Does the work of [`Dc::text_size`] if the text has glyphs.
#[inline(never)]
pub(crate) fn text_size(dc: &Dc, text: &CStr) -> Option<Size> {
    let text = super::coded(text)?;
    Some(Size::new(Line::new(text.to_bytes()).walk(Some(dc), &mut |_, _| {}), metrics().line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_lands_at_any_column_and_doubles() {
        for shift in 0..8 {
            let mut bits = [0xFF; 4];
            put_word(&mut bits, 0, shift, doubled(0xA5));
            assert_eq!(!u32::from_be_bytes(bits), 0xCC33_0000 >> shift);
        }
    }
}
