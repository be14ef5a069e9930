//! The table, and the wooden board and plaques that stand on it.

use super::words::push_decimal;
use super::{Area, Canvas, Ink, Layout, SOLID, Sketch, Sprite, Text};

const FELTS: [Ink; 3] = [Ink::new([0, 4, 0], 4), Ink::new([0, 2, 0], 2), Ink::new([0, 8, 0], 8)];
const MAHOGANY: Ink = Ink::new([8, 0, 0], 0);
const MAHOGANY_LIT: Ink = Ink::new([16, 8, 0], 16);
const MAHOGANY_EDGE: Ink = Ink::new([16, 0, 0], 16);
const MAHOGANY_SHADED: Ink = Ink::new([4, 0, 0], 8);
const GRAIN: Ink = Ink::new([16, 8, 0], 14);
/// The height of [`Sprite::Ground`].
const GROUND_ROWS: i16 = 16;

impl Ink {
    /// The playing surface.
    pub const WOOD: Self = Self::new([16, 12, 0], 16);
    /// Darker wood.
    pub const DARK_WOOD: Self = Self::new([16, 8, 0], 12);
}

/// Streaks that run on from one cell into the next.
fn grain(sketch: &mut Sketch) {
    /// The row in 64ths, and the two ends in 16ths.
    const STREAKS: &[[u8; 3]] = &[
        [2, 0, 6],
        [3, 5, 12],
        [2, 11, 16],
        [10, 2, 9],
        [9, 8, 14],
        [19, 0, 4],
        [18, 3, 8],
        [20, 10, 16],
        [26, 5, 15],
        [37, 0, 7],
        [38, 6, 11],
        [37, 13, 16],
        [44, 9, 16],
        [44, 0, 2],
        [53, 1, 8],
        [54, 7, 13],
        [59, 4, 9],
    ];
    let (area, size) = (sketch.area(), sketch.area().size());
    for &[row, left, right] in STREAKS {
        let across = |share: u8| area.left + ((i16::from(share) * size.x) >> 4);
        sketch.span((i16::from(row) * size.y) >> 6, across(left), across(right), SOLID);
    }
}

impl Canvas<'_> {
    pub(super) fn table(&mut self, area: &Area, background: u8) {
        self.fill(area, FELTS[usize::from(background).min(FELTS.len() - 1)]);
    }

    /// Paints a block of dark wood with `top` as its upper face, above a front edge `depth` high, and its shadow,
    /// which falls `drop` rows down.
    pub(super) fn slab(&mut self, top: &Area, depth: i16, drop: i16) {
        let block = Area { bottom: top.bottom + depth, ..*top };
        self.fill(&block.moved(depth + 2, drop), Ink::BLACK);
        self.fill(&block.inset(-1, -1), Ink::BLACK);
        self.fill(&Area { top: top.bottom + 1, ..block }, MAHOGANY_SHADED);
        self.fill(top, MAHOGANY);
        self.bevel(top, MAHOGANY_LIT, MAHOGANY_EDGE);
    }

    /// Paints the bare wood of a cell.
    pub(super) fn wood(&mut self, area: &Area, dark: bool) {
        self.sprite(Sprite::Cell(dark, None), area, &|canvas| {
            canvas.fill(area, if dark { Ink::DARK_WOOD } else { Ink::WOOD });
            if !dark {
                canvas.stamp(area, grain, GRAIN);
            }
        });
    }

    /// Paints the table and the board's frame, with files and ranks on it where they fit.
    #[inline(never)]
    pub(super) fn ground(&mut self, layout: &Layout, background: u8) {
        let (window, frame, field) = (&layout.window, layout.frame(), layout.field());
        let paint = |canvas: &mut Canvas| {
            canvas.table(window, background);
            canvas.slab(&frame, layout.depth(), layout.depth().min(field.top - frame.top));
            canvas.bevel(&field.inset(-1, -1), Ink::BLACK, MAHOGANY_LIT);
        };
        // Windows fills row by row, so a tall thin line costs as much as a wide band. Beside the cells all rows are alike.
        let mut band = Area { top: field.top, bottom: field.top + GROUND_ROWS, ..*window };
        self.within(&Area { bottom: field.top, ..*window }, &paint);
        while band.bottom <= field.bottom {
            self.sprite(Sprite::Ground, &band, &paint);
            band = band.moved(0, GROUND_ROWS);
        }
        self.within(&Area { top: band.top, ..*window }, &paint);

        if frame.bottom - field.bottom < self.display().character.y + 2 {
            return;
        }
        for index in 0..layout.cells() {
            let (cell, mut rank) = (layout.cell(index, index), Text::new());
            push_decimal(&mut rank, u16::from(layout.cells() - index));
            self.write(&Area { top: field.bottom, bottom: frame.bottom, ..cell }, &[b'a' + index], Ink::GOLD);
            self.write(&Area { left: frame.left, right: field.left, ..cell }, &rank, Ink::GOLD);
        }
    }
}
