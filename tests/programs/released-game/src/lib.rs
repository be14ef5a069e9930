//! Noughts and crosses, written with only what the first release had, as its `docs/adding-a-game.md` says.
//!
//! It stands for other people's games. If it stops building or playing, mend the library and leave this crate alone.
#![no_std]
#![forbid(unsafe_code)]

mod rules;

pub use rules::{Moves, Player, Position};

use boardgame::{Cell, Side};
use shell::picture::{Area, Art, Canvas, Emblem, Ink, Phrase, QI, Sketch, brushwork};

/// 井, above the sign for a board game.
static EMBLEM: Emblem = brushwork(
    QI,
    &[
        &[[12, 35, 2], [52, 33, 3]],
        &[[8, 62, 2], [56, 60, 3]],
        &[[25, 14, 3], [18, 88, 1]],
        &[[42, 12, 3], [42, 90, 2]],
    ],
);

/// The pictures of the game.
pub struct Noughts;

impl Art for Noughts {
    type Game = Position;

    const STONE: i16 = 11;

    fn name((): ()) -> Phrase {
        Phrase::Own(0)
    }

    fn paint_cell(canvas: &mut Canvas, _: Cell, area: &Area, stone: Option<(Side, &Area)>, (): ()) {
        canvas.tile(0, area, stone, &|canvas| {
            canvas.fill(area, canvas.skin.cloth);
            canvas.fill(&area.rows(0, 1), Ink::BLACK);
            canvas.fill(&area.columns(0, 1), Ink::BLACK);
        });
    }

    fn paint_rules(canvas: &mut Canvas, area: &Area, (): ()) {
        for index in 0..3 {
            canvas.counter(&canvas.place_in_row(area, index, 3, 4), Some(Side::Black));
        }
    }

    fn paint_count(canvas: &mut Canvas, area: &Area, side: Side, count: u8) {
        canvas.score(area, 4, side, count);
    }

    fn draw_emblem(sketch: &mut Sketch) {
        sketch.picture(&EMBLEM);
    }
}
