//! What the plaques say.

use super::{Surface, Text};
use boardgame::link;
use boardgame::{Game, Level, Move, Puzzle, Reason, Side, Status, Verdict};

/// A few words from the program's string table. A line holds at most 15 characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phrase {
    /// The name of a side.
    Name(Side),
    /// The player who faces the computer or a far player.
    You,
    /// The computer, by how well it plays. Perfect has a second line, for when it lacks its table.
    Computer(Level),
    /// It is that player's turn.
    YourMove,
    /// The computer is working on its move or on a hint.
    Thinking,
    /// Whose turn it is, between two players.
    ToMove(Side),
    /// The player has beaten the computer or the far player.
    YouWin,
    /// The computer has won.
    YouLose,
    /// Which of two players has won.
    Wins(Side),
    /// Neither side has won.
    Draw,
    /// Why the game ended, in two lines.
    Because(Reason),
    /// How to make the first move, in two lines.
    HowToMove,
    /// That a side has had to pass, and why, in two lines.
    Passed(Side),
    /// The heading of the last move.
    LastMove,
    /// What comes before the move that a hint suggests.
    Hint,
    /// What comes before the number of moves in which a side wins, if that is one digit.
    WinsIn(Side),
    /// The same, short enough for two digits.
    WinsLater(Side),
    /// Best play leads to a draw.
    Even,
    /// What comes before the number of moves that a puzzle has left.
    WinIn,
    /// The puzzle can no longer be solved.
    Missed,
    /// The puzzle has been solved.
    Solved,
    /// What keeps a game over a link waiting.
    Line(link::Line),
    /// That no far end has been met yet, in two lines.
    Awaited,
    /// A phrase of the game's own, by its number among them.
    Own(u8),
}

/// One line on a plaque, in a form that is quick to compare.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Line {
    phrase: Option<Phrase>,
    /// Whether it is the phrase's second line.
    second: bool,
    /// What follows the phrase, unless it is 0.
    number: u16,
    step: Option<Move>,
}

/// Appends a number's digits. This keeps `core::fmt` out of the program.
pub(super) fn push_decimal(text: &mut Text, number: u16) {
    if number >= 10 {
        push_decimal(text, number / 10);
    }
    push(text, b'0' + (number % 10) as u8);
}

fn push(text: &mut Text, byte: u8) {
    _ = text.try_push(byte);
}

fn headline(status: &Status) -> Phrase {
    if let Some(line) = status.line.filter(|&line| line != link::Line::Up && !status.concluded) {
        return Phrase::Line(line);
    }
    match (status.outcome.map(|outcome| outcome.winner), status.computer.or(status.far_side)) {
        _ if status.puzzle == Some(Puzzle::Solved) => Phrase::Solved,
        _ if status.thinking => Phrase::Thinking,
        (None, None) => Phrase::ToMove(status.to_move),
        (None, Some(opponent)) if opponent == status.to_move => Phrase::ToMove(opponent),
        (None, Some(_)) => Phrase::YourMove,
        (Some(None), _) => Phrase::Draw,
        (Some(Some(winner)), Some(opponent)) if opponent != winner => Phrase::YouWin,
        (Some(Some(_)), _) if status.computer.is_some() => Phrase::YouLose,
        (Some(Some(winner)), _) => Phrase::Wins(winner),
    }
}

impl Line {
    pub(super) fn of(phrase: Phrase) -> Self {
        Self { phrase: Some(phrase), ..Self::default() }
    }

    /// The second line in place of the first, if `second`.
    pub(super) fn or_second(self, second: bool) -> Self {
        Self { second, ..self }
    }

    pub(super) fn headline(status: &Status) -> Self {
        Self::of(headline(status))
    }

    /// The two lines under the headline, and whether the first is advice that a narrow window should show too.
    pub(super) fn details(status: &Status) -> ([Self; 2], bool) {
        let both = |phrase| [Self::of(phrase), Self { second: true, ..Self::of(phrase) }];
        let phrase = match status.outcome {
            _ if status.line == Some(link::Line::Calling) => Phrase::Awaited,
            Some(outcome) => Phrase::Because(outcome.reason),
            None => Phrase::HowToMove,
        };
        let mut lines = both(phrase);
        if !matches!(phrase, Phrase::HowToMove) {
            return (lines, false);
        }
        let mut below = Self::default();
        if status.last_move.is_some() {
            below = Self { number: status.plies.div_ceil(2), step: status.last_move, ..below };
            lines = [Self::of(Phrase::LastMove), below];
        }
        if let Some(side) = status.passed {
            lines = both(Phrase::Passed(side));
            below = lines[0];
        }
        // Each piece of advice pushes the one before it down.
        let mut advised = status.passed.is_some() && status.line.is_none_or(|line| line == link::Line::Up);
        let mut advise = |phrase, number: u8, step| {
            lines = [Self { number: number.into(), step, ..Self::of(phrase) }, below];
            (below, advised) = (lines[0], true);
        };
        match status.verdict {
            Some(Verdict::Wins(side, moves @ ..10)) => advise(Phrase::WinsIn(side), moves, None),
            Some(Verdict::Wins(side, moves)) => advise(Phrase::WinsLater(side), moves, None),
            Some(Verdict::Draw) => advise(Phrase::Even, 0, None),
            None => {}
        }
        match status.puzzle {
            Some(Puzzle::WinIn(moves)) => advise(Phrase::WinIn, moves, None),
            Some(Puzzle::Missed) => advise(Phrase::Missed, 0, None),
            _ => {}
        }
        if status.hint.is_some() {
            advise(Phrase::Hint, 0, status.hint);
        }
        (lines, advised)
    }

    pub(super) fn text<G: Game>(&self, surface: &dyn Surface) -> Text {
        let mut text = Text::new();
        if let Some(phrase) = self.phrase {
            let mut second = false;
            for &byte in &surface.words(phrase) {
                if byte == b'\n' {
                    second = true;
                } else if second == self.second {
                    push(&mut text, byte);
                }
            }
        }
        if self.number != 0 {
            push_decimal(&mut text, self.number);
        }
        if let Some(Move { from, to }) = self.step {
            push(&mut text, if self.number == 0 { b':' } else { b'.' });
            for &(joint, cell) in &[(b' ', from), (b'-', to)][..1 + usize::from(from != to)] {
                push(&mut text, joint);
                push(&mut text, b'a' + cell.column::<G>());
                push_decimal(&mut text, cell.rank::<G>().into());
            }
        }
        text
    }
}
