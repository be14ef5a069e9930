//! The picture's way onto the screen.
//!
//! A bitmap as large as the window cannot be had: on an EGA it would pass 64 KB. So a [`Raster`] paints one band at a
//! time in far memory. The band goes into a bitmap and gets its text there, and each pixel reaches the screen once,
//! finished.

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
use win16::{Dc, GlobalBlock, Point, Rect};

/// The memory for painting, and the bitmaps that carry its bands to the screen.
pub(crate) struct Screen {
    display: Display,
    device: Device,
    /// A bitmap can only be filled whole, so a cell or a plaque goes through a small one.
    narrow: Buffer,
    /// A still smaller one, which is made when it is first needed, if there is memory to spare.
    cell: Option<Buffer>,
    /// Made for the last area that was wider, while there is memory to spare.
    wide: Option<Buffer>,
    /// Made when it is first needed. Windows takes a while to prepare a new brush.
    gold: Option<Brush>,
    /// A band, and after it what the cache knows.
    block: GlobalBlock,
    cache: Cache,
    band_bytes: u16,
    /// Whether the block has its least size, and there has been no try to enlarge it.
    may_grow: bool,
}

/// How the bytes of the block are shared out.
#[derive(Clone, Copy)]
struct Budget {
    band: u16,
    cache: u16,
}

impl Budget {
    const LEAST: Self = Self { band: Buffer::NARROW_BYTES, cache: Cache::LEAST };
    /// From the best: bands of 96 rows on an EGA, or of 32.
    const LARGER: [Self; 2] =
        [Self { band: 96 * 240, cache: Cache::AMPLE }, Self { band: 32 * 240, cache: Cache::AMPLE }];

    /// What it takes beyond the least. A wide buffer is as large as the band.
    fn extra_bytes(self) -> u32 {
        u32::from(self.band + self.cache - Self::LEAST.band - Self::LEAST.cache) + u32::from(self.band)
    }
}

/// A line of text that waits for the rest of its band.
struct Line {
    area: Area,
    ink: Ink,
    length: u8,
}

/// Paints a band, and notes its text.
struct Painter<'a> {
    raster: Raster<'a, FarMemory<'a>>,
    lines: ArrayVec<Line, 48>,
    characters: ArrayVec<u8, 384>,
    /// Whether there was more text than could be noted.
    has_overflowed: bool,
}

/// Paints a part of the window on a surface.
pub(crate) type Paint<'a> = &'a dyn Fn(&mut dyn Surface, &Area);

fn rect(area: &Area) -> Rect {
    Rect::new(area.left, area.top, area.right, area.bottom)
}

/// The buffer that suits an area of this `width`.
fn buffer_for<'a>(width: i16, cell: &'a Option<Buffer>, narrow: &'a Buffer, wide: &'a Option<Buffer>) -> &'a Buffer {
    match (cell, wide) {
        (Some(cell), _) if width <= Buffer::CELL.x => cell,
        (_, Some(wide)) if width > Buffer::NARROW.x => wide,
        _ => narrow,
    }
}

impl Screen {
    /// The memory without which nothing can be painted.
    pub(crate) fn bytes(dc: &Dc) -> u32 {
        Buffer::bytes(dc, Buffer::NARROW) + u32::from(Budget::LEAST.band + Budget::LEAST.cache)
    }

    #[inline(never)] // The parts pass through this frame, which must not last as long as the caller's.
    pub(crate) fn new(dc: &Dc) -> win16::Result<Self> {
        let (aspect, font) = (dc.aspect(), dc.font_metrics());
        let narrow = Buffer::new(dc, Buffer::NARROW)?;
        let device = Device::of(dc, &narrow);
        let display =
            Display::new(xy(aspect.width, aspect.height), xy(font.average_width, font.height), device.has_colour());
        let (block, cache) = (GlobalBlock::new(0)?, Cache::default());
        let mut screen = Self {
            display,
            device,
            narrow,
            cell: None,
            wide: None,
            gold: None,
            block,
            cache,
            band_bytes: 0,
            may_grow: true,
        };
        screen.keep_to(Budget::LEAST).map(|()| screen)
    }

    pub(crate) fn display(&self) -> Display {
        self.display.with_line(crate::language::line_height())
    }

