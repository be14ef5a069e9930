//! Positions and moves as text.
//!
//! Files are `a` to `d` from the left, ranks `1` to `4` from the bottom, and a move is `b1-b2`. A position is its rows
//! from the top, then the side to move: `bbbb/..../..../wwww w`.

use crate::{Position, Rules};
use boardgame::{Cell, Game, Move, Side};
use core::fmt::{self, Write};

/// What is wrong with a written position or move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotationError {
    /// The board is not four rows of four `w`, `b` or `.`.
    Board,
    /// The side to move is missing, or is not `w` or `b`.
    Side,
    /// A side has more than four pieces.
    TooManyPieces,
    /// The move is not two points joined by `-`.
    Move,
}

impl fmt::Display for NotationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Board => "a board is four rows of four `w`, `b` or `.`, joined by `/`",
            Self::Side => "the board must be followed by the side to move, `w` or `b`",
            Self::TooManyPieces => "a side has at most four pieces",
            Self::Move => "a move is two points from a1 to d4, as in `b1-b2`",
        })
    }
}

impl core::error::Error for NotationError {}

impl Position {
    /// Reads a position such as `bbbb/..../..../wwww w`.
    ///
    /// # Errors
    /// If the text is not a position, or a side has more than four pieces.
    pub fn parse(text: &str, rules: Rules) -> Result<Self, NotationError> {
        let mut words = text.split_ascii_whitespace();
        let board = words.next().unwrap_or_default();
        if !board.split('/').map(str::len).eq([4; 4]) {
            return Err(NotationError::Board);
        }
        let (mut white, mut black) = (0, 0);
        for (index, point) in board.split('/').flat_map(str::bytes).enumerate() {
            match point {
                b'w' => white |= 1 << index,
                b'b' => black |= 1 << index,
                b'.' => {}
                _ => return Err(NotationError::Board),
            }
        }
        let to_move = match (words.next(), words.next()) {
            (Some("w"), None) => Side::White,
            (Some("b"), None) => Side::Black,
            _ => return Err(NotationError::Side),
        };
        Self::new(white, black, to_move, rules).ok_or(NotationError::TooManyPieces)
    }
}

fn letter(side: Side) -> char {
    if side == Side::White { 'w' } else { 'b' }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in Cell::all::<Self>() {
            if cell.0 > 0 && cell.column::<Self>() == 0 {
                f.write_char('/')?;
            }
            f.write_char(self.piece(cell).map_or('.', letter))?;
        }
        write!(f, " {}", letter(self.to_move()))
    }
}

/// Reads a move such as `b1-b2`, legal or not.
///
/// # Errors
/// If the text is not two points joined by `-`.
pub fn parse_move(text: &str) -> Result<Move, NotationError> {
    let point = |file: u8, rank: u8| {
        Cell::at::<Position>(file.wrapping_sub(b'a'), b'4'.wrapping_sub(rank)).ok_or(NotationError::Move)
    };
    match *text.as_bytes() {
        [from_file, from_rank, b'-', to_file, to_rank] => {
            Ok(Move { from: point(from_file, from_rank)?, to: point(to_file, to_rank)? })
        }
        _ => Err(NotationError::Move),
    }
}

/// Displays a move as `b1-b2`.
#[derive(Clone, Copy, Debug)]
pub struct MoveName(pub Move);

impl fmt::Display for MoveName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = |cell: Cell| char::from(b'a' + cell.column::<Position>());
        let rank = |cell: Cell| Position::SIZE.saturating_sub(cell.row::<Position>());
        let Move { from, to } = self.0;
        write!(f, "{}{}-{}{}", file(from), rank(from), file(to), rank(to))
    }
}
