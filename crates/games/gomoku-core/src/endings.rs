//! The ways in which the rules end a game.

use boardgame::Ending;

/// The winner has five stones in a row, or more where the rules allow that.
pub const FIVE_IN_A_ROW: Ending = Ending::Rule(0);
/// No point is left.
pub const FULL_BOARD: Ending = Ending::Rule(1);
/// Every point that is left is forbidden to Black, whose turn it is.
pub const ONLY_FOULS: Ending = Ending::Rule(2);

pub(crate) const COUNT: u8 = 3;
