//! The rules of Connect Four (四子棋), on 7 columns of 6 rows.
//!
//! The sides take turns to drop a disc into a column, Black first. Four in a row win, and a full board is a draw.
#![no_std]
#![forbid(unsafe_code)]

use boardgame::files::Stored;
use boardgame::notation::MoveText;
use boardgame::{Cell, Ending, Evaluate, Game, GameResult, Move, Search, Side};

/// The winner has four discs in a row.
pub const FOUR_IN_A_ROW: Ending = Ending::Rule(0);
/// No column has room.
pub const FULL_BOARD: Ending = Ending::Rule(1);

/// The game's one option, which is off at first: whether lines part the columns.
pub const COLUMN_LINES: u8 = 0;

const CELLS: u8 = Position::COLUMNS * Position::ROWS;
/// Right, down and the two diagonals, as changes of the column and the row.
const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
/// Moves come from the middle outwards, since a search is quicker when it tries the best ones first.
const COLUMN_ORDER: [u8; 7] = [3, 2, 4, 1, 5, 0, 6];

/// The discs, and with their number the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    cells: [Option<Side>; CELLS as usize],
    discs: u8,
    won: bool,
}

impl Position {
    /// The move that drops a disc into `column`, unless that is full.
    fn drop_into(&self, column: u8) -> Option<Move> {
        let mut upwards = (0..Self::ROWS).rev().filter_map(|row| Cell::at::<Self>(column, row));
        upwards.find(|&cell| self.piece(cell).is_none()).map(Move::placement)
    }

    /// How many more discs like the one on `cell` follow it without a gap.
    fn run(&self, cell: Cell, right: i8, down: i8) -> usize {
        let next = |cell: &Cell| {
            Cell::at::<Self>(
                cell.column::<Self>().checked_add_signed(right)?,
                cell.row::<Self>().checked_add_signed(down)?,
            )
        };
        core::iter::successors(next(&cell), next).take_while(|&other| self.piece(other) == self.piece(cell)).count()
    }
}

/// The legal moves of a [`Position`].
pub struct Moves(core::array::IntoIter<Option<Move>, 7>);

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.0.find_map(|step| step)
    }
}

impl Game for Position {
    const COLUMNS: u8 = 7;
    const ROWS: u8 = 6;
    const ENDINGS: u8 = 2;
    const OPTIONS: &[bool] = &[false];
    type Engine = Search<Self>;
    type Rules = ();
    type Moves = Moves;

    fn start((): (), _player_opens: bool) -> Self {
        Self { cells: [None; _], discs: 0, won: false }
    }

    fn rules(&self) {}

    fn to_move(&self) -> Side {
        if self.discs.is_multiple_of(2) { Side::Black } else { Side::White }
    }

    fn piece(&self, cell: Cell) -> Option<Side> {
        *self.cells.get(usize::from(cell.0))?
    }

    fn count(&self, side: Side) -> u8 {
        (self.discs + u8::from(side == Side::Black)) / 2
    }

    fn moves(&self) -> Moves {
        Moves(COLUMN_ORDER.map(|column| self.drop_into(column).filter(|_| !self.won)).into_iter())
    }

    fn play(&self, step: Move) -> Self {
        let mut next = Self { discs: self.discs + 1, ..*self };
        next.cells[usize::from(step.to.0)] = Some(self.to_move());
        next.won = next.is_in_winning_line(step.to);
        next
    }

    fn result(&self) -> Option<GameResult> {
        if self.won {
            Some(GameResult { winner: Some(self.to_move().other()), ending: FOUR_IN_A_ROW })
        } else {
            (self.discs == CELLS).then_some(GameResult { winner: None, ending: FULL_BOARD })
        }
    }

    fn is_in_winning_line(&self, cell: Cell) -> bool {
        let length = |(right, down): (i8, i8)| self.run(cell, -right, -down) + 1 + self.run(cell, right, down);
        self.piece(cell).is_some() && DIRECTIONS.iter().any(|&direction| length(direction) >= 4)
    }

    /// A click anywhere in a column drops a disc into it.
    fn is_chosen_by(step: Move, cell: Cell) -> bool {
        step.to.column::<Self>() == cell.column::<Self>()
    }

    /// A move is the letter of its column.
    fn notation(step: Move) -> MoveText {
        MoveText::from_iter([b'a' + step.to.column::<Self>()])
    }
}

impl Evaluate for Position {
    const DEPTHS: [u8; 4] = [1, 2, 4, 5];
    const NODES_PER_SLICE: u16 = 10;

    /// A disc lies in more lines the nearer it is to the middle column.
    fn evaluate(&self) -> i16 {
        let (mover, worths) = (self.to_move(), [0, 1, 2, 4, 2, 1, 0].iter().cycle());
        let discs = self.cells.iter().zip(worths).filter_map(|(&disc, &worth)| Some((disc?, worth)));
        discs.map(|(side, worth): (Side, i16)| if side == mover { worth } else { -worth }).sum()
    }
}

impl Stored for Position {
    const STEM: &'static [u8] = b"FOUR";
    const NUMBER: u8 = 4;
    const RULES: &'static [()] = &[()];

    /// Every game begins on the empty board.
    fn arrange((): (), to_move: Side, cells: &[u8]) -> Option<Self> {
        (to_move == Side::Black && cells == [0; CELLS as usize]).then(|| Self::start((), true))
    }
}
