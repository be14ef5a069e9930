//! Stones and lines of five.

use crate::{Player, compat, endings};
use boardgame::{Cell, Game, GameResult, Move, Side};
use bytemuck::Zeroable;

pub(crate) const POINTS: u8 = 225;
/// The mark of a stone in a winning line. It belongs to the side that moved last.
const WINNING: u8 = 3;
/// Right, down, down to the right and down to the left, as changes of the column and the row modulo 256.
pub(crate) const DIRECTIONS: [(u8, u8); 4] = [(1, 0), (0, 1), (1, 1), (255, 1)];

/// The mark of a stone of `side`, as in files.
pub(crate) const fn stone(side: Side) -> u8 {
    side as u8 + 1
}

/// The stones, and with their number the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
pub struct Position {
    /// Two bits for each cell, and room for any `Cell`.
    marks: [u8; 64],
    pub(crate) stones: u8,
    won: bool,
}

impl Position {
    #[inline(always)]
    pub(crate) fn mark(&self, cell: Cell) -> u8 {
        self.marks[usize::from(cell.0 / 4)] >> (cell.0 % 4 * 2) & 3
    }

    pub(crate) fn set_mark(&mut self, cell: Cell, mark: u8) {
        self.marks[usize::from(cell.0 / 4)] ^= (self.mark(cell) ^ mark) << (cell.0 % 4 * 2);
    }

    /// How many more stones like the one on `cell` follow it without a gap.
    fn run(&self, cell: Cell, (right, down): (u8, u8)) -> u8 {
        let (mut column, mut row, mark) = (cell.column::<Self>(), cell.row::<Self>(), self.mark(cell));
        let mut length = 0;
        loop {
            (column, row) = (column.wrapping_add(right), row.wrapping_add(down));
            match Cell::at::<Self>(column, row) {
                Some(next) if self.mark(next) == mark => length += 1,
                _ => return length,
            }
        }
    }

    /// Reports the cells of every line of five or more that the stone on `cell` is part of.
    pub(crate) fn lines_through(&self, cell: Cell, found: &mut dyn FnMut(Cell)) {
        for &(right, down) in &DIRECTIONS {
            let behind = self.run(cell, (right.wrapping_neg(), down.wrapping_neg()));
            let length = behind + 1 + self.run(cell, (right, down));
            if length >= 5 {
                let step = (down * Self::SIZE).wrapping_add(right);
                (0..length).for_each(|index| found(Cell(cell.0 - behind * step + index * step)));
            }
        }
    }
}

/// The empty points of an unfinished [`Position`], row by row.
#[derive(Clone, Debug)]
pub struct Moves {
    position: Position,
    cells: core::ops::Range<u8>,
}

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.cells.by_ref().map(Cell).find(|&cell| self.position.mark(cell) == 0).map(Move::placement)
    }
}

impl Game for Position {
    const SIZE: u8 = 15;
    const ENDINGS: u8 = endings::COUNT;
    const REASONS: &[boardgame::Reason] = compat::REASONS;
    const MARKS_TARGETS: bool = false;
    type Engine = Player;
    type Rules = ();
    type Moves = Moves;

    /// Black always opens.
    fn start((): (), _player_opens: bool) -> Self {
        Self { marks: [0; 64], stones: 0, won: false }
    }

    fn rules(&self) {}

    fn to_move(&self) -> Side {
        if self.stones.is_multiple_of(2) { Side::Black } else { Side::White }
    }

    fn piece(&self, cell: Cell) -> Option<Side> {
        match self.mark(cell) {
            0 => None,
            1 => Some(Side::White),
            2 => Some(Side::Black),
            _ => Some(self.to_move().other()),
        }
    }

    fn count(&self, side: Side) -> u8 {
        (self.stones + u8::from(side == Side::Black)) / 2
    }

    fn moves(&self) -> Moves {
        Moves { position: *self, cells: 0..if self.won { 0 } else { POINTS } }
    }

    fn play(&self, step: Move) -> Self {
        let mut placed = *self;
        placed.set_mark(step.to, stone(self.to_move()));
        placed.stones += 1;
        let mut next = placed;
        placed.lines_through(step.to, &mut |cell| {
            next.set_mark(cell, WINNING);
            next.won = true;
        });
        next
    }

    fn result(&self) -> Option<GameResult> {
        if self.won {
            Some(GameResult { winner: Some(self.to_move().other()), ending: endings::FIVE_IN_A_ROW })
        } else {
            (self.stones == POINTS).then_some(GameResult { winner: None, ending: endings::FULL_BOARD })
        }
    }

    fn is_in_winning_line(&self, cell: Cell) -> bool {
        self.mark(cell) == WINNING
    }
}
