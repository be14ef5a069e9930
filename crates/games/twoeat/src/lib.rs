//! How Two Eat One looks: its two boards, its reminders and its name in Chinese.
#![no_std]
#![forbid(unsafe_code)]

use boardgame::{Cell, Side};
use shell::picture::{Area, Art, BLANK, Canvas, Emblem, Ink, Phrase, Sketch, brushwork, xy};
use twoeat_core::{Position, Rules};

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

/// The pictures of Two Eat One.
pub struct TwoEatOne;

impl Art for TwoEatOne {
    type Game = Position;

    const STONE: i16 = 12;

    fn name(rules: Rules) -> Phrase {
        Phrase::Own(rules as u8)
    }

    /// Normal is played on the crossings of a grid, Challenge in the squares of a chequerboard.
    fn paint_cell(canvas: &mut Canvas, cell: Cell, area: &Area, stone: Option<(Side, &Area)>, rules: Rules) {
        let (column, row) = (cell.column::<Position>(), cell.row::<Position>());
        let dark = rules == Rules::Challenge && (column + row) % 2 == 1;
        canvas.tile(dark.into(), area, stone, &|canvas| {
            if dark { canvas.fill(area, canvas.skin.dark_board) } else { canvas.wood(area) }
        });
        let mut line = |wanted: bool, left, top, right, bottom| {
            if wanted {
                canvas.fill(&Area { left, top, right, bottom }, Ink::BLACK);
            }
        };
        let &Area { left, top, right, bottom } = area;
        if rules == Rules::Challenge {
            line(column > 0, left, top, left + 1, bottom);
            line(row > 0, left, top, right, top + 1);
            return;
        }
        let width = xy(1 + i16::from(right - left >= 40), 1 + i16::from(bottom - top >= 40));
        let hub = Area::new(xy(area.centre().x - 1, area.centre().y - 1), width);
        if let Some((_, stone)) = stone {
            line(column > 0, left, hub.top, stone.left, hub.bottom);
            line(column < 3, stone.right, hub.top, right, hub.bottom);
            line(row > 0, hub.left, top, hub.right, stone.top);
            line(row < 3, hub.left, stone.bottom, hub.right, bottom);
        } else {
            line(
                true,
                if column > 0 { left } else { hub.left },
                hub.top,
                if column < 3 { right } else { hub.right },
                hub.bottom,
            );
            line(
                true,
                hub.left,
                if row > 0 { top } else { hub.top },
                hub.right,
                if row < 3 { bottom } else { hub.bottom },
            );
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
