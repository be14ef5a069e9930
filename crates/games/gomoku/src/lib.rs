//! How Gomoku looks: its grid, its reminder and its name in Chinese.
#![no_std]
#![forbid(unsafe_code)]

use boardgame::{Cell, Ending, Foul, Game, Side};
use catalogue::{detail, notice, plaque};
use gomoku_core::rules::{Position, Rules};
use gomoku_core::{endings, fouls};
use picture::{Area, Art, Canvas, Emblem, Ink, Layout, QI, Sketch, brushwork, xy};
use texts::TextId;

/// The texts of `en.ftl`.
pub mod catalogue {
    texts::include_catalogue!(super::Position);
}

/// 五子棋, written downwards.
static EMBLEM: Emblem = brushwork(
    QI,
    &[
        &[[16, 7, 4], [32, 6, 3], [48, 4, 5]],
        &[[30, 8, 4], [27, 24, 3], [23, 39, 3]],
        &[[15, 24, 4], [38, 21, 3], [42, 23, 5], [39, 39, 3]],
        &[[5, 41, 4], [11, 42, 5], [32, 40, 3], [52, 39, 4], [58, 41, 6]],
        &[[18, 56, 4], [40, 53, 3], [44, 55, 5], [31, 66, 2]],
        &[[30, 65, 2], [34, 73, 4], [34, 87, 4], [32, 95, 5], [24, 91, 1]],
        &[[6, 76, 4], [12, 77, 4], [32, 74, 3], [51, 73, 4], [57, 75, 6]],
    ],
);

const LAST: u8 = Position::SIZE - 1;

/// The kinds of tile. Most are whole rows, since an XT would take seconds to paint 225 points one by one.
enum Tile {
    FirstRow,
    InnerRow,
    LastRow,
    UnderStone,
}

/// The pictures of Gomoku.
pub struct Gomoku;

/// Paints a row of empty points, which fills `area`.
fn paint_row(canvas: &mut Canvas, layout: &Layout, area: &Area, row: u8) {
    let (first, last) = (layout.cell(0, row).centre(), layout.cell(LAST, row).centre());
    let (top, bottom) =
        (if row == 0 { first.y } else { area.top }, if row == LAST { first.y + 1 } else { area.bottom });
    canvas.fill(area, canvas.skin.board);
    canvas.fill(&Area { left: first.x, top: first.y, right: last.x, bottom: first.y + 1 }, Ink::BLACK);
    for column in 0..Position::SIZE {
        let left = layout.cell(column, row).centre().x;
        canvas.fill(&Area { left, top, right: left + 1, bottom }, Ink::BLACK);
    }
}

impl Art for Gomoku {
    type Game = Position;

    /// Stones touch, so that each hides the lines under it and is as large as can be.
    const STONE: i16 = 16;

    fn rules_name(rules: Rules) -> TextId {
        match rules {
            Rules::FreeStyle => plaque::RULES,
            Rules::ExactlyFive => plaque::EXACTLY_FIVE,
            Rules::Renju => plaque::RENJU,
        }
    }

    fn ending(ending: Ending) -> TextId {
        match ending {
            endings::FIVE_IN_A_ROW => detail::LINE,
            endings::FULL_BOARD => detail::FULL_BOARD,
            _ => detail::ONLY_FOULS,
        }
    }

    fn foul(foul: Foul) -> TextId {
        match foul {
            fouls::DOUBLE_THREE => notice::DOUBLE_THREE,
            fouls::DOUBLE_FOUR => notice::DOUBLE_FOUR,
            _ => notice::OVERLINE,
        }
    }

    fn paint_board(canvas: &mut Canvas, layout: &Layout) {
        let height = layout.cell_size().y;
        for row in 0..Position::SIZE {
            let area = &layout.field().rows(i16::from(row) * height, height);
            let kind = match row {
                0 => Tile::FirstRow,
                LAST => Tile::LastRow,
                _ => Tile::InnerRow,
            };
            canvas.tile(kind as u8, area, None, &|canvas| paint_row(canvas, layout, area, row));
        }
        for &(column, row) in &[(3, 3), (11, 3), (7, 7), (3, 11), (11, 11)] {
            let point = Area::new(layout.cell(column, row).centre(), xy(1, 1));
            if height >= 6 {
                canvas.fill(&point.inset(-2, -1), Ink::BLACK);
            }
        }
    }

    fn paint_cell(canvas: &mut Canvas, _: Cell, area: &Area, stone: Option<(Side, &Area)>, _: Rules) {
        if stone.is_some() {
            canvas.tile(Tile::UnderStone as u8, area, stone, &|canvas| canvas.fill(area, canvas.skin.board));
        }
    }

    fn paint_rules(canvas: &mut Canvas, area: &Area, _: Rules) {
        for index in 0..5 {
            canvas.counter(&canvas.place_in_row(area, index, 5, 5), Some(Side::Black));
        }
    }

    fn paint_count(canvas: &mut Canvas, area: &Area, side: Side, count: u8) {
        canvas.score(area, 5, side, count);
    }

    fn draw_emblem(sketch: &mut Sketch) {
        sketch.picture(&EMBLEM);
    }
}
