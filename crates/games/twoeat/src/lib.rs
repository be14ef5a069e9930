//! How Two Eat One looks: its two boards, its reminders and its name in Chinese.
#![no_std]
#![forbid(unsafe_code)]

use boardgame::Side;
use shell::picture::{Area, Art, Canvas, Ink, Layout, Phrase, Sketch, Touch, xy};
use twoeat_core::{Position, Rules};

/// The light on the far wall of a groove.
const GROOVE_LIGHT: Ink = Ink::GOLD;

const TWO: &[&[Touch]] = &[
    &[[16, 20, 6], [22, 22, 5], [40, 19, 4], [47, 19, 7]],
    &[[4, 46, 6], [11, 48, 6], [32, 45, 4], [52, 44, 6], [58, 46, 8]],
];
const EAT: &[&[Touch]] = &[
    &[[5, 22, 5], [7, 28, 4], [8, 43, 3]],
    &[[7, 24, 2], [19, 21, 3], [21, 23, 5], [19, 37, 3]],
    &[[9, 40, 2], [21, 38, 3]],
    &[[38, 4, 6], [36, 11, 5], [31, 20, 3], [26, 26, 1]],
    &[[35, 17, 2], [47, 15, 3], [54, 14, 5]],
    &[
        [30, 31, 4],
        [45, 27, 3],
        [48, 29, 5],
        [38, 39, 3],
        [30, 49, 4],
        [30, 54, 5],
        [36, 58, 5],
        [51, 58, 5],
        [58, 55, 6],
        [59, 44, 1],
    ],
];
const ONE: &[&[Touch]] = &[&[[4, 29, 6], [11, 31, 7], [32, 28, 5], [52, 27, 6], [58, 29, 8]]];

/// The pictures of Two Eat One.
pub struct TwoEatOne;

/// The place of one of `count` small stones that stand in a row in `area`.
fn place_in_row(canvas: &Canvas, area: Area, index: i16, count: i16) -> Area {
    let pitch = (area.size().x / 4 - 1).min(48);
    let size = xy(pitch - 5, canvas.display().rows_for(pitch - 5));
    area.middle(xy(count * pitch, size.y)).columns(index * pitch, pitch).middle(size).moved(-1, -1)
}

impl Art for TwoEatOne {
    type Game = Position;

    fn name(rules: Rules) -> Phrase {
        Phrase::Own(rules as u8)
    }

    /// Normal is played on the crossings of a grid, Challenge in the squares of a chequerboard.
    fn paint_field(canvas: &mut Canvas, layout: &Layout, rules: Rules) {
        let (cell, field) = (layout.cell_size(), layout.field());
        let (grid, lines, line) = match rules {
            Rules::Normal => {
                let width = if cell.x >= 40 { 2 } else { 1 };
                (
                    field.inset(cell.x / 2, cell.y / 2).moved(-1, -1),
                    0..4,
                    xy(width, canvas.display().rows_for(width).max(1)),
                )
            }
            Rules::Challenge => {
                for index in 0..8 {
                    let row = index / 2;
                    canvas.fill(layout.cell(index % 2 * 2 + 1 - row % 2, row), Ink::DARK_WOOD);
                }
                (field, 1..4, xy(1, 1))
            }
        };
        let length = if rules == Rules::Normal { xy(3 * cell.x + line.x, 3 * cell.y + line.y) } else { field.size() };
        for (shift, ink) in [(1, GROOVE_LIGHT), (0, Ink::BLACK)] {
            let grid = Area::new(grid.origin(), length);
            for index in lines.clone() {
                canvas.fill(grid.rows(index * cell.y + shift, line.y), ink);
                canvas.fill(grid.columns(index * cell.x + shift, line.x), ink);
            }
        }
    }

    fn paint_rules(canvas: &mut Canvas, area: Area, rules: Rules) {
        let victim = if rules == Rules::Normal { 2 } else { 1 };
        for index in 0..3 {
            let place = place_in_row(canvas, area, index, 3);
            canvas.stone(place, if index == victim { Side::Black } else { Side::White });
            if index == victim {
                canvas.cross(place.inset(2, 1));
            }
        }
    }

    fn paint_count(canvas: &mut Canvas, area: Area, side: Side, count: u8) {
        for index in 0..4 {
            let place = place_in_row(canvas, area, index, 4);
            if index < i16::from(count) { canvas.stone(place, side) } else { canvas.ghost(place) }
        }
    }

    /// 二吃一, written downwards with a brush.
    fn draw_emblem(sketch: &mut Sketch) {
        let height = sketch.area().size().y / 3;
        for (index, character) in (0..).zip([TWO, EAT, ONE]) {
            for path in character {
                sketch.stroke(sketch.area().rows(index * height, height), path);
            }
        }
    }
}
