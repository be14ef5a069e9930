//! Stones, and the marks that go on and between them. Each mark has a shape of its own, so none depends on colour.

use crate::{Area, Canvas, Display, Glow, Ink, Pair, SOLID, Sketch, Sprite, xy};
use boardgame::{Choice, Game, Hint, Look, Side, Trace, Worth};

pub(crate) const RED: Ink = Ink::new([16, 0, 0], 16);
pub(crate) const RED_OR_BLACK: Ink = Ink::new([16, 0, 0], 0);
const GREEN: Ink = Ink::new([0, 16, 0], 16);
const CYAN: Ink = Ink::new([0, 16, 16], 16);
const CYAN_OR_BLACK: Ink = Ink::new([0, 16, 16], 0);
const MAGENTA: Ink = Ink::new([16, 0, 16], 0);

/// The width of the largest of the marks that keep to the middle of a cell, in sixteenths of the cell's.
pub(crate) const SMALL_MARKS: i16 = 9;
/// The width of the ring around a piece that has been picked up.
pub(crate) const RING_WIDTH: i16 = 15;
/// The width of the dot on a cell that can be chosen.
pub(crate) const TARGET_WIDTH: i16 = 5;
/// The pixels across that a mark needs to be seen.
const LEAST_MARK: i16 = 8;

impl Display {
    /// The place of a round thing in the middle of `cell`, so many `sixteenths` as wide.
    pub(crate) fn circle_in(&self, cell: &Area, sixteenths: i16) -> Area {
        // Equal margins keep all the marks concentric.
        let size = cell.size();
        let width = ((size.x * sixteenths) >> 4).max(LEAST_MARK.min(size.x >> 1));
        cell.inset((size.x - width + 1) >> 1, (size.y - self.rows_for(width)).max(0) >> 1)
    }
}

/// A stone's place together with its shadow's, which reaches an eighth further to the right and down.
pub(crate) fn with_shadow(stone: &Area) -> Area {
    Area::new(stone.origin(), stone.size().sixteenths(18))
}

fn disc(sketch: &mut Sketch) {
    sketch.ellipse(sketch.area(), SOLID);
}

fn silhouette(sketch: &mut Sketch) {
    let area = sketch.area();
    let (x, y) = (area.size().x / 9, area.size().y / 9);
    let stone = Area { right: area.right - x, bottom: area.bottom - y, ..area };
    sketch.ellipse(stone.moved(x, y), 4);
    sketch.ellipse(stone.moved(x / 2, y / 2), 8);
    sketch.ellipse(stone, SOLID);
}

/// The light on a white stone, which comes from the top left.
fn white_highlight(sketch: &mut Sketch) {
    sketch.glow(&Glow { outer: [0, 0, 16, 16], inner: [1, 1, 11, 11], tones: &[4, 7, 10, 12, 14, 15, SOLID] });
}

/// The sky in a black stone, and the board's light on its far rim.
fn black_reflection(sketch: &mut Sketch) {
    sketch.glow(&Glow { outer: [2, 2, 15, 15], inner: [0, 0, 14, 14], tones: &[4, 0] });
    sketch.glow(&Glow { outer: [1, 1, 13, 13], inner: [3, 3, 8, 8], tones: &[1, 2, 4, 8, 12, SOLID] });
}

/// The lamp in a black stone, which takes only a part of it.
fn black_highlight(sketch: &mut Sketch) {
    sketch.glow(&Glow { outer: [0, 0, 16, 16], inner: [5, 5, 9, 9], tones: &[1, 3, 6, 12, SOLID] });
}

fn ring(sketch: &mut Sketch, x: i16, y: i16) {
    sketch.ellipse(sketch.area(), SOLID);
    sketch.ellipse(sketch.area().inset(x, y), 0);
}

fn thin_ring(sketch: &mut Sketch) {
    ring(sketch, 2, 1);
}

/// A ring around a stone.
fn wide_ring(sketch: &mut Sketch) {
    let size = sketch.area().size();
    ring(sketch, size.x / 9 + 1, size.y / 9 + 1);
}

fn wide_ring_face(sketch: &mut Sketch) {
    let size = sketch.area().size();
    ring(sketch, size.x / 12, size.y / 12);
}

