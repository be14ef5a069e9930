//! The ways in which the rules end a game.

use boardgame::Ending;

/// The loser has fewer than two pieces.
pub const TOO_FEW_PIECES: Ending = Ending::Rule(0);
/// The loser cannot move.
pub const NO_MOVE: Ending = Ending::Rule(1);
/// A position stood for the third time with the same side to move.
pub const REPETITION: Ending = Ending::Rule(2);
/// Two hundred plies went by without a capture.
pub const NO_CAPTURE: Ending = Ending::Rule(3);

pub(crate) const COUNT: u8 = 4;
