//! A surface that makes the picture's pixels itself, as an EGA has them: a plane of bits each for red, green and blue,
//! or one plane for black and white.
//!
//! A call into a system's graphics takes an XT 5 ms or more, so a front end lets a [`Raster`] paint a band of the window
//! in memory, and shows that with one call. Text is left to the front end, which writes it over the finished band.

mod cache;
mod memory;
mod planes;

pub use cache::Cache;
pub use memory::{Memory, Rows};

use crate::sketch::pattern;
use crate::{Area, Ink, Pair, Sprite, Stencil, Surface, Text, xy};
use cache::Kept;
use planes::{Patch, Source, Span};
use texts::TextId;

/// Where a rectangle of the picture lies in a [`Memory`], which must have a byte to spare after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// The place in the window of its top left pixel, which is a multiple of 8 across.
    pub origin: Pair,
    /// The index of that pixel's byte in the red plane, or in the only one.
    pub start: u16,
    /// The distance from a row to the next.
    pub row_step: u16,
    /// The distance from red to green, and from green to blue. It wraps around, so blue may come first.
    pub plane_step: u16,
}

impl Sheet {
    /// The rows of `area` in the first plane.
    #[inline(always)]
    fn rows(&self, area: &Area) -> Rows {
        let (across, down) = ((area.left - self.origin.x) as u16 / 8, (area.top - self.origin.y) as u16);
        Rows { start: self.start + down * self.row_step + across, step: self.row_step, count: area.size().y as u16 }
    }
}

/// Paints on one [`Sheet`].
pub struct Raster<'a, M: ?Sized> {
    memory: &'a mut M,
    cache: &'a mut Cache,
    sheet: Sheet,
    planes: u8,
    /// Whether it has been given text, which it cannot write.
    lacks_text: bool,
}

impl<'a, M: Memory + ?Sized> Raster<'a, M> {
    /// A raster with three planes if it `has_colour`, or else one. `cache` knows another part of the same `memory`.
    pub fn new(memory: &'a mut M, cache: &'a mut Cache, sheet: Sheet, has_colour: bool) -> Self {
        Self { memory, cache, sheet, planes: if has_colour { 3 } else { 1 }, lacks_text: false }
    }

    #[inline(never)]
    fn patch(&self, area: &Area) -> Patch {
        let Self { sheet, planes, .. } = self;
        Patch { rows: sheet.rows(area), span: Span::of(area), planes: *planes, plane_step: sheet.plane_step }
    }

    /// Paints those pixels of `area` that are clear in `bits`, whose length must be below [`Cache::LEAST`]. Its rows lie
    /// `step` apart, and the first starts at the byte that holds `origin`.
    pub fn mask(&mut self, area: &Area, bits: &[u8], step: u16, origin: Pair, ink: Ink) {
        let start = self.cache.scratch(bits.len() as u16);
        self.memory.write(start, bits);
        self.stamp_through(area, Source { start, step }, origin, ink, None);
    }

