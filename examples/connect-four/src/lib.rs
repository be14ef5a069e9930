//! How Connect Four looks: its rack, its reminder and its name in Chinese.
#![no_std]
#![forbid(unsafe_code)]

use boardgame::{Cell, Ending, Settings, Side};
use catalogue::{detail, plaque};
use connect_four_core::{COLUMN_LINES, FOUR_IN_A_ROW, Position};
use picture::{Area, Art, Canvas, Emblem, Ink, QI, SOLID, Sketch, brushwork};
use texts::TextId;

/// The texts of `en.ftl`.
pub mod catalogue {
    texts::include_catalogue!(super::Position);
}

/// 四子棋, written downwards. Each line is a stroke, and each point has its x, its y and the width of the brush.
static EMBLEM: Emblem = brushwork(
    QI,
    &[
        &[[8, 9, 4], [10, 25, 3], [12, 41, 3]],
        &[[9, 10, 2], [51, 7, 3], [55, 9, 5], [52, 41, 4]],
        &[[26, 10, 3], [24, 22, 3], [17, 30, 1]],
        &[[37, 10, 3], [37, 25, 3], [46, 27, 3]],
        &[[13, 38, 2], [51, 37, 2]],
        &[[18, 55, 3], [42, 53, 4], [31, 66, 2]],
        &[[31, 66, 2], [34, 80, 4], [32, 95, 4], [24, 91, 1]],
        &[[7, 76, 4], [32, 74, 3], [57, 74, 5]],
    ],
);

fn circle(sketch: &mut Sketch) {
    sketch.ellipse(sketch.area(), SOLID);
}

/// The pictures of Connect Four.
pub struct ConnectFour;

impl Art for ConnectFour {
    type Game = Position;

    const STONE: i16 = 13;

    fn rules_name((): ()) -> TextId {
        plaque::RULES
    }

    fn ending(ending: Ending) -> TextId {
        if ending == FOUR_IN_A_ROW { detail::LINE } else { detail::FULL_BOARD }
    }

    /// Every cell is a round hole in the rack, so there is one kind of tile.
    fn paint_cell(canvas: &mut Canvas, _: Cell, area: &Area, stone: Option<(Side, &Area)>, (): ()) {
        let margin = area.size().sixteenths(2);
        let hole = area.inset(margin.x, margin.y);
        canvas.tile(0, area, stone, &|canvas| {
            canvas.fill(area, canvas.skin.cloth);
            canvas.stamp(&hole, circle, Ink::BLACK);
            canvas.stamp(&hole.inset(1, 1), circle, canvas.skin.board);
        });
    }

    fn paint_options(canvas: &mut Canvas, cell: Cell, area: &Area, settings: &Settings) {
        if settings.option::<Position>(COLUMN_LINES) && cell.column::<Position>() > 0 {
            canvas.fill(&area.columns(0, 1), Ink::BLACK);
        }
    }

    fn paint_rules(canvas: &mut Canvas, area: &Area, (): ()) {
        for index in 0..4 {
            canvas.counter(&canvas.place_in_row(area, index, 4, 4), Some(Side::Black));
        }
    }

    fn paint_count(canvas: &mut Canvas, area: &Area, side: Side, count: u8) {
        canvas.score(area, 4, side, count);
    }

    fn draw_emblem(sketch: &mut Sketch) {
        sketch.picture(&EMBLEM);
    }
}
