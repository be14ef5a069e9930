//! Turns, passes and the end of the game.

use crate::Player;
use crate::board::{Board, disc, placement, square};
use boardgame::{Cell, Game, Move, Outcome, Reason, Side};
use core::cmp::Ordering;

/// The four discs that stand before the first move.
pub(crate) const CENTRE: [(Cell, Side); 4] =
    [(Cell(27), Side::White), (Cell(28), Side::Black), (Cell(35), Side::Black), (Cell(36), Side::White)];

/// The discs and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    pub(crate) counts: [u8; 2],
    pub(crate) to_move: Side,
    /// Neither side can move.
    pub(crate) finished: bool,
}

impl Position {
    /// Hands the turn to `side`, unless only its opponent can move.
    pub(crate) fn offer_turn(&mut self, side: Side) {
        self.to_move = side;
        if !self.can_move(side) {
            self.finished = !self.can_move(side.other());
            if !self.finished {
                self.to_move = side.other();
            }
        }
    }

    fn can_move(&self, side: Side) -> bool {
        Cell::all::<Self>().any(|cell| self.board.allows(square(cell), disc(side)))
    }
}

/// The legal moves of a [`Position`], row by row.
#[derive(Clone, Debug)]
pub struct Moves {
    board: Board,
    own: u8,
    cells: core::ops::Range<u8>,
}

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.cells.by_ref().map(Cell).find(|&cell| self.board.allows(square(cell), self.own)).map(placement)
    }
}

impl Game for Position {
    const SIZE: u8 = 8;
    const RANKS_FROM_TOP: bool = true;
    type Engine = Player;
    type Rules = ();
    type Moves = Moves;

    /// Black always opens.
    fn start((): (), _player_opens: bool) -> Self {
        let mut board = Board::empty();
        CENTRE.iter().for_each(|&(cell, side)| board.set(square(cell), disc(side)));
        Self { board, counts: [2, 2], to_move: Side::Black, finished: false }
    }

    fn rules(&self) {}

    fn to_move(&self) -> Side {
        self.to_move
    }

    fn piece(&self, cell: Cell) -> Option<Side> {
        match self.board.at(square(cell)) {
            1 => Some(Side::White),
            2 => Some(Side::Black),
            _ => None,
        }
    }

    fn count(&self, side: Side) -> u8 {
        self.counts[side as usize]
    }

    fn moves(&self) -> Moves {
        Moves { board: self.board, own: disc(self.to_move), cells: 0..64 }
    }

    fn play(&self, step: Move) -> Self {
        let (mut next, mover) = (*self, self.to_move);
        let turned = next.board.put(square(step.to), disc(mover));
        next.counts[mover as usize] += turned + 1;
        next.counts[mover.other() as usize] -= turned;
        next.offer_turn(mover.other());
        next
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = match self.count(Side::White).cmp(&self.count(Side::Black)) {
            Ordering::Greater => Some(Side::White),
            Ordering::Equal => None,
            Ordering::Less => Some(Side::Black),
        };
        self.finished.then_some(Outcome { winner, reason: Reason::Count })
    }
}
