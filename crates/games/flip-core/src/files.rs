//! The game's files.

use crate::Position;
use crate::board::{Board, STEPS, square};
use crate::rules::CENTRE;
use boardgame::files::Stored;
use boardgame::{Cell, Game, Side};

impl Stored for Position {
    const STEM: &'static [u8] = b"FLIP";
    const NUMBER: u8 = 2;
    const RULES: &'static [()] = &[()];

    /// The discs must grow from the centre as moves do, each in line with two earlier ones, and the side to move must
    /// not be one that has to pass. Whether the colours can arise is not examined, except before the first move.
    fn arrange((): (), to_move: Side, cells: &[u8]) -> Option<Self> {
        let mut position = Self { board: Board::empty(), counts: [0, 0], to_move, finished: false };
        let mut missing = cells.first_chunk::<64>()?.iter().filter(|&&content| content != 0).count();
        while missing > 0 {
            let missing_before = missing;
            for (cell, &content) in Cell::all::<Self>().zip(cells) {
                if content != 0 && position.piece(cell).is_none() && can_grow(&position.board, cell) {
                    *position.counts.get_mut(usize::from(content - 1))? += 1;
                    position.board.set(square(cell), content);
                    missing -= 1;
                }
            }
            if missing == missing_before {
                return None;
            }
        }
        position.offer_turn(to_move);
        let has_centre = CENTRE.iter().all(|&(cell, _)| position.piece(cell).is_some());
        let begun = position.counts[0] + position.counts[1] > 4;
        (has_centre && position.to_move == to_move && (begun || position == Self::start((), true))).then_some(position)
    }
}

fn can_grow(board: &Board, cell: Cell) -> bool {
    let taken = |square| matches!(board.at(square), 1 | 2);
    CENTRE.iter().any(|&(centre, _)| centre == cell)
        || STEPS.iter().any(|&step| {
            let next = square(cell).wrapping_add(step);
            taken(next) && taken(next.wrapping_add(step))
        })
}
