//! What a game has to say about itself.

use crate::notation::{self, MoveText};
use crate::study::Objection;
use crate::{Engine, Record, Spec, compat};
use core::ops::RangeInclusive;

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
        (column < G::spec().columns && row < G::spec().rows).then(|| Self(row * G::spec().columns + column))
    }

    /// Every cell of the board of `G`.
    pub fn all<G: Game>() -> impl Iterator<Item = Self> {
        (0..G::spec().columns * G::spec().rows).map(Self)
    }

    /// The column, from 0 at the left.
    pub fn column<G: Game>(self) -> u8 {
        self.0 % G::spec().columns
    }

    /// The row, from 0 at the top.
    pub fn row<G: Game>(self) -> u8 {
        self.0 / G::spec().columns
    }

    /// The number that players give to the row.
    pub fn rank<G: Game>(self) -> u8 {
        if G::spec().ranks_from_top { self.row::<G>() + 1 } else { G::spec().rows - self.row::<G>() }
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

impl Move {
    /// Putting a new piece on `cell`.
    pub const fn placement(cell: Cell) -> Self {
        Self { from: cell, to: cell }
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By one of the game's own rules. The game numbers them from 0, and has [`Game::ENDINGS`] of them.
    Rule(u8),
    /// The loser gave up.
    Resignation,
    /// The players agreed on a draw.
    Agreement,
}

/// Why the rules keep a player off an empty cell, as Renju's do Black. The game numbers its reasons from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Foul(pub u8);

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameResult {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// What ended the game.
    pub ending: Ending,
}

/// A position of a game, with the side to move and the rules in force.
///
/// Besides the required items, a game gives the shape of its board, [`ENDINGS`](Self::ENDINGS) and
/// [`result`](Self::result).
pub trait Game: Copy + Eq {
    /// The longer side of the board, at most 15. A game sets either this, for a square board, or the next two.
    const SIZE: u8 = if Self::COLUMNS > Self::ROWS { Self::COLUMNS } else { Self::ROWS };

    /// The width of the board.
    const COLUMNS: u8 = Self::SIZE;

    /// The height of the board.
    const ROWS: u8 = Self::SIZE;

    /// In how many ways the rules can end a game: see [`Ending::Rule`].
    const ENDINGS: u8 = 0;

    /// The game's own options, at most eight, each as it is at first: on or off. They are stored with the
    /// [`Settings`](crate::Settings), and change only what is shown. What changes play belongs in [`Rules`](Self::Rules).
    const OPTIONS: &'static [bool] = &[];

    /// Whether the game has an [`Oracle`](crate::Oracle), and with it perfect play, verdicts and puzzles. Such a game
    /// must set the next two items as well.
    const SOLVED: bool = false;

    /// How many plies the win takes in a puzzle of each [`Grade`](crate::Grade), from the shortest.
    const PUZZLE_PLIES: [RangeInclusive<u8>; 3] = compat::puzzle_plies::<Self>();

    /// How many of the opponent's replies perfect play judges, to find the draw that is easiest to spoil. Aim for half a
    /// second on an XT. It is a count, not a time, so that a seed gives the same game on any machine.
    const TRAP_REPLIES: u16 = compat::trap_replies::<Self>();

    /// Whether pieces go from cell to cell. If not, they are put on the board.
    const PIECES_MOVE: bool = false;

    /// Whether the cells that a move can reach are marked. They are not where any empty cell will do.
    const MARKS_TARGETS: bool = true;

    /// Whether the rows are numbered from the top. If not, the bottom row is 1.
    const RANKS_FROM_TOP: bool = false;

    /// How many [exercises](Self::exercise) the game's lesson has.
    const EXERCISES: u8 = 0;

    /// Whether the game has [`set_up`](Self::set_up).
    const CAN_BE_SET_UP: bool = false;

    /// Which of its [`OPTIONS`](Self::OPTIONS) writes on each piece the number of the move that put it there.
    const NUMBERING_OPTION: Option<u8> = None;

    /// What chooses the computer's moves.
    type Engine: Engine<Self>;

    /// The rule sets to choose from.
    type Rules: Copy + Eq + Default + 'static;

    /// The legal moves of a position. It borrows nothing, so a search can be put aside halfway through it.
    type Moves: Iterator<Item = Move>;

    /// The constants above, as the code that serves every game reads them. A game leaves this as it is.
    #[inline(always)]
    fn spec() -> &'static Spec {
        const { &Spec::of::<Self>() }
    }

    /// The position before the first move.
    ///
    /// The player takes the side to move if `player_opens`, and the other side if not. A game in which one colour
    /// always opens can therefore ignore the flag.
    fn start(rules: Self::Rules, player_opens: bool) -> Self;

    /// The position that a player has set up. `cells` go row by row from the top: 0 empty, 1 White, 2 Black. The other
    /// side is to move if the rules do not let it be `to_move`. A save must be able to hold the position.
    ///
    /// # Errors
    /// If no game can come to it.
    fn set_up(_rules: Self::Rules, _to_move: Side, _cells: &[u8]) -> Result<Self, Objection> {
        Err(Objection::Impossible)
    }

    /// The rule set in force.
    fn rules(&self) -> Self::Rules;

    /// Whose turn it is.
    fn to_move(&self) -> Side;

    /// The piece on `cell`.
    fn piece(&self, cell: Cell) -> Option<Side>;

    /// How many pieces `side` has on the board.
    fn count(&self, side: Side) -> u8;

    /// The legal moves: at least one, unless the position has a [`result`](Self::result).
    fn moves(&self) -> Self::Moves;

    /// Whether `step` is among the [`moves`](Self::moves). A game overrides this if listing them is slow.
    fn is_legal(&self, step: Move) -> bool {
        self.moves().any(|legal| legal == step)
    }

    /// Reports each cell that is forbidden to the side to move. Such a cell is marked, and a click on it says why.
    fn fouls(&self, _found: &mut dyn FnMut(Cell, Foul)) {}

    /// The position of the lesson's exercise with this number, from 0, and the one move that solves it.
    fn exercise(_number: u8) -> Option<(Self, Move)> {
        None
    }

    /// The position after a legal move. Where the opponent must pass, the same side is to move again.
    #[must_use]
    fn play(&self, step: Move) -> Self;

    /// The result, if the position alone ends the game.
    fn result(&self) -> Option<GameResult> {
        compat::result_of(self)
    }

    /// The rule that draws the game now because of what went before, such as a repetition. It is asked only if the
    /// position has no [`result`](Self::result). No game may outlast [`MAX_PLIES`](crate::MAX_PLIES).
    fn draw(record: &Record<Self>) -> Option<Ending> {
        compat::draw(record)
    }

    /// Whether the piece on `cell` is part of the line that has won the game.
    fn is_in_winning_line(&self, _cell: Cell) -> bool {
        false
    }

    /// Whether a click on `cell` asks for `step`. Usually the piece has to arrive just there.
    fn is_chosen_by(step: Move, cell: Cell) -> bool {
        step.to == cell
    }

    /// How players write `step`.
    fn notation(step: Move) -> MoveText {
        notation::coordinates::<Self>(step)
    }

    /// The first release's name for each of the game's endings. A game that came later has none.
    #[doc(hidden)]
    const REASONS: &'static [compat::Reason] = compat::reasons::<Self>();

    /// The first release's form of [`result`](Self::result).
    #[doc(hidden)]
    fn outcome(&self) -> Option<compat::Outcome> {
        compat::outcome_of(self)
    }
}
