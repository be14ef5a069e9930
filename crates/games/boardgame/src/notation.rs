//! Moves as text.

use crate::{Cell, Game, Move};
use arrayvec::ArrayVec;

/// A move in ASCII letters, digits and signs. A plaque has room for seven, which is as long as `a10-a11`.
pub type MoveText = ArrayVec<u8, 7>;

/// The usual notation: `c4` for a piece that is put on the board, and `b1-b2` for one that moves.
pub fn coordinates<G: Game>(step: Move) -> MoveText {
    let mut text = MoveText::new();
    push_cell::<G>(&mut text, step.from);
    if step.to != step.from {
        text.push(b'-');
        push_cell::<G>(&mut text, step.to);
    }
    text
}

fn push_cell<G: Game>(text: &mut MoveText, cell: Cell) {
    let rank = cell.rank::<G>();
    text.push(b'a' + cell.column::<G>());
    if rank >= 10 {
        text.push(b'0' + rank / 10);
    }
    text.push(b'0' + rank % 10);
}

/// The number that players give to the move which makes `plies` in all. Where pieces move, a move of each side shares
/// a number, as in chess. Where they are put on the board, every piece counts.
pub fn move_number<G: Game>(plies: u16) -> u16 {
    if G::spec().pieces_move { plies.div_ceil(2) } else { plies }
}

/// The legal move of `position` that the game [writes](Game::notation) as `text`, in either letter case.
pub fn parse<G: Game>(position: &G, text: &str) -> Option<Move> {
    position.moves().find(|&step| G::notation(step).eq_ignore_ascii_case(text.trim_ascii().as_bytes()))
}
