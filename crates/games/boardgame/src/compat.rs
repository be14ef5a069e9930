//! Names and defaults of the first release, which games that were written for it rely on.
//!
//! Such a game implements `Game::outcome` and has no [`Game::ENDINGS`]. It gets the draw rules, the limits and the
//! foreign saves that were built in then. Any other game that would inherit one of the limits does not compile.

use crate::files::{Disk, Fault, ForeignSaves, Storage, Stored};
use crate::{Analysis, Controller, Ending, Game, GameResult, Grade, Oracle, Progress, Random, Record, Settings, Side};
use core::ops::RangeInclusive;

/// The first release's name for [`Controller`].
pub type Session<G> = Controller<G>;

/// The first release's name for [`Storage`].
pub type Keeper = Storage;

/// The instructions in a slice, for an engine that counts its work in them.
pub const SLICE: u16 = 30_000;

/// Why a game ended, from the first release's fixed list. A game now has its own [`Ending`]s.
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

/// The first release's form of a [`GameResult`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The rule that ended the game.
    pub reason: Reason,
}

/// A game of the first release numbers its endings as [`Reason`] does.
pub(crate) const fn reasons<G: Game>() -> &'static [Reason] {
    use Reason::*;
    if is_of_first_release::<G>() {
        &[TooFewPieces, NoMove, Repetition, NoCapture, Count, Line, FullBoard, Resigned, Agreed]
    } else {
        &[]
    }
}

pub(crate) const fn depths<G: Game>() -> [u8; 4] {
    assert!(is_of_first_release::<G>(), "a game must set `Evaluate::DEPTHS`");
    [1, 3, 6, 6]
}

pub(crate) const fn nodes_per_slice<G: Game>() -> u16 {
    assert!(is_of_first_release::<G>(), "a game must set `Evaluate::NODES_PER_SLICE`");
    32
}

const PUZZLE_PLIES: [RangeInclusive<u8>; 3] = [3..=5, 7..=11, 13..=23];

pub(crate) const fn puzzle_plies<G: Game>() -> [RangeInclusive<u8>; 3] {
    assert!(is_of_first_release::<G>() || !G::SOLVED, "a solved game must set `Game::PUZZLE_PLIES`");
    PUZZLE_PLIES
}

pub(crate) const fn trap_replies<G: Game>() -> u16 {
    assert!(is_of_first_release::<G>() || !G::SOLVED, "a solved game must set `Game::TRAP_REPLIES`");
    12
}

const fn is_of_first_release<G: Game>() -> bool {
    G::ENDINGS == 0
}

// Each of these two is made from the other. Their assertions keep a game that has neither from compiling.

pub(crate) fn result_of<G: Game>(position: &G) -> Option<GameResult> {
    const { assert!(is_of_first_release::<G>(), "a game must implement `Game::result`") };
    position.outcome().map(|Outcome { winner, reason }| GameResult { winner, ending: Ending::Rule(reason as u8) })
}

pub(crate) fn outcome_of<G: Game>(position: &G) -> Option<Outcome> {
    const { assert!(!is_of_first_release::<G>(), "a game must set `Game::ENDINGS` and implement `Game::result`") };
    position.result().map(outcome::<G>)
}

impl Reason {
    /// The first release's name for an ending of `G`.
    pub fn of<G: Game>(ending: Ending) -> Self {
        match ending {
            Ending::Rule(number) => G::REASONS.get(usize::from(number)).copied().unwrap_or(Self::NoMove),
            Ending::Resignation => Self::Resigned,
            Ending::Agreement => Self::Agreed,
        }
    }
}

fn outcome<G: Game>(result: GameResult) -> Outcome {
    Outcome { winner: result.winner, reason: Reason::of::<G>(result.ending) }
}

pub(crate) fn draw<G: Game>(record: &Record<G>) -> Option<Ending> {
    if !is_of_first_release::<G>() {
        None
    } else if record.occurrences() >= 3 {
        Some(Ending::Rule(Reason::Repetition as u8))
    } else {
        (record.quiet_plies() >= 200).then_some(Ending::Rule(Reason::NoCapture as u8))
    }
}

pub(crate) const fn foreign_saves<G: Game>() -> Option<ForeignSaves> {
    if is_of_first_release::<G>() { Some(ForeignSaves { stem: b"SAVE", extension: b"SAV", count: 20 }) } else { None }
}

impl<G: Game> Record<G> {
    /// The first release's form of [`result`](Self::result).
    pub fn outcome(&self) -> Option<Outcome> {
        self.result().map(outcome::<G>)
    }
}

impl Grade {
    /// Whether a win of this many plies was of this grade in the first release. A game now has its own
    /// [`PUZZLE_PLIES`](Game::PUZZLE_PLIES).
    pub fn fits(self, plies: u8) -> bool {
        PUZZLE_PLIES[self as usize].contains(&plies)
    }
}

impl<G: Game> Analysis<G> {
    /// The first release's name for [`think`](Self::think).
    pub fn run(&mut self, oracle: Oracle<G>, random: &mut Random) -> Progress {
        self.think(oracle, random)
    }
}

impl Storage {
    /// The first release's form of [`store_profile`](Self::store_profile), and with `reset` of
    /// [`reset_statistics`](Self::reset_statistics).
    ///
    /// # Errors
    /// As for those two.
    pub fn write_profile<G: Stored>(
        &mut self,
        disk: &mut impl Disk,
        settings: &Settings,
        reset: bool,
    ) -> Result<(), Fault> {
        if reset { self.reset_statistics::<G>(disk, settings) } else { self.store_profile::<G>(disk, settings) }
    }
}
