//! Where a raster keeps its bits.

/// Places that lie at equal distances: the starts of a rectangle's rows in one plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rows {
    /// The index of the first.
    pub start: u16,
    /// The distance from each to the next.
    pub step: u16,
    /// How many there are.
    pub count: u16,
}

impl Rows {
    fn starts(self) -> impl Iterator<Item = usize> {
        (0..self.count).map(move |row| usize::from(self.start + row * self.step))
    }
}

/// Up to 64 KB of bytes. A slice will do. On an 8086 they lie outside the program's own data, where no slice reaches.
pub trait Memory {
    /// Stores `bytes` from `start` on.
    fn write(&mut self, start: u16, bytes: &[u8]);

    /// Fills `width` bytes of each row with the two `bytes` by turns.
    fn fill(&mut self, rows: Rows, width: u16, bytes: [u8; 2]);

    /// Copies `width` bytes to each row from rows that start at `from` and lie `from_step` apart. It goes upwards, so a
    /// source that lies two bytes or more below its target is repeated.
    fn copy(&mut self, rows: Rows, width: u16, from: u16, from_step: u16);

    /// Keeps the bits `keep` of the first byte of each row, and then inverts those of the two bytes of `inverted` by turns.
    fn mask(&mut self, rows: Rows, keep: u8, inverted: [u8; 2]);

    /// Replaces the first word of each row by what `merge` makes of it and of a second word. Those start at `from`, and
    /// lie `from_step` apart. Words are little-endian.
    fn merge(&mut self, rows: Rows, from: u16, from_step: u16, merge: impl FnMut(u16, u16) -> u16);

    /// The same for two or three planes, each a step after the last, with the start and step of the second words together.
    /// `merge` is told which plane it has, and gets what `select` makes of the second word. A row without that is left.
    fn merge_planes<const PLANES: u16>(
        &mut self,
        (rows, plane_step): (Rows, u16),
        (from, from_step): (u16, u16),
        select: impl Fn(u16) -> Option<u16>,
        merge: impl Fn(usize, u16, u16) -> u16,
    ) {
        for plane in 0..PLANES {
            let rows = Rows { start: rows.start.wrapping_add(plane_step.wrapping_mul(plane)), ..rows };
            self.merge(rows, from, from_step, |old, word| select(word).map_or(old, |it| merge(plane.into(), old, it)));
        }
    }
}

impl Memory for [u8] {
    fn write(&mut self, start: u16, bytes: &[u8]) {
        self[start.into()..][..bytes.len()].copy_from_slice(bytes);
    }

    fn fill(&mut self, rows: Rows, width: u16, bytes: [u8; 2]) {
        rows.starts().enumerate().for_each(|(row, at)| self[at..][..width.into()].fill(bytes[row % 2]));
    }

    fn copy(&mut self, rows: Rows, width: u16, from: u16, from_step: u16) {
        for (at, from) in rows.starts().zip(Rows { start: from, step: from_step, ..rows }.starts()) {
            (0..width.into()).for_each(|index: usize| self[at + index] = self[from + index]);
        }
    }

    fn mask(&mut self, rows: Rows, keep: u8, inverted: [u8; 2]) {
        rows.starts().enumerate().for_each(|(row, at)| self[at] = self[at] & keep ^ inverted[row % 2]);
    }

    fn merge(&mut self, rows: Rows, from: u16, from_step: u16, mut merge: impl FnMut(u16, u16) -> u16) {
        for (at, from) in rows.starts().zip(Rows { start: from, step: from_step, ..rows }.starts()) {
            let word = |at: usize| u16::from_le_bytes([self[at], self[at + 1]]);
            let merged = merge(word(at), word(from));
            self[at..at + 2].copy_from_slice(&merged.to_le_bytes());
        }
    }
}
