//! The pixels of a black and white bitmap, in the program's own memory.

use core::mem::MaybeUninit;

use super::subset::MAX_SIZE;
use crate::gdi::Bitmap;
use crate::{Point, Size};

/// As wide as the widest screen, and as high as the highest menu item. What lies beyond it is left out.
pub(super) const LARGEST: Size = Size::new(720, MAX_SIZE as i16 + 3);
/// The byte past the last row that a word may reach.
const MARGIN: usize = 1;

/// Room for any sheet. An XT would need several milliseconds to clear all of it.
pub(super) struct Room([MaybeUninit<u8>; Bitmap::row_bytes(LARGEST.width) * LARGEST.height as usize + MARGIN]);

impl Room {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self([MaybeUninit::uninit(); _])
    }

    /// A white sheet of `size`, or of as much of that as the largest has.
    pub(super) fn sheet(&mut self, size: Size) -> Sheet<'_> {
        let row_bytes = Bitmap::row_bytes(size.width).min(Bitmap::row_bytes(LARGEST.width));
        let rows = (size.height as usize).min(LARGEST.height as usize);
        let (start, length) = (self.0.as_mut_ptr().cast::<u8>(), rows * row_bytes + MARGIN);
        // SAFETY: these bytes lie in the room, and are written before they are lent.
        unsafe {
            start.write_bytes(0xFF, length);
            Sheet { bits: core::slice::from_raw_parts_mut(start, length), row_bytes, rows }
        }
    }
}

pub(super) struct Sheet<'a> {
    /// They lie as for [`Bitmap::from_bits`], with the margin after them.
    pub(super) bits: &'a mut [u8],
    pub(super) row_bytes: usize,
    rows: usize,
}

impl Sheet<'_> {
    /// Makes black what is set in `rows`, which have so many `columns` and begin `at`.
    pub(super) fn put(&mut self, rows: &[u16], columns: u8, at: Point) {
        let shift = at.x as u8 % 8;
        self.put_words(rows, at, u16::MAX >> shift);
        if shift + columns > 16 {
            self.put_words(rows, Point::new(at.x + 16, at.y), !(u16::MAX >> shift));
        }
    }

    /// Rotates each of `rows` right to where `at` lies in its byte, and puts its bits in `mask` on that byte and the next.
    #[inline(never)]
    fn put_words(&mut self, rows: &[u16], at: Point, mask: u16) {
        let Some((mut word, mask)) = self.column(at, rows.len(), mask) else { return };
        for &row in rows {
            // SAFETY: the column has a word for each row.
            unsafe { word.write_unaligned(word.read_unaligned() & !(row.rotate_right(turn(at)) & mask)) };
            word = word.wrapping_byte_add(self.row_bytes);
        }
    }

    /// Makes black what is black in the bytes of `source` at `index` in each row. They go `at`.
    pub(super) fn put_bytes(&mut self, source: &Sheet, mut index: usize, at: Point) {
        let Some((mut word, mask)) = self.column(at, source.rows, u16::MAX) else { return };
        let bytes = source.bits.split_last().unwrap_or((&0, &[])).1;
        while let Some(&byte) = bytes.get(index) {
            // SAFETY: the column has a word for each row.
            unsafe {
                word.write_unaligned(word.read_unaligned() & !((u16::from(!byte) << 8).rotate_right(turn(at)) & mask))
            };
            (word, index) = (word.wrapping_byte_add(self.row_bytes), index + source.row_bytes);
        }
    }

    /// The first of the words that lie below one another from `at` on, if there are so many `rows`. With it comes as much
    /// of `mask` as does not run over into the next row, in the order of memory.
    fn column(&mut self, at: Point, rows: usize, mask: u16) -> Option<(*mut u16, u16)> {
        let (byte, top) = (at.x as usize / 8, at.y as usize);
        let mask = if self.row_bytes.checked_sub(byte + 1)? == 0 { mask & 0xFF00 } else { mask };
        let first = self.bits.as_mut_ptr().wrapping_add(top.wrapping_mul(self.row_bytes).wrapping_add(byte));
        (rows <= self.rows.checked_sub(top)?).then_some((first.cast(), mask.swap_bytes()))
    }
}

/// The rotation that moves a row to where `at` lies in its byte, and puts its high byte first in memory.
#[inline(always)]
fn turn(at: Point) -> u32 {
    (at.x as u8 % 8 + 8).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_lands_at_any_column_and_stops_at_the_edge() {
        for (row, columns) in [(0xCC33_u16, 16), (0xA5E0, 11)] {
            for x in 0..40 {
                let room = &mut Room::new();
                let mut sheet = room.sheet(Size::new(32, 3));
                sheet.put(&[row], columns, Point::new(x, 1));
                let wanted = (!(u64::from(row) << 16 >> x) as u32).to_be_bytes();
                assert_eq!(sheet.bits, [&[0xFF; 4][..], &wanted, &[0xFF; 4 + MARGIN]].concat());
            }
        }
    }

    #[test]
    fn a_column_of_bytes_is_copied_to_any_place_that_has_room_for_it() {
        let (source_room, room) = (&mut Room::new(), &mut Room::new());
        let source = source_room.sheet(Size::new(16, 2));
        source.bits[..4].copy_from_slice(&[0x0F, 0, 0x7E, 0]);
        let mut sheet = room.sheet(Size::new(16, 3));
        for at in [Point::new(3, 0), Point::new(12, 1), Point::new(0, 2), Point::new(16, 0), Point::new(-8, 0)] {
            sheet.put_bytes(&source, 0, at);
        }
        assert_eq!(sheet.bits, [0xE1, 0xFF, 0xEF, 0xD0, 0xFF, 0xF7, 0xFF]);
    }
}
