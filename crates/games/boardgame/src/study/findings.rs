//! The review of a whole game: a score for each position, and the moves that were mistakes.
//!
//! A first pass only glances at each position, so that the graph is there soon. The second looks deeper at those whose
//! score is not exact. A move is compared with the best at the same horizon, or the turn alone would look like a change.
//! Where the score drops although no mistake was seen, the position before is searched again, deeper still.

use crate::{Appraisal, Flaw, Move, Score, Side};
use arrayvec::ArrayVec;

/// The most positions that one review covers.
pub(super) const MAX_POSITIONS: usize = 256;
const FIRST_DEPTH: u8 = 2;
/// The plies that are added for a position before a drop.
const EXTRA_DEPTH: u8 = 2;

/// What is known of one position of the game.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) mover: Side,
    /// For the mover.
    pub(super) score: Score,
    /// What was wrong with the move that was played, and the one that is better.
    pub(super) flaw: Option<(Flaw, Move)>,
}

pub(super) struct Findings {
    /// The plies before the first position and before the last.
    pub(super) first: u16,
    pub(super) last: u16,
    pub(super) list: ArrayVec<Finding, MAX_POSITIONS>,
    /// The plies before the position in hand. It is past the last once the review is complete.
    pub(super) ply: u16,
    is_second_pass: bool,
    /// Where the second pass goes on, while it has gone back to explain a drop.
    resume: Option<u16>,
    /// What the position in hand is worth, while the move that was played there is being judged.
    pending: Option<(Score, Move)>,
}

impl Findings {
    /// Prepares to review a game of `plies`. If it is too long, the part that is covered includes the ply `shown`.
    pub(super) fn new(plies: u16, shown: u16) -> Self {
        let span = MAX_POSITIONS as u16 - 1;
        let first = plies.saturating_sub(span).min(shown);
        let last = plies.min(first + span);
        Self { first, last, list: ArrayVec::new(), ply: first, is_second_pass: false, resume: None, pending: None }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.ply > self.last
    }

    /// How much of the work is done. The first pass counts for a fifth.
    pub(super) fn percent(&self) -> u8 {
        let (base, share) = if self.is_second_pass { (20, 80) } else { (0, 20) };
        let reached = self.resume.map_or(self.ply, |next| next - 1);
        (base + share * (reached - self.first) / (self.last + 1 - self.first)) as u8
    }

    pub(super) fn at(&self, ply: u16) -> Option<&Finding> {
        self.list.get(usize::from(ply.wrapping_sub(self.first)))
    }

    /// Whether the position to appraise next is the one after that in hand, and how far to look from there.
    pub(super) fn task(&self, full_depth: u8) -> (bool, u8) {
        let extra = if self.resume.is_some() { EXTRA_DEPTH } else { 0 };
        let depth = if self.is_second_pass { full_depth + extra } else { FIRST_DEPTH };
        (self.pending.is_some(), depth - u8::from(self.pending.is_some()))
    }

    /// Takes the answer to the [`task`](Self::task), with its score as the `mover` of the position in hand sees it.
    /// `played` is the game's move there. Returns whether that position is done with.
    pub(super) fn take(&mut self, Appraisal { score, best }: Appraisal, mover: Side, played: Option<Move>) -> bool {
        let finding = match (self.pending.take(), best) {
            (Some((ideal, best)), _) => Finding { mover, score: ideal, flaw: ideal.flaw_of(score).zip(Some(best)) },
            (None, Some(best)) if played.is_some_and(|played| played != best) => {
                self.pending = Some((score, best));
                return false;
            }
            (None, _) => Finding { mover, score, flaw: None },
        };
        match self.list.get_mut(usize::from(self.ply - self.first)) {
            Some(place) => *place = finding,
            None => self.list.push(finding),
        }
        let next = self.resume.take().unwrap_or(self.ply + 1);
        if self.is_second_pass && self.follows_unexplained_drop(&finding) {
            (self.ply, self.resume) = (self.ply - 1, Some(next));
            return true;
        }
        self.ply = next;
        if self.is_complete() && !core::mem::replace(&mut self.is_second_pass, true) {
            self.ply = self.first;
        }
        while self.at(self.ply).is_some_and(|finding| finding.score.is_exact()) {
            self.ply += 1;
        }
        true
    }

    /// Whether the position in hand, with this `finding`, is far worse for the last mover than the one before promised.
    fn follows_unexplained_drop(&self, finding: &Finding) -> bool {
        self.at(self.ply.wrapping_sub(1)).is_some_and(|before| {
            let outcome = finding.score.seen_by(finding.mover != before.mover, 1);
            before.flaw.is_none() && !before.score.is_exact() && before.score.flaw_of(outcome) == Some(Flaw::Blunder)
        })
    }

    /// The plies before the first mistake after `ply`, or before it if not `forwards`. It goes round at the ends.
    pub(super) fn mistake_from(&self, ply: u16, forwards: bool) -> Option<u16> {
        let mut nearest = None;
        for (at, finding) in (self.first..).zip(&self.list) {
            let distance = if forwards { at.wrapping_sub(ply) } else { ply.wrapping_sub(at) }.wrapping_sub(1);
            if finding.flaw.is_some() && nearest.is_none_or(|(least, _)| distance < least) {
                nearest = Some((distance, at));
            }
        }
        nearest.map(|(_, at)| at)
    }
}
