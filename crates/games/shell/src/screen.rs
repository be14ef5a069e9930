//! The picture's way onto the screen.
//!
//! A bitmap as large as the window cannot be had: on an EGA it would pass 64 KB. So the picture is put together one
//! tile at a time in a small bitmap, and each pixel reaches the screen once, finished.

use crate::picture::{Area, Display, Ink, Pair, Phrase, Sprite, Stencil, Surface, Text, xy};
use arrayvec::ArrayVec;
use core::mem::replace;
use win16::gdi::{Bitmap, Brush, Color, MemoryDc, PatternOp, Rop};
use win16::{Dc, Point, Rect, Size};

const BUFFER: Pair = xy(328, 104);
/// Brushes repeat every 8 pixels. Tiles start on that grid in the buffer, so that their patterns meet.
const PATTERN: i16 = 8;

/// Things that are slow to make, kept until there are too many.
struct Cache<K, V, const N: usize>(ArrayVec<(K, V), N>);

impl<K: PartialEq, V, const N: usize> Cache<K, V, N> {
    fn find(&self, key: &K) -> Option<&V> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, value)| value)
    }

    fn insert(&mut self, key: K, value: V) {
        if self.0.is_full() {
            self.0.clear();
        }
        self.0.push((key, value));
    }

    fn get(&mut self, key: K, make: impl FnOnce() -> win16::Result<V>) -> Option<&V>
    where
        K: Copy,
    {
        if self.find(&key).is_none() {
            self.insert(key, make().ok()?);
        }
        self.find(&key)
    }
}

/// A sprite painted on black and, unless it is opaque, on white. The two differ just where it lets the ground through.
struct Prints {
    on_black: MemoryDc,
    on_white: Option<MemoryDc>,
}

/// The buffer, and the brushes, stencils and sprites that paint on it.
pub(crate) struct Screen {
    buffer: MemoryDc,
    /// The place in the window of the buffer's top left pixel.
    origin: Pair,
    display: Display,
    dithers: bool,
    brushes: Cache<Ink, Brush, 24>,
    stencils: Cache<Stencil, MemoryDc, 32>,
    sprites: Cache<Sprite, Prints, 8>,
    phrase: fn(Phrase) -> u16,
}

fn size(pair: Pair) -> Size {
    Size::new(pair.x, pair.y)
}

fn rect(area: Area) -> Rect {
    Rect::new(area.left, area.top, area.right, area.bottom)
}

/// Kept apart, so that its large array is on the stack only while it runs.
#[inline(never)]
fn cut(stencil: Stencil) -> win16::Result<MemoryDc> {
    MemoryDc::new(Bitmap::from_bits(size(stencil.size), stencil.render(&mut [0; Stencil::MAX_BYTES]))?)
}

impl Screen {
    pub(crate) fn new(dc: &Dc, phrase: fn(Phrase) -> u16) -> win16::Result<Self> {
        let buffer = MemoryDc::compatible(dc, size(BUFFER))?;
        buffer.set_transparent(true);
        let (aspect, font) = (dc.aspect(), dc.font_metrics());
        Ok(Self {
            buffer,
            origin: xy(0, 0),
            display: Display::new(
                xy(aspect.width, aspect.height),
                xy(font.average_width, font.height),
                !dc.is_monochrome(),
            ),
            dithers: dc.color_depth() <= 4,
            brushes: Cache(ArrayVec::new()),
            stencils: Cache(ArrayVec::new()),
            sprites: Cache(ArrayVec::new()),
            phrase,
        })
    }

    pub(crate) fn display(&self) -> Display {
        self.display
    }

    /// Frees the stencils and sprites, which were made for a window of another size.
    pub(crate) fn forget_shapes(&mut self) {
        self.stencils.0.clear();
        self.sprites.0.clear();
    }

    /// Repaints `area` of `dc` with what `paint` draws in each part of it.
    pub(crate) fn show(&mut self, dc: &Dc, area: Area, paint: &dyn Fn(&mut dyn Surface, Area)) {
        area.tile(xy(BUFFER.x - PATTERN, BUFFER.y - PATTERN), &mut |tile| {
            let Some(tile) = tile.overlap(&area) else { return };
            self.origin = xy(tile.left & -PATTERN, tile.top & -PATTERN);
            paint(self, tile);
            dc.blit(rect(tile), &self.buffer, self.place(tile).origin(), Rop::COPY);
        });
    }