    /// Paints through the rows of a stencil. The first of them starts at `origin`, or at the byte that holds that.
    /// It leaves the planes in which `ink` is the same as the `ground`.
    fn stamp_through(&mut self, area: &Area, stencil: Source, origin: Pair, ink: Ink, ground: Option<Ink>) {
        let (Patch { span, mut rows, .. }, mut levels) = (self.patch(area), ink.levels(self.planes));
        let skipped = (area.top - origin.y) as u16 * stencil.step + ((area.left >> 3) - (origin.x >> 3)) as u16;
        let mut changes = ground.map_or(u16::MAX, |ground| ground.levels(self.planes) ^ levels);
        let bytes = span.bytes();
        let (first, last) = (!u16::from_le_bytes([span.mask(0), span.mask(1)]), (bytes - 1) & !1);
        let last_spared = !u16::from_le_bytes([span.mask(last), span.mask(last + 1)]);
        // A loop for all three planes is the quicker if two or more of them change.
        let changes_two =
            u8::from(changes & 0xF != 0) + u8::from(changes & 0xF0 != 0) + u8::from(changes & 0xF00 != 0) > 1;
        if self.planes == 3 && !ink.is_mixed() && changes_two {
            let (mut from, mut byte, mut spared) = (Source { start: stencil.start + skipped, ..stencil }, 0, first);
            let (plane_step, lights_green_and_blue) =
                (self.sheet.plane_step, changes & 0xF == 0 && levels & 0x880 == 0x880);
            while byte < bytes {
                if lights_green_and_blue {
                    let green = Rows { start: rows.start.wrapping_add(plane_step), ..rows };
                    planes::light_two_planes(self.memory, (green, plane_step), from, spared);
                } else {
                    planes::stamp_planes(self.memory, (rows, plane_step), from, spared, levels);
                }
                (byte, rows.start, from.start) = (byte + 2, rows.start + 2, from.start + 2);
                spared = if byte == last { last_spared } else { 0 };
            }
            return;
        }
        for _ in 0..self.planes {
            let patterns = pattern(levels & 15, area.top);
            // The rows of a dithered plane are stamped in two or four sets, each with one pattern.
            let sets = if changes & 15 == 0 { 0 } else { period(patterns) };
            for set in 0..sets.min(rows.count) {
                let mut column = Rows {
                    start: rows.start + set * rows.step,
                    step: sets * rows.step,
                    count: (rows.count - set).div_ceil(sets),
                };
                let mut from =
                    Source { start: stencil.start + skipped + set * stencil.step, step: sets * stencil.step };
                let (mut byte, mut spared) = (0, first);
                while byte < bytes {
                    planes::stamp(self.memory, column, from, spared, patterns[usize::from(set % 4)]);
                    (byte, column.start, from.start) = (byte + 2, column.start + 2, from.start + 2);
                    spared = if byte == last { last_spared } else { 0 };
                }
            }
            (rows.start, levels, changes) = (rows.start.wrapping_add(self.sheet.plane_step), levels >> 4, changes >> 4);
        }
    }

    /// Where the rows of `stencil` are kept. It is drawn if they are not.
    fn prepare(&mut self, stencil: &Stencil) -> Source {
        let step = (stencil.indent + stencil.size.x + 7) as u16 / 8;
        let start = self.cache.stencil(stencil).unwrap_or_else(|| {
            let start = self.cache.add_stencil(stencil, step * stencil.size.y as u16);
            stencil.render_packed(step.into(), &mut |bytes| self.memory.write(start, bytes));
            start
        });
        Source { start, step }
    }

    /// The sheet that has `sprite` in `whole`. It is made from a copy with another indent if there is one.
    fn sprite_sheet(&mut self, sprite: Sprite, whole: &Area, paint: &dyn Fn(&mut dyn Surface)) -> Option<Sheet> {
        let indent = whole.left as u8 % 8;
        let other = match self.cache.sprite(sprite, indent) {
            Some(kept) if kept.indent == indent => {
                return Some(Sheet { origin: xy(whole.left & -8, whole.top), ..kept.sheet? });
            }
            Some(kept) => Some((kept.sheet?, kept.indent)),
            None => None,
        };
        let sheet = self.cache.new_sheet(whole, self.planes)?;
        let mut raster =
            Raster { memory: &mut *self.memory, cache: &mut *self.cache, sheet, lacks_text: false, ..*self };
        match other {
            Some((other, other_indent)) => raster.copy_shifted(whole, &other, other_indent.wrapping_sub(indent) as i8),
            None => paint(&mut raster),
        }
        let sheet = (!raster.lacks_text).then_some(sheet);
        self.cache.add_sprite(Kept { sprite, indent, sheet });
        sheet
    }

