//! What a game has to say about itself.

use crate::Engine;

/// The colour of a piece, and of whoever plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The light pieces.
    White,
    /// The dark pieces.
    Black,
}

impl Side {
    /// The side that this one plays against.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

/// A place for a piece, numbered row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub u8);

impl Cell {
    /// The cell in `column` from the left and `row` from the top, if the board of `G` has one.
    pub fn at<G: Game>(column: u8, row: u8) -> Option<Self> {
        (column < G::SIZE && row < G::SIZE).then(|| Self(row * G::SIZE + column))
    }

    /// Every cell of the board of `G`.
    pub fn all<G: Game>() -> impl Iterator<Item = Self> {
        (0..G::SIZE * G::SIZE).map(Self)
    }

    /// The column, from 0 at the left.
    pub fn column<G: Game>(self) -> u8 {
        self.0 % G::SIZE
    }

    /// The row, from 0 at the top.
    pub fn row<G: Game>(self) -> u8 {
        self.0 / G::SIZE
    }

    /// The number that players give to the row.
    pub fn rank<G: Game>(self) -> u8 {
        if G::RANKS_FROM_TOP { self.row::<G>() + 1 } else { G::SIZE - self.row::<G>() }
    }

    /// The next cell in `direction`, unless this one is at that edge.
    pub fn neighbour<G: Game>(self, direction: Direction) -> Option<Self> {
        let (column, row) = (self.column::<G>(), self.row::<G>());
        match direction {
            Direction::Left => Self::at::<G>(column.wrapping_sub(1), row),
            Direction::Up => Self::at::<G>(column, row.wrapping_sub(1)),
            Direction::Right => Self::at::<G>(column + 1, row),
            Direction::Down => Self::at::<G>(column, row + 1),
        }
    }
}

/// A way across the board as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards column 0.
    Left,
    /// Towards row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
}

/// A piece going from one cell to another. Putting a new piece on the board is a move from a cell to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the piece stood.
    pub from: Cell,
    /// Where it stands afterwards.
    pub to: Cell,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The loser has too few pieces to go on.
    TooFewPieces,
    /// The loser cannot move.
    NoMove,
    /// A position stood for the third time with the same side to move.
    Repetition,
    /// Two hundred plies went by without a capture.
    NoCapture,
    /// Neither side can move, so the pieces were counted.
    Count,
    /// The winner has made a line.
    Line,
    /// The board is full.
    FullBoard,
    /// The loser gave up.
    Resigned,
    /// The players agreed on a draw.
    Agreed,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The rule that ended the game.
    pub reason: Reason,
}

/// A position of a game, with the side to move and the rules in force.
pub trait Game: Copy + Eq {
    /// The number of rows, and of columns: at most 15.
    const SIZE: u8;

    /// Whether the game has an [`Oracle`](crate::Oracle), and with it perfect play, verdicts and puzzles.
    const SOLVED: bool = false;

    /// Whether pieces go from cell to cell. If not, they are put on the board.
    const PIECES_MOVE: bool = false;

    /// Whether the cells that a move can reach are marked. They are not where any empty cell will do.
    const MARKS_TARGETS: bool = true;

    /// Whether the rows are numbered from the top. If not, the bottom row is 1.
    const RANKS_FROM_TOP: bool = false;

    /// What chooses the computer's moves.
    type Engine: Engine<Self>;

    /// The rule sets to choose from.
    type Rules: Copy + Eq + Default + 'static;

    /// The legal moves of a position. It borrows nothing, so a search can be put aside halfway through it.
    type Moves: Iterator<Item = Move>;

    /// The position before the first move.
    ///
    /// The player takes the side to move if `player_opens`, and the other side if not. A game in which one colour
    /// always opens can therefore ignore the flag.
    fn start(rules: Self::Rules, player_opens: bool) -> Self;

    /// The rule set in force.
    fn rules(&self) -> Self::Rules;

    /// Whose turn it is.
    fn to_move(&self) -> Side;

    /// The piece on `cell`.
    fn piece(&self, cell: Cell) -> Option<Side>;

    /// How many pieces `side` has on the board.
    fn count(&self, side: Side) -> u8;

    /// The legal moves: at least one, unless the position has an [`outcome`](Self::outcome).
    fn moves(&self) -> Self::Moves;

    /// The position after a legal move. Where the opponent must pass, the same side is to move again.
    #[must_use]
    fn play(&self, step: Move) -> Self;

    /// The result, if the position alone ends the game. Draws that depend on history are [`Record`](crate::Record)'s.
    fn outcome(&self) -> Option<Outcome>;

    /// Whether the piece on `cell` is part of the line that has won the game.
    fn is_in_winning_line(&self, _cell: Cell) -> bool {
        false
    }
}
