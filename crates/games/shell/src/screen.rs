//! The picture's way onto the screen.
//!
//! A bitmap as large as the window cannot be had: on an EGA it would pass 64 KB. So the picture is put together one
//! band at a time in a small bitmap, and each pixel reaches the screen once, finished.

use crate::memory;
use arrayvec::ArrayVec;
use picture::{Area, Display, Ink, Pair, Sprite, Stencil, Surface, Text, xy};
use texts::TextId;
use win16::gdi::{Bitmap, Brush, Color, MemoryDc, PatternOp, Rop};
use win16::{Dc, Point, Rect, Size};

/// Brushes repeat every 8 pixels, and so do the screen's bytes. Both parts are multiples of that.
const BUFFER: Pair = xy(640, 72);

/// Something that was slow to make.
enum Cached {
    Brush(Color, Brush),
    Stencil(Stencil, MemoryDc),
    /// With the place in the bitmap of its top left pixel.
    Sprite(Sprite, MemoryDc, Pair),
}

/// The brushes, stencils and sprites that have been made, and what it takes to make more.
struct Cache {
    /// Holds a stencil that is needed only once.
    scratch: MemoryDc,
    display: Display,
    dithers: bool,
    items: ArrayVec<Cached, 48>,
    /// Whether there was no memory to spare for the last one. Finding that out is slow, so it is not tried again.
    is_full: bool,
    depth: u8,
}

/// The buffer, and what paints on it.
pub(crate) struct Screen {
    buffer: MemoryDc,
    cache: Cache,
}

/// Paints on the window, the buffer or a new sprite.
struct Painter<'a> {
    dc: &'a Dc,
    /// The place in the window of the top left pixel of `dc`.
    origin: Pair,
    /// Whether this is a sprite, whose stencils will not be needed again.
    is_sprite: bool,
    cache: &'a mut Cache,
}

fn size(pair: Pair) -> Size {
    Size::new(pair.x, pair.y)
}

/// About what a bitmap with `depth` bits for each pixel takes, with its context.
fn bytes_of(size: Size, depth: u8) -> u32 {
    const OVERHEAD: u32 = 256;
    u32::from((size.width as u16).div_ceil(16) * 2 * u16::from(depth)) * u32::from(size.height as u16) + OVERHEAD
}

impl Screen {
    /// The memory without which nothing can be painted.
    pub(crate) fn bytes(dc: &Dc) -> u32 {
        bytes_of(size(BUFFER), dc.color_depth()) + bytes_of(size(Stencil::LIMIT), 1)
    }

    pub(crate) fn new(dc: &Dc) -> win16::Result<Self> {
        let buffer = MemoryDc::compatible(dc, size(BUFFER))?;
        buffer.set_transparent(true);
        let scratch = MemoryDc::new(Bitmap::monochrome(size(Stencil::LIMIT))?)?;
        let (aspect, font, depth) = (dc.aspect(), dc.font_metrics(), dc.color_depth());
        let display = Display::new(xy(aspect.width, aspect.height), xy(font.average_width, font.height), depth > 1);
        Ok(Self {
            buffer,
            cache: Cache { scratch, display, dithers: depth <= 4, items: ArrayVec::new(), is_full: false, depth },
        })
    }

    pub(crate) fn display(&self) -> Display {
        self.cache.display
    }

    /// Frees what was made for another layout or skin.
    pub(crate) fn clear_cache(&mut self) {
        self.cache.clear();
    }

    /// Lets `paint` draw straight on `dc`, or on the buffer alone if there is none. The top left pixel is `origin`.
    pub(crate) fn draw(&mut self, dc: Option<&Dc>, origin: Pair, paint: &dyn Fn(&mut dyn Surface)) {
        paint(&mut Painter { dc: dc.unwrap_or(&self.buffer), origin, is_sprite: false, cache: &mut self.cache });
    }

    /// Repaints `area` of `dc` with what `paint` draws in each part of it.
    pub(crate) fn show(&mut self, dc: &Dc, area: &Area, paint: impl Fn(&mut dyn Surface, &Area)) {
        Area { left: area.left & -8, top: area.top & -8, ..*area }.tile(BUFFER, &mut |tile| {
            let Some(part) = &tile.overlap(area) else { return };
            self.draw(None, tile.origin(), &|surface| paint(surface, part));
            let window = Painter { dc, origin: xy(0, 0), is_sprite: false, cache: &mut self.cache };
            window.blit(part, &self.buffer, tile.origin(), Rop::COPY);
        });
    }
}

impl Cache {
    fn clear(&mut self) {
        self.items.clear();
        self.is_full = false;
    }

    /// Whether there is memory to spare for keeping a bitmap.
    fn can_afford(&mut self, size: Size, depth: u8) -> bool {
        self.is_full = self.is_full || !memory::can_spare(bytes_of(size, depth));
        !self.is_full
    }

    /// Keeps one thing more, and forgets all the others if there are too many.
    fn insert(&mut self, item: Cached) {
        if self.items.is_full() {
            self.clear();
        }
        self.items.push(item);
    }

    fn color(&self, ink: Ink) -> Color {
        let mut parts = if self.display.has_colour() { ink.colour() } else { [ink.grey(); 3] };
        // An EGA shows its colours paled by a third. A display that has every colour is asked for what the eye sees there.
        let (pale, step) = if self.dithers { (0, 16) } else { (5 * parts[0].max(parts[1]).max(parts[2]), 11) };
        for part in &mut parts {
            *part = (u16::from(*part) * step + u16::from(pale)).min(255) as u8;
        }
        Color::rgb(parts[0], parts[1], parts[2])
    }
}

