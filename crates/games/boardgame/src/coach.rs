//! Help for the player: hints, verdicts and puzzles. The last two need the table of a solved game.

use crate::session::{Mode, Session, Setup};
use crate::{Effects, Game, Level, Move, Oracle, Random, Side, Value, Worth};

/// How the game ends if both sides play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This side wins, with that many moves of its own.
    Wins(Side, u8),
    /// Neither side can force a win.
    Draw,
}

/// How long the win in a puzzle is. [`Game::PUZZLE_PLIES`] has the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// The shortest wins.
    Short,
    /// Those in between.
    Medium,
    /// The longest.
    Long,
}

/// The random moves after which the search for a puzzle gives up, since a game may have no win of that length.
const PUZZLE_SEARCH_MOVES: u16 = 5000;

/// Random games that are played until one reaches a win of the wanted length.
struct PuzzleSearch<G> {
    grade: Grade,
    position: G,
    moves_left: u16,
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

/// What the table says of a position.
#[derive(Clone, Copy)]
struct Assessment {
    verdict: Verdict,
    /// Whether the puzzle can still be won in time.
    solvable: bool,
}

/// What the player has asked for in this turn, and what is known so far.
pub(crate) struct Coach<G> {
    hint_wanted: bool,
    /// Whether this position was to be assessed, but there was no table.
    lacked_table: bool,
    /// After a move the last one stays, until the next is known.
    assessment: Option<Assessment>,
    puzzle_search: Option<PuzzleSearch<G>>,
}

/// Nobody gets help against a far player.
pub(crate) fn shows_verdicts<G: Game>(session: &Session<G>) -> bool {
    session.settings.verdict && !session.online
}

/// What `step` is worth to its mover, while verdicts show.
pub(crate) fn worth<G: Game>(session: &Session<G>, step: Move) -> Option<Worth> {
    session.computer.analysis.value_of(step).filter(|_| G::spec().solved && shows_verdicts(session)).map(Value::worth)
}

pub(crate) fn can_hint<G: Game>(session: &Session<G>) -> bool {
    !session.is_over() && !session.is_computers_turn()
}

impl<G: Game> Coach<G> {
    pub(crate) const fn new() -> Self {
        Self { hint_wanted: false, lacked_table: false, assessment: None, puzzle_search: None }
    }

    pub(crate) fn begin_turn(&mut self) {
        (self.hint_wanted, self.lacked_table, self.puzzle_search) = (false, false, None);
    }

    pub(crate) fn forget_verdict(&mut self) {
        self.assessment = None;
    }

    pub(crate) fn request_hint(&mut self, session: &mut Session<G>) {
        self.hint_wanted = can_hint(session);
        if self.hint_wanted {
            session.note_help();
        }
    }

    pub(crate) fn request_puzzle(&mut self, session: &Session<G>, grade: Grade) {
        self.puzzle_search = G::spec().solved.then(|| PuzzleSearch {
            grade,
            position: G::start(session.record.start().rules(), true),
            moves_left: PUZZLE_SEARCH_MOVES,
        });
    }

    pub(crate) fn hint(&self, session: &Session<G>) -> Option<Move> {
        session.computer.best_move().filter(|_| self.hint_wanted)
    }

    pub(crate) fn verdict(&self, session: &Session<G>) -> Option<Verdict> {
        self.assessment.filter(|_| shows_verdicts(session) && !session.is_over()).map(|known| known.verdict)
    }

    pub(crate) fn puzzle(&self, session: &Session<G>) -> Option<Puzzle> {
        let plies = session.setup.puzzle_plies().filter(|_| !session.online)?;
        Some(match (usize::from(plies).checked_sub(session.record.played().len()), session.record.result()) {
            (Some(_), Some(result)) if result.winner == Some(session.setup.player) => Puzzle::Solved,
            (Some(left @ 1..), None) if self.assessment.is_none_or(|known| known.solvable) => {
                Puzzle::WinIn(left.div_ceil(2) as u8)
            }
            _ => Puzzle::Missed,
        })
    }

