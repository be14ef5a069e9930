//! What the plaques say.

use boardgame::notation::{MoveText, move_number};
use boardgame::{Ending, Exercise, Game, Level, Move, Notice, Puzzle, Side, Status, Verdict, link};
use texts::{Digits, Literal, Number, Piece, TextId, decimal, detail, game, plaque};

use crate::{Art, Surface, Text};

/// One line on a plaque, in a form that is quick to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Blank,
    /// The first or only line of a text.
    First(TextId),
    /// The second line of a text.
    Second(TextId),
    WithCount(TextId<Number>, u8),
    WithMove(TextId<Literal>, Move),
    NumberedMove(u16, Move),
}

/// What stands under the headline.
pub(crate) struct Details {
    pub lines: [Line; 2],
    /// Whether the first line is advice that a narrow window should show too.
    pub has_advice: bool,
}

pub(crate) fn for_side<T>(side: Side, white: T, black: T) -> T {
    if side == Side::White { white } else { black }
}

fn both_lines(text: TextId) -> [Line; 2] {
    [Line::First(text), Line::Second(text)]
}

pub(crate) fn side_name(side: Side) -> TextId {
    for_side(side, plaque::WHITE, plaque::BLACK)
}

pub(crate) fn to_move(side: Side) -> TextId {
    for_side(side, plaque::WHITE_TO_MOVE, plaque::BLACK_TO_MOVE)
}

pub(crate) fn wins(side: Side) -> TextId {
    for_side(side, plaque::WHITE_WINS, plaque::BLACK_WINS)
}

pub(crate) fn passed(side: Side) -> TextId {
    for_side(side, game::WHITE_PASSED, game::BLACK_PASSED)
}

/// The title of the computer's plaque.
pub(crate) fn computer_name<G: Game>(status: &Status) -> TextId {
    match status.level {
        _ if G::spec().solved && status.without_table => plaque::COACH_NO_TABLE,
        Level::Easy => plaque::LEVEL_EASY,
        Level::Classic => plaque::LEVEL_CLASSIC,
        Level::Hard => plaque::LEVEL_HARD,
        Level::Perfect if G::spec().solved => plaque::COACH_LEVEL_PERFECT,
        Level::Perfect => plaque::LEVEL_MASTER,
    }
}

/// What keeps a game over a link waiting, if anything does.
pub(crate) fn link_delay(line: link::Line) -> Option<TextId> {
    match line {
        link::Line::Calling => Some(plaque::CALLING),
        link::Line::Down => Some(plaque::LINE_DOWN),
        link::Line::Asking => Some(plaque::ASKING),
        link::Line::Up => None,
    }
}

/// Whose turn it is, or who has won.
pub(crate) fn headline(status: &Status) -> TextId {
    if let Some(exercise) = status.exercise {
        return match exercise {
            Exercise::Open(_) => plaque::LESSON,
            Exercise::Solved => plaque::LESSON_SOLVED,
            Exercise::Missed => plaque::LESSON_MISSED,
        };
    }
    if let Some(delay) = status.line.filter(|_| !status.concluded).and_then(link_delay) {
        return delay;
    }
    match (status.result.map(|result| result.winner), status.computer.or(status.far_side)) {
        _ if status.puzzle == Some(Puzzle::Solved) => plaque::COACH_SOLVED,
        _ if status.thinking => plaque::THINKING,
        (None, Some(opponent)) if opponent != status.to_move => plaque::YOUR_MOVE,
        (None, _) => to_move(status.to_move),
        (Some(None), _) => plaque::DRAW,
        (Some(Some(winner)), Some(opponent)) if opponent != winner => plaque::YOU_WIN,
        (Some(Some(_)), _) if status.computer.is_some() => plaque::COMPUTER_WINS,
        (Some(Some(winner)), _) => wins(winner),
    }
}

pub(crate) fn ending<A: Art>(ending: Ending) -> TextId {
    match ending {
        Ending::Rule(_) => A::ending(ending),
        Ending::Resignation => detail::RESIGNED,
        Ending::Agreement => detail::AGREED,
    }
}

/// What the box for `notice` says.
pub fn notice<A: Art>(notice: Notice) -> TextId {
    match notice {
        Notice::Foul(foul) => A::foul(foul),
        Notice::Exercise(number) => A::exercise(number).0,
        Notice::LacksRules => texts::notice::LACKS_RULES,
        _ => texts::notice::LESSON_OVER,
    }
}

