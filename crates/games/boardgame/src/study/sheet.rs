//! What a review adds to the [`Scene`](crate::Scene), as plain data.

use super::candidates::{BestLine, MAX_CANDIDATES};
use super::findings::{Findings, MAX_POSITIONS};
use super::{Action, Objection, State, Study};
use crate::session::Session;
use crate::{Flaw, Game, GameResult, Move, Score, Side};
use arrayvec::ArrayVec;

/// One line of the move list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The move.
    pub step: Move,
    /// What the review has found wrong with it.
    pub flaw: Option<Flaw>,
    /// Whether it was tried, and is not the game's own.
    pub is_tried: bool,
}

/// One position in the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bar {
    /// The [height](Score::height) of Black's score.
    pub height: i8,
    /// Whether the move from this position was a mistake.
    pub is_flawed: bool,
}

/// The game's move in the position that shows, which the review has found fault with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// How bad it was.
    pub flaw: Flaw,
    /// The move.
    pub played: Move,
    /// The one to prefer.
    pub better: Move,
}

/// How far the review of the game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The share of the work that is done.
    pub percent: u8,
    /// The plies before the first position of the graph.
    pub first: u16,
    /// The plies before its last.
    pub last: u16,
    /// The mistakes and blunders of both sides.
    pub mistakes: u8,
    /// The plies before the position from which every score is exact. It is past the last if that one is not.
    pub exact_from: u16,
}

/// All that shows of a review, or of a position that is being set up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    /// Whether a position is being set up. Nothing but the next two fields has a meaning then.
    pub is_setting_up: bool,
    /// Why that position cannot be played.
    pub objection: Option<Objection>,
    /// Whether the player may choose whose turn it is there.
    pub has_choice_of_side: bool,
    /// The plies before the position that shows.
    pub ply: u16,
    /// The plies of the whole line.
    pub plies: u16,
    /// The plies that the line shares with the game, if moves have been tried.
    pub branch: Option<u16>,
    /// The result, if the players ended the game in the position that shows. Moves may still be tried from there.
    pub conceded: Option<GameResult>,
    /// Whether analysis can be had.
    pub may_analyse: bool,
    /// Whether it is on.
    pub is_analysing: bool,
    /// Black's score in the position, from the analysis or else from the review.
    pub score: Option<Score>,
    /// The plies that the analysis has looked ahead, or 0 if the score is not from it.
    pub depth: u8,
    /// The best line.
    pub line: BestLine,
    /// The candidate moves, each with its score for the mover.
    pub candidates: ArrayVec<(Move, Score), MAX_CANDIDATES>,
    /// The mistake that was made in the position.
    pub mistake: Option<Mistake>,
    /// The state of the review of the game, once that has been asked for.
    pub summary: Option<Summary>,
    /// The positions that it has judged so far.
    pub graph: ArrayVec<Bar, MAX_POSITIONS>,
    /// The plies before the first of the entries.
    entries_from: u16,
    entries: ArrayVec<Entry, { 2 * Self::REACH as usize }>,
}

impl Sheet {
    /// How many moves before and after the position have an [`entry`](Self::entry).
    pub const REACH: u16 = 24;

    /// The move that leads to the position after `ply` plies.
    pub fn entry(&self, ply: u16) -> Option<Entry> {
        self.entries.get(usize::from(ply.wrapping_sub(self.entries_from + 1))).copied()
    }

    /// Whether there is something to write on the board.
    pub fn has_scores(&self) -> bool {
        !self.candidates.is_empty() || self.mistake.is_some()
    }

    /// Whether the two have the same entries, and the same position among them.
    pub fn has_same_list(&self, other: &Self) -> bool {
        (self.ply, self.plies, self.branch) == (other.ply, other.plies, other.branch) && self.entries == other.entries
    }

    fn add_moves(&mut self, moves: &[Move], findings: Option<&Findings>) {
        self.entries_from = self.ply.saturating_sub(Self::REACH);
        for ply in self.entries_from..self.plies.min(self.ply + Self::REACH) {
            let is_tried = self.branch.is_some_and(|branch| ply >= branch);
            let flaw = findings.and_then(|findings| findings.at(ply)?.flaw).filter(|_| !is_tried);
            self.entries.push(Entry { step: moves[usize::from(ply)], flaw: flaw.map(|(flaw, _)| flaw), is_tried });
        }
    }

    /// `moves` are the game's own.
    fn add_findings(&mut self, findings: &Findings, moves: &[Move]) {
        let Findings { first, last, .. } = *findings;
        let mut summary = Summary { percent: findings.percent(), first, last, mistakes: 0, exact_from: first };
        for (ply, finding) in (first..).zip(&findings.list) {
            let score = finding.score.seen_by(finding.mover != Side::Black, 0);
            self.graph.push(Bar { height: score.height(), is_flawed: finding.flaw.is_some() });
            summary.mistakes = summary.mistakes.saturating_add(finding.flaw.is_some().into());
            if !score.is_exact() {
                summary.exact_from = ply + 1;
            }
            if ply == self.ply && self.branch.is_none_or(|branch| ply <= branch) {
                self.score = self.score.or(Some(score));
                self.mistake =
                    finding.flaw.map(|(flaw, better)| Mistake { flaw, played: moves[usize::from(ply)], better });
            }
        }
        self.summary = Some(summary);
    }
}

impl<G: Game> Study<G> {
    /// Fills an empty `sheet`.
    #[inline(never)] // An entry into the games' segment STUDY.
    pub(crate) fn fill(&self, sheet: &mut Sheet, session: &Session<G>) {
        if self.state == State::SettingUp {
            (sheet.is_setting_up, sheet.objection) = (true, self.editor.objection);
            sheet.has_choice_of_side = self.editor.has_choice_of_side;
            return;
        }
        (sheet.ply, sheet.plies, sheet.branch) = (self.ply(), self.record.moves().len() as u16, self.branch);
        let (stop, concession) = session.record.stop();
        sheet.conceded = concession.result().filter(|_| self.shared_plies() == self.ply() && stop == self.ply().into());
        sheet.add_moves(self.record.moves(), self.findings.as_ref());
        (sheet.may_analyse, sheet.is_analysing) = (self.allows(session, Action::Analysis), self.analysing);
        let (candidates, white_moves) = (&self.candidates, self.record.position().to_move() == Side::White);
        (sheet.score, sheet.depth) = (candidates.score.map(|score| score.seen_by(white_moves, 0)), candidates.plies);
        candidates.line.iter().for_each(|&step| sheet.line.push(step));
        for candidate in &candidates.list {
            if let Some(score) = candidate.score {
                sheet.candidates.push((candidate.step, score));
            }
        }
        if let Some(findings) = &self.findings {
            sheet.add_findings(findings, session.record.moves());
        }
    }
}
