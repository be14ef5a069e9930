//! A game as plain data, between its text and its rules.

use super::{Format, Notation, Output, Problem, Sink, Word};
use crate::record::Concession;
use crate::{Cell, Ending, GameResult, MAX_PLIES, Move, Side};
use arrayvec::ArrayVec;

/// The cells of the largest board.
const MAX_CELLS: usize = 225;

/// A position, legal or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// Whose turn it is.
    pub to_move: Side,
    /// As [`Stored::arrange`](crate::files::Stored::arrange) takes them.
    pub(super) cells: [u8; MAX_CELLS],
}

impl Diagram {
    /// A board without pieces.
    pub const fn empty(to_move: Side) -> Self {
        Self { to_move, cells: [0; MAX_CELLS] }
    }

    /// The cells, as [`Stored::arrange`](crate::files::Stored::arrange) takes them. Empty ones follow those of the board.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The piece on `cell`.
    pub fn piece(&self, cell: Cell) -> Option<Side> {
        [None, Some(Side::White), Some(Side::Black)][usize::from(self.cells[usize::from(cell.0)])]
    }

    /// Puts a piece on `cell`, or clears it.
    pub fn put(&mut self, cell: Cell, piece: Option<Side>) {
        self.cells[usize::from(cell.0)] = piece.map_or(0, |side| side as u8 + 1);
    }
}

/// What the player should know about a game that has been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remark {
    /// More games follow it in the text.
    FirstOfSeveral,
    /// It was played on a board of another size, and has been moved onto this one.
    OtherBoard,
}

/// One game. Its moves are on the board, but need not be legal.
#[derive(Debug)]
pub struct Transcript {
    pub(super) notation: Notation,
    /// The index of its rule set in [`Stored::RULES`](crate::files::Stored::RULES).
    pub rules: u8,
    /// How it ended.
    pub result: Option<GameResult>,
    /// What the player should be told.
    pub remark: Option<Remark>,
    /// The position before the first move. It may be left out if it is the usual one.
    pub start: Option<Diagram>,
    pub(super) moves: ArrayVec<[u8; 2], MAX_PLIES>,
}

impl Transcript {
    pub(super) const fn new(notation: Notation, rules: u8) -> Self {
        Self { notation, rules, result: None, remark: None, start: None, moves: ArrayVec::new_const() }
    }

    pub(super) fn clear(&mut self, rules: u8) {
        (self.rules, self.result, self.remark, self.start) = (rules, None, None, None);
        self.moves.clear();
    }

    /// The moves, without passes.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.moves.iter().map(|&[from, to]| Move { from: Cell(from), to: Cell(to) })
    }

    /// Adds a move.
    ///
    /// # Errors
    /// If no game can be so long.
    pub fn push(&mut self, step: Move) -> Result<(), Problem> {
        self.moves.try_push([step.from.0, step.to.0]).map_err(|_| self.illegal_move(MAX_PLIES, step))
    }

    /// Writes the game to `sink`, piece by piece. Lines end as they do in DOS.
    #[inline(never)] // An entry into the games' segment EXCHANGE.
    pub fn write(&self, format: &Format, sink: Sink) {
        let mut output = Output::new(sink);
        (format.write)(self, &mut output);
        output.flush();
    }

    /// The number that players give to the move at `ply`. Where pieces move, a move and its reply share one.
    pub(super) fn move_number(&self, ply: usize) -> u16 {
        (if self.notation.pieces_move { ply / 2 } else { ply }) as u16 + 1
    }

    /// `c4` or `b1-b2`.
    pub(super) fn move_text(&self, step: Move) -> Word {
        let mut text = Word::new();
        let push_cell = |text: &mut Word, Cell(cell)| {
            let rank = self.notation.rank(cell / self.notation.columns);
            text.push(b'a' + cell % self.notation.columns);
            if rank >= 10 {
                text.push(b'0' + rank / 10);
            }
            text.push(b'0' + rank % 10);
        };
        push_cell(&mut text, step.from);
        if self.notation.pieces_move {
            text.push(b'-');
            push_cell(&mut text, step.to);
        }
        text
    }

    pub(super) fn illegal_move(&self, ply: usize, step: Move) -> Problem {
        Problem::IllegalMove(self.move_number(ply), self.move_text(step))
    }

    /// The end that the players put to the game.
    pub(super) fn concession(&self) -> Concession {
        match self.result {
            Some(GameResult { winner: Some(side), ending: Ending::Resignation }) => {
                Concession::resignation(side.other())
            }
            Some(GameResult { ending: Ending::Agreement, .. }) => Concession::Draw,
            _ => Concession::None,
        }
    }
}
