//! What goes into a controller, and what comes out.

use crate::link::Request;
use crate::study::Action;
use crate::{Cell, Direction, FirstMove, Foul, Grade, Level, Move, Opponent, Switch, Worth};

/// Something that happened. `R` is the game's [`Rules`](crate::Game::Rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<R> {
    /// Begin a game under these rules; over a link, ask to.
    NewGame(R),
    /// Look for a position that the player can win, under the rules in force, and begin a game from there.
    NewPuzzle(Grade),
    /// Take back a move; against the computer, go back to the player's last turn; over a link, ask to.
    Undo,
    /// Play again what [`Undo`](Self::Undo) took back.
    Redo,
    /// Suggest a move.
    Hint,
    /// Begin the lesson, or leave it for the game that was on the board.
    Lesson,
    /// Have the computer cut its thinking short, and move or give its hint.
    MoveNow,
    /// Go through the game, analyse it, or set up a position.
    Study(Action),
    /// Change the opponent. The game goes on.
    SetOpponent(Opponent),
    /// Change who opens, from the next game on.
    SetFirstMove(FirstMove),
    /// Change how well the computer plays. The game goes on.
    SetLevel(Level),
    /// Change the skin.
    SetSkin(u8),
    /// Change to the following skin, or from the last to the first.
    NextSkin,
    /// Change to the skin before.
    PreviousSkin,
    /// Turn something on or off.
    Toggle(Switch),
    /// Turn one of the game's own [options](crate::Game::OPTIONS) on or off.
    ToggleOption(u8),
    /// The mouse button went down on a cell.
    Press(Cell),
    /// The mouse button came up on a cell, which ends a drag.
    Release(Cell),
    /// Move the keyboard's cursor.
    Arrow(Direction),
    /// Choose the cell under the keyboard's cursor.
    Choose,
    /// Put the selected piece down again.
    Cancel,
    /// Open the [`link`](crate::link), and look for a far end. The game stays until there is one.
    Call,
    /// Close the link. The game stays, and a linked one takes no moves until the link is open again.
    HangUp,
    /// Ask something of the far player.
    Ask(Request),
    /// Take back a request that has not been answered.
    Withdraw,
    /// Say yes or no to the question that [`Controller::take_news`](crate::Controller::take_news) gave.
    Answer(bool),
    /// Give up the game. Of two players at this computer, the one to move does. A far player is told as soon as the line
    /// allows.
    Resign,
    /// There is time for a slice of thought, and no table: see [`Controller::think`](crate::Controller::think).
    Think,
    /// The pause that [`Effects::pause`] asked for has gone by.
    PauseOver,
}

/// Something that takes a sentence or two to tell the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// Why the cell that was chosen is forbidden.
    Foul(Foul),
    /// What the exercise with this number teaches, and what to do.
    Exercise(u8),
    /// The last exercise has been solved, and the game is back.
    LessonOver,
    /// The far end of the link lacks the rule set that this one was to propose.
    LacksRules,
}

/// What the front end has to do after an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effects {
    /// The [`Scene`](crate::Scene) may be different now.
    pub changed: bool,
    /// A move was played.
    pub played: Option<Move>,
    /// The move took a piece.
    pub captured: bool,
    /// The computer's turn has begun. Leave the player a moment to see the board, then send [`Event::PauseOver`].
    /// This replaces any pause still running.
    pub pause: bool,
    /// The move ended a game that counts: the level that it counts against, and the player's result.
    pub result: Option<(Level, Worth)>,
    /// The player has had a hint or a verdict in this game, or has taken back a move.
    pub helped: bool,
    /// What to tell the player, once the scene shows.
    pub notice: Option<Notice>,
}

impl Effects {
    /// Nothing to do but show the scene again.
    pub(crate) const CHANGED: Self =
        Self { changed: true, played: None, captured: false, pause: false, result: None, helped: false, notice: None };
}
