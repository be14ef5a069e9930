//! The analysis of one position: a score for each candidate move, and the best line, ever deeper.
//!
//! It knows nothing of the game. It says which position it needs appraised next, and is given the answer.

use crate::{Appraisal, Move, Score};
use arrayvec::ArrayVec;

/// The most moves that get a score.
pub(super) const MAX_CANDIDATES: usize = 32;

/// The first moves of best play.
pub type BestLine = ArrayVec<Move, 10>;

pub(super) struct Candidate {
    pub(super) step: Move,
    /// For its mover, from the deepest search that it has had.
    pub(super) score: Option<Score>,
    reply: Option<Move>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// A glance at the position finds the candidates.
    Listing,
    /// The position after the candidate with this index is appraised.
    Scoring(u8),
    /// The position at the end of the draft is appraised, for one more move of the line.
    Extending,
    Finished,
}

pub(super) struct Candidates {
    pub(super) stage: Stage,
    /// From the best of the last pass.
    pub(super) list: ArrayVec<Candidate, MAX_CANDIDATES>,
    /// How far this pass looks beyond each candidate.
    depth: u8,
    draft: BestLine,
    /// What the last whole pass found: the score for the side to move, the plies that it looked ahead, and the line.
    pub(super) score: Option<Score>,
    pub(super) plies: u8,
    pub(super) line: BestLine,
}

impl Candidates {
    pub(super) fn new() -> Self {
        let (list, draft, line) = (ArrayVec::new(), ArrayVec::new(), ArrayVec::new());
        Self { stage: Stage::Listing, list, depth: 1, draft, score: None, plies: 0, line }
    }

    /// The moves that lead to the position to appraise next, and how far to look from there.
    pub(super) fn task(&self) -> (&[Move], u8) {
        match self.stage {
            Stage::Scoring(index) => (core::slice::from_ref(&self.list[usize::from(index)].step), self.depth),
            Stage::Extending => (&self.draft, (self.depth + 1).saturating_sub(self.draft.len() as u8)),
            Stage::Listing | Stage::Finished => (&[], 1),
        }
    }

    /// Adds a candidate, while they are being listed.
    pub(super) fn offer(&mut self, step: Move) {
        if self.list.iter().all(|candidate| candidate.step != step) {
            _ = self.list.try_push(Candidate { step, score: None, reply: None });
        }
    }

    /// Takes the answer to the [`task`](Self::task), with its score as the side to move in the analysed position sees
    /// it. Returns whether there is something new to show.
    pub(super) fn take(&mut self, Appraisal { score, best }: Appraisal, max_depth: u8) -> bool {
        let (stage, mut can_grow) = (self.stage, true);
        match stage {
            Stage::Listing if !self.list.is_empty() => self.stage = Stage::Scoring(0),
            Stage::Scoring(index) => {
                let candidate = &mut self.list[usize::from(index)];
                (candidate.score, candidate.reply) = (Some(score), best);
                self.score_from(index + 1);
            }
            Stage::Extending => can_grow = best.is_some_and(|step| self.draft.try_push(step).is_ok()),
            Stage::Listing | Stage::Finished => self.stage = Stage::Finished,
        }
        let ends_pass = self.stage == Stage::Extending && !(can_grow && self.draft_lacks_moves());
        if ends_pass {
            self.end_pass(max_depth);
        }
        ends_pass || matches!(stage, Stage::Scoring(_))
    }

    /// A line that rests on an estimate goes only as far as the search looked.
    fn draft_lacks_moves(&self) -> bool {
        !self.draft.is_full() && (self.task().1 > 0 || !matches!(self.list[0].score, Some(Score::Estimate(_))))
    }

    /// Goes on to the first candidate from `index` whose score may still change, and after the last to the line.
    fn score_from(&mut self, mut index: u8) {
        while let Some(candidate) = self.list.get(usize::from(index)) {
            if !candidate.score.is_some_and(Score::is_exact) {
                self.stage = Stage::Scoring(index);
                return;
            }
            index += 1;
        }
        self.bring_best_to_front();
        self.draft.clear();
        self.draft.push(self.list[0].step);
        if let Some(reply) = self.list[0].reply {
            self.draft.push(reply);
        }
        self.stage = Stage::Extending;
    }

    fn bring_best_to_front(&mut self) {
        for index in 1..self.list.len() {
            if self.list[index].score.map(Score::rank) > self.list[0].score.map(Score::rank) {
                self.list.swap(0, index);
            }
        }
    }

    fn end_pass(&mut self, max_depth: u8) {
        (self.score, self.plies) = (self.list[0].score, self.depth + 1);
        core::mem::swap(&mut self.line, &mut self.draft);
        // A search that has found the end of the game would only find it again.
        let is_open = |candidate: &Candidate| matches!(candidate.score, Some(Score::Estimate(_)));
        self.stage = Stage::Finished;
        if self.depth < max_depth && self.list.iter().any(is_open) {
            self.depth += 1;
            self.score_from(0);
        }
    }
}
