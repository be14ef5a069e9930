//! Which text tells the player of each thing that `boardgame` reports.

use boardgame::Side;
use boardgame::exchange::{MAX_LENGTH, Problem, Remark};
use boardgame::files::Fault;
use boardgame::link::{News, Offer};

use crate::{Message, Number, TextId, cause, notice, question, row};

/// The sentence that explains `fault`.
pub fn cause_of(fault: Fault) -> TextId {
    match fault {
        Fault::Missing => cause::MISSING,
        Fault::Damaged => cause::DAMAGED,
        Fault::Newer => cause::NEWER,
        Fault::Impossible => cause::IMPOSSIBLE,
        Fault::Changed => cause::CHANGED,
        Fault::NoFreeSlot => cause::NO_FREE_SLOT,
        Fault::Foreign => cause::FOREIGN,
        Fault::DiskFull => cause::DISK_FULL,
        Fault::WriteProtected => cause::WRITE_PROTECTED,
        Fault::NotReady => cause::NOT_READY,
        Fault::Denied => cause::DENIED,
        Fault::NoMemory => cause::NO_MEMORY,
        Fault::OtherDisk => cause::OTHER_DISK,
        _ => cause::DRIVE,
    }
}

/// What the list of saves calls one that has no date: the original game's if there is no `fault`.
pub fn undated_save(fault: Option<Fault>) -> TextId<Number> {
    match fault {
        None => row::ORIGINAL,
        Some(Fault::Newer) => row::NEWER,
        Some(fault) if fault.is_of_drive() => row::UNREADABLE,
        Some(_) => row::DAMAGED,
    }
}

/// What to ask before a resignation. It names the `side` if two players share the computer.
pub fn resignation(side: Option<Side>) -> TextId {
    match side {
        None => question::RESIGN,
        Some(Side::White) => question::RESIGN_WHITE,
        Some(Side::Black) => question::RESIGN_BLACK,
    }
}

/// What the box for `news` from `player` says. `rules` names the rules of a rematch, in a game that has several sets.
pub fn of_news(news: News, player: &[u8], offer: Option<Offer>, rules: Option<TextId>) -> Message<'_> {
    let text = match news {
        News::AsksToJoin => match offer {
            Some(Offer::OwnMoves) => question::JOIN_OWN_MOVES,
            Some(Offer::OtherResult) => question::JOIN_OTHER_RESULT,
            Some(Offer::NewGame) => question::JOIN_NEW_GAME,
            _ => question::JOIN_OTHER_GAME,
        },
        News::AsksToUndo => question::UNDO,
        News::AsksForDraw => question::DRAW,
        News::AsksForRematch => match rules {
            Some(rules) => return question::REMATCH_WITH_RULES.with(player, rules),
            None => question::REMATCH,
        },
        News::Refused => notice::REFUSED,
        News::Crossed => notice::CROSSED,
        News::OtherGame => return notice::OTHER_GAME.into(),
        News::Newer => return notice::NEWER_VERSION.into(),
        News::Echo => return notice::ECHO.into(),
        News::Illegal => return notice::ILLEGAL_MOVE.into(),
    };
    text.with(player)
}

/// Why a text that was pasted or imported gave no game.
pub fn of_problem(problem: &Problem) -> Message<'_> {
    match problem {
        Problem::Fault(fault) => notice::CANNOT_IMPORT.with(cause_of(*fault)),
        Problem::TooLong => notice::TEXT_TOO_LONG.with((MAX_LENGTH / 1024) as u16),
        Problem::CutShort => notice::TEXT_CUT_SHORT.into(),
        Problem::Unreadable(line, word) => notice::TEXT_UNREADABLE.with(*line, word),
        Problem::IllegalMove(number, word) => notice::TEXT_ILLEGAL_MOVE.with(*number, word),
        Problem::ImpossiblePosition => notice::TEXT_BAD_POSITION.into(),
        Problem::UnknownRules(name) => notice::TEXT_UNKNOWN_RULES.with(name),
        Problem::BoardTooLarge => notice::TEXT_BOARD_TOO_LARGE.into(),
        _ => notice::TEXT_HAS_NO_GAME.into(),
    }
}

/// What the player is told of a game that was pasted or imported.
pub fn of_remark(remark: Remark) -> TextId {
    if remark == Remark::OtherBoard { notice::TEXT_OTHER_BOARD } else { notice::TEXT_FIRST_OF_SEVERAL }
}
