//! Reads a subset, as the crate `glyphs` writes it. `docs/glyphs.md` has the format.

use crate::FarBytes;

/// The most rows and columns of a glyph.
pub(super) const MAX_SIZE: usize = 16;
const HEADER_LENGTH: usize = 6;
const JOINS: u8 = 0x80;
const KEY_LENGTH: usize = 4;

/// A glyph's rows, with the high bit leftmost and a set bit for ink.
pub(super) type Rows = [u16; MAX_SIZE];

/// The measures of a glyph. All in a subset have the same cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Glyph {
    /// Its width in a line.
    pub(super) advance: u8,
    /// Whether it must stay on one line with what comes before it.
    pub(super) joins: bool,
    pub(super) columns: u8,
    pub(super) rows: u8,
    /// How many of the rows lie above the baseline.
    pub(super) ascent: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Subset<'a> {
    bytes: FarBytes<'a>,
    count: u16,
    columns: u8,
    rows: u8,
    ascent: u8,
    record_length: u8,
}

impl<'a> Subset<'a> {
    pub(super) fn new(bytes: FarBytes<'a>) -> Option<Self> {
        let (count, [columns, rows], [ascent, record_length]) =
            (bytes.get_u16(0)?, bytes.get_u16(2)?.to_le_bytes(), bytes.get_u16(4)?.to_le_bytes());
        let fits = (1..=MAX_SIZE as u8).contains(&columns) && usize::from(rows) <= MAX_SIZE;
        fits.then_some(Self { bytes, count, columns, rows, ascent, record_length })
    }

    #[inline(always)]
    fn record(&self, index: u16) -> usize {
        index.wrapping_mul(self.record_length.into()).wrapping_add(HEADER_LENGTH as u16).into()
    }

    /// The measures of the glyph at `index`. Its pixels go to `pixels`.
    #[inline(never)]
    pub(super) fn glyph(&self, index: u16, pixels: Option<&mut Rows>) -> Glyph {
        let (&Self { columns, rows, ascent, .. }, record) = (self, self.record(index));
        if let Some(pixels) = pixels {
            self.unpack(record.wrapping_add(1), pixels);
        }
        let first = self.bytes.get(record).unwrap_or(0);
        Glyph { advance: first & !JOINS, joins: first & JOINS != 0, columns, rows, ascent }
    }

    /// Reads the rows that start at the byte `start`.
    fn unpack(&self, start: usize, rows: &mut Rows) {
        let mut packed = [0; 2 * MAX_SIZE + 2];
        let length = usize::from(self.record_length).saturating_sub(1).min(2 * MAX_SIZE);
        _ = self.bytes.read(start, &mut packed[..length]);
        let (mut bit, mask) = (0_u8, u16::MAX << (16 - self.columns));
        for row in rows.get_mut(..self.rows.into()).unwrap_or_default() {
            let (at, shift) = (usize::from(bit / 8), bit % 8);
            let pixels =
                u16::from_be_bytes([packed[at], packed[at + 1]]) << shift | u16::from(packed[at + 2]) << shift >> 8;
            (*row, bit) = (pixels & mask, bit.wrapping_add(self.columns));
        }
    }

    /// The index of the glyph of the character whose UTF-8 is `sequence`.
    pub(super) fn find(&self, sequence: &[u8]) -> Option<u16> {
        let (mut wanted, mut key) = ([0; KEY_LENGTH], [0; KEY_LENGTH]);
        wanted.get_mut(..sequence.len())?.copy_from_slice(sequence);
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            self.bytes.read(self.record(self.count).wrapping_add(KEY_LENGTH.wrapping_mul(middle.into())), &mut key)?;
            match u32::from_be_bytes(key).cmp(&u32::from_be_bytes(wanted)) {
                core::cmp::Ordering::Less => low = middle + 1,
                core::cmp::Ordering::Equal => return Some(middle),
                core::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}

/// Takes the first `count` of `rows` down to `room`, each time merging the two neighbours that lose least by it.
#[inline(never)]
pub(super) fn squeeze(rows: &mut Rows, count: usize, room: usize) {
    for count in (room.max(1) + 1..count.min(MAX_SIZE) + 1).rev() {
        // Merging costs the gaps that it closes between strokes, and a little for each pixel that it moves.
        let loss = |&upper: &usize| {
            let (above, below) = (upper.checked_sub(1).map_or(0, |row| rows[row]), rows[..count].get(upper + 2));
            let (first, second) = (rows[upper], rows[upper + 1]);
            let closed = above & !first & second | first & !second & below.unwrap_or(&0);
            (4 * closed.count_ones() + (first ^ second).count_ones()) as u8
        };
        let upper = (0..count - 1).min_by_key(loss).unwrap_or(0);
        rows[upper] |= rows[upper + 1];
        (upper + 1..count).for_each(|row| rows[row] = rows[..count].get(row + 1).copied().unwrap_or(0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squeezing_keeps_strokes_apart() {
        let (bar, sides) = (0xFE00, 0x8200);
        let mut rows = [0; MAX_SIZE];
        rows[..7].copy_from_slice(&[bar, sides, sides, bar, sides, sides, bar]);
        squeeze(&mut rows, 7, 5);
        assert_eq!(rows[..7], [bar, sides, bar, sides, bar, 0, 0]);
    }
}
