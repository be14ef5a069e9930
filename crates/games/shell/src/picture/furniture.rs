//! The table, and the wooden board and plaques that stand on it.

use super::{Area, Canvas, Ink, Layout, SOLID, Sketch, Sprite, xy};

const FELT: Ink = Ink::new([0, 4, 0], 4);
const MAHOGANY: Ink = Ink::new([8, 0, 0], 0);
const MAHOGANY_LIT: Ink = Ink::new([16, 8, 0], 16);
const MAHOGANY_EDGE: Ink = Ink::new([16, 0, 0], 16);
const MAHOGANY_SHADED: Ink = Ink::new([4, 0, 0], 8);

impl Ink {
    /// The playing surface.
    pub const WOOD: Self = Self::new([16, 12, 0], 16);
    /// Darker wood, and the grain.
    pub const DARK_WOOD: Self = Self::new([16, 8, 0], 12);
}

const PLANK: Sprite = Sprite {
    paint: |canvas, area| {
        canvas.fill(area, Ink::WOOD);
        canvas.stamp(area, grain, Ink { grey: 14, ..Ink::DARK_WOOD });
    },
    size: xy(256, 64),
    reach: xy(256, 64),
    opaque: true,
};

/// Wavy lines that join up when the sketch is repeated across and down.
fn grain(sketch: &mut Sketch) {
    const WAVE: [u8; 16] = [3, 4, 5, 6, 6, 6, 5, 4, 3, 2, 1, 0, 0, 0, 1, 2];
    const LINES: [(u8, u8); 8] = [(0, 0), (6, 1), (10, 1), (20, 3), (27, 4), (31, 4), (42, 2), (53, 15)];
    let size = sketch.area().size();
    for (top, phase) in LINES {
        for step in 0..16 {
            let wave = |index: u8| i16::from(WAVE[usize::from(index % 16)]);
            let (left, y) = (i16::from(step) * (size.x >> 4), i16::from(top) + wave(step + phase));
            let thickness = wave(step + top) / 4 + 1;
            for y in y..y + thickness {
                sketch.span(y % size.y, left, left + (size.x >> 4), SOLID);
            }
        }
    }
}

impl Canvas<'_> {
    pub(super) fn table(&mut self, area: Area) {
        self.fill(area, FELT);
    }

    /// Paints a block of dark wood with `top` as its upper face, above a front edge `depth` high, and its shadow.
    pub(super) fn slab(&mut self, top: Area, depth: i16) {
        let block = Area { bottom: top.bottom + depth, ..top };
        let shadow = block.moved(depth + 2, self.display().rows_for(depth + 2));
        self.fill(shadow, Ink::BLACK);
        self.fill(block.inset(-1, 0), Ink::BLACK);
        self.fill(block.inset(0, -1), Ink::BLACK);
        self.fill(block.rows(top.size().y + 1, depth - 1), MAHOGANY_SHADED);
        self.fill(top, MAHOGANY);
        self.bevel(top, xy(1, 1), MAHOGANY_LIT, MAHOGANY_EDGE);
    }

    /// Paints the board, empty, with files and ranks on its frame where they fit.
    pub(super) fn board(&mut self, layout: &Layout) {
        let field = layout.field();
        if !self.is_within(field) {
            self.slab(layout.frame(), layout.depth());
            self.bevel(field.inset(-1, -1), xy(1, 1), Ink::BLACK, MAHOGANY_LIT);
            self.coordinates(layout);
        }
        self.texture(field, PLANK);
    }

    fn coordinates(&mut self, layout: &Layout) {
        let (frame, field, cell) = (layout.frame(), layout.field(), layout.cell_size());
        if frame.bottom - field.bottom < self.display().character.y + 2 {
            return;
        }
        let below = Area { top: field.bottom, bottom: frame.bottom, ..field };
        let beside = Area { left: frame.left, right: field.left, ..field };
        for index in 0..layout.cells() {
            self.write(below.columns(i16::from(index) * cell.x, cell.x), &[b'a' + index], Ink::GOLD);
            let rank = super::panels::decimal(u16::from(layout.cells() - index));
            self.write(beside.rows(i16::from(index) * cell.y, cell.y), &rank, Ink::GOLD);
        }
    }
}