    fn keep_to(&mut self, Budget { band, cache }: Budget) -> win16::Result<()> {
        (self.cell, self.wide) = (None, None);
        self.block.resize((band + cache).into())?;
        self.band_bytes = band;
        self.cache.reset(band..band + cache);
        Ok(())
    }

    /// Makes a wide buffer for an area of this `width`, unless the last one is about right.
    fn widen(&mut self, width: i16) {
        let size = self.device.buffer_size(width, self.band_bytes);
        if self.wide.as_ref().is_none_or(|wide| !(size.x..size.x + size.x / 4).contains(&wide.size().x)) {
            self.wide = None;
            if self.band_bytes > Budget::LEAST.band && memory::can_spare(Buffer::bytes(&self.narrow, size)) {
                self.wide = Buffer::new(&self.narrow, size).ok();
            }
        }
    }

    /// Forgets what was made for another layout or skin.
    pub(crate) fn forget_sprites(&mut self) {
        self.cache.forget_sprites();
    }

    /// Gives back the memory that only makes painting faster. It is taken again if it can be spared.
    pub(crate) fn release_memory(&mut self) {
        self.may_grow = self.keep_to(Budget::LEAST).is_ok();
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
            for &budget in &Budget::LARGER {
                if memory::can_spare(budget.extra_bytes()) && self.keep_to(budget).is_ok() {
                    break;
                }
            }
        }
        let aligned = Area { left: area.left & -8, ..*area };
        let width = aligned.size().x;
        if width > Buffer::NARROW.x {
            self.widen(width);
        } else if self.cell.is_none() && self.band_bytes > Budget::LEAST.band {
            self.cell = Buffer::new(&self.narrow, Buffer::CELL).ok();
        }
        aligned.tile(buffer_for(width, &self.cell, &self.narrow, &self.wide).size(), &mut |tile| {
            let Some(part) = &tile.overlap(area) else { return };
            // A part that has too much text is painted in smaller pieces.
            if !self.show_part(dc, width, part, paint) {
                part.tile(xy(64, 16), &mut |piece| {
                    piece.overlap(part).map(|piece| self.show_part(dc, 64, &piece, paint));
                });
            }
        });
    }

    /// Returns false if some of the text had to be left out.
    #[inline(never)] // It holds a `Painter`.
    fn show_part(&mut self, dc: Option<&Dc>, width: i16, part: &Area, paint: Paint) -> bool {
        let buffer = buffer_for(width, &self.cell, &self.narrow, &self.wide);
        let origin = xy(part.left & -8, part.top);
        let mut locked = self.block.lock();
        let (memory, sheet) = (&mut FarMemory(locked.bytes_mut()), self.device.sheet(buffer, origin));
        let raster = Raster::new(memory, &mut self.cache, sheet, self.device.has_colour());
        let mut painter =
            Painter { raster, lines: ArrayVec::new(), characters: ArrayVec::new(), has_overflowed: false };
        paint(&mut painter, part);
        let Some(dc) = dc else { return true };
        self.device.load(buffer, painter.raster.memory().0.as_bytes(), part.size().y);
        let mut characters = painter.characters.as_slice();
        for line in &painter.lines {
            let text = characters.split_off(..line.length.into()).unwrap_or_default();
            if !line.area.is_empty() {
                write(buffer, rect(&line.area).offset(-origin.x, -origin.y), text, self.device.color(line.ink));
            }
        }
        dc.blit(rect(part), buffer, Point::new(part.left - origin.x, 0), Rop::COPY);
        !painter.has_overflowed
    }
}

fn write(dc: &Dc, place: Rect, text: &[u8], color: win16::gdi::Color) {
    let mut line = win16::Text::<40>::new();
    line.push_bytes(text);
    dc.set_text_color(color);
    dc.text_centered(place, &line);
}

impl Surface for Painter<'_> {
    fn fill(&mut self, area: &Area, ink: Ink) {
        for line in &mut self.lines {
            if area.covers(&line.area) {
                line.area = Area::default();
            }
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
        if self.lines.is_full() || self.characters.try_extend_from_slice(text).is_err() {
            self.has_overflowed = true;
        } else {
            self.lines.push(Line { area: *area, ink, length: text.len() as u8 });
        }
    }

    fn template(&self, text: TextId) -> Text {
        Text::try_from(win16::Text::<40>::load(text.number()).to_bytes()).unwrap_or_default()
    }
}
