//! The picture's way onto the screen.
//!
//! A bitmap as large as the window cannot be had: on an EGA it would pass 64 KB. So the picture is put together one
//! band at a time in a small bitmap, and each pixel reaches the screen once, finished.

use crate::memory;
use crate::picture::{Area, Display, Ink, Pair, Phrase, Sprite, Stencil, Surface, Text, xy};
use crate::resources::string_id;
use arrayvec::ArrayVec;
use win16::gdi::{Bitmap, Brush, Color, MemoryDc, PatternOp, Rop};
use win16::{Dc, Point, Rect, Size};

/// Brushes repeat every 8 pixels, and so do the screen's bytes. Both parts are multiples of that.
const BUFFER: Pair = xy(640, 72);

/// Something that was slow to make.
enum Kept {
    Brush(Color, Brush),
    Stencil(Stencil, MemoryDc),
    /// With the place in the bitmap of its top left pixel.
    Sprite(Sprite, MemoryDc, Pair),
}

/// The brushes, stencils and sprites.
struct Kit {
    /// Holds a stencil that is needed only once.
    scratch: MemoryDc,
    display: Display,
    dithers: bool,
    kept: ArrayVec<Kept, 48>,
    /// Whether there was no memory to spare for the last one. Finding that out is slow, so it is not tried again.
    is_full: bool,
    depth: u8,
}

/// The buffer, and what paints on it.
pub(crate) struct Screen {
    buffer: MemoryDc,
    kit: Kit,
}

/// A kit at work on the window, the buffer or a new sprite.
struct Easel<'a> {
    dc: &'a Dc,
    /// The place in the window of the top left pixel of `dc`.
    origin: Pair,
    /// Whether this is a sprite, whose stencils will not be needed again.
    once: bool,
    kit: &'a mut Kit,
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
            kit: Kit { scratch, display, dithers: depth <= 4, kept: ArrayVec::new(), is_full: false, depth },
        })
    }

    pub(crate) fn display(&self) -> Display {
        self.kit.display
    }

    /// Frees what was made for another layout or skin.
    pub(crate) fn forget(&mut self) {
        self.kit.forget();
    }

    /// Lets `paint` draw straight on `dc`, or on the buffer alone if there is none. The top left pixel is `origin`.
    pub(crate) fn draw(&mut self, dc: Option<&Dc>, origin: Pair, paint: &dyn Fn(&mut dyn Surface)) {
        paint(&mut Easel { dc: dc.unwrap_or(&self.buffer), origin, once: false, kit: &mut self.kit });
    }

    /// Repaints `area` of `dc` with what `paint` draws in each part of it.
    pub(crate) fn show(&mut self, dc: &Dc, area: &Area, paint: &dyn Fn(&mut dyn Surface, &Area)) {
        Area { left: area.left & -8, top: area.top & -8, ..*area }.tile(BUFFER, &mut |tile| {
            let Some(part) = &tile.overlap(area) else { return };
            self.draw(None, tile.origin(), &|surface| paint(surface, part));
            Easel { dc, origin: xy(0, 0), once: false, kit: &mut self.kit }.blit(
                part,
                &self.buffer,
                tile.origin(),
                Rop::COPY,
            );
        });
    }
}

impl Kit {
    fn forget(&mut self) {
        self.kept.clear();
        self.is_full = false;
    }

    /// Whether there is memory to spare for keeping a bitmap.
    fn can_afford(&mut self, size: Size, depth: u8) -> bool {
        self.is_full = self.is_full || !memory::can_spare(bytes_of(size, depth));
        !self.is_full
    }

