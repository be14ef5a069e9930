//! The game's files.

use crate::Position;
use crate::board::Board;
use crate::rules::START;
use boardgame::exchange::Format;
use boardgame::files::Stored;
use boardgame::{Game, Side};

impl Stored for Position {
    const STEM: &'static [u8] = b"FLIP";
    const NUMBER: u8 = 2;
    const RULES: &'static [()] = &[()];
    const FORMATS: &'static [Format] = &[Format::MOVE_LIST, crate::ggf::FORMAT];

    /// The discs must grow from the centre as moves do, each in line with two earlier ones, and the side to move must
    /// not be one that has to pass. Whether the colours can arise is examined only before the first move.
    fn arrange((): (), to_move: Side, cells: &[u8]) -> Option<Self> {
        let mut board = Board::default();
        for (cell, &content) in (0..).zip(cells.first_chunk::<64>()?) {
            match content {
                0 => {}
                1 | 2 => board.put(cell, usize::from(content - 1 != to_move as u8)),
                _ => return None,
            }
        }
        let (position, [own, enemy]) = (Self::offering_turn(&board, to_move), board.counts());
        let possible = if own + enemy > 4 { grows_from_centre(&board) } else { position == Self::start((), true) };
        (possible && position.to_move() == to_move).then_some(position)
    }
}

fn grows_from_centre(board: &Board) -> bool {
    let mut grown = START;
    grown.0.iter_mut().for_each(|row| *row = [row[0] | row[1]; 2]);
    loop {
        // While every disc is both sides', a cell is a move just if it is in line with two of them.
        let (moves, mut growing) = (grown.moves(), false);
        for row in 0..8 {
            let added = moves.0[row][0] & (board.0[row][0] | board.0[row][1]);
            grown.0[row] = [grown.0[row][0] | added; 2];
            growing |= added != 0;
        }
        if !growing {
            return grown.empty() == board.empty();
        }
    }
}
