//! The computer player: which passes of the search it runs.

use crate::appraisal::Appraiser;
use crate::evaluation::{WEIGHTS, Weights};
use crate::search::{INFINITY, MAX_DEPTH, Search};
use crate::{Position, endgame, greedy};
use boardgame::{Appraisal, Cell, Deepening, Engine, Level, Move, Passes, Progress, Random, SLICES, Step};
use bytemuck::Zeroable;

/// Once a pass has come this near to the end of the game, the next one goes all the way.
pub(crate) const SOLVING_LEAD: u8 = 7;
pub(crate) const NODES_PER_SLICE: u16 = 15;
/// Chance has a say in the opening, while there are this many empty cells.
const OPENING_EMPTIES: u8 = 50;

/// The kind of pass in hand.
#[derive(Clone, Copy, Zeroable)]
#[repr(u8)]
enum Pass {
    /// To a fixed depth.
    Estimate,
    /// To the end, for who wins.
    Result,
    /// To the end, for by how much.
    Exact,
}

/// Chooses the computer's moves.
#[derive(Zeroable)]
pub struct Player {
    search: Search,
    pass: Pass,
    deepening: Deepening,
    appraiser: Appraiser,
}

impl Default for Player {
    fn default() -> Self {
        Self::zeroed()
    }
}

impl Player {
    /// Prepares to search `position` for at most `slices` slices. With none, the baseline player chooses.
    pub fn begin_with(&mut self, position: &Position, slices: u16) {
        self.search.reset(&position.board);
        (self.pass, self.deepening) = (Pass::Estimate, Deepening::new(slices));
    }

    /// Works for one slice, and judges positions by `weights`.
    pub fn think_with(&mut self, weights: &Weights, random: &mut Random) -> Progress {
        self.deepening.think(&mut WeightedSearch { search: &mut self.search, pass: &mut self.pass, weights }, random)
    }

    /// What the search expects of its move, in the unit of [`evaluation`](crate::evaluation), once it has one.
    pub fn score(&self) -> Option<i16> {
        (self.search.score > -INFINITY).then_some(self.search.score)
    }

    /// How many positions the search has looked at, apart from those of the last four moves of a game.
    pub fn nodes(&self) -> u32 {
        self.search.nodes
    }
}

impl Engine<Position> for Player {
    const MAX_DEPTH: u8 = MAX_DEPTH;
    const REVIEW_DEPTH: u8 = 5;

    fn begin(&mut self, position: &Position, level: Level) {
        self.begin_with(position, SLICES[level as usize]);
    }

    fn think(&mut self, random: &mut Random) -> Progress {
        self.think_with(&WEIGHTS, random)
    }

    fn hurry(&mut self) {
        self.deepening.hurry();
    }

    fn begin_appraisal(&mut self, position: &Position, depth: u8) {
        self.appraiser = Appraiser::begin(&mut self.search, position, depth);
    }

    fn appraise(&mut self) -> Option<Appraisal> {
        self.appraiser.think(&mut self.search)
    }
}

/// A player's search, with the weights that it has been lent for one slice.
struct WeightedSearch<'a> {
    search: &'a mut Search,
    pass: &'a mut Pass,
    weights: &'a Weights,
}

impl WeightedSearch<'_> {
    fn move_count(&self) -> u8 {
        self.search.root().board.moves().counts()[0]
    }
}

impl Passes for WeightedSearch<'_> {
    const NODES_PER_SLICE: u16 = NODES_PER_SLICE;

    fn prepare(&mut self, will_follow: bool, random: &mut Random) -> Step {
        if !will_follow || self.move_count() < 2 {
            self.search.best = greedy::choose(&self.search.root().board, random).unwrap_or_default();
        } else if self.search.root().empties >= OPENING_EMPTIES {
            self.search.noise_seed = random.below(255) as u8 + 1;
        }
        Step::Finished
    }

    fn begin_pass(&mut self, number: u8) -> bool {
        let empties = self.search.root().empties;
        let near_the_end = number > 1 && empties <= MAX_DEPTH + endgame::EMPTIES && number + SOLVING_LEAD > empties;
        let (pass, depth, window) = match *self.pass {
            Pass::Estimate if number == 1 && self.move_count() < 2 => return false,
            Pass::Estimate if near_the_end => (Pass::Result, empties, 1),
            Pass::Estimate if number <= MAX_DEPTH => (Pass::Estimate, number, INFINITY),
            Pass::Result => (Pass::Exact, empties, INFINITY),
            Pass::Estimate | Pass::Exact => return false,
        };
        *self.pass = pass;
        self.search.begin_pass(depth, window);
        true
    }

    fn step(&mut self) -> Step {
        self.search.step(self.weights)
    }

    fn best_move(&self) -> Option<Move> {
        (self.move_count() > 0).then_some(Move::placement(Cell(self.search.best)))
    }
}