impl Painter<'_> {
    fn place(&self, area: &Area) -> Rect {
        Rect::new(area.left, area.top, area.right, area.bottom).offset(-self.origin.x, -self.origin.y)
    }

    /// Combines `area` with `source`, whose top left pixel lies at `origin` in the window.
    fn blit(&self, area: &Area, source: &Dc, origin: Pair, operation: Rop) {
        self.dc.blit(self.place(area), source, Point::new(area.left - origin.x, area.top - origin.y), operation);
    }

    /// Runs `draw` with a brush of `ink`.
    fn with_brush(&mut self, ink: Ink, draw: &dyn Fn(&Self)) {
        let color = self.cache.color(ink);
        for item in &self.cache.items {
            if let Cached::Brush(known, brush) = item
                && *known == color
            {
                return self.dc.with(brush, || draw(self));
            }
        }
        if let Ok(brush) = Brush::solid(color) {
            self.dc.with(&brush, || draw(self));
            self.cache.insert(Cached::Brush(color, brush));
        }
    }

    /// Makes sure that `stencil` is kept or in the scratch bitmap.
    fn prepare_stencil(&mut self, stencil: &Stencil) {
        if self.cached_stencil(stencil).is_some() {
            return;
        }
        stencil.render(&mut |rows| self.cache.scratch.set_bits(rows.as_flattened()));
        let whole = Size::new(stencil.indent + stencil.size.x, stencil.size.y);
        if !self.is_sprite
            && self.cache.can_afford(whole, 1)
            && let Ok(own) = Bitmap::monochrome(whole).and_then(MemoryDc::new)
        {
            own.blit(Rect::at(Point::new(0, 0), whole), &self.cache.scratch, Point::new(0, 0), Rop::COPY);
            self.cache.insert(Cached::Stencil(*stencil, own));
        }
    }

    fn cached_stencil(&self, stencil: &Stencil) -> Option<&Dc> {
        self.cache.items.iter().rev().find_map(|item| match item {
            Cached::Stencil(known, dc) if known == stencil => Some(&**dc),
            _ => None,
        })
    }
}

impl Surface for Painter<'_> {
    fn fill(&mut self, area: &Area, ink: Ink) {
        let place = self.place(area);
        match ink {
            Ink::BLACK => self.dc.pattern(place, PatternOp::BLACK),
            Ink::WHITE => self.dc.pattern(place, PatternOp::WHITE),
            _ => self.with_brush(ink, &|painter| painter.dc.pattern(place, PatternOp::COPY)),
        }
    }

    fn invert(&mut self, area: &Area) {
        self.with_brush(Ink::GOLD, &|painter| painter.dc.pattern(painter.place(area), PatternOp::XOR));
    }

    fn stamp(&mut self, area: &Area, stencil: &Stencil, origin: Pair, ink: Ink) {
        self.prepare_stencil(stencil);
        let through = |painter: &Self, operation| {
            let source = painter.cached_stencil(stencil).unwrap_or(&painter.cache.scratch);
            painter.blit(area, source, xy(origin.x - stencil.indent, origin.y), operation);
        };
        let color = self.cache.color(ink);
        if color == Color::BLACK {
            through(self, Rop::AND);
        } else if self.cache.dithers && !ink.is_mixed() {
            // Adding light takes half as long as a brush. The operation inverts the stencil's colour.
            let [red, green, blue] = color.to_rgb();
            self.dc.set_text_color(Color::rgb(!red, !green, !blue));
            through(self, Rop::NOT_OR);
            self.dc.set_text_color(Color::BLACK);
        } else {
            self.with_brush(ink, &|painter| through(painter, Rop::BRUSH_WHERE_BLACK));
        }
    }

    fn copy(&mut self, area: &Area, sprite: Sprite, whole: &Area, paint: &dyn Fn(&mut dyn Surface)) -> bool {
        for item in &self.cache.items {
            if let Cached::Sprite(known, sheet, at) = item
                && *known == sprite
            {
                self.blit(area, sheet, xy(whole.left - at.x, whole.top - at.y), Rop::COPY);
                return true;
            }
        }
        let origin = xy(whole.left & -8, whole.top & -4);
        let size = Size::new(whole.right - origin.x, whole.bottom - origin.y);
        if !self.cache.can_afford(size, self.cache.depth) {
            return false;
        }
        let Ok(sheet) = MemoryDc::compatible(self.dc, size) else { return false };
        paint(&mut Painter { dc: &sheet, origin, is_sprite: true, cache: self.cache });
        self.blit(area, &sheet, origin, Rop::COPY);
        self.cache.insert(Cached::Sprite(sprite, sheet, xy(whole.left & 7, whole.top & 3)));
        true
    }

    fn write(&mut self, area: &Area, text: &[u8], ink: Ink) {
        let mut line = win16::Text::<40>::new();
        line.push_bytes(text);
        self.dc.set_text_color(self.cache.color(ink));
        self.dc.text(self.place(area).centered(self.dc.text_size(&line)).origin(), &line);
        // Stencils are coloured by the text colour too.
        self.dc.set_text_color(Color::BLACK);
    }

    fn template(&self, text: TextId) -> Text {
        Text::try_from(win16::Text::<40>::load(text.number()).to_bytes()).unwrap_or_default()
    }
}