    pub(crate) fn owes_hint(&self, session: &Session<G>) -> bool {
        self.hint_wanted && session.computer.best_move().is_none()
    }

    fn owes_assessment(&self, session: &Session<G>) -> bool {
        let wanted = G::spec().solved && (shows_verdicts(session) || session.setup.puzzle_plies().is_some());
        wanted && !session.is_over() && session.computer.analysis.value().is_none() && !self.lacked_table
    }

    /// Whether [`think`](Self::think) has work to do.
    pub(crate) fn is_thinking(&self, session: &Session<G>) -> bool {
        self.puzzle_search.is_some() || self.owes_assessment(session) || self.owes_hint(session)
    }

    pub(crate) fn wants_table(&self, session: &Session<G>) -> bool {
        shows_verdicts(session) || self.hint_wanted || self.puzzle_search.is_some()
    }

    /// Works for one slice. Without an oracle a hint comes from search, and there are no verdicts or puzzles.
    pub(crate) fn think(&mut self, session: &mut Session<G>, oracle: Option<Oracle<G>>) -> Effects {
        if let Some(search) = self.puzzle_search.take() {
            return oracle.map_or_else(Effects::default, |oracle| self.seek_puzzle(session, search, oracle));
        }
        let changed = if self.owes_assessment(session) {
            self.assess(session, oracle)
        } else {
            session.think(Level::Hard, oracle).is_some()
        };
        Effects { changed, ..Effects::default() }
    }

    /// Judges one more move of the position, and returns whether that was all.
    fn assess(&mut self, session: &mut Session<G>, oracle: Option<Oracle<G>>) -> bool {
        match oracle {
            Some(oracle) => session.computer.analysis.judge(oracle),
            None => self.lacked_table = true,
        }
        if self.owes_assessment(session) {
            return false;
        }
        self.assessment = session.computer.analysis.value().map(|value| Assessment::of(session, value));
        if self.assessment.is_some() && session.can_undo() {
            session.note_help();
        }
        true
    }

    /// Plays one more move of a random game, so that puzzles are positions that can really arise.
    fn seek_puzzle(&mut self, session: &mut Session<G>, search: PuzzleSearch<G>, oracle: Oracle<G>) -> Effects {
        let PuzzleSearch { grade, position, moves_left } = search;
        let start = G::start(position.rules(), true);
        let (next, player) = (play_at_random(&position, &mut session.random).unwrap_or(start), start.to_move());
        if next.to_move() == player
            && let Value::Win(plies) = Value::of(&next, oracle)
            && G::spec().puzzle_plies[grade as usize].contains(&plies)
        {
            return session.begin_game(next, Setup { mode: Mode::Puzzle(plies), player, rated: None, ..session.setup });
        }
        self.puzzle_search =
            moves_left.checked_sub(1).map(|moves_left| PuzzleSearch { grade, position: next, moves_left });
        Effects::default()
    }
}

impl Assessment {
    fn of<G: Game>(session: &Session<G>, value: Value) -> Self {
        let mover = session.record.position().to_move();
        let (winner, plies) = match value {
            Value::Draw => return Self { verdict: Verdict::Draw, solvable: false },
            Value::Win(plies) => (mover, plies),
            Value::Loss(plies) => (mover.other(), plies),
        };
        let end = session.record.played().len() + usize::from(plies);
        let in_time = session.setup.puzzle_plies().is_some_and(|limit| end <= limit.into());
        Self { verdict: Verdict::Wins(winner, plies.div_ceil(2)), solvable: in_time && winner == session.setup.player }
    }
}

fn play_at_random<G: Game>(position: &G, random: &mut Random) -> Option<G> {
    let mut chosen = None;
    for (count, step) in (1..).zip(position.moves()) {
        if random.below(count) == 0 {
            chosen = Some(step);
        }
    }
    chosen.map(|step| position.play(step))
}
