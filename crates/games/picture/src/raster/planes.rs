//! The loops that change one plane of a rectangle.
//!
//! A byte holds 8 pixels, with the high bit leftmost. Whole bytes are filled and copied row by row. All else goes
//! column by column, so that its masks are worked out once. The closures must become part of their loops even in the
//! smallest code.

use super::{Memory, Rows};
use crate::Area;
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
    pub fn of(area: &Area) -> Self {
        let (before, tail) = (BEFORE[area.left as usize % 8], BEFORE[area.right as usize % 8]);
        let bytes = ((area.right >> 3) - (area.left >> 3)) as u16;
        match (before, bytes) {
            (0, _) => Self { head: 0, whole: bytes, tail },
            (_, 0) => Self { head: tail & !before, whole: 0, tail: 0 },
            _ => Self { head: !before, whole: bytes - 1, tail },
        }
    }

    pub fn whole(&self) -> u16 {
        self.whole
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

/// Gives the rows the two patterns by turns.
#[inline(never)]
pub(super) fn fill(memory: &mut (impl Memory + ?Sized), mut rows: Rows, span: &Span, [first, second]: [u8; 2]) {
    if span.head != 0 {
        memory.mask(rows, !span.head, [first & span.head, second & span.head]);
        rows.start += 1;
    }
    if span.whole != 0 {
        memory.fill(rows, span.whole, [first, second]);
        rows.start += span.whole;
    }
    if span.tail != 0 {
        memory.mask(rows, !span.tail, [first & span.tail, second & span.tail]);
    }
}

/// Where the rows to read from lie.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub start: u16,
    pub step: u16,
}

/// Copies rows that lie on their bytes as their source does.
pub(super) fn copy(memory: &mut (impl Memory + ?Sized), mut rows: Rows, span: &Span, mut from: Source) {
    if span.head != 0 {
        copy_bits(memory, rows, from, span.head);
        (rows.start, from.start) = (rows.start + 1, from.start + 1);
    }
    if span.whole != 0 {
        copy_bytes(memory, rows, from, span.whole);
        (rows.start, from.start) = (rows.start + span.whole, from.start + span.whole);
    }
    if span.tail != 0 {
        copy_bits(memory, rows, from, span.tail);
    }
}

#[inline(never)]
pub(super) fn copy_bytes(memory: &mut (impl Memory + ?Sized), rows: Rows, from: Source, width: u16) {
    memory.copy(rows, width, from.start, from.step);
}

#[inline(never)]
fn copy_bits(memory: &mut (impl Memory + ?Sized), rows: Rows, from: Source, mask: u8) {
    let mask = u16::from(mask);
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
        return memory.merge_planes(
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
    memory.merge_planes(
        rows,
        (from.start, from.step),
        #[inline(always)]
        |bits| if bits | spared == u16::MAX { None } else { Some(bits | spared) },
        #[inline(always)]
        |plane, old, kept| (old ^ patterns[plane]) & kept ^ patterns[plane],
    );
}
