//! The few operations that every picture is made of.

use super::{Area, Pair, Phrase, Sketch, Stencil, xy};
use arrayvec::ArrayVec;

/// Text in the display's character set.
pub type Text = ArrayVec<u8, 40>;

/// A paint, as it looks in colour and in black and white. Each part runs from 0 to 16.
///
/// An EGA has only the eight colours whose parts are 0 or 16, and dithers the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// The brightness on a display without colour.
    pub grey: u8,
}

impl Ink {
    /// Black on every display.
    pub const BLACK: Self = Self::new([0, 0, 0], 0);
    /// White on every display.
    pub const WHITE: Self = Self::new([16, 16, 16], 16);
    /// Yellow, or white without colour.
    pub const GOLD: Self = Self::new([16, 16, 0], 16);

    /// An ink from its parts.
    pub const fn new(colour: [u8; 3], grey: u8) -> Self {
        Self { colour, grey }
    }
}

/// What a picture needs to know about the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    pub(super) pixel: Pair,
    pub(super) character: Pair,
    colour: bool,
}

impl Display {
    /// A screen whose pixels have the relative width and height `pixel`, and whose average `character` has this size.
    pub fn new(mut pixel: Pair, character: Pair, colour: bool) -> Self {
        // Drivers choose their own unit. A small one keeps every product within 16 bits.
        while pixel.x.max(pixel.y) >= 64 {
            pixel = xy(pixel.x >> 1, pixel.y >> 1);
        }
        Self { pixel: xy(pixel.x.max(1), pixel.y.max(1)), character, colour }
    }

    /// Whether it has more than black and white.
    pub fn has_colour(&self) -> bool {
        self.colour
    }

    /// The number of rows that look as long as `width` columns, which must be below 512.
    pub fn rows_for(&self, width: i16) -> i16 {
        (width * self.pixel.x + self.pixel.y / 2) / self.pixel.y
    }
}

/// A small picture of several layers, which is worth painting once and copying from then on.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// Paints it in the given area.
    pub paint: fn(&mut Canvas, Area),
    /// The size of that area.
    pub size: Pair,
    /// The size of all that gets painted, shadow included.
    pub reach: Pair,
    /// Whether it hides everything under it.
    pub opaque: bool,
}

impl PartialEq for Sprite {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::fn_addr_eq(self.paint, other.paint) && self.size == other.size
    }
}

impl Sprite {
    /// Paints the part that falls in `clip` when the top left corner is at `origin`, layer by layer.
    pub fn paint_on(&self, surface: &mut dyn Surface, clip: Area, origin: Pair, display: Display) {
        (self.paint)(&mut Canvas::new(surface, clip, display), Area::new(origin, self.size));
    }
}

/// Something to paint on.
pub trait Surface {
    /// Paints `area`.
    fn fill(&mut self, area: Area, ink: Ink);

    /// Paints those pixels of `area` that `stencil` covers when its top left corner is at `origin`.
    fn stamp(&mut self, area: Area, stencil: Stencil, origin: Pair, ink: Ink);

    /// Does what [`Sprite::paint_on`] would, from a copy that it keeps. Returns false if it has none.
    fn copy(&mut self, _area: Area, _sprite: Sprite, _origin: Pair) -> bool {
        false
    }

    /// Writes one line, centred in `area`, in an ink that needs no dithering.
    fn write(&mut self, area: Area, text: &[u8], ink: Ink);

    /// The words for `phrase`.
    fn words(&self, phrase: Phrase) -> Text;
}

/// A surface, and the part of it that is being repainted. Whatever falls outside costs next to nothing.
pub struct Canvas<'a> {
    surface: &'a mut dyn Surface,
    clip: Area,
    display: Display,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(surface: &'a mut dyn Surface, clip: Area, display: Display) -> Self {
        Self { surface, clip, display }
    }

    /// The screen that this is for.
    pub fn display(&self) -> &Display {
        &self.display
    }

    /// Whether any of `area` is being repainted.
    pub fn touches(&self, area: Area) -> bool {
        self.clip.overlap(&area).is_some()
    }

    /// Whether all that is being repainted lies in `area`, so that nothing under it would show.
    pub fn is_within(&self, area: Area) -> bool {
        area.covers(&self.clip)
    }

    /// Paints `area`.
    pub fn fill(&mut self, area: Area, ink: Ink) {
        if let Some(area) = self.clip.overlap(&area) {
            self.surface.fill(area, ink);
        }
    }

    /// Paints a band of `thickness` inside the edges of `area`: `lit` at the top and left, `shaded` opposite.
    pub fn bevel(&mut self, area: Area, thickness: Pair, lit: Ink, shaded: Ink) {
        let size = area.size();
        self.fill(area.rows(0, thickness.y), lit);
        self.fill(area.columns(0, thickness.x), lit);
        self.fill(area.rows(size.y - thickness.y, thickness.y), shaded);
        self.fill(area.columns(size.x - thickness.x, thickness.x), shaded);
    }

    /// Paints through the shape that `draw` makes when it has `area` to fill.
    pub fn stamp(&mut self, area: Area, draw: fn(&mut Sketch), ink: Ink) {
        if let Some(part) = self.clip.overlap(&area) {
            self.surface.stamp(part, Stencil { draw, size: area.size() }, area.origin(), ink);
        }
    }

    /// Paints `sprite` with its top left corner at `origin`.
    pub fn sprite(&mut self, sprite: Sprite, origin: Pair) {
        if let Some(part) = self.clip.overlap(&Area::new(origin, sprite.reach))
            && !self.surface.copy(part, sprite, origin)
        {
            sprite.paint_on(self.surface, part, origin, self.display);
        }
    }

    /// Covers `area` with copies of `sprite`, whose width and height are multiples of 8.
    pub fn texture(&mut self, area: Area, sprite: Sprite) {
        let Some(clip) = self.clip.overlap(&area) else { return };
        let mut within = Canvas::new(self.surface, clip, self.display);
        // On this grid dithered inks match their surroundings, and a copy need not shift its bytes.
        let aligned = Area { left: area.left & !7, top: area.top & !7, ..area };
        aligned.tile(sprite.size, &mut |tile| within.sprite(sprite, tile.origin()));
    }

    /// Writes one line, centred in `area`.
    pub fn write(&mut self, area: Area, text: &[u8], ink: Ink) {
        if self.touches(area) {
            self.surface.write(area.middle(xy(area.size().x, self.display.character.y)), text, ink);
        }
    }

    /// Writes a phrase, each of its lines in an equal share of `area`.
    pub fn say(&mut self, area: Area, phrase: Phrase, ink: Ink) {
        if !self.touches(area) {
            return;
        }
        let words = self.surface.words(phrase);
        let lines = words.split(|&byte| byte == b'\n');
        let height = area.size().y / lines.clone().count() as i16;
        for (index, line) in (0..).zip(lines) {
            self.write(area.rows(index * height, height), line, ink);
        }
    }
}
