//! Perfect play from an [`Oracle`], one move of the position at a time.

use crate::{Game, Move, Oracle, Progress, Random, Value};
use arrayvec::ArrayVec;

/// How many moves an [`Analysis`] remembers. A position with more still gets a best move.
const MAX_LINES: usize = 32;

struct Line {
    step: Move,
    value: Value,
    /// The share of the opponent's replies that lose, in sixteenths. It stays 0 unless they were judged.
    traps: u8,
}

/// The value of every move of a position, and the choice among them.
pub struct Analysis<G: Game> {
    position: G,
    untried: G::Moves,
    lines: ArrayVec<Line, MAX_LINES>,
    value: Option<Value>,
    /// How many lines have been searched for traps. They come first.
    examined: usize,
    replies_judged: u16,
}

impl<G: Game> Analysis<G> {
    /// An analysis of `position` that has not begun.
    pub fn new(position: G) -> Self {
        Self {
            untried: position.moves(),
            position,
            lines: ArrayVec::new(),
            value: None,
            examined: 0,
            replies_judged: 0,
        }
    }

    /// The value of the position, once every move has been judged.
    pub fn value(&self) -> Option<Value> {
        self.value
    }

    /// The value of `step` to its mover, once every move has been judged. At most 32 moves have one.
    pub fn value_of(&self, step: Move) -> Option<Value> {
        self.value.and(self.lines.iter().find(|line| line.step == step)).map(|line| line.value)
    }

    /// Judges one more move, or notes that none is left.
    pub fn judge(&mut self, oracle: Oracle<G>) {
        match self.untried.next() {
            Some(step) => {
                let value = Value::of(&self.position.play(step), oracle).for_last_mover();
                self.remember(Line { step, value, traps: 0 });
            }
            None => {
                let best = self.lines.iter().map(|line| line.value).max_by_key(|value| value.rank());
                self.value = best.or_else(|| Some(Value::if_lost(&self.position, oracle)));
            }
        }
    }

    /// When there is no room, `line` takes the place of a worse one. So a best move is never forgotten.
    fn remember(&mut self, line: Line) {
        if !self.lines.is_full() {
            self.lines.push(line);
        } else if let Some(worse) = self.lines.iter_mut().find(|kept| kept.value.rank() < line.value.rank()) {
            *worse = line;
        }
    }

    /// Works a little towards the quickest win, the slowest loss, or the draw that leaves the opponent most ways to go
    /// wrong. Among equals it picks at random.
    pub fn think(&mut self, oracle: Oracle<G>, random: &mut Random) -> Progress {
        match self.value {
            None => self.judge(oracle),
            Some(Value::Draw) if self.may_seek_traps() => self.examine_another_line(oracle, random),
            Some(value) => return Progress::Done(self.choose(value, random)),
        }
        Progress::Thinking
    }

    fn may_seek_traps(&self) -> bool {
        self.replies_judged < G::spec().trap_replies && self.examined < self.lines.len()
    }

    /// The line is drawn at random, since there may not be time for all.
    fn examine_another_line(&mut self, oracle: Oracle<G>, random: &mut Random) {
        let next = self.examined + usize::from(random.below((self.lines.len() - self.examined) as u16));
        self.lines.swap(self.examined, next);
        self.count_traps(oracle);
    }

    /// One of the moves of this `value` that set the most traps.
    fn choose(&self, value: Value, random: &mut Random) -> Option<Move> {
        let (mut best, mut most_traps, mut ties) = (None, 0, 0);
        for line in &self.lines {
            if line.value == value && line.traps >= most_traps {
                ties = if line.traps > most_traps { 1 } else { ties + 1 };
                most_traps = line.traps;
                if random.below(ties) == 0 {
                    best = Some(line.step);
                }
            }
        }
        best
    }

    fn count_traps(&mut self, oracle: Oracle<G>) {
        let line = &mut self.lines[self.examined];
        self.examined += 1;
        if line.value == Value::Draw {
            let after = self.position.play(line.step);
            let (mut replies, mut losing) = (0u16, 0u16);
            for reply in after.moves() {
                replies += 1;
                // No reply wins, so only the moves after it need to be looked up.
                let next = after.play(reply);
                let wins = |step| matches!(Value::if_lost(&next.play(step), oracle), Value::Loss(_));
                losing += u16::from(next.moves().any(wins));
            }
            line.traps = (16 * losing).checked_div(replies).unwrap_or(0) as u8;
            self.replies_judged += replies;
        }
    }
}
