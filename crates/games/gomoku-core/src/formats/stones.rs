//! The stones of a game on a board of any size, and how they get onto ours.

use arrayvec::ArrayVec;
use boardgame::exchange::{Diagram, Problem, Remark, Transcript, quote};
use boardgame::{Cell, Move, Side};

use crate::rules::POINTS;

pub(super) const SIZE: u8 = 15;

/// A column and a row, from 0 at the top left.
pub(super) type Point = [u8; 2];

pub(super) fn point_of(cell: Cell) -> Point {
    [cell.0 % SIZE, cell.0 / SIZE]
}

/// The points on which `start` has stones of `side`.
pub(super) fn points_of(start: &Diagram, side: Side) -> impl Iterator<Item = Point> {
    (0..POINTS).map(Cell).filter(move |&cell| start.piece(cell) == Some(side)).map(point_of)
}

pub(super) struct Stones {
    /// The width and height of the board that they were played on.
    pub(super) size: Point,
    /// How many of the first ones were set up, and not played.
    pub(super) set_up: usize,
    stones: ArrayVec<(Point, Side), { POINTS as usize }>,
}

impl Stones {
    pub(super) fn new() -> Self {
        Self { size: [SIZE; 2], set_up: 0, stones: ArrayVec::new() }
    }

    pub(super) fn has_moves(&self) -> bool {
        self.stones.len() > self.set_up
    }

    /// The side whose turn it is, if Black opened and they have taken turns.
    pub(super) fn to_move(&self) -> Side {
        if self.stones.len().is_multiple_of(2) { Side::Black } else { Side::White }
    }

    /// Puts a stone of the first position on `point`, or clears it.
    pub(super) fn set(&mut self, point: Point, stone: Option<Side>) -> Result<(), Problem> {
        if let Some(index) = self.stones.iter().position(|stone| stone.0 == point) {
            self.stones.swap_remove(index);
        }
        let is_placed = stone.is_none_or(|side| self.stones.try_push((point, side)).is_ok());
        self.set_up = self.stones.len();
        if is_placed { Ok(()) } else { Err(Problem::ImpossiblePosition) }
    }

    /// Adds a move of `side`, which the file writes as `text`.
    pub(super) fn play(&mut self, point: Point, side: Side, text: &[u8]) -> Result<(), Problem> {
        if self.is_on_board(point) && side == self.to_move() && self.stones.try_push((point, side)).is_ok() {
            return Ok(());
        }
        Err(Problem::IllegalMove((self.stones.len() - self.set_up) as u16 + 1, quote(text)))
    }

    fn is_on_board(&self, [column, row]: Point) -> bool {
        column < self.size[0] && row < self.size[1]
    }

    /// What to add to the columns or the rows to bring all the stones onto our board, with its middle as near the middle
    /// of theirs as can be.
    fn shift(&self, axis: usize) -> Result<u8, Problem> {
        let (mut least, mut most) = (i16::MIN, i16::MAX);
        for (point, _) in &self.stones {
            least = least.max(-i16::from(point[axis]));
            most = most.min(i16::from(SIZE - 1) - i16::from(point[axis]));
        }
        let centred = i16::from(SIZE / 2) - i16::from(self.size[axis] / 2);
        if least <= most { Ok(centred.max(least).min(most) as u8) } else { Err(Problem::BoardTooLarge) }
    }

    pub(super) fn copy_to(&self, transcript: &mut Transcript) -> Result<(), Problem> {
        let (set_up, moves) = self.stones.split_at_checked(self.set_up).ok_or(Problem::ImpossiblePosition)?;
        if !set_up.iter().all(|stone| self.is_on_board(stone.0)) {
            return Err(Problem::ImpossiblePosition);
        }
        let (right, down) = (self.shift(0)?, self.shift(1)?);
        let cell = |[column, row]: Point| Cell(row.wrapping_add(down) * SIZE + column.wrapping_add(right));
        if !set_up.is_empty() {
            let to_move = if set_up.len().is_multiple_of(2) { Side::Black } else { Side::White };
            let start = transcript.start.insert(Diagram::empty(to_move));
            set_up.iter().for_each(|&(point, side)| start.put(cell(point), Some(side)));
        }
        if self.size != [SIZE; 2] {
            transcript.remark = Some(Remark::OtherBoard);
        }
        moves.iter().try_for_each(|&(point, _)| transcript.push(Move::placement(cell(point))))
    }

    /// Whether the sides can have taken turns to reach the first position, with `to_move` next if that is known.
    pub(super) fn check_turns(&self, to_move: Option<Side>) -> Result<(), Problem> {
        let white = self.stones.iter().filter(|stone| stone.1 == Side::White).count();
        let is_possible = white == self.stones.len() / 2 && to_move.is_none_or(|side| side == self.to_move());
        if is_possible { Ok(()) } else { Err(Problem::ImpossiblePosition) }
    }
}
