//! What there is to see. A front end compares one scene with the next, and repaints what differs.

use crate::link::Line;
use crate::{Cell, Event, Game, Level, Move, Name, Outcome, Session, Settings, Side, Worth};
use arrayvec::ArrayVec;

const MAX_CELLS: usize = 15 * 15;

/// What the last move did to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trace {
    /// The piece went away from here.
    Left,
    /// The piece came here.
    Arrived,
    /// An enemy piece here was captured.
    Captured,
}

/// The part of a cell in the move that the player is putting together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Its piece has been picked up.
    Selected,
    /// Choosing it makes a move.
    Target,
}

/// The part of a cell in the move that a hint suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Its piece should move.
    From,
    /// The piece should go here.
    To,
}

/// How the game ends if both sides play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This side wins, with that many moves of its own.
    Wins(Side, u8),
    /// Neither side can force a win.
    Draw,
}

/// How far the player has come with a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// The player has this many moves left to win with.
    WinIn(u8),
    /// The win can no longer be had in time. Undo tries again.
    Missed,
    /// The player has won in time.
    Solved,
}

/// Everything that shows on one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// The piece that stands here.
    pub piece: Option<Side>,
    /// The mark of the last move.
    pub trace: Option<Trace>,
    /// The mark of the coming move.
    pub choice: Option<Choice>,
    /// On a [`Choice::Target`], while verdicts show: what the move is worth to its mover.
    pub worth: Option<Worth>,
    /// The mark of a hint.
    pub hint: Option<Hint>,
    /// Whether the keyboard's cursor is here.
    pub cursor: bool,
    /// Whether the piece is part of the line that has won.
    pub winning: bool,
}

/// Everything that shows beside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Whose turn it is.
    pub to_move: Side,
    /// The side that the computer plays, if it plays.
    pub computer: Option<Side>,
    /// The side of the far player, in a game over a link.
    pub far_side: Option<Side>,
    /// How things stand with the far end, while a link is open.
    pub line: Option<Line>,
    /// Whether the game is a linked one that is over, with no request waiting. Its result then matters more than the line.
    pub concluded: bool,
    /// Whether the computer is working on its move or on a hint.
    pub thinking: bool,
    /// The side that has had to pass since it last moved.
    pub passed: Option<Side>,
    /// The result, once the game is over.
    pub outcome: Option<Outcome>,
    /// The move just played.
    pub last_move: Option<Move>,
    /// How many moves have been played, by both sides together.
    pub plies: u16,
    /// How well the computer plays, if it plays.
    pub level: Level,
    /// Whether [`Level::Perfect`] lacks its table, and searches as [`Level::Hard`] does.
    pub without_table: bool,
    /// The move that a hint suggests.
    pub hint: Option<Move>,
    /// The verdict on an unfinished game, while verdicts show.
    pub verdict: Option<Verdict>,
    /// The state of the puzzle, if the game is one.
    pub puzzle: Option<Puzzle>,
    counts: [u8; 2],
}

impl Status {
    /// How many pieces `side` has.
    pub fn count(&self, side: Side) -> u8 {
        self.counts[side as usize]
    }
}

/// A session as the player sees it.
#[derive(Clone)]
pub struct Scene<G: Game> {
    rules: G::Rules,
    settings: Settings,
    status: Status,
    far_name: Name,
    looks: ArrayVec<Look, MAX_CELLS>,
}

#[inline(never)]
fn at(looks: &mut [Look], cell: Cell) -> &mut Look {
    &mut looks[usize::from(cell.0)]
}

impl<G: Game> Scene<G> {
    /// The scene of `session` now.
    pub fn of(session: &Session<G>) -> Self {
        let record = session.record();
        let position = record.position();
        let hint = session.hint();
        let mut looks = ArrayVec::<_, MAX_CELLS>::new();
        let (last_move, over) = (record.last_move(), record.outcome().is_some());
        for cell in Cell::all::<G>() {
            let piece = position.piece(cell);
            let taken = G::PIECES_MOVE && last_move.is_some_and(|(_, before)| before.piece(cell) != piece);
            let winning = over && position.is_in_winning_line(cell);
            looks.push(Look { piece, trace: taken.then_some(Trace::Captured), winning, ..Look::default() });
        }
        // A placement is a move from a cell to itself, so the mark of the goal comes second.
        if let Some((step, _)) = last_move {
            at(&mut looks, step.from).trace = Some(Trace::Left);
            at(&mut looks, step.to).trace = Some(Trace::Arrived);
        }
        if let Some(step) = hint {
            at(&mut looks, step.from).hint = Some(Hint::From);
            at(&mut looks, step.to).hint = Some(Hint::To);
        }
        if let Some(cell) = session.selection() {
            at(&mut looks, cell).choice = Some(Choice::Selected);
        }
        if let Some(cell) = session.cursor() {
            at(&mut looks, cell).cursor = true;
        }
        if G::MARKS_TARGETS {
            for step in session.offered_moves() {
                let look = at(&mut looks, step.to);
                (look.choice, look.worth) = (Some(Choice::Target), session.worth(step));
            }
        }
        let status = Status {
            to_move: position.to_move(),
            computer: session.computer(),
            far_side: session.far_side(),
            line: session.line(),
            concluded: over && session.terms.linked && !session.is_available(Event::Withdraw),
            thinking: session.is_awaited(),
            passed: record.passed(),
            outcome: record.outcome(),
            last_move: record.played().last().copied(),
            plies: record.played().len() as u16,
            level: session.level(),
            without_table: session.searches_for_want_of_table(),
            hint,
            verdict: session.verdict(),
            puzzle: session.puzzle(),
            counts: [position.count(Side::White), position.count(Side::Black)],
        };
        Self { rules: position.rules(), settings: *session.settings(), status, far_name: *session.far_name(), looks }
    }

    /// The rule set in force.
    pub fn rules(&self) -> G::Rules {
        self.rules
    }

    /// The skin, the player's name and whether pieces slide.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The name of the far player, which may be empty.
    pub fn far_name(&self) -> &Name {
        &self.far_name
    }

    /// What shows beside the board.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// What shows on `cell`.
    pub fn look(&self, cell: Cell) -> Look {
        self.looks.get(usize::from(cell.0)).copied().unwrap_or_default()
    }
}
