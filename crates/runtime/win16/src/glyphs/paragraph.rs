//! Breaks text into lines: at spaces, and between glyphs that do not join.

use core::ffi::CStr;

use super::line::{self, Line};
use super::{Code, Hold, is_lead};
use crate::gdi::Align;
use crate::{Dc, Point, Rect};

/// The first line of `text` in `room` pixels, and the rest. `measure` gives a glyph's width and whether it joins.
fn split<'a>(text: &'a [u8], room: i16, cell: i16, measure: &dyn Fn(Code) -> (i16, bool)) -> (&'a [u8], &'a [u8]) {
    let (mut at, mut x, mut last_break, mut is_after_break) = (0, 0_i16, 0, false);
    while let Some(&byte) = text.get(at) {
        let (length, (width, joins)) = match text.get(at + 1) {
            _ if byte == b'\n' => return (&text[..at], &text[at + 1..]),
            Some(&trail) if is_lead(byte) => (2, measure([byte, trail])),
            _ => (1, (cell, true)),
        };
        // A Latin word stays with the glyph that follows it, as the name of a key does with what it is for.
        if !joins && !text[..at].last().is_some_and(u8::is_ascii_alphanumeric)
            || is_after_break && (length == 1 || text[at - 1] == b' ')
        {
            last_break = at;
        }
        x = x.saturating_add(width);
        if x > room && at > 0 && byte != b' ' {
            let (first, rest) = text.split_at(if last_break > 0 { last_break } else { at });
            return (first.trim_ascii_end(), rest.trim_ascii_start());
        }
        is_after_break = byte == b' ' || !joins;
        at += length;
    }
    (text, &[])
}

/// Visits the lines of `text` in `room` pixels, and returns the rows that they take.
fn each_line(mut text: &[u8], room: i16, is_doubled: bool, visit: &mut dyn FnMut(Line, i16)) -> i16 {
    let (metrics, mut top) = (line::metrics(), 0);
    let _hold = Hold::new();
    let measure = |code| {
        let glyph = super::glyph(code, None);
        (i16::from(glyph.advance) << u8::from(is_doubled), glyph.joins)
    };
    while !text.is_empty() {
        let (first, rest) = split(text, room, metrics.cell.width, &measure);
        visit(Line { is_doubled, ..Line::new(first) }, top);
        (text, top) = (rest, top + metrics.line);
    }
    top
}

pub(super) fn height(text: &[u8], room: i16, is_doubled: bool) -> i16 {
    each_line(text, room, is_doubled, &mut |_, _| {})
}

/// Draws `text` in `area`. Glyphs that would not fit at twice their width are left as they are.
pub(super) fn draw(dc: &Dc, area: Rect, text: &[u8], align: Align) {
    if align == Align::Middle {
        let (line, area) = Line::centered(text, area);
        return line.draw(dc, area.origin());
    }
    let is_doubled = line::metrics().doubles && height(text, area.width(), true) <= area.height();
    each_line(text, area.width(), is_doubled, &mut |line, top| {
        let left = match align {
            Align::Center => (area.width() - line.width()) / 2,
            Align::Right => area.width() - line.width(),
            _ => 0,
        };
        line.draw(dc, Point::new(area.left + left, area.top + top));
    });
}

/// Does the work of [`Dc::text_in`] if the text has glyphs, and returns whether it has.
#[inline(never)]
pub(crate) fn text_in(dc: &Dc, area: Rect, text: &CStr, align: Align) -> bool {
    let Some(text) = super::coded(text) else { return false };
    _ = dc.clipped(area, || draw(dc, area, text.to_bytes(), align));
    true
}

/// The same for [`Dc::text_centered`].
#[inline(never)]
pub(crate) fn text_centered(dc: &Dc, area: Rect, text: &CStr) -> bool {
    super::coded(text).map(|text| draw(dc, area, text.to_bytes(), Align::Middle)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_between_glyphs_but_not_before_one_that_joins() {
        let cases: [(&[u8], &[u8], &[u8]); 8] = [
            (b"ab cd ef", b"ab cd", b"ef"),
            (b"abcdefgh", b"abcdef", b"gh"),
            (b"abcd Q\x10\x80", b"abcd", b"Q\x10\x80"),
            (b"a\nb", b"a", b"b"),
            (b"\x10\x80\x10\x80\x10\x80\x10\x80", b"\x10\x80\x10\x80\x10\x80", b"\x10\x80"),
            (b"\x10\x80\x10\x80\x10\x80\x10\x81", b"\x10\x80\x10\x80", b"\x10\x80\x10\x81"),
            (b"\x10\x80\x10\x80COM1", b"\x10\x80\x10\x80", b"COM1"),
            (b"\x10\x81 \x10\x81\x10\x81", b"\x10\x81", b"\x10\x81\x10\x81"),
        ];
        for (text, first, rest) in cases {
            assert_eq!(split(text, 6, 1, &|[_, trail]| (2, trail == 0x81)), (first, rest));
        }
    }
}
