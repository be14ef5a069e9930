//! What a player can ask for while studying.

use crate::Cell;

/// One step of studying a game. The first opens the review, unless it only makes sense there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Open the review, or close it and go back to the game as it stands.
    MoveList,
    /// Show the game's first position, or put it on the board that is being set up.
    Start,
    /// Show the position one ply earlier.
    Back,
    /// Show the position one ply later.
    Forward,
    /// Show the last position of the line.
    End,
    /// Show the position after this many plies of the line.
    GoTo(u16),
    /// The same in the game itself. It drops the moves that were tried.
    GoToInGame(u16),
    /// Drop the moves that were tried, and show the position in which they left the game.
    GameLine,
    /// Make the position that shows the game's own, and play on from it.
    PlayFromHere,
    /// Turn analysis on or off. A position that is being set up becomes the game first.
    Analysis,
    /// Judge every move of the game.
    ReviewGame,
    /// Show the position before the next mistake, or after the last one that before the first.
    NextMistake,
    /// The same in the other direction.
    PreviousMistake,
    /// Begin to set up a position from the one that shows, or give that up.
    SetUp,
    /// Take all that can go off the board that is being set up.
    Clear,
    /// Give the move to the other side in the position that is being set up.
    SwitchSide,
    /// Change a cell of that position from empty to white, to black and to empty, which is the reverse of a click.
    ChangeBack(Cell),
}
