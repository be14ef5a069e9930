//! Turns, passes and the end of the game.

use crate::board::{Board, Cells, Turned};
use crate::{Player, compat, endings};
use boardgame::files::Stored;
use boardgame::study::Objection;
use boardgame::{Cell, Game, GameResult, Move, Side};
use core::cmp::Ordering;

/// The four discs before the first move, as Black sees them.
pub(crate) const START: Board = Board([[0; 2], [0; 2], [0; 2], [16, 8], [8, 16], [0; 2], [0; 2], [0; 2]]);

/// The discs and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    to_move: Side,
    /// Neither side can move.
    finished: bool,
}

impl Position {
    /// The position in which `side` is to move, unless only its opponent can.
    pub(crate) fn offering_turn(board: &Board, side: Side) -> Self {
        let [own_moves, enemy_moves] = board.moves().counts();
        let mut position = Self { board: *board, to_move: side, finished: own_moves | enemy_moves == 0 };
        if own_moves == 0 && enemy_moves > 0 {
            position.board.set_swapped(board);
            position.to_move = side.other();
        }
        position
    }
}

/// The legal moves of a [`Position`], row by row.
#[derive(Clone, Debug)]
pub struct Moves(Cells);

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.0.next().map(Cell).map(Move::placement)
    }
}

impl Game for Position {
    const SIZE: u8 = 8;
    const ENDINGS: u8 = endings::COUNT;
    const REASONS: &[boardgame::Reason] = compat::REASONS;
    const RANKS_FROM_TOP: bool = true;
    const CAN_BE_SET_UP: bool = true;
    type Engine = Player;
    type Rules = ();
    type Moves = Moves;

    /// Black always opens.
    fn start((): (), _player_opens: bool) -> Self {
        Self { board: START, to_move: Side::Black, finished: false }
    }

    fn set_up((): (), to_move: Side, cells: &[u8]) -> Result<Self, Objection> {
        let discs = cells.iter().filter(|&&content| content != 0).count();
        let position = Self::arrange((), to_move, cells).or_else(|| Self::arrange((), to_move.other(), cells));
        position.ok_or(if discs > 4 { Objection::Detached } else { Objection::Impossible })
    }

    fn rules(&self) {}

    fn to_move(&self) -> Side {
        self.to_move
    }

    fn piece(&self, cell: Cell) -> Option<Side> {
        match self.board.at(cell) {
            [true, _] => Some(self.to_move),
            [_, true] => Some(self.to_move.other()),
            _ => None,
        }
    }

    fn count(&self, side: Side) -> u8 {
        self.board.counts()[usize::from(side != self.to_move)]
    }

    fn moves(&self) -> Moves {
        Moves(self.board.moves().cells())
    }

    fn play(&self, step: Move) -> Self {
        let (mut board, mut turned) = (Board::default(), Turned::default());
        self.board.outflank(step.to.0, &mut turned);
        board.set_played(&self.board, step.to.0, &turned);
        Self::offering_turn(&board, self.to_move.other())
    }

    fn result(&self) -> Option<GameResult> {
        self.finished.then(|| {
            let [own, enemy] = self.board.counts();
            let winner = match own.cmp(&enemy) {
                Ordering::Greater => Some(self.to_move),
                Ordering::Equal => None,
                Ordering::Less => Some(self.to_move.other()),
            };
            GameResult { winner, ending: endings::DISC_COUNT }
        })
    }
}
