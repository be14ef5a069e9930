//! A surface in memory.

use boardgame::Scene;
use picture::{Area, Art, Change, Ink, Layout, Pair, Row, Sprite, Stencil, Surface, Text, xy};
use texts::TextId;

/// The ink on each pixel.
pub struct Sheet {
    width: i16,
    pub clip: Area,
    pub pixels: Vec<Option<Ink>>,
    stencils: Vec<(Stencil, Vec<Row>)>,
    pub copies: bool,
    pub writes: bool,
    /// Each sprite as it was first painted, and where.
    sprites: Vec<(Sprite, Area, Vec<Option<Ink>>)>,
}

pub fn points(area: Area) -> impl Iterator<Item = Pair> {
    (area.top..area.bottom).flat_map(move |y| (area.left..area.right).map(move |x| xy(x, y)))
}

impl Sheet {
    pub fn new(size: Pair) -> Self {
        let pixels = vec![None; size.x as usize * size.y as usize];
        Self {
            width: size.x,
            clip: Area::default(),
            pixels,
            stencils: Vec::new(),
            copies: false,
            writes: true,
            sprites: Vec::new(),
        }
    }

    pub fn index(&self, at: Pair) -> usize {
        at.y as usize * self.width as usize + at.x as usize
    }

    pub fn paint<A: Art>(&mut self, clip: Area, layout: &Layout, scene: &Scene<A::Game>) {
        self.apply::<A>(clip, Change::Repaint, layout, scene);
    }

    pub fn apply<A: Art>(&mut self, clip: Area, change: Change, layout: &Layout, scene: &Scene<A::Game>) {
        self.clip = clip;
        picture::paint::<A>(self, &clip, change, layout, scene);
    }
}

impl Surface for Sheet {
    fn fill(&mut self, &area: &Area, ink: Ink) {
        assert!(self.clip.covers(&area));
        for y in area.top..area.bottom {
            let row = self.index(xy(area.left, y))..self.index(xy(area.right, y));
            self.pixels[row].fill(Some(ink));
        }
    }

    fn stamp(&mut self, &area: &Area, &stencil: &Stencil, origin: Pair, ink: Ink) {
        assert!(self.clip.covers(&area) && Area::new(origin, stencil.size).covers(&area));
        let known = self.stencils.iter().position(|(known, _)| *known == stencil).unwrap_or_else(|| {
            stencil.render(&mut |rows| self.stencils.push((stencil, rows.to_vec())));
            self.stencils.len() - 1
        });
        for at in points(area) {
            let (x, y, index) =
                ((at.x - origin.x + stencil.indent) as usize, (at.y - origin.y) as usize, self.index(at));
            if self.stencils[known].1[y][x / 8] & (0x80 >> (x % 8)) == 0 {
                self.pixels[index] = Some(ink);
            }
        }
    }

    fn invert(&mut self, &area: &Area) {
        for at in points(area) {
            let index = self.index(at);
            assert!([Some(Ink::GOLD), Some(Ink::BLACK)].contains(&self.pixels[index]));
            self.pixels[index] = Some(if self.pixels[index] == Some(Ink::GOLD) { Ink::BLACK } else { Ink::GOLD });
        }
    }

    fn copy(&mut self, &area: &Area, sprite: Sprite, &whole: &Area, paint: &dyn Fn(&mut dyn Surface)) -> bool {
        if !self.copies || whole.left < 0 || whole.top < 0 {
            return false;
        }
        if self.sprites.iter().all(|(known, ..)| *known != sprite) {
            let mut sheet = Self { clip: whole, ..Self::new(xy(whole.right, whole.bottom)) };
            paint(&mut sheet);
            self.sprites.push((sprite, whole, points(whole).map(|at| sheet.pixels[sheet.index(at)]).collect()));
        }
        let (_, first, pixels) = self.sprites.iter().find(|(known, ..)| *known == sprite).unwrap();
        assert!(
            first.size() == whole.size() && (first.left ^ whole.left | first.top ^ whole.top) & 1 == 0,
            "{sprite:?}"
        );
        for at in points(area) {
            let index = at.y as usize * self.width as usize + at.x as usize;
            self.pixels[index] =
                pixels[(at.y - whole.top) as usize * whole.size().x as usize + (at.x - whole.left) as usize];
        }
        true
    }

    /// Each character is a column of pixels that spell its low bits.
    fn write(&mut self, area: &Area, text: &[u8], ink: Ink) {
        for (x, &byte) in (area.left..area.right).zip(if self.writes { text } else { &[] }) {
            for bit in (0..5).filter(|bit| byte >> bit & 1 == 1) {
                if let Some(pixel) = &Area::new(xy(x, area.centre().y - 2 + bit), xy(1, 1)).overlap(&self.clip) {
                    self.fill(pixel, ink);
                }
            }
        }
    }

    /// A game's own text is its number, on both lines.
    fn template(&self, text: TextId) -> Text {
        match text.english() {
            [] => format!("{0}\n{0}.", text.number()).bytes().collect(),
            shared => shared.iter().copied().collect(),
        }
    }
}
