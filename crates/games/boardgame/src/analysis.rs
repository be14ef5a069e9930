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

/// The count of one line's traps, while it goes on.
struct TrapCount<G: Game> {
    /// The position after the line's move.
    after: G,
    untried: G::Moves,
    replies: u16,
    losing: u16,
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
    /// That of the last of those lines.
    count: Option<TrapCount<G>>,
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
            count: None,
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
        loop {
            let progress = self.step(oracle, random);
            if self.count.is_none() {
                return progress;
            }
        }
    }

    /// The same, in steps that each look up the moves of only one position.
    pub(crate) fn step(&mut self, oracle: Oracle<G>, random: &mut Random) -> Progress {
        match self.value {
            None => self.judge(oracle),
            _ if self.count.is_some() => self.judge_reply(oracle),
            Some(Value::Draw) if self.may_seek_traps() => self.examine_another_line(random),
            Some(value) => return Progress::Done(self.choose(value, random)),
        }
        Progress::Thinking
    }

    fn may_seek_traps(&self) -> bool {
        self.replies_judged < G::spec().trap_replies && self.examined < self.lines.len()
    }

    /// The line is drawn at random, since there may not be time for all.
    fn examine_another_line(&mut self, random: &mut Random) {
        let next = self.examined + usize::from(random.below((self.lines.len() - self.examined) as u16));
        self.lines.swap(self.examined, next);
        let line = &self.lines[self.examined];
        self.examined += 1;
        if line.value == Value::Draw {
            let after = self.position.play(line.step);
            self.count = Some(TrapCount { after, untried: after.moves(), replies: 0, losing: 0 });
        }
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

    /// Judges one more reply to the line that is being examined, or ends its count.
    fn judge_reply(&mut self, oracle: Oracle<G>) {
        let Some(count) = &mut self.count else { return };
        if let Some(reply) = count.untried.next() {
            // No reply wins, so only the moves after it need to be looked up.
            let next = count.after.play(reply);
            let wins = |step| matches!(Value::if_lost(&next.play(step), oracle), Value::Loss(_));
            count.losing += u16::from(next.moves().any(wins));
            count.replies += 1;
        } else {
            self.lines[self.examined - 1].traps = (16 * count.losing).checked_div(count.replies).unwrap_or(0) as u8;
            self.replies_judged += count.replies;
            self.count = None;
        }
    }
}
