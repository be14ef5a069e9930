//! How Flip looks: its squares, its reminder and its name in Chinese.
#![no_std]
#![forbid(unsafe_code)]

use boardgame::{Cell, Ending, Side};
use catalogue::{detail, plaque};
use flip_core::Position;
use picture::{Area, Art, Canvas, Emblem, Ink, Layout, Pair, QI, Sketch, brushwork, xy};
use texts::TextId;

/// The texts of `en.ftl`.
pub mod catalogue {
    texts::include_catalogue!(super::Position);
}

/// 黑白棋, written downwards.
static EMBLEM: Emblem = brushwork(
    QI,
    &[
        &[[16, 5, 3], [19, 20, 2]],
        &[[17, 5, 2], [45, 3, 2], [48, 5, 4], [45, 19, 2]],
        &[[24, 9, 1], [26, 14, 3]],
        &[[40, 8, 3], [37, 14, 1]],
        &[[19, 19, 1], [45, 18, 2]],
        &[[32, 5, 2], [32, 33, 2]],
        &[[19, 27, 2], [45, 25, 2]],
        &[[9, 35, 3], [32, 33, 2], [55, 33, 4]],
        &[[13, 40, 2], [9, 46, 4]],
        &[[24, 40, 1], [26, 45, 4]],
        &[[36, 39, 1], [39, 44, 4]],
        &[[48, 39, 1], [55, 46, 5]],
        &[[32, 54, 5], [29, 60, 3], [25, 64, 1]],
        &[[17, 65, 4], [18, 78, 3], [18, 94, 3]],
        &[[18, 66, 2], [43, 63, 2], [47, 65, 5], [47, 80, 4], [46, 95, 5]],
        &[[19, 79, 1], [39, 77, 3]],
        &[[19, 92, 2], [45, 90, 2]],
    ],
);

/// The kinds of tile.
enum Tile {
    Square,
    Row,
}

/// Fills `area` with a row of empty squares of `size`.
fn paint_squares(canvas: &mut Canvas, area: &Area, size: Pair) {
    canvas.fill(area, canvas.skin.cloth);
    canvas.fill(&area.rows(0, 1), Ink::BLACK);
    area.tile(size, &mut |square| canvas.fill(&square.columns(0, 1), Ink::BLACK));
}

/// The pictures of Flip.
pub struct Flip;

impl Art for Flip {
    type Game = Position;

    const STONE: i16 = 13;

    fn rules_name((): ()) -> TextId {
        plaque::RULES
    }

    fn ending(_: Ending) -> TextId {
        detail::NO_MOVES_LEFT
    }

    /// A whole row takes little longer to copy than one square.
    fn paint_board(canvas: &mut Canvas, layout: &Layout) {
        let size = layout.cell_size();
        layout.field().tile(xy(layout.field().size().x, size.y), &mut |row| {
            canvas.tile(Tile::Row as u8, &row, None, &|canvas| paint_squares(canvas, &row, size));
        });
    }

    fn paint_cell(canvas: &mut Canvas, _: Cell, area: &Area, stone: Option<(Side, &Area)>, (): ()) {
        if stone.is_some() {
            canvas.tile(Tile::Square as u8, area, stone, &|canvas| paint_squares(canvas, area, area.size()));
        }
    }

    fn paint_rules(canvas: &mut Canvas, area: &Area, (): ()) {
        for (index, &side) in (0..).zip(&[Side::Black, Side::White, Side::White, Side::Black]) {
            canvas.counter(&canvas.place_in_row(area, index, 4, 4), Some(side));
        }
    }

    fn paint_count(canvas: &mut Canvas, area: &Area, side: Side, count: u8) {
        canvas.score(area, 4, side, count);
    }

    fn draw_emblem(sketch: &mut Sketch) {
        sketch.picture(&EMBLEM);
    }
}
