//! How a game chooses the computer's moves.

use crate::{Appraisal, Level, Move, Random};
use arrayvec::ArrayVec;

/// The slices of each [`Level`]: for Classic 2 s on an XT, for Hard 1 s on an AT, and for the top level 5 s.
pub const SLICES: [u16; 4] = [0, 19, 90, 430];

/// How far the choice of a move has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// There is more to look at.
    Thinking,
    /// The best move, or `None` if the game was over.
    Done(Option<Move>),
}

/// The moves that are worth analysing, in a game that has too many to score them all.
pub type Shortlist = ArrayVec<Move, 8>;

/// Chooses moves in the game `G`, a slice of work at a time.
///
/// Windows shares the processor only when a program asks for its next message, so an engine keeps its recursion in a
/// list of frames rather than on the call stack. It counts its work and reads no clock, so that a seed gives the same
/// game on any machine. [`Search`](crate::Search) is one that suits any game with few moves, and
/// [`Deepening`](crate::Deepening) runs a search of the game's own.
pub trait Engine<G>: Default {
    /// The most plies that [`begin_appraisal`](Self::begin_appraisal) can look ahead. With 0 the engine appraises
    /// nothing, and the game has no analysis.
    const MAX_DEPTH: u8 = 0;

    /// How far the review of a game looks ahead of each position: at least 2. Aim for a few seconds on an XT.
    const REVIEW_DEPTH: u8 = 4;

    /// Drops any work in hand, and prepares to choose a move in `position`.
    fn begin(&mut self, position: &G, level: Level);

    /// Works for about a tenth of a second on an XT.
    fn think(&mut self, random: &mut Random) -> Progress;

    /// Settles for a move that a few more slices can find. It may be called again before each of them.
    fn hurry(&mut self) {}

    /// Drops any work in hand, and prepares to score `position` by looking `depth` plies ahead, which is at least 1.
    /// The game may be over there. Chance has no say in the answer.
    fn begin_appraisal(&mut self, _position: &G, _depth: u8) {}

    /// Works for about a tenth of a second on an XT, and gives the answer once it is known.
    fn appraise(&mut self) -> Option<Appraisal> {
        None
    }

    /// The moves to analyse in the position that has just been appraised, or `None` for all of them.
    fn shortlist(&self) -> Option<Shortlist> {
        None
    }
}