    /// Keeps one thing more, and forgets all the others if there are too many.
    fn keep(&mut self, thing: Kept) {
        if self.kept.is_full() {
            self.forget();
        }
        self.kept.push(thing);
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

impl Easel<'_> {
    fn place(&self, area: &Area) -> Rect {
        Rect::new(area.left, area.top, area.right, area.bottom).offset(-self.origin.x, -self.origin.y)
    }

    /// Combines `area` with `source`, whose top left pixel lies at `origin` in the window.
    fn blit(&self, area: &Area, source: &Dc, origin: Pair, operation: Rop) {
        self.dc.blit(self.place(area), source, Point::new(area.left - origin.x, area.top - origin.y), operation);
    }

    /// Runs `draw` with a brush of `ink`.
    fn with_brush(&mut self, ink: Ink, draw: &dyn Fn(&Self)) {
        let color = self.kit.color(ink);
        for kept in &self.kit.kept {
            if let Kept::Brush(known, brush) = kept
                && *known == color
            {
                return self.dc.with(brush, || draw(self));
            }
        }
        if let Ok(brush) = Brush::solid(color) {
            self.dc.with(&brush, || draw(self));
            self.kit.keep(Kept::Brush(color, brush));
        }
    }

    /// Makes sure that `stencil` is kept or in the scratch bitmap.
    fn cut(&mut self, stencil: &Stencil) {
        if self.kept(stencil).is_some() {
            return;
        }
        stencil.render(&mut |rows| self.kit.scratch.set_bits(rows.as_flattened()));
        let whole = Size::new(stencil.indent + stencil.size.x, stencil.size.y);
        if !self.once
            && self.kit.can_afford(whole, 1)
            && let Ok(own) = Bitmap::monochrome(whole).and_then(MemoryDc::new)
        {
            own.blit(Rect::at(Point::new(0, 0), whole), &self.kit.scratch, Point::new(0, 0), Rop::COPY);
            self.kit.keep(Kept::Stencil(*stencil, own));
        }
    }

    fn kept(&self, stencil: &Stencil) -> Option<&Dc> {
        self.kit.kept.iter().rev().find_map(|kept| match kept {
            Kept::Stencil(known, dc) if known == stencil => Some(&**dc),
            _ => None,
        })
    }
}

impl Surface for Easel<'_> {
    fn fill(&mut self, area: &Area, ink: Ink) {
        let place = self.place(area);
        match ink {
            Ink::BLACK => self.dc.pattern(place, PatternOp::BLACK),
            Ink::WHITE => self.dc.pattern(place, PatternOp::WHITE),
            _ => self.with_brush(ink, &|easel| easel.dc.pattern(place, PatternOp::COPY)),
        }
    }

    fn invert(&mut self, area: &Area) {
        self.with_brush(Ink::GOLD, &|easel| easel.dc.pattern(easel.place(area), PatternOp::XOR));
    }

    fn stamp(&mut self, area: &Area, stencil: &Stencil, origin: Pair, ink: Ink) {
        self.cut(stencil);
        let through = |easel: &Self, operation| {
            let source = easel.kept(stencil).unwrap_or(&easel.kit.scratch);
            easel.blit(area, source, xy(origin.x - stencil.indent, origin.y), operation);
        };
        let color = self.kit.color(ink);
        if color == Color::BLACK {
            through(self, Rop::AND);
        } else if self.kit.dithers && !ink.is_mixed() {
            // Adding light takes half as long as a brush. The operation inverts the stencil's colour.
            let [red, green, blue] = color.to_rgb();
            self.dc.set_text_color(Color::rgb(!red, !green, !blue));
            through(self, Rop::NOT_OR);
            self.dc.set_text_color(Color::BLACK);
        } else {
            self.with_brush(ink, &|easel| through(easel, Rop::BRUSH_WHERE_BLACK));
        }
    }

    fn copy(&mut self, area: &Area, sprite: Sprite, whole: &Area, paint: &dyn Fn(&mut dyn Surface)) -> bool {
        for kept in &self.kit.kept {
            if let Kept::Sprite(known, sheet, at) = kept
                && *known == sprite
            {
                self.blit(area, sheet, xy(whole.left - at.x, whole.top - at.y), Rop::COPY);
                return true;
            }
        }
        let origin = xy(whole.left & -8, whole.top & -4);
        let size = Size::new(whole.right - origin.x, whole.bottom - origin.y);
        if !self.kit.can_afford(size, self.kit.depth) {
            return false;
        }
        let Ok(sheet) = MemoryDc::compatible(self.dc, size) else { return false };
        paint(&mut Easel { dc: &sheet, origin, once: true, kit: self.kit });
        self.blit(area, &sheet, origin, Rop::COPY);
        self.kit.keep(Kept::Sprite(sprite, sheet, xy(whole.left & 7, whole.top & 3)));
        true
    }

    fn write(&mut self, area: &Area, text: &[u8], ink: Ink) {
        let mut line = win16::Text::<40>::new();
        line.push_bytes(text);
        self.dc.set_text_color(self.kit.color(ink));
        self.dc.text(self.place(area).centered(self.dc.text_size(&line)).origin(), &line);
        // Stencils are coloured by the text colour too.
        self.dc.set_text_color(Color::BLACK);
    }

    fn words(&self, phrase: Phrase) -> Text {
        Text::try_from(win16::Text::<40>::load(string_id(phrase)).to_bytes()).unwrap_or_default()
    }
}
