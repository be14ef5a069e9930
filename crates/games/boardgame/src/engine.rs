//! How a game chooses the computer's moves.

use crate::{Level, Move, Random};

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

/// Chooses moves in the game `G`, a slice of work at a time.
///
/// Windows shares the processor only when a program asks for its next message, so an engine keeps its recursion in a
/// list of frames rather than on the call stack. It counts its work and reads no clock, so that a seed gives the same
/// game on any machine. [`Search`](crate::Search) is one that suits any game with few moves, and
/// [`Deepening`](crate::Deepening) runs a search of the game's own.
pub trait Engine<G>: Default {
    /// Drops any work in hand, and prepares to choose a move in `position`.
    fn begin(&mut self, position: &G, level: Level);

    /// Works for about a tenth of a second on an XT.
    fn think(&mut self, random: &mut Random) -> Progress;

    /// Settles for a move that a few more slices can find. It may be called again before each of them.
    fn hurry(&mut self) {}
}
