//! How the shell learns the numbers that a game's resource script uses.

use crate::picture::Phrase;
use boardgame::Event;
use core::ffi::CStr;

/// What a menu item or an accelerator does. `R` is the game's rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command<R> {
    /// Something in the game.
    Play(Event<R>),
    /// Shows the dialog with this id.
    Show(u16),
    /// Ends the program.
    Exit,
}

/// A game's resources. Make it with [`resources!`](crate::resources!).
pub struct Resources<R: 'static> {
    #[doc(hidden)]
    pub class: &'static CStr,
    #[doc(hidden)]
    pub icon: u16,
    #[doc(hidden)]
    pub menu: u16,
    #[doc(hidden)]
    pub accelerators: u16,
    #[doc(hidden)]
    pub title: u16,
    #[doc(hidden)]
    pub usage: u16,
    #[doc(hidden)]
    pub about_label: u16,
    #[doc(hidden)]
    pub about_command: u16,
    #[doc(hidden)]
    pub commands: &'static [(u16, Command<R>)],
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
        use $crate::Command::{Exit, Play, Show};
        use $crate::boardgame::{Event, FirstMove, Opponent, Reason, Side};
        use $crate::picture::Phrase;
        $crate::Resources {
            class: $class,
            icon: $ids::IDI_GAME,
            menu: $ids::IDR_MENU,
            accelerators: $ids::IDR_KEYS,
            title: $ids::IDS_TITLE,
            usage: $ids::IDS_USAGE,
            about_label: $ids::IDS_ABOUT,
            about_command: $ids::IDM_ABOUT,
            commands: &[
                $(($ids::$command, Play(Event::NewGame($rules))),)+
                ($ids::IDM_UNDO, Play(Event::Undo)),
                ($ids::IDM_REDO, Play(Event::Redo)),
                ($ids::IDM_COMPUTER, Play(Event::SetOpponent(Opponent::Computer))),
                ($ids::IDM_TWO_PLAYERS, Play(Event::SetOpponent(Opponent::Human))),
                ($ids::IDM_ALTERNATE, Play(Event::SetFirstMove(FirstMove::Alternate))),
                ($ids::IDM_ALWAYS_FIRST, Play(Event::SetFirstMove(FirstMove::Player))),
                ($ids::IDM_ALWAYS_SECOND, Play(Event::SetFirstMove(FirstMove::Opponent))),
                ($ids::IDM_HELP, Show($ids::IDD_HELP)),
                ($ids::IDM_ABOUT, Show($ids::IDD_ABOUT)),
                ($ids::IDM_EXIT, Exit),
            ],
            phrase: |phrase| match phrase {
                Phrase::Name(Side::White) => $ids::IDS_WHITE,
                Phrase::Name(Side::Black) => $ids::IDS_BLACK,
                Phrase::You => $ids::IDS_YOU,
                Phrase::Computer => $ids::IDS_COMPUTER,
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
