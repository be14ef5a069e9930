//! The computer player: it sets up the engine's board, and runs the passes of the search.

use crate::appraisal::Appraiser;
use crate::baseline::Baseline;
use crate::board::{CENTRE, to_move};
use crate::lines::NOWHERE;
use crate::rules::Position;
use crate::search::{FORCED, PLY, Search};
use boardgame::{Appraisal, Deepening, Engine, Game, Level, Move, Passes, Progress, Random, SLICES, Shortlist, Step};
use bytemuck::Zeroable;

const MAX_PASSES: u8 = 25;
/// The baseline player takes as long for a row as the search for this many nodes.
const NODES_PER_ROW: u16 = 3;
/// The same for looking over the whole board for a five.
pub(crate) const NODES_PER_SCAN: u16 = 6;
pub(crate) const NODES_PER_SLICE: u16 = 14;

/// How far the preparation has come.
#[derive(Clone, Copy, Zeroable)]
#[repr(u8)]
enum Stage {
    /// Putting the stones of this row on the engine's board.
    Copying(u8),
    /// Scoring this row as the baseline player does.
    Scoring(u8),
    Ready,
}

/// The work on one position.
#[derive(Zeroable)]
struct Analysis {
    search: Search,
    baseline: Baseline,
    position: Position,
    stage: Stage,
}

/// Chooses the computer's moves.
#[derive(Zeroable)]
pub struct Player {
    analysis: Analysis,
    deepening: Deepening,
    appraiser: Appraiser,
}

impl Default for Player {
    fn default() -> Self {
        Self::zeroed()
    }
}

impl Player {
    /// How many positions the search has looked at.
    pub fn nodes(&self) -> u32 {
        self.analysis.search.nodes
    }
}

impl Engine<Position> for Player {
    const MAX_DEPTH: u8 = 12;

    fn begin(&mut self, position: &Position, level: Level) {
        let analysis = &mut self.analysis;
        analysis.search.reset();
        (analysis.position, analysis.baseline, analysis.stage) = (*position, Baseline::default(), Stage::Copying(0));
        self.deepening = Deepening::new(SLICES[level as usize]);
    }

    fn think(&mut self, random: &mut Random) -> Progress {
        self.deepening.think(&mut self.analysis, random)
    }

    fn hurry(&mut self) {
        self.deepening.hurry();
    }

    fn begin_appraisal(&mut self, position: &Position, depth: u8) {
        self.analysis.position = *position;
        self.appraiser = Appraiser::new(&mut self.analysis.search, depth.min(Self::MAX_DEPTH));
    }

    fn appraise(&mut self) -> Option<Appraisal> {
        self.appraiser.think(&mut self.analysis.search, &self.analysis.position)
    }

    fn shortlist(&self) -> Option<Shortlist> {
        Some(self.appraiser.shortlist(&self.analysis.search))
    }
}

impl Analysis {
    /// The point that needs no search: the centre of an empty board, a five, or the block of one.
    fn obvious_point(&mut self) -> Option<u8> {
        let (board, side) = (&mut self.search.board, self.position.to_move());
        if self.position.stones == 0 {
            return Some(CENTRE);
        }
        board.five(side).or_else(|| board.five(side.other()).filter(|&block| !board.forbids(block)))
    }
}

impl Passes for Analysis {
    const NODES_PER_SLICE: u16 = NODES_PER_SLICE;

    fn prepare(&mut self, will_follow: bool, random: &mut Random) -> Step {
        let search = &mut self.search;
        match self.stage {
            Stage::Copying(0) if self.position.result().is_some() => Step::Finished,
            Stage::Copying(row @ ..Position::ROWS) => {
                self.stage = Stage::Copying(row + 1);
                let stones = search.board.copy_row(&self.position, row, &mut search.own_threes);
                // Putting a stone down is the work of a node, and so is looking through an empty row.
                Step::Visited(stones.max(1))
            }
            Stage::Copying(_) if will_follow => {
                search.noise_seed = random.below(256) as u8;
                self.search.best = self.obvious_point().unwrap_or(NOWHERE);
                self.stage = Stage::Ready;
                Step::Visited(NODES_PER_SCAN)
            }
            Stage::Copying(_) => {
                self.stage = Stage::Scoring(0);
                Step::Visited(0)
            }
            Stage::Scoring(row @ ..Position::ROWS) => {
                self.stage = Stage::Scoring(row + 1);
                self.baseline.consider_row(&mut search.board, row, random);
                search.best = self.baseline.best;
                Step::Visited(NODES_PER_ROW)
            }
            Stage::Scoring(_) | Stage::Ready => Step::Finished,
        }
    }

    fn begin_pass(&mut self, number: u8) -> bool {
        let undecided = match number {
            1 => self.search.best == NOWHERE && self.position.result().is_none(),
            _ => self.search.score.abs() < FORCED,
        };
        undecided && number <= MAX_PASSES && self.search.begin_pass(number * PLY)
    }

    fn step(&mut self) -> Step {
        self.search.step()
    }

    fn abandon_pass(&mut self) {
        self.search.abandon_pass();
    }

    fn best_move(&self) -> Option<Move> {
        if self.search.best == NOWHERE { self.position.moves().next() } else { Some(to_move(self.search.best)) }
    }
}
