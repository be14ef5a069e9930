//! The few operations that every picture is made of.

use crate::{Area, Pair, Phrase, Sketch, Skin, Stencil, compat, xy};
use arrayvec::ArrayVec;
use boardgame::{AddedSkin, Settings, Side};
use texts::TextId;

/// Text in the display's character set.
pub type Text = ArrayVec<u8, 40>;

/// A paint, as it looks in colour and in black and white. Each part is an even number from 0 to 16.
///
/// An EGA has only the eight colours whose parts are 0 or 16, and dithers the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(pub(crate) u16);

impl Ink {
    /// Black on every display.
    pub const BLACK: Self = Self::new([0, 0, 0], 0);
    /// White on every display.
    pub const WHITE: Self = Self::new([16, 16, 16], 16);
    /// Yellow, or white without colour.
    pub const GOLD: Self = Self::new([16, 16, 0], 16);

    /// An ink from its parts.
    pub const fn new([red, green, blue]: [u8; 3], grey: u8) -> Self {
        Self(u16::from_le_bytes([red / 2 + green * 8, blue / 2 + grey * 8]))
    }

    /// Red, green and blue.
    pub const fn colour(self) -> [u8; 3] {
        [(self.0 & 15) as u8 * 2, (self.0 >> 4 & 15) as u8 * 2, (self.0 >> 8 & 15) as u8 * 2]
    }

    /// The brightness on a display without colour.
    pub const fn grey(self) -> u8 {
        (self.0 >> 12) as u8 * 2
    }

    /// Half of each part in 4 bits, from the lowest: red, green and blue for three `planes`, or else the brightness.
    pub(crate) const fn levels(self, planes: u8) -> u16 {
        if planes == 1 { self.0 >> 12 } else { self.0 }
    }

    /// The nearest ink that needs no dithering, as text has.
    #[must_use]
    pub const fn solid(self) -> Self {
        // A part is above 4 if adding 3 makes it 8 or more.
        Self((self.0 + 0x3333) & 0x8888)
    }

    /// Whether an EGA has to dither it.
    pub const fn is_mixed(self) -> bool {
        self.0 & 0x777 != 0
    }
}

/// What a picture needs to know about the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    pub(crate) pixel: Pair,
    pub(crate) character: Pair,
    /// The rows of a line of words. Figures and coordinates need only those of a `character`.
    pub(crate) line: i16,
    colour: bool,
}

impl Display {
    /// A screen whose pixels have the relative width and height `pixel`, and whose average `character` has this size.
    pub fn new(mut pixel: Pair, character: Pair, colour: bool) -> Self {
        // Drivers choose their own unit. A small one keeps every product within 16 bits.
        while pixel.x.max(pixel.y) >= 64 {
            pixel = xy(pixel.x >> 1, pixel.y >> 1);
        }
        Self { pixel: xy(pixel.x.max(1), pixel.y.max(1)), character, line: character.y, colour }
    }

    /// The same screen, for a language whose lines need so many `rows`. Chinese needs more than a CGA's font has.
    #[must_use]
    pub fn with_line(self, rows: i16) -> Self {
        Self { line: rows.max(self.character.y), ..self }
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

/// A piece of the picture that occurs many times, and so is painted once and copied from then on.
///
/// The copies are good until the layout or the skin changes. Their places differ by an even number of pixels,
/// so that dithered inks match up, and if possible by a multiple of 8 across, which is several times faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sprite {
    /// A few rows across the whole window, at the height of the cells.
    Ground,
    /// An empty plaque.
    Plaque,
    /// A part of the board, by a number that the game chooses, and the stone on it.
    Tile(u8, Option<Side>),
    /// A small stone on a plaque.
    Counter(Side),
}

/// Something to paint on.
pub trait Surface {
    /// Paints `area`.
    fn fill(&mut self, area: &Area, ink: Ink);

    /// Exchanges black and [`Ink::GOLD`] in `area`, which holds nothing else.
    fn invert(&mut self, area: &Area);

    /// Paints those pixels of `area` that `stencil` covers when its shape starts at `origin`.
    fn stamp(&mut self, area: &Area, stencil: &Stencil, origin: Pair, ink: Ink);

    /// The same where all those pixels have the ink `ground`, which may leave less to do.
    fn stamp_over(&mut self, area: &Area, stencil: &Stencil, origin: Pair, ink: Ink, _ground: Ink) {
        self.stamp(area, stencil, origin, ink);
    }

    /// Paints those pixels of `area` whose bits are set in `rows`, which start at `origin` with the high bit.
    fn bits(&mut self, area: &Area, rows: &[u16], origin: Pair, ink: Ink) {
        area.tile(xy(1, 1), &mut |pixel| {
            if rows[(pixel.top - origin.y) as usize] << (pixel.left - origin.x) >= 0x8000 {
                self.fill(&pixel, ink);
            }
        });
    }

    /// Makes each row of `area` in turn a copy of the one `period` rows above it. Returns false if it cannot.
    fn repeat(&mut self, _area: &Area, _period: i16) -> bool {
        false
    }

