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
use win16::gdi::{Brush, PatternOp, Rop, WindowDc};
use win16::glyphs::Mask;
use win16::{Dc, Point, Rect, Size, system};

/// The least buffer, which is enough for a plaque or two cells.
const NARROW: Pair = xy(144, 64);
/// The screen of a Hercules, and as many rows as can have their text noted.
const LARGEST: Pair = xy(720, 144);
/// The bytes of a wide buffer's band, from the best: 144 rows on an EGA, 96 or 32.
const WIDE_BYTES: [u16; 3] = [144 * 240, 96 * 240, 32 * 240];
/// More than a language takes, with the code that draws it.
const LANGUAGE_BYTES: u32 = 64 * 1024;

/// The bitmap that carries the picture's bands to the screen.
pub(crate) struct Screen {
    display: Display,
    device: Device,
    /// The size of every character, if the display's font has only one.
    character: Option<Size>,
    /// As wide as the screen and with room for sprites, while there is memory to spare. It is missing only until the
    /// next is made, for which its own memory is enough.
    buffer: Option<Buffer>,
    /// Made when it is first needed. Windows takes a while to prepare a new brush.
    gold: Option<Brush>,
    /// Knows the bytes after the buffer's band.
    cache: Cache,
    /// Whether the buffer is narrow only to leave memory for something else, which has had its turn by the next paint.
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
    lines: ArrayVec<Line, 72>,
    characters: ArrayVec<u8, 576>,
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
    /// The memory without which nothing can be painted.
    pub(crate) fn bytes(dc: &Dc) -> u32 {
        let device = Device::presumed(dc);
        device.buffer_bytes(device.row_bytes(NARROW.x) * NARROW.y as u16) + u32::from(Cache::LEAST)
    }

    #[inline(never)] // The parts pass through this frame, which must not last as long as the caller's.
    pub(crate) fn new(dc: &Dc) -> win16::Result<Self> {
        let (aspect, font) = (dc.aspect(), dc.font_metrics());
        let device = Device::presumed(dc);
        let display =
            Display::new(xy(aspect.width, aspect.height), xy(font.average_width, font.height), device.has_colour);
        let character = font.has_fixed_pitch.then_some(Size::new(font.average_width, font.height));
        let mut screen =
            Self { display, device, character, buffer: None, gold: None, cache: Cache::default(), may_grow: false };
        // The language is loaded next, and needs its memory more.
        let band = screen.can_spare(WIDE_BYTES[0], LANGUAGE_BYTES).then_some(WIDE_BYTES[0]);
        screen.make_buffer(dc, band);
        // Only a buffer can show how its planes lie. If they cannot be painted in place, one of the other kind takes over.
        if !screen.device.confirm(screen.buffer.as_mut()) {
            screen.make_buffer(dc, None);
        }
        screen.may_grow = !screen.is_wide();
        if screen.buffer.is_some() { Ok(screen) } else { Err(win16::Error::OutOfMemory) }
    }

    pub(crate) fn display(&self) -> Display {
        self.display.with_line(crate::language::line_height())
    }

    fn is_wide(&self) -> bool {
        self.buffer.as_ref().is_some_and(|buffer| buffer.size() != NARROW)
    }

    /// Whether there is memory for a wide buffer whose `band` has so many bytes, and for `others`.
    fn can_spare(&self, band: u16, others: u32) -> bool {
        memory::can_spare(self.device.buffer_bytes(band) + u32::from(Cache::AMPLE) + others)
    }

    /// Makes a wide buffer whose `band` has at most so many bytes, or else a narrow one.
    fn make_buffer(&mut self, dc: &Dc, band: Option<u16>) {
        let (size, cache) = band.map_or((NARROW, Cache::LEAST), |bytes| {
            let width = (system::screen_size().width.clamp(NARROW.x, LARGEST.x) + 15) & -16;
            (xy(width, ((bytes / self.device.row_bytes(width)) as i16 & -4).min(LARGEST.y)), Cache::AMPLE)
        });
        let used = self.device.row_bytes(size.x) * size.y as u16;
        self.cache.reset(used..used + cache);
        self.buffer = None;
        self.buffer = Buffer::new(dc, self.device, size, used + cache).ok();
        if self.buffer.is_none() && band.is_some() {
            self.make_buffer(dc, None);
        }
    }

    /// Forgets what was made for another layout or skin.
    pub(crate) fn forget_sprites(&mut self) {
        self.cache.forget_sprites();
    }

    /// Gives back the memory that only makes painting faster. It is taken again if it can be spared.
    pub(crate) fn release_memory(&mut self) {
        if self.is_wide()
            && let Ok(dc) = WindowDc::screen()
        {
            self.make_buffer(&dc, None);
        }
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
        if let Some(dc) = dc
            && (core::mem::take(&mut self.may_grow) || self.buffer.is_none())
        {
            let band = WIDE_BYTES.iter().copied().find(|&band| self.can_spare(band, 0));
            if band.is_some() || self.buffer.is_none() {
                self.make_buffer(dc, band);
            }
        }
        let size = self.buffer.as_ref().map_or(NARROW, Buffer::size);
        Area { left: area.left & -8, ..*area }.tile(size, &mut |tile| {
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
        let (device, Some(buffer)) = (self.device, &mut self.buffer) else { return true };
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
        device.load(buffer, xy(part.right - origin.x, part.size().y));
        let (mut characters, mut ink) = (notes.characters.as_slice(), None);
        for line in &notes.lines {
            let text = characters.split_off(..line.length.into()).unwrap_or_default();
            if !line.area.is_empty() {
                if ink.replace(line.ink) != Some(line.ink) {
                    buffer.set_text_color(device.color(line.ink));
                }
                write(buffer, rect(&line.area).offset(-origin.x, -origin.y), text, self.character);
            }
        }
        dc.blit(rect(part), buffer, Point::new(part.left - origin.x, 0), Rop::COPY);
        !notes.has_overflowed
    }
}

/// Writes `text` in the middle of `place`. GDI takes 2 ms to measure it, unless each `character` is known to be alike.
fn write(dc: &Dc, place: Rect, text: &[u8], character: Option<Size>) {
    let mut line = win16::Text::<40>::new();
    line.push_bytes(text);
    match character.filter(|_| text.is_ascii()) {
        Some(Size { width, height }) => {
            dc.text(place.centered(Size::new(width * text.len() as i16, height)).origin(), &line);
        }
        None => dc.text_centered(place, &line),
    }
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