fn verdict_line(verdict: Verdict) -> Line {
    match verdict {
        Verdict::Wins(side, moves @ ..10) => {
            Line::WithCount(for_side(side, plaque::COACH_WHITE_WINS_IN, plaque::COACH_BLACK_WINS_IN), moves)
        }
        Verdict::Wins(side, moves) => {
            Line::WithCount(for_side(side, plaque::COACH_WHITE_IN, plaque::COACH_BLACK_IN), moves)
        }
        Verdict::Draw => Line::First(plaque::COACH_DRAWN),
    }
}

fn puzzle_line(puzzle: Puzzle) -> Option<Line> {
    match puzzle {
        Puzzle::WinIn(moves) => Some(Line::WithCount(plaque::COACH_WIN_IN, moves)),
        Puzzle::Missed => Some(Line::First(plaque::COACH_MISSED)),
        Puzzle::Solved => None,
    }
}

impl Details {
    pub(crate) fn of<A: Art>(status: &Status) -> Self {
        let text = match (status.exercise, status.result) {
            (Some(Exercise::Open(number)), _) => A::exercise(number).1,
            (Some(_), _) => detail::LESSON_GO_ON,
            _ if status.line == Some(link::Line::Calling) => detail::AWAITING_LINK,
            (None, Some(result)) => ending::<A>(result.ending),
            (None, None) => return Self::during_play::<A::Game>(status),
        };
        Self { lines: both_lines(text), has_advice: false }
    }

    /// The two most pressing of: a hint, the puzzle's task, the verdict, and the latest news of the game.
    fn during_play<G: Game>(status: &Status) -> Self {
        let hint = status.hint.map(|step| Line::WithMove(plaque::HINT, step));
        let puzzle = status.puzzle.filter(|_| G::spec().solved).and_then(puzzle_line);
        let verdict = status.verdict.filter(|_| G::spec().solved).map(verdict_line);
        let news = News::of::<G>(status);
        let (first, second) = match (hint, puzzle) {
            (Some(_), _) => (hint, puzzle.or(verdict)),
            (None, Some(_)) => (puzzle, verdict),
            (None, None) => (verdict, None),
        };
        match first {
            Some(advice) => Self { lines: [advice, second.unwrap_or(news.in_brief)], has_advice: true },
            None => Self {
                lines: news.in_full,
                has_advice: status.passed.is_some() && status.line.and_then(link_delay).is_none(),
            },
        }
    }
}

/// A pass or the last move, or before the first move how to make one.
struct News {
    in_full: [Line; 2],
    /// What is left of it under a line of advice.
    in_brief: Line,
}

impl News {
    fn of<G: Game>(status: &Status) -> Self {
        match (status.passed, status.last_move) {
            (Some(side), _) => Self { in_full: both_lines(passed(side)), in_brief: Line::First(passed(side)) },
            (None, Some(step)) => {
                let last_move = Line::NumberedMove(move_number::<G>(status.plies), step);
                Self { in_full: [Line::First(plaque::LAST_MOVE), last_move], in_brief: last_move }
            }
            (None, None) => Self { in_full: both_lines(game::HOW_TO_MOVE), in_brief: Line::Blank },
        }
    }
}

impl Line {
    /// The characters to show.
    pub(crate) fn text<G: Game>(&self, surface: &dyn Surface) -> Text {
        let notation = match *self {
            Self::WithMove(_, step) | Self::NumberedMove(_, step) => G::notation(step),
            _ => MoveText::new(),
        };
        let message = match *self {
            Self::Blank => return Text::new(),
            Self::First(text) | Self::Second(text) => text.into(),
            Self::WithCount(text, count) => text.with(count.into()),
            Self::WithMove(text, _) => text.with(&notation),
            Self::NumberedMove(number, _) => plaque::NUMBERED_MOVE.with(number, &notation),
        };
        let (mut text, mut is_wanted) = (Text::new(), !matches!(self, Self::Second(_)));
        message.fill(&surface.template(message.text()), &mut |piece| match piece {
            Piece::Byte(b'\n') => is_wanted = !is_wanted,
            Piece::Byte(byte) if is_wanted => push(&mut text, byte),
            _ => {}
        });
        text
    }
}

/// What does not fit is left out.
fn push(text: &mut Text, byte: u8) {
    _ = text.try_push(byte);
}

pub(crate) fn push_decimal(text: &mut Text, number: u8) {
    for &digit in decimal(number.into(), &mut Digits::default()) {
        push(text, digit);
    }
}
