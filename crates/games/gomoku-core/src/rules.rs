//! Stones and lines of five, under each of the rule sets.

use crate::board::{to_move, to_point};
use crate::grid::{Grid, LEAST_NEIGHBOURS, REACH};
use crate::player::Player;
use crate::{compat, endings};
use boardgame::files::Stored;
use boardgame::study::Objection;
use boardgame::{Cell, Foul, Game, GameResult, Move, Side};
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

/// With fewer stones, Black has too few to stand near every empty point, and so one of those is no foul.
const LEAST_STONES_TO_BE_STUCK: u8 = (POINTS as u16 / (1 + 4 * REACH / LEAST_NEIGHBOURS) as u16) as u8;

/// Which lines win, and which moves are forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable)]
#[repr(u8)]
pub enum Rules {
    /// Five or more in a row win.
    #[default]
    FreeStyle,
    /// Six or more may be played, but do not win.
    ExactlyFive,
    /// White wins with five or more. Black needs exactly five, and may not play the [`fouls`](crate::fouls).
    Renju,
}

impl Rules {
    /// Whether `side` wins with a row of this length.
    pub(crate) fn wins(self, side: Side, length: u8) -> bool {
        length == 5 || length > 5 && (self == Self::FreeStyle || self == Self::Renju && side == Side::White)
    }

    pub(crate) fn has_fouls(self, side: Side) -> bool {
        self == Self::Renju && side == Side::Black
    }
}

/// The rules, the stones, and with their number the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
pub struct Position {
    /// Two bits for each cell, and room for any `Cell`.
    marks: [u8; 64],
    pub(crate) stones: u8,
    pub(crate) won: bool,
    rules: Rules,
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

    /// Reports the cells of every row through the stone on `cell` whose length is `wanted`.
    pub(crate) fn rows_through(&self, cell: Cell, wanted: &dyn Fn(u8) -> bool, found: &mut dyn FnMut(Cell)) {
        for &(right, down) in &DIRECTIONS {
            let behind = self.run(cell, (right.wrapping_neg(), down.wrapping_neg()));
            let length = behind + 1 + self.run(cell, (right, down));
            if length >= 5 && wanted(length) {
                let step = (down * Self::SIZE).wrapping_add(right);
                (0..length).for_each(|index| found(Cell(cell.0 - behind * step + index * step)));
            }
        }
    }

    /// Whether some empty points may be forbidden to the side to move.
    fn has_fouls(&self) -> bool {
        self.rules.has_fouls(self.to_move()) && !self.won
    }

    fn grid(&self) -> Grid {
        let mut grid = Grid::zeroed();
        grid.clear();
        for (first, &marks) in (0..POINTS).step_by(4).zip(&self.marks) {
            if marks != 0 {
                (first..POINTS.min(first + 4)).map(Cell).for_each(|cell| grid.set(to_point(cell), self.mark(cell)));
            }
        }
        grid
    }

    /// Whether every empty point is forbidden to the side to move.
    #[inline(never)] // It holds a grid.
    fn has_only_fouls(&self) -> bool {
        if self.stones < LEAST_STONES_TO_BE_STUCK || !self.has_fouls() {
            return false;
        }
        let mut grid = self.grid();
        Cell::all::<Self>().all(|cell| self.mark(cell) != 0 || grid.foul(to_point(cell)).is_some())
    }
}

/// The empty points of an unfinished [`Position`] that are not forbidden, row by row.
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
    const OPTIONS: &[bool] = &[false];
    const NUMBERING_OPTION: Option<u8> = Some(0);
    const CAN_BE_SET_UP: bool = true;
    type Engine = Player;
    type Rules = Rules;
    type Moves = Moves;

    /// Black always opens.
    fn start(rules: Rules, _player_opens: bool) -> Self {
        Self { marks: [0; 64], stones: 0, won: false, rules }
    }

    /// The number of stones says whose turn it is.
    fn set_up(rules: Rules, _: Side, cells: &[u8]) -> Result<Self, Objection> {
        let count = |side| cells.iter().filter(|&&content| content == stone(side)).count();
        let to_move = match count(Side::Black).wrapping_sub(count(Side::White)) {
            0 => Side::Black,
            1 => Side::White,
            _ => return Err(Objection::Uneven),
        };
        // Only a line that would have ended the game can be wrong now.
        Self::arrange(rules, to_move, cells).ok_or(Objection::Finished)
    }

    fn rules(&self) -> Rules {
        self.rules
    }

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
        let mut moves = Moves { position: *self, cells: 0..if self.won { 0 } else { POINTS } };
        // A forbidden point is skipped as if it were taken.
        self.fouls(&mut |cell, _| moves.position.set_mark(cell, stone(Side::Black)));
        moves
    }

    fn is_legal(&self, step: Move) -> bool {
        let is_empty = !self.won && step.from == step.to && step.to.0 < POINTS && self.mark(step.to) == 0;
        is_empty && !(self.has_fouls() && self.grid().foul(to_point(step.to)).is_some())
    }

    #[inline(never)] // It holds a grid.
    fn fouls(&self, found: &mut dyn FnMut(Cell, Foul)) {
        if self.has_fouls() {
            self.grid().fouls(|point, foul| found(to_move(point).to, foul));
        }
    }

    fn play(&self, step: Move) -> Self {
        let mut placed = *self;
        placed.set_mark(step.to, stone(self.to_move()));
        placed.stones += 1;
        let mut next = placed;
        placed.rows_through(step.to, &|length| self.rules.wins(self.to_move(), length), &mut |cell| {
            next.set_mark(cell, WINNING);
            next.won = true;
        });
        next
    }

    fn result(&self) -> Option<GameResult> {
        if self.won {
            Some(GameResult { winner: Some(self.to_move().other()), ending: endings::FIVE_IN_A_ROW })
        } else if self.stones == POINTS {
            Some(GameResult { winner: None, ending: endings::FULL_BOARD })
        } else {
            self.has_only_fouls().then_some(GameResult { winner: None, ending: endings::ONLY_FOULS })
        }
    }

    fn is_in_winning_line(&self, cell: Cell) -> bool {
        self.mark(cell) == WINNING
    }
}
