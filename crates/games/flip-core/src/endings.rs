//! The ways in which the rules end a game.

use boardgame::Ending;

/// Neither side can move, so the discs were counted.
pub const DISC_COUNT: Ending = Ending::Rule(0);

pub(crate) const COUNT: u8 = 1;