/// Gives each row a span and its mirror image. `edges` knows them from how far down the row is, and the width.
fn mirrored(sketch: &mut Sketch, edges: fn(i16, i16) -> (i16, i16)) {
    let (area, size) = (sketch.area(), sketch.area().size());
    for y in 0..size.y {
        let (left, right) = edges((y * size.x + size.x / 2) / size.y, size.x);
        sketch.span(y, area.left + left, area.left + right, SOLID);
        sketch.span(y, area.right - right, area.right - left, SOLID);
    }
}

fn bar(down: i16, width: i16, half: i16) -> (i16, i16) {
    ((down - half).abs(), width - (width - down - half).abs())
}

fn cross(sketch: &mut Sketch) {
    mirrored(sketch, |down, width| bar(down, width, width / 5 + 1));
}

fn cross_face(sketch: &mut Sketch) {
    mirrored(sketch, |down, width| bar(down, width, width / 7 + 1));
}

fn triangle_up(sketch: &mut Sketch) {
    mirrored(sketch, |down, width| ((width - down) >> 1, (width + 1) >> 1));
}

fn triangle_down(sketch: &mut Sketch) {
    mirrored(sketch, |down, width| (down >> 1, (width + 1) >> 1));
}

fn square(sketch: &mut Sketch) {
    mirrored(sketch, |_, width| (0, width));
}

/// A black shape with a coloured one on it.
struct Mark {
    /// Its width, in sixteenths of a cell's.
    width: u8,
    outline: fn(&mut Sketch),
    face: fn(&mut Sketch),
    /// The pixels of outline at each side.
    rim: u8,
    ink: Ink,
}

impl Mark {
    /// The places of its outline and of its face in `cell`.
    fn places(&self, display: &Display, cell: &Area) -> (Area, Area) {
        let (area, rim) = (display.circle_in(cell, self.width.into()), i16::from(self.rim));
        let face = area.inset(rim + i16::from(!display.has_colour()), (rim + 1) >> 1);
        // The smallest marks have no room for an outline.
        (area, if area.size().y > 4 { face } else { area })
    }
}

const fn mark(width: u8, outline: fn(&mut Sketch), face: fn(&mut Sketch), rim: u8, ink: Ink) -> Mark {
    Mark { width, outline, face, rim, ink }
}

static ARRIVED_WHITE: Mark = mark(3, disc, disc, 1, RED_OR_BLACK);
static ARRIVED_BLACK: Mark = mark(3, disc, disc, 1, RED);
static TURNED_WHITE: Mark = mark(6, thin_ring, thin_ring, 0, RED_OR_BLACK);
static TURNED_BLACK: Mark = mark(6, thin_ring, thin_ring, 0, RED);
static LINE_WHITE: Mark = mark(12, wide_ring, wide_ring, 0, RED_OR_BLACK);
static LINE_BLACK: Mark = mark(12, wide_ring, wide_ring, 0, RED);
static LEFT: Mark = mark(8, thin_ring, thin_ring, 0, Ink::BLACK);
static CAPTURED: Mark = mark(8, cross, cross_face, 2, RED);
static FORBIDDEN: Mark = mark(9, cross, cross, 0, RED_OR_BLACK);
static HINT_FROM: Mark = mark(16, wide_ring, wide_ring_face, 1, MAGENTA);
static HINT_TO: Mark = mark(12, wide_ring, wide_ring_face, 1, MAGENTA);
static SELECTED: Mark = mark(RING_WIDTH as u8, wide_ring, wide_ring_face, 1, CYAN);
static TARGET: Mark = mark(TARGET_WIDTH as u8, disc, disc, 1, CYAN_OR_BLACK);
static TARGET_WHITE: Mark = mark(TARGET_WIDTH as u8, disc, disc, 1, Ink::WHITE);
static TARGET_BLACK: Mark = mark(TARGET_WIDTH as u8, disc, disc, 1, Ink::BLACK);
static WINNING: Mark = mark(7, triangle_up, triangle_up, 3, GREEN);
static DRAWING: Mark = mark(5, square, square, 2, CYAN);
static LOSING: Mark = mark(7, triangle_down, triangle_down, 3, RED_OR_BLACK);

