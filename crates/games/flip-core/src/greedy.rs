//! The baseline player, which looks one move ahead.

use crate::board::{Board, Turned};
use boardgame::Random;

const PER_DISC: i16 = 50;
const PER_REPLY: i16 = -100;
/// More than discs and replies can make up for.
const DECISIVE: i16 = 10_000;

/// Turns many discs and leaves few replies. It takes any corner, and keeps off the cells beside one while it can.
pub fn choose(board: &Board, random: &mut Random) -> Option<u8> {
    let (mut best, mut best_score, mut ties) = (None, i16::MIN, 0);
    for cell in board.moves().cells() {
        let score = score(board, cell);
        if score > best_score {
            (best_score, ties) = (score, 0);
        }
        if score == best_score {
            ties += 1;
            if random.below(ties) == 0 {
                best = Some(cell);
            }
        }
    }
    best
}

fn score(board: &Board, cell: u8) -> i16 {
    let (mut after, mut turned) = (Board::default(), Turned::default());
    board.outflank(cell, &mut turned);
    after.set_played(board, cell, &turned);
    let from_edge = |line: u8| line.min(7 - line);
    let place = match from_edge(cell % 8).max(from_edge(cell / 8)) {
        0 => DECISIVE,
        1 => -DECISIVE,
        _ => 0,
    };
    place + PER_DISC * i16::from(turned.count) + PER_REPLY * i16::from(after.moves().counts()[0])
}
