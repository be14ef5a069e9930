//! How Two Eat One looks: its two boards, its reminders and its name in Chinese.
#![no_std]
#![forbid(unsafe_code)]

use boardgame::{Cell, Ending, Side};
use catalogue::{detail, notice, plaque};
use picture::{Area, Art, BLANK, Canvas, Emblem, Ink, Sketch, brushwork, xy};
use texts::TextId;
use twoeat_core::{Position, Rules, endings};

/// The texts of `en.ftl`.
pub mod catalogue {
    texts::include_catalogue!(super::Position);
}

/// 二吃一, written downwards.
static EMBLEM: Emblem = brushwork(
    BLANK,
    &[
        &[[16, 7, 6], [22, 9, 5], [40, 6, 4], [47, 6, 7]],
        &[[4, 33, 6], [11, 35, 6], [32, 32, 4], [52, 31, 6], [58, 33, 8]],
        &[[5, 74, 5], [7, 80, 4], [8, 95, 3]],
        &[[7, 76, 2], [19, 73, 3], [21, 75, 5], [19, 89, 3]],
        &[[9, 92, 2], [21, 90, 3]],
        &[[38, 56, 6], [36, 63, 5], [31, 72, 3], [26, 78, 1]],
        &[[35, 69, 2], [47, 67, 3], [54, 66, 5]],
        &[
            [30, 83, 4],
            [45, 79, 3],
            [48, 81, 5],
            [38, 91, 3],
            [30, 101, 4],
            [30, 106, 5],
            [36, 110, 5],
            [51, 110, 5],
            [58, 107, 6],
            [59, 96, 1],
        ],
        &[[4, 141, 6], [11, 143, 7], [32, 140, 5], [52, 139, 6], [58, 141, 8]],
    ],
);

/// The last column, and the last row.
const LAST: u8 = 3;

/// Paints a dark square of the chequerboard, whose outline serves the light ones too.
fn paint_dark_square(canvas: &mut Canvas, area: &Area) {
    canvas.fill(area, canvas.skin.dark_board);
    canvas.bevel(area, Ink::BLACK, Ink::BLACK);
}

/// Paints the two lines that cross in a cell. They end at the outermost points, and pass behind a stone.
fn paint_crossing(canvas: &mut Canvas, cell: Cell, area: &Area, stone: Option<&Area>) {
    let (column, row) = (cell.column::<Position>(), cell.row::<Position>());
    let thickness = xy(1 + i16::from(area.size().x >= 40), 1 + i16::from(area.size().y >= 40));
    let point = Area::new(xy(area.centre().x - 1, area.centre().y - 1), thickness);
    let across = Area {
        left: if column > 0 { area.left } else { point.left },
        right: if column < LAST { area.right } else { point.right },
        ..point
    };
    let down = Area {
        top: if row > 0 { area.top } else { point.top },
        bottom: if row < LAST { area.bottom } else { point.bottom },
        ..point
    };
    let mut line = |area: Area| canvas.fill(&area, Ink::BLACK);
    if let Some(stone) = stone {
        line(Area { right: stone.left, ..across });
        line(Area { left: stone.right, ..across });
        line(Area { bottom: stone.top, ..down });
        line(Area { top: stone.bottom, ..down });
    } else {
        line(across);
        line(down);
    }
}

/// The pictures of Two Eat One.
pub struct TwoEatOne;

impl Art for TwoEatOne {
    type Game = Position;

    const STONE: i16 = 12;

    fn rules_name(rules: Rules) -> TextId {
        match rules {
            Rules::Normal => plaque::NORMAL,
            Rules::Challenge => plaque::CHALLENGE,
        }
    }

    fn ending(ending: Ending) -> TextId {
        match ending {
            endings::TOO_FEW_PIECES => detail::TOO_FEW_PIECES,
            endings::NO_MOVE => detail::NO_MOVE,
            endings::REPETITION => detail::REPETITION,
            _ => detail::NO_CAPTURE,
        }
    }

    fn exercise(number: u8) -> (TextId, TextId) {
        match number {
            0 => (notice::LESSON_PAIR, detail::LESSON_PAIR),
            1 => (notice::LESSON_FOUR, detail::LESSON_FOUR),
            2 => (notice::LESSON_BESIDE, detail::LESSON_BESIDE),
            3 => (notice::LESSON_DOUBLE, detail::LESSON_DOUBLE),
            4 => (notice::LESSON_BOTH_SIDES, detail::LESSON_BOTH_SIDES),
            _ => (notice::LESSON_BETWEEN, detail::LESSON_BETWEEN),
        }
    }

    /// Normal is played on the crossings of a grid, Challenge in the squares of a chequerboard.
    fn paint_cell(canvas: &mut Canvas, cell: Cell, area: &Area, stone: Option<(Side, &Area)>, rules: Rules) {
        let dark = rules == Rules::Challenge && (cell.column::<Position>() + cell.row::<Position>()) % 2 == 1;
        canvas.tile(dark.into(), area, stone, &|canvas| {
            if dark { paint_dark_square(canvas, area) } else { canvas.wood(area) }
        });
        if rules == Rules::Normal {
            paint_crossing(canvas, cell, area, stone.map(|(_, place)| place));
        }
    }

    fn paint_rules(canvas: &mut Canvas, area: &Area, rules: Rules) {
        let victim = if rules == Rules::Normal { 2 } else { 1 };
        for index in 0..3 {
            let place = canvas.place_in_row(area, index, 3, 4);
            canvas.counter(&place, Some(if index == victim { Side::Black } else { Side::White }));
            if index == victim {
                canvas.cross_out(&place);
            }
        }
    }

    fn paint_count(canvas: &mut Canvas, area: &Area, side: Side, count: u8) {
        for index in 0..4 {
            canvas.counter(&canvas.place_in_row(area, index, 4, 4), (index < i16::from(count)).then_some(side));
        }
    }

    fn draw_emblem(sketch: &mut Sketch) {
        sketch.picture(&EMBLEM);
    }
}