impl Canvas<'_> {
    /// Paints a stone that fills `area`, and its shadow.
    pub(crate) fn stone(&mut self, area: &Area, side: Side) {
        let (colour, white) = (self.display().has_colour(), side == Side::White);
        // The outline needs more weight where there is no colour.
        let face = area.inset(if colour { 1 } else { 2 }, 1);
        self.stamp(&with_shadow(area), silhouette, Ink::BLACK);
        let [shade, light] = self.skin.stones[side as usize];
        if colour {
            self.stamp_over(&face, if white { disc } else { black_reflection }, shade, Ink::BLACK);
        }
        if white {
            self.stamp(&face, white_highlight, light);
        } else {
            let (size, corner) = (face.size().sixteenths(7), face.size().sixteenths(2));
            self.stamp(&Area::new(face.origin(), size).moved(corner.x, corner.y), black_highlight, light);
        }
    }

    /// Paints a small stone on a plaque, or the outline of one that has gone. All of them have the same size.
    pub fn counter(&mut self, area: &Area, side: Option<Side>) {
        let Some(side) = side else { return self.stamp(area, thin_ring, Ink::BLACK) };
        let whole = with_shadow(area);
        self.sprite(Sprite::Counter(side), &whole, &|canvas| {
            canvas.fill(&whole, canvas.skin.board);
            canvas.stone(area, side);
        });
    }

    /// The place of one of `count` small stones that stand in a row in `area`, which has room for `room` of them.
    pub fn place_in_row(&self, area: &Area, index: i16, count: i16, room: i16) -> Area {
        let pitch = (area.size().x / room - 1).min(48) & -4;
        let size = xy(pitch - 4, self.display().rows_for(pitch - 4).min(area.size().y - 4));
        let centre = area.centre();
        Area::new(xy(((centre.x - count * pitch / 2 + 1) & -4) + index * pitch + 1, centre.y - size.y / 2 - 1), size)
    }

    /// Paints a small stone as one in a row of `room` would be, and a number beside it.
    pub fn score(&mut self, area: &Area, room: i16, side: Side, count: u8) {
        let character = self.display().character;
        self.counter(&self.place_in_row(area, 0, 3, room), Some(side));
        let card = area.middle(xy(5 * character.x, character.y + 4)).moved(2 * character.x, 0);
        self.number_card(&card, count, Ink::WHITE, Ink::BLACK);
    }

    /// Paints a cross on a small black stone.
    pub fn cross_out(&mut self, area: &Area) {
        let area = area.inset(3, 2);
        self.stamp(&area, cross, Ink::BLACK);
        self.stamp(&area, cross_face, RED);
    }

    fn mark(&mut self, cell: &Area, mark: &Mark) {
        let (area, face) = mark.places(self.display(), cell);
        self.stamp(&area, mark.outline, Ink::BLACK);
        match mark.ink {
            Ink::BLACK => {}
            // A click waits for these marks, and in colour their faces lie wholly on their outlines.
            CYAN | CYAN_OR_BLACK if self.display().has_colour() => {
                self.stamp_over(&face, mark.face, mark.ink, Ink::BLACK)
            }
            ink => self.stamp(&face, mark.face, ink),
        }
    }

    /// Paints every mark of a cell but its [`choice_mark`](Self::choice_mark).
    pub(crate) fn marks<G: Game>(&mut self, cell: &Area, look: &Look) {
        if look.winning {
            self.mark(cell, if look.piece == Some(Side::White) { &LINE_WHITE } else { &LINE_BLACK });
        }
        if let Some(trace) = look.trace {
            self.mark(
                cell,
                match trace {
                    Trace::Left if G::spec().pieces_move => &LEFT,
                    Trace::Captured if G::spec().pieces_move => &CAPTURED,
                    _ if look.piece == Some(Side::White) => &ARRIVED_WHITE,
                    _ => &ARRIVED_BLACK,
                },
            );
        }
        if look.turned {
            self.mark(cell, if look.piece == Some(Side::White) { &TURNED_WHITE } else { &TURNED_BLACK });
        }
        if look.forbidden {
            self.mark(cell, &FORBIDDEN);
        }
        if let Some(hint) = look.hint {
            self.mark(cell, if hint == Hint::From { &HINT_FROM } else { &HINT_TO });
        }
        if look.cursor {
            self.cursor(cell);
        }
    }

    /// Paints the mark of the coming move, which lies on top of all others.
    pub(crate) fn choice_mark<G: Game>(&mut self, cell: &Area, look: &Look) {
        self.mark(
            cell,
            match (look.choice, look.worth.filter(|_| G::spec().solved)) {
                (None, _) => return,
                (Some(Choice::Selected), _) => &SELECTED,
                (_, None) if G::spec().pieces_move => &TARGET,
                (_, None) if look.mover == Some(Side::White) => &TARGET_WHITE,
                (_, None) => &TARGET_BLACK,
                (_, Some(Worth::Winning)) => &WINNING,
                (_, Some(Worth::Drawing)) => &DRAWING,
                (_, Some(Worth::Losing)) => &LOSING,
            },
        );
    }

    /// Paints the marks that every move needs, so that the surface has their stencils at hand.
    pub(crate) fn common_marks<G: Game>(&mut self, cell: &Area) {
        self.mark(cell, &ARRIVED_WHITE);
        if G::spec().pieces_move {
            self.mark(cell, &SELECTED);
            self.mark(cell, &TARGET);
            self.mark(cell, &LEFT);
        }
    }

    /// Marks the corners of `cell`, or its whole edge if the corners would be mere dots.
    fn cursor(&mut self, cell: &Area) {
        let (area, colour) = (&cell.inset(1, 1), self.display().has_colour());
        let arm = area.size().sixteenths(4);
        if arm.x >= 7 && arm.y >= 5 {
            // Without colour a board is nearly white, so it is the black that shows.
            let (width, outline, face) = if colour { (3, Ink::BLACK, Ink::WHITE) } else { (6, Ink::WHITE, Ink::BLACK) };
            let thickness = xy((width + 2).min(arm.x), (self.display().rows_for(width) + 2).min(arm.y));
            self.corner_bars(area, arm, thickness, 0, outline);
            return self.corner_bars(area, arm, thickness, 1, face);
        }
        let black = if colour { xy(1, 1) } else { xy((cell.size().x / 5).clamp(1, 5), 2) };
        self.border(&cell.inset(black.x, black.y), xy((black.x + 1) >> 1, 1), Ink::WHITE);
        self.border(cell, black, Ink::BLACK);
    }

    /// Paints a band of some `thickness` inside the edges of `area`.
    fn border(&mut self, area: &Area, thickness: Pair, ink: Ink) {
        let size = area.size();
        self.fill(&area.rows(0, thickness.y), ink);
        self.fill(&area.rows(size.y - thickness.y, thickness.y), ink);
        self.fill(&area.columns(0, thickness.x), ink);
        self.fill(&area.columns(size.x - thickness.x, thickness.x), ink);
    }

    /// Paints a bar across and a bar down in each corner of `area`, all but their outer `margin`.
    fn corner_bars(&mut self, area: &Area, arm: Pair, thickness: Pair, margin: i16, ink: Ink) {
        for &bar in &[xy(arm.x, thickness.y), xy(thickness.x, arm.y)] {
            for &top in &[area.top, area.bottom - bar.y] {
                for &left in &[area.left, area.right - bar.x] {
                    self.fill(&Area::new(xy(left, top), bar).inset(margin, margin), ink);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use crate::Stencil;
    use std::collections::BTreeSet;

    fn pixels(area: Area, draw: fn(&mut Sketch)) -> BTreeSet<(i16, i16)> {
        let mut covered = BTreeSet::new();
        if !area.is_empty() {
            Stencil { draw, size: area.size(), indent: 0 }.render(&mut |rows| {
                for (y, row) in (area.top..).zip(rows) {
                    let columns = (0..area.size().x).filter(|&x| row[x as usize / 8] << (x % 8) < 0x80);
                    covered.extend(columns.map(|x| (area.left + x, y)));
                }
            });
        }
        covered
    }

    #[test]
    fn the_face_of_a_cyan_mark_lies_on_its_outline() {
        for pixel in [xy(38, 48), xy(1, 1), xy(5, 12)] {
            let display = Display::new(pixel, xy(8, 12), true);
            for width in (10..32).step_by(2).chain((32..=144).step_by(8)) {
                let cell = Area::new(xy(0, 0), xy(width, (display.rows_for(width) & -2).max(6)));
                for mark in [&SELECTED, &TARGET, &DRAWING] {
                    let (area, face) = mark.places(&display, &cell);
                    assert!(pixels(face, mark.face).is_subset(&pixels(area, mark.outline)), "{cell:?} on {display:?}");
                }
            }
        }
    }
}
