//! Lets a raster paint in a block of Windows' memory.

use picture::raster::{Memory, Rows};
use win16::FarBytesMut;

pub(super) struct FarMemory<'a>(pub(super) FarBytesMut<'a>);

#[inline(always)]
fn far(Rows { start, step, count }: Rows) -> win16::Rows {
    win16::Rows { start, step, count }
}

/// A raster keeps to its sheet and its cache, so nothing here can be out of bounds. Neither has 256 rows, or as many
/// bytes in a row.
impl Memory for FarMemory<'_> {
    fn write(&mut self, start: u16, bytes: &[u8]) {
        _ = self.0.write(start.into(), bytes);
    }

    #[inline(always)]
    fn fill(&mut self, rows: Rows, width: u16, bytes: [u8; 2]) {
        self.0.fill_rows(far(rows), width as u8, bytes);
    }

    #[inline(always)]
    fn copy(&mut self, rows: Rows, width: u16, from: u16, from_step: u16) {
        self.0.copy_rows(far(rows), width, from, from_step);
    }

    #[inline(always)]
    fn mask(&mut self, rows: Rows, keep: u8, inverted: [u8; 2]) {
        self.0.mask_column(far(rows), keep, inverted);
    }

    #[inline(always)]
    fn merge(&mut self, rows: Rows, from: u16, from_step: u16, merge: impl FnMut(u16, u16) -> u16) {
        self.0.merge_column(far(rows), from, from_step, merge);
    }

    #[inline(always)]
    fn merge_planes<const PLANES: u16>(
        &mut self,
        (rows, plane_step): (Rows, u16),
        from: (u16, u16),
        select: impl Fn(u16) -> Option<u16>,
        merge: impl Fn(usize, u16, u16) -> u16,
    ) {
        self.0.merge_planes::<PLANES>((far(rows), plane_step), from, select, merge);
    }
}
