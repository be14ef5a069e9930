//! The moves that Renju forbids to Black. One that makes exactly five is never among them.

use boardgame::Foul;

/// It would make two threes that can each become a straight four.
pub const DOUBLE_THREE: Foul = Foul(0);
/// It would make two fours, in two lines or in one.
pub const DOUBLE_FOUR: Foul = Foul(1);
/// It would make six or more in a row.
pub const OVERLINE: Foul = Foul(2);
