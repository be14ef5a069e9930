//! Scores a position for analysis: to a given depth, or to the end of the game when that is near.

use crate::evaluation::{DISC, LIMIT, WEIGHTS};
use crate::player::{NODES_PER_SLICE, SOLVING_LEAD};
use crate::search::{INFINITY, MAX_DEPTH, Search};
use crate::{Position, endgame};
use boardgame::{Appraisal, Cell, Move, Score, Step};
use bytemuck::Zeroable;

/// Which passes of a search an appraisal runs. Each orders the moves for the next.
#[derive(Zeroable)]
pub struct Appraiser {
    /// The depth of the pass in hand, or 0 if the game is over.
    depth: u8,
    /// The depth of the last pass that estimates.
    last_estimate: u8,
    /// Whether a pass to the end of the game follows that.
    solves: bool,
}

impl Appraiser {
    pub fn begin(search: &mut Search, position: &Position, depth: u8) -> Self {
        search.reset(&position.board);
        let (empties, depth) = (search.root().empties, depth.min(MAX_DEPTH));
        let solves = empties <= (depth + SOLVING_LEAD).min(MAX_DEPTH + endgame::EMPTIES);
        let last_estimate = if solves { empties.saturating_sub(SOLVING_LEAD) } else { depth };
        let mut appraiser = Self { depth: 0, last_estimate, solves };
        if position.board.moves().counts()[0] > 0 {
            appraiser.begin_next_pass(search);
        }
        appraiser
    }

    /// Returns false if there is none.
    fn begin_next_pass(&mut self, search: &mut Search) -> bool {
        let empties = search.root().empties;
        if self.depth < self.last_estimate {
            self.depth += 1;
        } else if self.solves && self.depth < empties {
            self.depth = empties;
        } else {
            return false;
        }
        search.begin_pass(self.depth, INFINITY);
        true
    }

    /// Works for one slice.
    pub fn think(&mut self, search: &mut Search) -> Option<Appraisal> {
        if self.depth == 0 {
            return Some(Appraisal { score: Score::Lead(search.root().lead), best: None });
        }
        let mut nodes = 0;
        while nodes < NODES_PER_SLICE {
            match search.step(&WEIGHTS) {
                Step::Visited(visited) => nodes += visited,
                Step::Finished if self.begin_next_pass(search) => {}
                Step::Finished => {
                    let best = Some(Move::placement(Cell(search.best)));
                    return Some(Appraisal { score: self.score(search.score), best });
                }
            }
        }
        None
    }

    fn score(&self, score: i16) -> Score {
        // The search puts the lead of a finished game beyond all estimates.
        let lead = if score.abs() > LIMIT { score - score.signum() * LIMIT } else { score };
        if self.solves { Score::Lead((lead / DISC) as i8) } else { Score::Estimate(lead / (DISC / Score::POINT)) }
    }
}
