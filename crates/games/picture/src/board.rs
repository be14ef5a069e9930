//! The table, and the wooden board and plaques that stand on it.

use crate::{Area, Canvas, Ink, Layout, SOLID, Sketch, Sprite};
use boardgame::{Game, Side};

/// The height of [`Sprite::Ground`], after which every ink's pattern repeats.
const GROUND_ROWS: i16 = 4;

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
    /// Paints a block with `top` as its upper face, above a front edge `depth` high, and its shadow,
    /// which falls `drop` rows down.
    pub(crate) fn raised_block(&mut self, top: &Area, depth: i16, drop: i16) {
        let block = Area { bottom: top.bottom + depth, ..*top };
        let shadow = block.moved(depth + 2, drop);
        self.fill(&Area { left: block.right, bottom: block.bottom, ..shadow }, Ink::BLACK);
        self.fill(&Area { top: block.bottom, ..shadow }, Ink::BLACK);
        self.bevel(&block.inset(-1, -1), Ink::BLACK, Ink::BLACK);
        self.fill(&block.rows(top.size().y, 1), Ink::BLACK);
        self.fill(&Area { top: top.bottom + 1, ..block }, self.skin.front);
        self.fill(top, self.skin.frame);
        self.bevel(top, self.skin.lit_edge, self.skin.far_edge);
    }

    /// Paints a cell of the board's material, with its grain.
    pub fn wood(&mut self, area: &Area) {
        self.fill(area, self.skin.board);
        self.stamp_over(area, grain, self.skin.grain, self.skin.board);
    }

    /// Paints a part of the board with `ground`, and a stone in its place on it. All tiles of a `kind` are alike.
    pub fn tile(&mut self, kind: u8, area: &Area, stone: Option<(Side, &Area)>, ground: &dyn Fn(&mut Canvas)) {
        match stone {
            None => self.sprite(Sprite::Tile(kind, None), area, ground),
            Some((side, place)) => self.sprite(Sprite::Tile(kind, Some(side)), area, &|canvas| {
                canvas.sprite(Sprite::Tile(kind, None), area, ground);
                canvas.stone(place, side);
            }),
        }
    }

    /// Paints the table, and the board's frame with its coordinates.
    pub(crate) fn background<G: Game>(&mut self, layout: &Layout) {
        self.table_and_frame(layout);
        self.coordinates(layout, G::spec().ranks_from_top);
    }

    fn table_and_frame(&mut self, layout: &Layout) {
        let (window, frame, field) = (&layout.window, layout.frame(), layout.field());
        let paint = |canvas: &mut Canvas| {
            canvas.fill(window, canvas.skin.table);
            canvas.raised_block(&frame, layout.depth(), layout.depth().min(field.top - frame.top));
            canvas.bevel(&field.inset(-1, -1), Ink::BLACK, canvas.skin.lit_edge);
        };
        // A tall thin line costs nearly as much as a wide band. Beside the cells all rows are alike, and are copied.
        let alike =
            Area { top: (field.top + GROUND_ROWS - 1) & -GROUND_ROWS, bottom: field.bottom & -GROUND_ROWS, ..*window };
        self.within(&Area { bottom: alike.top, ..*window }, &paint);
        if let Some(part) = self.clip.overlap(&alike) {
            let mut band = window.rows(part.top & -GROUND_ROWS, GROUND_ROWS);
            while band.top < part.bottom {
                if band.top >= part.top + GROUND_ROWS
                    && self.surface.repeat(&Area { top: band.top, ..part }, GROUND_ROWS)
                {
                    break;
                }
                self.sprite(Sprite::Ground, &band, &paint);
                band = band.moved(0, GROUND_ROWS);
            }
        }
        self.within(&Area { top: alike.bottom, ..*window }, &paint);
    }
}
