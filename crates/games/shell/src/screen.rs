//! The picture's way onto the screen.
//!
//! A bitmap as large as the window cannot be had: on an EGA it would pass 64 KB. So a [`Raster`] paints one band at a
//! time, in the memory of a smaller one. The band gets its text there, and each pixel reaches the screen once, finished.

mod buffer;
mod far;

use crate::memory;
use arrayvec::ArrayVec;
use buffer::{Buffer, Device};
use far::FarMemory;
use picture::raster::{Cache, Raster};
use picture::{Area, Display, Ink, Pair, Sprite, Stencil, Surface, Text, xy};
use texts::TextId;
use win16::gdi::{Brush, PatternOp, Rop};
use win16::glyphs::Mask;
use win16::{Dc, Point, Rect, system};

/// The least buffer, which is enough for a plaque or two cells.
const NARROW: Pair = xy(144, 64);
/// The screen of a Hercules, and as many rows as can have their text noted.
const LARGEST: Pair = xy(720, 96);
/// The bytes of a wide buffer's band, from the best: 96 rows on an EGA, or 32.
const WIDE_BYTES: [u16; 2] = [96 * 240, 32 * 240];

/// The bitmaps that carry the picture's bands to the screen.
pub(crate) struct Screen {
    display: Display,
    device: Device,
    narrow: Buffer,
    /// As wide as the screen, and with room for sprites. It serves in place of the other while there is memory to spare.
    wide: Option<Buffer>,
    /// Made when it is first needed. Windows takes a while to prepare a new brush.
    gold: Option<Brush>,
    /// Knows the bytes after the band of the buffer that is in use.
    cache: Cache,
    /// Whether a wide buffer is lacking, and there has been no try to make one.
    may_grow: bool,
}

/// A line of text that waits for the rest of its band.
struct Line {
    area: Area,
    ink: Ink,
    length: u8,
}

/// The text of a band.
#[derive(Default)]
struct Notes {
    lines: ArrayVec<Line, 48>,
    characters: ArrayVec<u8, 384>,
    /// Whether there was more text than could be noted.
    has_overflowed: bool,
}

/// Paints a band, and notes its text.
struct Painter<'a> {
    raster: Raster<'a, FarMemory<'a>>,
    notes: &'a mut Notes,
}

/// Paints a part of the window on a surface.
pub(crate) type Paint<'a> = &'a dyn Fn(&mut dyn Surface, &Area);

fn rect(area: &Area) -> Rect {
    Rect::new(area.left, area.top, area.right, area.bottom)
}

impl Screen {
    /// The memory without which nothing can be painted: the narrow buffer in colour, its context and the least cache.
    pub(crate) const BYTES: u32 = (NARROW.x / 8 * NARROW.y) as u32 * 3 + 256 + Cache::LEAST as u32;

    #[inline(never)] // The parts pass through this frame, which must not last as long as the caller's.
    pub(crate) fn new(dc: &Dc) -> win16::Result<Self> {
        let (aspect, font) = (dc.aspect(), dc.font_metrics());
        let (device, narrow) = Device::probe(dc, NARROW, Cache::LEAST)?;
        let display =
            Display::new(xy(aspect.width, aspect.height), xy(font.average_width, font.height), device.has_colour);
        let mut screen =
            Self { display, device, narrow, wide: None, gold: None, cache: Cache::default(), may_grow: true };
        screen.release_memory();
        Ok(screen)
    }

    pub(crate) fn display(&self) -> Display {
        self.display.with_line(crate::language::line_height())
    }

    fn buffer_size(&self) -> Pair {
        self.wide.as_ref().unwrap_or(&self.narrow).size()
    }

    /// Changes over to `wide`, or else to the narrow buffer, which has `spare` bytes for the cache.
    fn change_buffer(&mut self, wide: Option<Buffer>, spare: u16) {
        self.wide = wide;
        let size = self.buffer_size();
        let band = self.device.row_bytes(size.x) * size.y as u16;
        self.cache.reset(band..band + spare);
    }

    /// Makes the best wide buffer whose memory can be spared.
    fn grow(&mut self) {
        let width = (system::screen_size().width.clamp(NARROW.x, LARGEST.x) + 15) & -16;
        for &bytes in &WIDE_BYTES {
            let size = xy(width, ((bytes / self.device.row_bytes(width)) as i16 & -4).min(LARGEST.y));
            if memory::can_spare((bytes + Cache::AMPLE).into())
                && let Ok(wide) = Buffer::new(&self.narrow, self.device, size, Cache::AMPLE)
            {
                return self.change_buffer(Some(wide), Cache::AMPLE);
            }
        }
    }

    /// Forgets what was made for another layout or skin.
    pub(crate) fn forget_sprites(&mut self) {
        self.cache.forget_sprites();
    }

    /// Gives back the memory that only makes painting faster. It is taken again if it can be spared.
    pub(crate) fn release_memory(&mut self) {
        self.change_buffer(None, Cache::LEAST);
        self.may_grow = true;
    }

    /// Exchanges black and gold in `area` of `dc`.
    pub(crate) fn invert(&mut self, dc: &Dc, area: &Area) {
        if self.gold.is_none() {
            self.gold = Brush::solid(self.device.color(Ink::GOLD)).ok();
        }
        if let Some(brush) = &self.gold {
            dc.with(brush, || dc.pattern(rect(area), PatternOp::XOR));
        }
    }

