//! How the shell learns the numbers that a game's resource script uses.

use crate::picture::Phrase;
use boardgame::Event;
use core::ffi::CStr;

/// A game's resources. Make it with [`resources!`](crate::resources!).
pub struct Resources<R: 'static> {
    #[doc(hidden)]
    pub class: &'static CStr,
    #[doc(hidden)]
    pub new_game: &'static [(u16, Event<R>)],
    #[doc(hidden)]
    pub events: &'static [(u16, Event<R>)],
    #[doc(hidden)]
    pub phrase: fn(Phrase) -> u16,
}

/// Gathers a game's resources for [`run`](crate::run).
///
/// `ids` is the module in which the program called `win16::resource_ids!`. `class` names its window class, `new_game`
/// pairs the id of each "New" command with its rule set, and `phrases` lists the strings behind [`Phrase::Own`].
#[macro_export]
macro_rules! resources {
    (
        ids: $ids:ident,
        class: $class:expr,
        new_game: [$($command:ident => $rules:expr),+ $(,)?],
        phrases: [$($own:ident),* $(,)?] $(,)?
    ) => {{
        use $crate::boardgame::{Event, Reason, Side};
        use $crate::picture::Phrase;
        $crate::Resources {
            class: $class,
            new_game: &[$(($ids::$command, Event::NewGame($rules))),+],
            events: &$crate::events(),
            phrase: |phrase| match phrase {
                Phrase::Name(Side::White) => $ids::IDS_WHITE,
                Phrase::Name(Side::Black) => $ids::IDS_BLACK,
                Phrase::You => $ids::IDS_YOU,
                Phrase::Computer(level) => $ids::IDS_AT_EASY + level as u16,
                Phrase::Hint => $ids::IDS_HINT_IS,
                Phrase::WinsIn(side) => $ids::IDS_WHITE_WINS_IN + side as u16,
                Phrase::WinsLater(side) => $ids::IDS_WHITE_IN + side as u16,
                Phrase::Even => $ids::IDS_EVEN,
                Phrase::WinIn => $ids::IDS_WIN_IN,
                Phrase::Missed => $ids::IDS_MISSED,
                Phrase::Solved => $ids::IDS_SOLVED,
                Phrase::YourMove => $ids::IDS_YOUR_MOVE,
                Phrase::Thinking => $ids::IDS_THINKING,
                Phrase::ToMove(Side::White) => $ids::IDS_WHITE_TO_MOVE,
                Phrase::ToMove(Side::Black) => $ids::IDS_BLACK_TO_MOVE,
                Phrase::YouWin => $ids::IDS_YOU_WIN,
                Phrase::YouLose => $ids::IDS_YOU_LOSE,
                Phrase::Wins(Side::White) => $ids::IDS_WHITE_WINS,
                Phrase::Wins(Side::Black) => $ids::IDS_BLACK_WINS,
                Phrase::Draw => $ids::IDS_DRAW,
                Phrase::Because(Reason::TooFewPieces) => $ids::IDS_TOO_FEW_PIECES,
                Phrase::Because(Reason::NoMove) => $ids::IDS_NO_MOVE,
                Phrase::Because(Reason::Repetition) => $ids::IDS_REPETITION,
                Phrase::Because(Reason::NoCapture) => $ids::IDS_NO_CAPTURE,
                Phrase::HowToMove => $ids::IDS_HOW_TO_MOVE,
                Phrase::LastMove => $ids::IDS_LAST_MOVE,
                Phrase::Own(index) => [$($ids::$own),*][usize::from(index)],
            },
        }
    }};
}
