//! The letters and numbers on the board's frame.

use crate::lines::push_decimal;
use crate::{Area, Canvas, Display, Layout, Pair, Text, xy};

/// The characters of a frame that has no room for the display's own. They are 3 dots wide and 5 high.
#[derive(Clone, Copy)]
pub(crate) struct SmallType {
    /// The pixels across a dot. A CGA needs two.
    dot: i16,
}

impl SmallType {
    const HEIGHT: i16 = 5;
    /// Each has one octal digit for a row, from the top.
    const DIGITS: [u16; 10] =
        [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71222, 0o75757, 0o75717];
    /// A to O.
    const LETTERS: [u16; 15] = [
        0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152, 0o55655, 0o44447,
        0o57755, 0o65555, 0o25552,
    ];

    pub(crate) fn of(display: &Display) -> Self {
        Self { dot: if display.pixel.y >= 2 * display.pixel.x { 2 } else { 1 } }
    }

    /// A second digit is always the 1 of 10 to 15, and a mere stroke.
    fn size(self, has_tens: bool) -> Pair {
        xy(if has_tens { 5 } else { 3 } * self.dot, Self::HEIGHT)
    }

    /// The frame that a board with so many `rows` needs at its left and under it.
    pub(crate) fn margin(self, rows: u8) -> Pair {
        xy(self.size(rows > 9).x + 4, Self::HEIGHT + 2)
    }

    /// The pixels of one or two characters, for [`Canvas::bits`].
    fn rows(self, text: &[u8]) -> [u16; Self::HEIGHT as usize] {
        let mut pen = !(u16::MAX >> self.dot);
        let mut rows = [if text.len() > 1 { pen } else { 0 }; _];
        if text.len() > 1 {
            pen >>= 2 * self.dot;
        }
        let shape = match text.last() {
            Some(digit @ b'0'..=b'9') => Self::DIGITS[usize::from(digit - b'0')],
            Some(letter @ b'a'..=b'o') => Self::LETTERS[usize::from(letter - b'a')],
            _ => 0,
        };
        for column in [0o40000, 0o20000, 0o10000] {
            for (index, row) in rows.iter_mut().enumerate() {
                *row |= if shape << (3 * index) & column != 0 { pen } else { 0 };
            }
            pen >>= self.dot;
        }
        rows
    }
}

impl Canvas<'_> {
    /// Writes the letters of the columns under the board, and the numbers of the rows to its left.
    pub(crate) fn coordinates(&mut self, layout: &Layout, ranks_from_top: bool) {
        let (frame, field, grid, cell) = (layout.frame(), layout.field(), layout.grid(), layout.cell_size());
        let files = Area { top: field.bottom, bottom: frame.bottom, ..field };
        if self.touches(&files) {
            if !layout.is_lettered {
                // The frame's bright edges would touch the letters.
                self.fill(&files, self.skin.frame);
            }
            for column in 0..grid.columns {
                self.coordinate(layout, &files.columns(i16::from(column) * cell.x, cell.x), &[b'a' + column]);
            }
        }
        let mut place = Area { left: frame.left, right: field.left, ..field }.rows(0, cell.y);
        for row in 0..grid.rows {
            if self.touches(&place) {
                let mut rank = Text::new();
                push_decimal(&mut rank, if ranks_from_top { row + 1 } else { grid.rows - row });
                self.coordinate(layout, &place, &rank);
            }
            place = place.moved(0, cell.y);
        }
    }

    fn coordinate(&mut self, layout: &Layout, place: &Area, text: &[u8]) {
        if layout.is_lettered {
            return self.write(&place.middle(xy(place.size().x, self.display().character.y)), text, self.skin.letters);
        }
        let small = SmallType::of(self.display());
        self.bits(place.middle(small.size(text.len() > 1)).origin(), &small.rows(text), self.skin.letters);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_spelt_in_dots_of_either_width_and_no_two_characters_are_alike() {
        assert_eq!(SmallType { dot: 1 }.rows(b"14").map(|row| row >> 8), [0xA8, 0xA8, 0xB8, 0x88, 0x88]);
        assert_eq!(SmallType { dot: 2 }.rows(b"14"), [0xCCC0, 0xCCC0, 0xCFC0, 0xC0C0, 0xC0C0]);
        let all = [&SmallType::DIGITS[..], &SmallType::LETTERS].concat();
        assert!((1..all.len()).all(|index| !all[..index].contains(&all[index])));
    }
}