    /// Repaints `area` of `dc` with what `paint` draws in each part of it. Without a `dc`, this only fills the cache.
    pub(crate) fn show(&mut self, dc: Option<&Dc>, area: &Area, paint: Paint) {
        if core::mem::take(&mut self.may_grow) {
            self.grow();
        }
        Area { left: area.left & -8, ..*area }.tile(self.buffer_size(), &mut |tile| {
            let Some(part) = &tile.overlap(area) else { return };
            // A part that has too much text is painted in smaller pieces.
            if !self.show_part(dc, part, paint) {
                part.tile(xy(64, 16), &mut |piece| {
                    piece.overlap(part).map(|piece| self.show_part(dc, &piece, paint));
                });
            }
        });
    }

    /// Returns false if some of the text had to be left out.
    #[inline(never)] // It holds the notes.
    fn show_part(&mut self, dc: Option<&Dc>, part: &Area, paint: Paint) -> bool {
        let (device, buffer) = (self.device, self.wide.as_mut().unwrap_or(&mut self.narrow));
        let (origin, notes) = (xy(part.left & -8, part.top), &mut Notes::default());
        let (sheet, mut locked) = (device.sheet(buffer, origin), buffer.lock());
        let memory = &mut FarMemory(locked.bytes_mut());
        let mut painter = Painter { raster: Raster::new(memory, &mut self.cache, sheet, device.has_colour), notes };
        paint(&mut painter, part);
        if win16::language::is_selected() {
            painter.stamp_glyphs(part);
        }
        drop(locked);
        let Some(dc) = dc else { return true };
        device.load(buffer, part.size().y);
        let mut characters = notes.characters.as_slice();
        for line in &notes.lines {
            let text = characters.split_off(..line.length.into()).unwrap_or_default();
            if !line.area.is_empty() {
                write(buffer, rect(&line.area).offset(-origin.x, -origin.y), text, device.color(line.ink));
            }
        }
        dc.blit(rect(part), buffer, Point::new(part.left - origin.x, 0), Rop::COPY);
        !notes.has_overflowed
    }
}

fn write(dc: &Dc, place: Rect, text: &[u8], color: win16::gdi::Color) {
    let mut line = win16::Text::<40>::new();
    line.push_bytes(text);
    dc.set_text_color(color);
    dc.text_centered(place, &line);
}

impl Painter<'_> {
    /// Paints what lies in `clip` of the lines that have only glyphs, which takes GDI over twice as long.
    #[inline(never)] // An entry into the games' segment GLYPHS.
    fn stamp_glyphs(&mut self, clip: &Area) {
        let mut characters = self.notes.characters.as_slice();
        for line in &mut self.notes.lines {
            let text = characters.split_off(..line.length.into()).unwrap_or_default();
            let mut stamp = |&Mask { area: Rect { left, top, right, bottom }, bits, row_bytes }: &Mask| {
                if let Some(shown) = clip.overlap(&Area { left, top, right, bottom }) {
                    self.raster.mask(&shown, bits, row_bytes, xy(left, top), line.ink.solid());
                }
            };
            if !line.area.is_empty() && Mask::paint_centered(rect(&line.area), text, &mut stamp) {
                line.area = Area::default();
            }
        }
    }
}

impl Surface for Painter<'_> {
    fn fill(&mut self, area: &Area, ink: Ink) {
        // Most fills are lines, which are too thin to hide any text.
        if area.size().x > 2 && area.size().y > 2 {
            self.notes
                .lines
                .iter_mut()
                .filter(|line| area.covers(&line.area))
                .for_each(|line| line.area = Area::default());
        }
        self.raster.fill(area, ink);
    }

    fn invert(&mut self, area: &Area) {
        self.raster.invert(area);
    }

    fn stamp(&mut self, area: &Area, stencil: &Stencil, origin: Pair, ink: Ink) {
        self.raster.stamp(area, stencil, origin, ink);
    }

    fn stamp_over(&mut self, area: &Area, stencil: &Stencil, origin: Pair, ink: Ink, ground: Ink) {
        self.raster.stamp_over(area, stencil, origin, ink, ground);
    }

    fn bits(&mut self, area: &Area, rows: &[u16], origin: Pair, ink: Ink) {
        self.raster.bits(area, rows, origin, ink);
    }

    fn repeat(&mut self, area: &Area, period: i16) -> bool {
        self.raster.repeat(area, period)
    }

    fn copy(&mut self, area: &Area, sprite: Sprite, whole: &Area, paint: &dyn Fn(&mut dyn Surface)) -> bool {
        self.raster.copy(area, sprite, whole, paint)
    }

    fn write(&mut self, area: &Area, text: &[u8], ink: Ink) {
        let Notes { lines, characters, has_overflowed } = self.notes;
        if lines.is_full() || characters.try_extend_from_slice(text).is_err() {
            *has_overflowed = true;
        } else {
            lines.push(Line { area: *area, ink, length: text.len() as u8 });
        }
    }

    fn template(&self, text: TextId) -> Text {
        Text::try_from(win16::Text::<40>::load(text.number()).to_bytes()).unwrap_or_default()
    }
}