    /// Fills this sheet, which holds `whole`, from one on which the same picture lies `shift` pixels further right.
    fn copy_shifted(&mut self, whole: &Area, other: &Sheet, shift: i8) {
        // The planes of a sprite follow one another, so they count as more rows.
        let mut rows = self.patch(whole).rows;
        rows.count *= u16::from(self.planes);
        let mut from = Source { start: other.start - u16::from(shift < 0), step: other.row_step };
        for _ in 0..rows.step {
            planes::copy_shifted(self.memory, rows, from, shift as u32 % 8);
            (rows.start, from.start) = (rows.start + 1, from.start + 1);
        }
    }

    fn copy_from(&mut self, area: &Area, source: &Sheet, from: &Area) {
        let from = Source { start: source.rows(from).start, step: source.row_step };
        planes::copy(self.memory, &self.patch(area), from, source.plane_step);
    }
}

/// The number of rows after which `patterns` repeat.
fn period(&[first, second, third, fourth]: &[u8; 4]) -> u16 {
    if first != third || second != fourth { 4 } else { 1 + u16::from(first != second) }
}

impl<M: Memory + ?Sized> Surface for Raster<'_, M> {
    fn fill(&mut self, area: &Area, ink: Ink) {
        let (mut patch, levels) = (self.patch(area), ink.levels(self.planes));
        // The patterns of the levels that are even repeat after two rows.
        if levels & 0x111 == 0 || patch.rows.count <= 2 {
            return planes::fill(self.memory, &patch, levels, area.top, 1);
        }
        let Rows { start, step, count } = patch.rows;
        patch.rows = Rows { start, step: 2 * step, count: count.div_ceil(2) };
        planes::fill(self.memory, &patch, levels, area.top, 2);
        (patch.rows.start, patch.rows.count) = (start + step, count / 2);
        planes::fill(self.memory, &patch, levels, area.top + 1, 2);
    }

    fn invert(&mut self, area: &Area) {
        let Patch { span, mut rows, .. } = self.patch(area);
        // Gold has no blue.
        for _ in 0..self.planes.min(2) {
            for byte in 0..span.bytes() {
                let column = Rows { start: rows.start + byte, ..rows };
                self.memory.mask(column, 0xFF, [span.mask(byte); 2]);
            }
            rows.start = rows.start.wrapping_add(self.sheet.plane_step);
        }
    }

    fn stamp(&mut self, area: &Area, stencil: &Stencil, origin: Pair, ink: Ink) {
        let stencil = self.prepare(&Stencil { indent: origin.x & 7, ..*stencil });
        self.stamp_through(area, stencil, origin, ink, None);
    }

    fn stamp_over(&mut self, area: &Area, stencil: &Stencil, origin: Pair, ink: Ink, ground: Ink) {
        let stencil = self.prepare(&Stencil { indent: origin.x & 7, ..*stencil });
        self.stamp_through(area, stencil, origin, ink, Some(ground));
    }

    fn bits(&mut self, area: &Area, rows: &[u16], origin: Pair, ink: Ink) {
        const STEP: u16 = 4;
        let shown = rows.iter().skip((area.top - origin.y) as usize).take(area.size().y as usize);
        let start = self.cache.scratch(STEP * area.size().y as u16);
        for (index, &row) in (0..).zip(shown) {
            self.memory.write(start + STEP * index, &(!(u32::from(row) << (16 - (origin.x & 7)))).to_be_bytes());
        }
        self.stamp_through(area, Source { start, step: STEP }, xy(origin.x, area.top), ink, None);
    }

    fn copy(&mut self, area: &Area, sprite: Sprite, whole: &Area, paint: &dyn Fn(&mut dyn Surface)) -> bool {
        self.sprite_sheet(sprite, whole, paint).map(|sheet| self.copy_from(area, &sheet, area)).is_some()
    }

    fn repeat(&mut self, area: &Area, period: i16) -> bool {
        let sheet = self.sheet;
        self.copy_from(area, &sheet, &area.moved(0, -period));
        true
    }

    fn write(&mut self, _: &Area, _: &[u8], _: Ink) {
        self.lacks_text = true;
    }

    fn template(&self, _: TextId) -> Text {
        Text::new()
    }
}
