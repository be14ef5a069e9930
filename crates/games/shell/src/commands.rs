//! The menu items that are events of the session.

use crate::ids::*;
use boardgame::link::Request;
use boardgame::{Event, FirstMove, Grade, Level, Opponent, Switch};
use core::ops::Range;

/// The items that the Settings dialog may have as controls too. Each ten up to [`IDM_SLIDE`] is one group of radio
/// buttons.
pub(crate) const SETTINGS: Range<u16> = IDM_COMPUTER..IDM_VERDICT + 1;

/// What each item asks for, apart from the game's own "New" items.
pub const fn events<R>() -> [(u16, Event<R>); 31] {
    [
        (IDM_UNDO, Event::Undo),
        (IDM_REDO, Event::Redo),
        (IDM_HINT, Event::Hint),
        (IDM_COMPUTER, Event::SetOpponent(Opponent::Computer)),
        (IDM_TWO_PLAYERS, Event::SetOpponent(Opponent::Human)),
        (IDM_ALTERNATE, Event::SetFirstMove(FirstMove::Alternate)),
        (IDM_ALWAYS_FIRST, Event::SetFirstMove(FirstMove::Player)),
        (IDM_ALWAYS_SECOND, Event::SetFirstMove(FirstMove::Opponent)),
        (IDM_EASY, Event::SetLevel(Level::Easy)),
        (IDM_CLASSIC, Event::SetLevel(Level::Classic)),
        (IDM_HARD, Event::SetLevel(Level::Hard)),
        (IDM_PERFECT, Event::SetLevel(Level::Perfect)),
        (IDM_SKIN_1, Event::SetSkin(0)),
        (IDM_SKIN_2, Event::SetSkin(1)),
        (IDM_SKIN_3, Event::SetSkin(2)),
        (IDM_SKIN_4, Event::SetSkin(3)),
        (IDM_SKIN_5, Event::SetSkin(4)),
        (IDM_SKIN_6, Event::SetSkin(5)),
        (IDM_NEXT_SKIN, Event::NextSkin),
        (IDM_PREVIOUS_SKIN, Event::PreviousSkin),
        (IDM_SLIDE, Event::Toggle(Switch::Slide)),
        (IDM_SOUND, Event::Toggle(Switch::Sound)),
        (IDM_VERDICT, Event::Toggle(Switch::Verdict)),
        (IDM_PUZZLE_SHORT, Event::NewPuzzle(Grade::Short)),
        (IDM_PUZZLE_MEDIUM, Event::NewPuzzle(Grade::Medium)),
        (IDM_PUZZLE_LONG, Event::NewPuzzle(Grade::Long)),
        (IDM_HANG_UP, Event::HangUp),
        (IDM_ASK_UNDO, Event::Ask(Request::Undo)),
        (IDM_ASK_DRAW, Event::Ask(Request::Draw)),
        (IDM_ASK_REMATCH, Event::Ask(Request::Rematch)),
        (IDM_RESIGN, Event::Resign),
    ]
}
