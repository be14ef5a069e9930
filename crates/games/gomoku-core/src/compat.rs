//! What the first release's users rely on. Its Gomoku had one rule set, and `()` for a type of rules.

use crate::rules::{self, Moves, Rules};
use boardgame::files::Stored;
use boardgame::{Cell, Engine, Game, GameResult, Level, Move, Progress, Random, Reason, Side};
use bytemuck::Zeroable;

/// The names that the [`endings`](crate::endings) had then.
pub(crate) const REASONS: &[Reason] = &[Reason::Line, Reason::FullBoard, Reason::NoMove];

/// A [`rules::Position`] of free-style, for programs that know no other rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
pub struct Position(rules::Position);

impl Game for Position {
    const SIZE: u8 = rules::Position::SIZE;
    const ENDINGS: u8 = 2;
    const REASONS: &[Reason] = REASONS.split_at(2).0;
    const MARKS_TARGETS: bool = false;
    type Engine = Player;
    type Rules = ();
    type Moves = Moves;

    fn start((): (), player_opens: bool) -> Self {
        Self(rules::Position::start(Rules::FreeStyle, player_opens))
    }

    fn rules(&self) {}

    fn to_move(&self) -> Side {
        self.0.to_move()
    }

    fn piece(&self, cell: Cell) -> Option<Side> {
        self.0.piece(cell)
    }

    fn count(&self, side: Side) -> u8 {
        self.0.count(side)
    }

    fn moves(&self) -> Moves {
        self.0.moves()
    }

    fn play(&self, step: Move) -> Self {
        Self(self.0.play(step))
    }

    fn result(&self) -> Option<GameResult> {
        self.0.result()
    }

    fn is_in_winning_line(&self, cell: Cell) -> bool {
        self.0.is_in_winning_line(cell)
    }
}

impl Stored for Position {
    const STEM: &'static [u8] = rules::Position::STEM;
    const NUMBER: u8 = rules::Position::NUMBER;
    const RULES: &'static [()] = &[()];

    fn arrange((): (), to_move: Side, cells: &[u8]) -> Option<Self> {
        rules::Position::arrange(Rules::FreeStyle, to_move, cells).map(Self)
    }
}

/// A [`player::Player`](crate::player::Player) for this module's [`Position`].
#[derive(Default, Zeroable)]
pub struct Player(crate::player::Player);

impl Player {
    /// How many positions the search has looked at.
    pub fn nodes(&self) -> u32 {
        self.0.nodes()
    }
}

impl Engine<Position> for Player {
    fn begin(&mut self, position: &Position, level: Level) {
        self.0.begin(&position.0, level);
    }

    fn think(&mut self, random: &mut Random) -> Progress {
        self.0.think(random)
    }
}