    /// Paints `area` from a copy of `sprite`, which `paint` would put in `whole`. Returns false if it cannot keep one.
    fn copy(&mut self, area: &Area, sprite: Sprite, whole: &Area, paint: &dyn Fn(&mut dyn Surface)) -> bool;

    /// Writes one line, centred in `area`, in an ink that needs no dithering.
    ///
    /// The text may end up on top of whatever is painted later, unless that is a fill of all of `area`.
    fn write(&mut self, area: &Area, text: &[u8], ink: Ink);

    /// The template of `text`, from the shared catalogue or the game's.
    fn template(&self, text: TextId) -> Text {
        compat::template(self, text)
    }

    /// The first release's form of [`template`](Self::template).
    #[doc(hidden)]
    fn words(&self, _phrase: Phrase) -> Text {
        Text::new()
    }
}

/// A surface, and the part of it that is being repainted. Whatever falls outside costs next to nothing.
pub struct Canvas<'a> {
    pub(crate) surface: &'a mut dyn Surface,
    pub(crate) clip: Area,
    display: &'a Display,
    /// The inks to paint with. Those of a skin from a file only stand for its colours, which the canvas looks up when it
    /// paints. Call [`resolve`](Self::resolve) before you ask an ink about its colour.
    pub skin: &'static Skin,
    added_skin: Option<&'a AddedSkin>,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(surface: &'a mut dyn Surface, clip: Area, display: &'a Display, settings: &'a Settings) -> Self {
        Self { surface, clip, display, skin: Skin::of(settings), added_skin: settings.added_skin.as_ref() }
    }

    /// The colour that `ink` has, or stands for.
    pub fn resolve(&self, ink: Ink) -> Ink {
        self.added_skin.map_or(ink, |added| Skin::look_up(added, ink))
    }

    /// The screen that this is for.
    pub fn display(&self) -> &'a Display {
        self.display
    }

    /// Whether any of `area` is being repainted.
    pub fn touches(&self, area: &Area) -> bool {
        self.clip.meets(area)
    }

    /// Runs `paint` with all but `area` protected, unless that leaves nothing.
    pub fn within(&mut self, area: &Area, paint: &dyn Fn(&mut Canvas)) {
        if let Some(clip) = self.clip.overlap(area) {
            paint(&mut Canvas { surface: self.surface, clip, ..*self });
        }
    }

    /// Paints `area`.
    pub fn fill(&mut self, area: &Area, ink: Ink) {
        if let Some(area) = &self.clip.overlap(area) {
            self.surface.fill(area, self.resolve(ink));
        }
    }

    /// Paints a line inside the edges of `area`: `lit` at the top and left, `shaded` opposite.
    pub fn bevel(&mut self, area: &Area, lit: Ink, shaded: Ink) {
        self.fill(&Area { bottom: area.top + 1, ..*area }, lit);
        self.fill(&Area { right: area.left + 1, ..*area }, lit);
        self.fill(&Area { top: area.bottom - 1, ..*area }, shaded);
        self.fill(&Area { left: area.right - 1, ..*area }, shaded);
    }

    /// Paints through the shape that `draw` makes when it has `area` to fill.
    pub fn stamp(&mut self, area: &Area, draw: fn(&mut Sketch), ink: Ink) {
        if let Some(part) = &self.clip.overlap(area) {
            self.surface.stamp(part, &Stencil::filling(area, draw), area.origin(), self.resolve(ink));
        }
    }

    /// The same for a shape that lies wholly on `ground`.
    pub(crate) fn stamp_over(&mut self, area: &Area, draw: fn(&mut Sketch), ink: Ink, ground: Ink) {
        if let Some(part) = &self.clip.overlap(area) {
            self.surface.stamp_over(
                part,
                &Stencil::filling(area, draw),
                area.origin(),
                self.resolve(ink),
                self.resolve(ground),
            );
        }
    }

    /// Paints a small picture, 16 pixels wide, where `rows` have their bits set. The high bit is leftmost.
    pub fn bits(&mut self, origin: Pair, rows: &[u16], ink: Ink) {
        if let Some(part) = &self.clip.overlap(&Area::new(origin, xy(16, rows.len() as i16))) {
            self.surface.bits(part, rows, origin, self.resolve(ink));
        }
    }

    /// Puts `sprite` in `area`, all of which `paint` covers.
    pub fn sprite(&mut self, sprite: Sprite, area: &Area, paint: &dyn Fn(&mut Canvas)) {
        let Self { display, skin, added_skin, .. } = *self;
        let paint_on =
            |surface: &mut dyn Surface| paint(&mut Canvas { surface, clip: *area, display, skin, added_skin });
        if let Some(part) = &self.clip.overlap(area)
            && !self.surface.copy(part, sprite, area, &paint_on)
        {
            self.within(area, paint);
        }
    }

    /// Writes one line, centred in `area`.
    pub fn write(&mut self, area: &Area, text: &[u8], ink: Ink) {
        if self.touches(area) {
            self.surface.write(area, text, self.resolve(ink));
        }
    }
}
