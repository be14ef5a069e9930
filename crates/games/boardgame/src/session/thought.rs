//! What a session works out between events: the computer's move, hints, verdicts and puzzles.

use super::{Effects, Grade, Session, Terms};
use crate::{Analysis, Engine, Game, Level, Move, Oracle, Progress, Puzzle, Value, Verdict, Worth};

/// The work on the position now.
pub(super) struct Thought<G: Game> {
    analysis: Analysis<G>,
    /// Whether the analysis was asked for a table and had none.
    without_table: bool,
    /// Whether the engine is at work on this position.
    searching: bool,
    /// The computer's move, or the hint.
    choice: Option<Move>,
    pub(super) hint_wanted: bool,
    /// The computer may think, but not move yet.
    pub(super) pausing: bool,
    /// The grade of puzzle that is being looked for, and how far a random game has come in search of one.
    pub(super) quest: Option<(Grade, G)>,
}

impl<G: Game> Thought<G> {
    pub(super) fn new(position: G, pausing: bool) -> Self {
        let analysis = Analysis::new(position);
        Self {
            analysis,
            without_table: false,
            searching: false,
            choice: None,
            hint_wanted: false,
            pausing,
            quest: None,
        }
    }
}

impl<G: Game> Session<G> {
    /// Whether [`think`](Self::think) has work to do.
    pub fn is_thinking(&self) -> bool {
        let thought = &self.thought;
        let wants_choice = if self.is_computers_turn() {
            thought.choice.is_none() || !thought.pausing
        } else {
            thought.hint_wanted && thought.choice.is_none()
        };
        wants_choice || thought.quest.is_some() || self.wants_judgement()
    }

    /// Whether [`think`](Self::think) needs the table of the rules in force, now or at the computer's next turn.
    pub fn wants_table(&self) -> bool {
        let perfect = self.computer().is_some() && self.level() == Level::Perfect;
        G::SOLVED && (perfect || self.shows_verdicts() || self.thought.hint_wanted || self.thought.quest.is_some())
    }

    /// Thinks for a moment. Without an oracle moves come from search, and there are no verdicts or puzzles.
    pub fn think(&mut self, oracle: Option<Oracle<G>>) -> Effects {
        let oracle = oracle.filter(|_| G::SOLVED);
        let lacked = self.lacks_table;
        if self.wants_table() {
            self.lacks_table = oracle.is_none();
        }
        let mut effects = self.think_with(oracle);
        effects.changed |= lacked != self.lacks_table;
        effects
    }

    /// Whether Perfect is choosing its moves by search, because it was last asked to think without its table.
    pub fn searches_for_want_of_table(&self) -> bool {
        self.lacks_table && self.level() == Level::Perfect
    }

    fn think_with(&mut self, oracle: Option<Oracle<G>>) -> Effects {
        if let Some((grade, position)) = self.thought.quest.take() {
            return oracle.map_or_else(Effects::default, |oracle| self.seek_puzzle(grade, position, oracle));
        }
        if self.wants_judgement() {
            match oracle {
                Some(oracle) => self.thought.analysis.judge(oracle),
                None => self.thought.without_table = true,
            }
            let changed = !self.wants_judgement();
            if changed {
                self.judged = self.thought.analysis.value().map(|value| self.conclude(value));
                self.note_help(self.judged.is_some() && self.can_undo());
            }
            return Effects { changed, ..Effects::default() };
        }
        if !self.is_thinking() {
            return Effects::default();
        }
        let replying = self.is_computers_turn();
        let level = if replying { self.level() } else { Level::Hard };
        let oracle = oracle.filter(|_| !replying || level == Level::Perfect);
        let Self { thought, engine, record, random, .. } = self;
        if thought.choice.is_none() {
            let progress = match oracle {
                Some(oracle) => thought.analysis.run(oracle, random),
                None => {
                    if !core::mem::replace(&mut thought.searching, true) {
                        engine.begin(record.position(), level);
                    }
                    engine.think(random)
                }
            };
            if let Progress::Done(choice) = progress {
                thought.choice = choice;
            }
        }
        match thought.choice {
            Some(step) if replying && !thought.pausing => {
                let shown = if oracle.is_some() || !G::SOLVED { level } else { level.min(Level::Hard) };
                self.play(step, Some(shown))
            }
            choice => Effects { changed: !replying && choice.is_some(), ..Effects::default() },
        }
    }

    /// Whether the player is waiting for the computer's move or for a hint.
    pub fn is_awaited(&self) -> bool {
        self.is_computers_turn() || self.thought.hint_wanted && self.thought.choice.is_none()
    }

    /// The move that a hint suggests.
    pub fn hint(&self) -> Option<Move> {
        self.thought.choice.filter(|_| self.thought.hint_wanted)
    }

    /// What `step` is worth to its mover, while verdicts show.
    pub fn worth(&self, step: Move) -> Option<Worth> {
        self.thought.analysis.value_of(step).filter(|_| self.shows_verdicts()).map(Value::worth)
    }

    /// The verdict on an unfinished game, while verdicts show. After a move the last one stays for a moment, until the
    /// next is known.
    pub fn verdict(&self) -> Option<Verdict> {
        self.judged.filter(|_| self.shows_verdicts() && self.record.outcome().is_none()).map(|(verdict, _)| verdict)
    }

    /// The state of the puzzle, if the game is one.
    pub fn puzzle(&self) -> Option<Puzzle> {
        let left = usize::from(self.terms.puzzle_plies).checked_sub(self.record.played().len());
        (self.terms.puzzle_plies > 0 && !self.link.open).then(|| match (left, self.record.outcome()) {
            (Some(_), Some(end)) if end.winner == Some(self.terms.player) => Puzzle::Solved,
            (Some(left @ 1..), None) if self.judged.is_none_or(|(_, on_course)| on_course) => {
                Puzzle::WinIn(left.div_ceil(2) as u8)
            }
            _ => Puzzle::Missed,
        })
    }

    fn wants_judgement(&self) -> bool {
        let pending = self.thought.analysis.value().is_none() && !self.thought.without_table;
        G::SOLVED
            && pending
            && self.record.outcome().is_none()
            && (self.shows_verdicts() || self.terms.puzzle_plies > 0)
    }

    /// The verdict for `value`, and whether a puzzle can still be won in time.
    fn conclude(&self, value: Value) -> (Verdict, bool) {
        let mover = self.record.position().to_move();
        let (winner, plies) = match value {
            Value::Draw => return (Verdict::Draw, false),
            Value::Win(plies) => (mover, plies),
            Value::Loss(plies) => (mover.other(), plies),
        };
        let in_time = self.record.played().len() + usize::from(plies) <= usize::from(self.terms.puzzle_plies);
        (Verdict::Wins(winner, plies.div_ceil(2)), in_time && winner == self.terms.player)
    }

    /// Plays one more move of a random game, so that puzzles are positions that can really arise.
    fn seek_puzzle(&mut self, grade: Grade, position: G, oracle: Oracle<G>) -> Effects {
        let start = G::start(position.rules(), true);
        let (mut next, mut moves) = (start, 0);
        for step in position.moves() {
            moves += 1;
            if self.random.below(moves) == 0 {
                next = position.play(step);
            }
        }
        let player = start.to_move();
        if next.to_move() == player
            && let Value::Win(plies) = Value::of(&next, oracle)
            && grade.fits(plies)
        {
            return self
                .begin_game(next, Terms { player, rated: None, puzzle_plies: plies, linked: false, ..self.terms });
        }
        self.thought.quest = Some((grade, next));
        Effects::default()
    }
}
