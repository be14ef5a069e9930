//! Work on a rectangle of far bytes, such as a part of a bitmap. Its bounds are checked once, not for each byte.

use super::FarBytesMut;
use crate::cpu;

/// Places that lie at equal distances, such as the starts of a rectangle's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rows {
    /// The index of the first.
    pub start: u16,
    /// The distance from each to the next.
    pub step: u16,
    /// How many there are.
    pub count: u16,
}

/// Each method does nothing and returns `None` if the rows are empty or too many, or any of their bytes is out of bounds.
impl FarBytesMut<'_> {
    /// The offset of the first of `rows`, if they all have `width` bytes.
    #[inline(always)]
    fn first_offset(&self, rows: Rows, width: u16) -> Option<u16> {
        // All but the comparison can leave a caller's loop in which only the start changes.
        let before_last = rows.count.wrapping_sub(1).saturating_mul(rows.step.max(1));
        let starts = (self.0.length as u16).saturating_sub(before_last).saturating_sub(width.wrapping_sub(1));
        if rows.start < starts { Some(self.0.start.offset().wrapping_add(rows.start)) } else { None }
    }

    /// Fills `width` bytes of each of up to 255 rows, with the two `bytes` by turns.
    #[inline(always)]
    pub fn fill_rows(&mut self, rows: Rows, width: u8, [first, second]: [u8; 2]) -> Option<()> {
        let (segment, at) = (self.0.start.segment(), self.first_offset(rows, width.into())?);
        let shape = u16::from_le_bytes([width, u8::try_from(rows.count).ok()?]);
        // SAFETY: there are rows, and every one is in bounds.
        unsafe { cpu::fill_rows(at, first, second, segment, rows.step.wrapping_sub(width.into()), shape) };
        Some(())
    }

    /// Copies `width` bytes to each of up to 255 rows from rows that start at `from` and lie `from_step` apart. Only a
    /// single row may be wider than 255. It goes upwards, two bytes at a time, so a source that lies a little below its
    /// target is repeated.
    #[inline(always)]
    pub fn copy_rows(&mut self, rows: Rows, width: u16, from: u16, from_step: u16) -> Option<()> {
        let (segment, at) = (self.0.start.segment(), self.first_offset(rows, width)?);
        let from = self.first_offset(Rows { start: from, step: from_step, ..rows }, width)?;
        // SAFETY: there are rows, and every one is in bounds.
        unsafe {
            if rows.count == 1 {
                cpu::far_copy_words(at, from, segment, segment, width);
            } else {
                let shape = u16::from_le_bytes([u8::try_from(width).ok()?, u8::try_from(rows.count).ok()?]);
                cpu::copy_rows(at, from, segment, rows.step.wrapping_sub(width), from_step.wrapping_sub(width), shape);
            }
        }
        Some(())
    }

    /// Keeps the bits `keep` of the first byte of each row, and then inverts those of the two bytes of `inverted` by turns.
    #[inline(always)]
    pub fn mask_column(&mut self, rows: Rows, keep: u8, inverted: [u8; 2]) -> Option<()> {
        let (segment, at) = (self.0.start.segment(), self.first_offset(rows, 1)?);
        // SAFETY: there are rows, and every one is in bounds.
        unsafe { cpu::mask_column(at, keep, u16::from_le_bytes(inverted), segment, rows.step, rows.count) };
        Some(())
    }

    /// Replaces the first word of each row by what `merge` makes of it and of a second word. Those start at `from`, and
    /// lie `from_step` apart. Words are little-endian.
    #[inline(always)]
    pub fn merge_column(
        &mut self,
        mut rows: Rows,
        from: u16,
        from_step: u16,
        mut merge: impl FnMut(u16, u16) -> u16,
    ) -> Option<()> {
        let (segment, mut at) = (self.0.start.segment(), self.first_offset(rows, 2)?);
        let mut from = self.first_offset(Rows { start: from, step: from_step, ..rows }, 2)?;
        loop {
            // SAFETY: every row is in bounds.
            unsafe {
                let other = cpu::far_load16(segment, from);
                cpu::far_store16(segment, at, merge(cpu::far_load16(segment, at), other));
            }
            (at, from, rows.count) = (at.wrapping_add(rows.step), from.wrapping_add(from_step), rows.count - 1);
            if rows.count == 0 {
                return Some(());
            }
        }
    }

    /// Like [`merge_column`](Self::merge_column) for two or three columns, each `plane_step` after the last, and in less time.
    /// `merge` is told which it has. It gets what `select` makes of the second word, and a row without that is left.
    #[inline(always)]
    pub fn merge_planes<const PLANES: u16>(
        &mut self,
        (rows, plane_step): (Rows, u16),
        (from, from_step): (u16, u16),
        select: impl Fn(u16) -> Option<u16>,
        merge: impl Fn(usize, u16, u16) -> u16,
    ) -> Option<()> {
        const { assert!(PLANES == 2 || PLANES == 3) };
        let (segment, mut at) = (self.0.start.segment(), self.first_offset(rows, 2)?);
        let second = rows.start.wrapping_add(plane_step);
        let last = if PLANES == 2 { second } else { second.wrapping_add(plane_step) };
        self.first_offset(Rows { start: second.max(last), ..rows }, 2)?;
        let mut from = self.first_offset(Rows { start: from, step: from_step, ..rows }, 2)?;
        // One register walks through the columns and back. The smallest code would spend two on that.
        let [step, back] = core::hint::black_box([rows.step, plane_step.wrapping_mul(PLANES - 1)]);
        let mut count = rows.count;
        loop {
            // SAFETY: every row of every column is in bounds.
            unsafe {
                if let Some(other) = select(cpu::far_load16(segment, from)) {
                    cpu::far_store16(segment, at, merge(0, cpu::far_load16(segment, at), other));
                    at = at.wrapping_add(plane_step);
                    cpu::far_store16(segment, at, merge(1, cpu::far_load16(segment, at), other));
                    if PLANES == 3 {
                        at = at.wrapping_add(plane_step);
                        cpu::far_store16(segment, at, merge(2, cpu::far_load16(segment, at), other));
                    }
                    at = at.wrapping_sub(back);
                }
            }
            (at, from, count) = (at.wrapping_add(step), from.wrapping_add(from_step), count - 1);
            if count == 0 {
                return Some(());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::far::Far;

    #[test]
    fn every_row_must_lie_inside_the_view() {
        // SAFETY: nothing is read or written.
        let bytes = unsafe { FarBytesMut::from_raw_parts(Far::new(7, 16), 100) };
        let first = |start, step, count, width| bytes.first_offset(Rows { start, step, count }, width);
        assert_eq!([first(6, 10, 10, 4), first(99, u16::MAX, 1, 1)], [Some(22), Some(115)]);
        let outside = [first(6, 10, 10, 5), first(0, 1, 0, 1), first(0, 0x8000, 3, 1), first(1, 0, 1, u16::MAX)];
        assert_eq!(outside, [None; 4]);
        assert_eq!([first(0, 0, 0, 1), first(0, 1, 1, 0), first(100, 1, 1, 1)], [None; 3]);
    }
}
