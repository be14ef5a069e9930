//! The loops that change the planes of a rectangle.
//!
//! A byte holds 8 pixels, with the high bit leftmost. Whole bytes are filled and copied row by row. All else goes
//! column by column, so that its masks are worked out once. The closures must become part of their loops even in the
//! smallest code.

use super::{Memory, Rows};
use crate::Area;
use crate::sketch::pattern;
use core::hint::black_box;

/// The pixels of a byte that lie before the one with this number.
const BEFORE: [u8; 8] = [0, 0x80, 0xC0, 0xE0, 0xF0, 0xF8, 0xFC, 0xFE];

/// How the rows of a rectangle lie on their bytes.
pub(super) struct Span {
    /// The rectangle's pixels in its first byte, unless it has them all.
    head: u8,
    /// The bytes that it has whole.
    whole: u16,
    /// Its pixels in the byte after those.
    tail: u8,
}

impl Span {
    #[inline(always)]
    pub fn of(area: &Area) -> Self {
        let (before, tail) = (BEFORE[area.left as usize % 8], BEFORE[area.right as usize % 8]);
        let bytes = ((area.right >> 3) - (area.left >> 3)) as u16;
        match (before, bytes) {
            (0, _) => Self { head: 0, whole: bytes, tail },
            (_, 0) => Self { head: tail & !before, whole: 0, tail: 0 },
            _ => Self { head: !before, whole: bytes - 1, tail },
        }
    }

    /// The bytes that it has any part of.
    pub fn bytes(&self) -> u16 {
        u16::from(self.head != 0) + self.whole + u16::from(self.tail != 0)
    }

    /// Its pixels in the byte with this number.
    pub fn mask(&self, byte: u16) -> u8 {
        match byte.checked_sub((self.head != 0).into()) {
            None => self.head,
            Some(byte) if byte < self.whole => 0xFF,
            Some(byte) if byte == self.whole => self.tail,
            Some(_) => 0,
        }
    }
}

/// Where the bits of a rectangle lie.
pub(super) struct Patch {
    /// Those of the first plane.
    pub rows: Rows,
    pub span: Span,
    pub planes: u8,
    pub plane_step: u16,
}

/// Gives each plane the pattern of its part of `levels`. The rows have those of `y` and of `y + apart` by turns.
#[inline(never)]
pub(super) fn fill(memory: &mut (impl Memory + ?Sized), patch: &Patch, mut levels: u16, y: i16, apart: usize) {
    let &Patch { mut rows, span: Span { head, whole, tail }, planes, plane_step } = patch;
    for _ in 0..planes {
        let patterns = pattern(levels & 15, y);
        let (first, second, mut at) = (patterns[0], patterns[apart % 4], rows);
        if head != 0 {
            memory.mask(at, !head, [first & head, second & head]);
            at.start += 1;
        }
        if whole != 0 {
            memory.fill(at, whole, [first, second]);
        }
        if tail != 0 {
            memory.mask(Rows { start: at.start + whole, ..at }, !tail, [first & tail, second & tail]);
        }
        (rows.start, levels) = (rows.start.wrapping_add(plane_step), levels >> 4);
    }
}

/// Where the rows to read from lie.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub start: u16,
    pub step: u16,
}

/// Copies planes that lie `from_plane_step` apart, and whose rows lie on their bytes as those of `patch` do.
#[inline(never)]
pub(super) fn copy(memory: &mut (impl Memory + ?Sized), patch: &Patch, mut from: Source, from_plane_step: u16) {
    let &Patch { mut rows, span: Span { head, mut whole, tail }, planes, plane_step } = patch;
    // Whole rows that follow one another are one long row.
    if whole == rows.step && whole == from.step {
        (whole, rows.count) = (whole * rows.count, 1);
    }
    let first = u16::from(head != 0);
    for _ in 0..planes {
        if head != 0 {
            copy_bits(memory, rows, from, head.into());
        }
        let (at, source) = (rows.start + first, from.start + first);
        memory.copy(Rows { start: at, ..rows }, whole, source, from.step);
        if tail != 0 {
            copy_bits(
                memory,
                Rows { start: at + whole, ..rows },
                Source { start: source + whole, ..from },
                tail.into(),
            );
        }
        (rows.start, from.start) = (rows.start.wrapping_add(plane_step), from.start.wrapping_add(from_plane_step));
    }
}

#[inline(never)]
fn copy_bits(memory: &mut (impl Memory + ?Sized), rows: Rows, from: Source, mask: u16) {
    memory.merge(
        rows,
        from.start,
        from.step,
        #[inline(always)]
        |old, new| old ^ (old ^ new) & mask,
    );
}

/// Gives a column of bytes the 8 pixels that start `shift` pixels into those of the source.
pub(super) fn copy_shifted(memory: &mut (impl Memory + ?Sized), rows: Rows, from: Source, shift: u32) {
    memory.merge(
        rows,
        from.start,
        from.step,
        #[inline(always)]
        |old, new| old & 0xFF00 | new.rotate_left(shift) & 0xFF,
    );
}

/// Gives a column of words the `pattern` wherever neither the stencil nor `spared` has a bit.
#[inline(never)]
pub(super) fn stamp(memory: &mut (impl Memory + ?Sized), rows: Rows, stencil: Source, spared: u16, pattern: u8) {
    let Source { start, step } = stencil;
    let pattern = u16::from_le_bytes([pattern; 2]);
    // Most inks need no dithering, and take half the time.
    match pattern {
        0 => memory.merge(
            rows,
            start,
            step,
            #[inline(always)]
            |old, bits| old & (bits | spared),
        ),
        0xFFFF => memory.merge(
            rows,
            start,
            step,
            #[inline(always)]
            |old, bits| old | !(bits | spared),
        ),
        _ => memory.merge(
            rows,
            start,
            step,
            #[inline(always)]
            |old, bits| (old ^ pattern) & (bits | spared) ^ pattern,
        ),
    }
}

/// The same for three planes at once, with the parts of an ink that needs no dithering. It hurries past blank words.
#[inline(never)]
pub(super) fn stamp_planes(
    memory: &mut (impl Memory + ?Sized),
    rows: (Rows, u16),
    from: Source,
    spared: u16,
    ink: u16,
) {
    // Every stone and mark starts with a black shape, which needs no patterns.
    if ink & 0x888 == 0 {
        return memory.merge_planes::<3>(
            rows,
            (from.start, from.step),
            #[inline(always)]
            |bits| if bits | spared == u16::MAX { None } else { Some(bits | spared) },
            #[inline(always)]
            |_, old, kept| old & kept,
        );
    }
    let pattern = |lit: u16| if ink & lit == 0 { 0 } else { u16::MAX };
    // The smallest code would work these out again for every word.
    let patterns = black_box([pattern(0x8), pattern(0x80), pattern(0x800)]);
    memory.merge_planes::<3>(
        rows,
        (from.start, from.step),
        #[inline(always)]
        |bits| if bits | spared == u16::MAX { None } else { Some(bits | spared) },
        #[inline(always)]
        |plane, old, kept| (old ^ patterns[plane]) & kept ^ patterns[plane],
    );
}

/// Lights a column of words in two neighbouring planes. That is all that it takes to put cyan on black.
#[inline(never)]
pub(super) fn light_two_planes(memory: &mut (impl Memory + ?Sized), rows: (Rows, u16), from: Source, spared: u16) {
    memory.merge_planes::<2>(
        rows,
        (from.start, from.step),
        #[inline(always)]
        |bits| if bits | spared == u16::MAX { None } else { Some(!(bits | spared)) },
        #[inline(always)]
        |_, old, lit| old | lit,
    );
}
