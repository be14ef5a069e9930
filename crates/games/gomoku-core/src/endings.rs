//! The ways in which the rules end a game.

use boardgame::Ending;

/// The winner has five or more stones in a row.
pub const FIVE_IN_A_ROW: Ending = Ending::Rule(0);
/// No point is left.
pub const FULL_BOARD: Ending = Ending::Rule(1);

pub(crate) const COUNT: u8 = 2;