    /// Paints `sprite` on `ground` in a new bitmap, which stands in for the buffer meanwhile.
    fn print(&mut self, sprite: Sprite, ground: Ink) -> Option<MemoryDc> {
        let (whole, display) = (Area::new(xy(0, 0), sprite.reach), self.display);
        let sheet = MemoryDc::compatible(&self.buffer, size(sprite.reach)).ok()?;
        let (buffer, origin) = (replace(&mut self.buffer, sheet), replace(&mut self.origin, whole.origin()));
        self.fill(whole, ground);
        sprite.paint_on(self, whole, whole.origin(), display);
        self.origin = origin;
        Some(replace(&mut self.buffer, buffer))
    }

    fn prepare(&mut self, sprite: Sprite) -> Option<()> {
        if self.sprites.find(&sprite).is_none() {
            let on_white = if sprite.opaque { None } else { Some(self.print(sprite, Ink::WHITE)?) };
            let on_black = self.print(sprite, Ink::BLACK)?;
            self.sprites.insert(sprite, Prints { on_black, on_white });
        }
        Some(())
    }

    fn place(&self, area: Area) -> Rect {
        rect(area.moved(-self.origin.x, -self.origin.y))
    }

    fn color(&self, ink: Ink) -> Color {
        let parts = if self.display.has_colour() { ink.colour } else { [ink.grey; 3] };
        // An EGA shows its colours paled by a third. A display that has every colour is asked for what the eye sees there.
        let (pale, step) = if self.dithers { (0, 16) } else { (5 * parts[0].max(parts[1]).max(parts[2]), 11) };
        let [red, green, blue] = parts.map(|part| part.saturating_mul(step).saturating_add(pale));
        Color::rgb(red, green, blue)
    }

    /// Runs `draw` on the buffer with a brush of `ink`.
    fn with_brush(&mut self, ink: Ink, draw: &dyn Fn(&Dc, &mut Cache<Stencil, MemoryDc, 32>)) {
        let color = self.color(ink);
        if let Some(brush) = self.brushes.get(ink, || Brush::solid(color)) {
            self.buffer.with(brush, || draw(&self.buffer, &mut self.stencils));
        }
    }
}

impl Surface for Screen {
    fn fill(&mut self, area: Area, ink: Ink) {
        let place = self.place(area);
        match ink {
            Ink::BLACK => self.buffer.pattern(place, PatternOp::BLACK),
            Ink::WHITE => self.buffer.pattern(place, PatternOp::WHITE),
            _ => self.with_brush(ink, &|buffer, _| buffer.pattern(place, PatternOp::COPY)),
        }
    }

    fn stamp(&mut self, area: Area, stencil: Stencil, origin: Pair, ink: Ink) {
        let (place, from) = (self.place(area), Point::new(area.left - origin.x, area.top - origin.y));
        let through = |buffer: &Dc, stencils: &mut Cache<_, _, _>, operation| {
            if let Some(source) = stencils.get(stencil, || cut(stencil)) {
                buffer.blit(place, source, from, operation);
            }
        };
        match ink {
            Ink::BLACK => through(&self.buffer, &mut self.stencils, Rop::AND),
            Ink::WHITE => through(&self.buffer, &mut self.stencils, Rop::NOT_OR),
            _ => self.with_brush(ink, &|buffer, stencils| through(buffer, stencils, Rop::BRUSH_WHERE_BLACK)),
        }
    }

    fn copy(&mut self, area: Area, sprite: Sprite, origin: Pair) -> bool {
        let Some(prints) = self.prepare(sprite).and_then(|()| self.sprites.find(&sprite)) else { return false };
        let (place, from) = (self.place(area), Point::new(area.left - origin.x, area.top - origin.y));
        if let Some(on_white) = &prints.on_white {
            self.buffer.blit(place, on_white, from, Rop::AND);
        }
        self.buffer.blit(place, &prints.on_black, from, if sprite.opaque { Rop::COPY } else { Rop::OR });
        true
    }

    fn write(&mut self, area: Area, text: &[u8], ink: Ink) {
        let mut line = win16::Text::<40>::new();
        line.push_bytes(text);
        self.buffer.set_text_color(self.color(ink));
        self.buffer.text(self.place(area).centered(self.buffer.text_size(&line)).origin(), &line);
        // Stencils are coloured by the text colour too.
        self.buffer.set_text_color(Color::BLACK);
    }

    fn words(&self, phrase: Phrase) -> Text {
        win16::Text::<40>::load((self.phrase)(phrase)).to_bytes().iter().copied().collect()
    }
}
