//! What the shell has to be told about a game's resources.

use crate::ids::*;
use crate::picture::Phrase;
use boardgame::Event;
use core::ffi::CStr;

/// A game's resources, besides those whose ids are in `shell.h`.
pub struct Resources<R: 'static> {
    /// The name of its window class.
    pub class: &'static CStr,
    /// The id of each "New" command, and the [`Event::NewGame`] that it stands for.
    pub new_game: &'static [(u16, Event<R>)],
    /// What [`events`](crate::events) gives, which only a game can keep in a static.
    pub events: &'static [(u16, Event<R>)],
}

/// The id of the string for `phrase`.
pub(crate) fn string_id(phrase: Phrase) -> u16 {
    match phrase {
        Phrase::Name(side) => IDS_WHITE + side as u16,
        Phrase::You => IDS_YOU,
        Phrase::Computer(level) => IDS_LEVELS + level as u16,
        Phrase::Hint => IDS_HINT_IS,
        Phrase::WinsIn(side) => IDS_WHITE_WINS_IN + side as u16,
        Phrase::WinsLater(side) => IDS_WHITE_IN + side as u16,
        Phrase::Even => IDS_EVEN,
        Phrase::WinIn => IDS_WIN_IN,
        Phrase::Missed => IDS_MISSED,
        Phrase::Solved => IDS_SOLVED,
        Phrase::YourMove => IDS_YOUR_MOVE,
        Phrase::Thinking => IDS_THINKING,
        Phrase::ToMove(side) => IDS_WHITE_TO_MOVE + side as u16,
        Phrase::YouWin => IDS_YOU_WIN,
        Phrase::YouLose => IDS_YOU_LOSE,
        Phrase::Wins(side) => IDS_WHITE_WINS + side as u16,
        Phrase::Draw => IDS_DRAW,
        Phrase::Because(reason) => IDS_REASONS + reason as u16,
        Phrase::HowToMove => IDS_HOW_TO_MOVE,
        Phrase::Passed(side) => IDS_WHITE_PASSED + side as u16,
        Phrase::Line(line) => IDS_LINES + line as u16,
        Phrase::Awaited => IDS_AWAITED,
        Phrase::LastMove => IDS_LAST_MOVE,
        Phrase::Own(index) => IDS_OWN + u16::from(index),
    }
}
