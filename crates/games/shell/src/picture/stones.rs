//! Stones, and the marks that go on and between them. Each mark has a shape of its own, so none depends on colour.

use super::{Area, Canvas, Ink, SOLID, Sketch, Sprite, xy};
use boardgame::{Choice, Look, Side, Trace};

const BLUE: Ink = Ink::new([0, 0, 16], 0);
const RED: Ink = Ink::new([16, 0, 0], 16);
const CYAN: Ink = Ink::new([0, 16, 16], 16);

fn disc(sketch: &mut Sketch) {
    sketch.ellipse(sketch.area(), SOLID);
}

fn shadow(sketch: &mut Sketch) {
    sketch.gradient(sketch.area(), sketch.part(2, 2, 14, 14), &[4, 8]);
}

/// The light on a white stone, which comes from the top left.
fn pearl(sketch: &mut Sketch) {
    sketch.gradient(sketch.area(), sketch.part(1, 1, 11, 11), &[4, 6, 8, 10, 12, 14, 15, SOLID]);
}

/// The sky in a black stone, and the board's light on its far rim.
fn sheen(sketch: &mut Sketch) {
    sketch.ellipse(sketch.part(2, 2, 15, 15), 4);
    sketch.gradient(sketch.part(0, 0, 14, 14), sketch.part(3, 3, 8, 8), &[0, 1, 2, 4, 6, 8, 12, SOLID]);
}

/// The lamp in a black stone.
fn gleam(sketch: &mut Sketch) {
    sketch.gradient(sketch.part(2, 2, 9, 9), sketch.part(4, 4, 6, 6), &[1, 2, 4, 8, 12, SOLID]);
}

fn ring(sketch: &mut Sketch) {
    sketch.ellipse(sketch.area(), SOLID);
    sketch.ellipse(sketch.area().inset(2, 1), 0);
}

fn cross(sketch: &mut Sketch, width: u8) {
    sketch.stroke(sketch.area(), &[[12, 12, width], [51, 51, width]]);
    sketch.stroke(sketch.area(), &[[51, 12, width], [12, 51, width]]);
}

impl Canvas<'_> {
    /// Paints a stone that fills `area`, with a shadow that reaches an eighth further to the right and down.
    pub fn stone(&mut self, area: Area, side: Side) {
        let paint: fn(&mut Canvas, Area) = match side {
            Side::White => |canvas, area| canvas.stone_layers(area, Side::White),
            Side::Black => |canvas, area| canvas.stone_layers(area, Side::Black),
        };
        self.sprite(
            Sprite { paint, size: area.size(), reach: area.size().sixteenths(18), opaque: false },
            area.origin(),
        );
    }

    /// What is left of a disc inside its black outline, which needs more weight where there is no colour.
    fn face(&self, disc: Area) -> Area {
        disc.inset(if self.display().has_colour() { 1 } else { 2 }, 1)
    }

    fn stone_layers(&mut self, area: Area, side: Side) {
        let (drop, face) = (area.size().sixteenths(2), self.face(area));
        self.stamp(area.moved(drop.x, drop.y), shadow, Ink::BLACK);
        self.stamp(area, disc, Ink::BLACK);
        if self.display().has_colour() {
            self.stamp(face, if side == Side::White { disc } else { sheen }, BLUE);
        }
        self.stamp(face, if side == Side::White { pearl } else { gleam }, Ink::WHITE);
    }

    /// Paints the outline of a stone that has gone.
    pub fn ghost(&mut self, area: Area) {
        self.stamp(area, ring, Ink::BLACK);
    }

    /// Paints the cross that marks a capture.
    pub fn cross(&mut self, area: Area) {
        self.stamp(area, |sketch| cross(sketch, 20), Ink::BLACK);
        self.stamp(area, |sketch| cross(sketch, 10), RED);
    }

    fn bead(&mut self, area: Area, ink: Ink) {
        self.stamp(area, disc, Ink::BLACK);
        self.stamp(self.face(area), disc, ink);
    }

    pub(super) fn cell(&mut self, area: Area, look: Look) {
        let display = *self.display();
        let share = |sixteenths| {
            // Equal margins keep all the marks concentric.
            let width = area.size().sixteenths(sixteenths).x;
            area.inset((area.size().x - width + 1) >> 1, (area.size().y - display.rows_for(width)) >> 1)
        };
        if look.choice == Some(Choice::Selected) {
            self.bead(share(15), CYAN);
        }
        if let Some(side) = look.piece {
            self.stone(share(12), side);
        }
        match (look.trace, look.piece) {
            (Some(Trace::Arrived), Some(Side::White)) => self.bead(share(3), Ink { grey: 0, ..RED }),
            (Some(Trace::Arrived), _) => self.bead(share(3), RED),
            (Some(Trace::Left), _) => self.ghost(share(8)),
            (Some(Trace::Captured), _) => self.cross(share(9)),
            (None, _) => {}
        }
        if look.choice == Some(Choice::Target) {
            self.bead(share(5), Ink { grey: 0, ..CYAN });
        }
        if look.cursor {
            self.brackets(area.inset(1, 1));
        }
    }

    /// Marks the corners of `area`.
    fn brackets(&mut self, area: Area) {
        let (size, arm) = (area.size(), area.size().sixteenths(4));
        let thickness = xy(5.min(arm.x), (self.display().rows_for(3) + 2).min(arm.y));
        for (edge, ink) in [(0, Ink::BLACK), (1, Ink::WHITE)] {
            for bar in [xy(arm.x, thickness.y), xy(thickness.x, arm.y)] {
                for corner in 0..4 {
                    let place = area.columns((corner & 1) * (size.x - bar.x), bar.x);
                    self.fill(place.rows((corner >> 1) * (size.y - bar.y), bar.y).inset(edge, edge), ink);
                }
            }
        }
    }
}
