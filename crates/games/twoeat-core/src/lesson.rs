//! The exercises that teach the captures. The player is White.

use crate::{Position, Rules};
use boardgame::{Cell, Move, Side};

struct Exercise {
    rules: Rules,
    white: u16,
    black: u16,
    solution: Move,
}

/// The cell with a name such as `b2`.
const fn cell(&[file, rank]: &[u8; 2]) -> Cell {
    Cell(4 * (b'4' - rank) + file - b'a')
}

/// `board` has the rows from the top, with a `/` between them.
const fn exercise(rules: Rules, board: &[u8; 19], from: &[u8; 2], to: &[u8; 2]) -> Exercise {
    let (mut white, mut black, mut index) = (0, 0, 0);
    while index < 16 {
        match board[index + index / 4] {
            b'w' => white |= 1 << index,
            b'b' => black |= 1 << index,
            _ => {}
        }
        index += 1;
    }
    Exercise { rules, white, black, solution: Move { from: cell(from), to: cell(to) } }
}

const EXERCISES: [Exercise; 6] = [
    // Two in a row eat the enemy next to them.
    exercise(Rules::Normal, b"bb.b/..../w.b./.www", b"b1", b"b2"),
    // b1-b2 would make a line of four.
    exercise(Rules::Normal, b".w../w.b./w.bb/.w.b", b"b4", b"b3"),
    // Stepping up to two enemies is safe.
    exercise(Rules::Normal, b"b..b/bb../..w./w.ww", b"c2", b"c3"),
    // One move captures in its row and its column.
    exercise(Rules::Normal, b"bb.b/.w../w.b./.w.w", b"b1", b"b2"),
    // One on each side eats the enemy between them.
    exercise(Rules::Challenge, b"b.bb/..../wb../.www", b"c1", b"c2"),
    // Stepping between two enemies is safe.
    exercise(Rules::Challenge, b"b..b/b.b./.w../w.ww", b"b2", b"b3"),
];

pub(crate) const COUNT: u8 = EXERCISES.len() as u8;

pub(crate) fn numbered(number: u8) -> Option<(Position, Move)> {
    let &Exercise { rules, white, black, solution } = EXERCISES.get(usize::from(number))?;
    Some((Position::new(white, black, Side::White, rules)?, solution))
}
