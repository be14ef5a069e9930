//! The computer player: deeper and deeper passes of the search, until its level's work is spent.

use crate::evaluation::{WEIGHTS, Weights};
use crate::rules::placement;
use crate::search::{INFINITY, MAX_DEPTH, Search};
use crate::{Position, endgame, greedy};
use boardgame::{Engine, Level, Progress, Random, SLICE, SLICES};
use bytemuck::Zeroable;

/// What it takes to set the search up.
const RESET_COST: u16 = 11_000;
/// Once a pass has come this near to the end of the game, the next one goes all the way.
const SOLVING_LEAD: u8 = 7;
/// Chance has a say in the opening, while there are this many empty cells.
const OPENING_EMPTIES: u8 = 50;

/// The kind of pass in hand.
#[derive(Clone, Copy, Zeroable)]
#[repr(u8)]
enum Pass {
    NoneYet,
    /// To this depth.
    Estimate(u8),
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
    slices: u16,
}

impl Default for Player {
    /// Fills the value in place. Built field by field, it would stand on the stack three times.
    #[inline(always)]
    fn default() -> Self {
        Self::zeroed()
    }
}

impl Player {
    /// Prepares to search `position` for at most `slices` slices. With none, the baseline player chooses.
    pub fn begin_with(&mut self, position: &Position, slices: u16) {
        self.search.reset(&position.board);
        (self.pass, self.slices, self.search.work) = (Pass::NoneYet, slices, RESET_COST);
    }

    /// Works for one slice, and judges positions by `weights`.
    pub fn think_with(&mut self, weights: &Weights, random: &mut Random) -> Progress {
        let root = self.search.root();
        if let Pass::NoneYet = self.pass {
            if self.slices == 0 || root.board.moves().counts()[0] < 2 {
                return Progress::Done(greedy::choose(&root.board, random).map(placement));
            }
            self.search.whim = if root.empties >= OPENING_EMPTIES { random.below(255) as u8 + 1 } else { 0 };
            self.begin_next_pass();
        }
        while self.search.work < SLICE && self.slices > 0 {
            if self.search.step(weights) && !self.begin_next_pass() {
                self.slices = 0;
            }
        }
        self.search.work = self.search.work.saturating_sub(SLICE);
        self.slices = self.slices.saturating_sub(1);
        if self.slices > 0 { Progress::Thinking } else { Progress::Done(Some(placement(self.search.best))) }
    }

    /// What the search expects of its move, in the unit of [`evaluation`](crate::evaluation), once it has one.
    pub fn score(&self) -> Option<i16> {
        (self.search.score > -INFINITY).then_some(self.search.score)
    }

    /// How many positions the search has looked at, apart from those of the last four moves of a game.
    pub fn nodes(&self) -> u32 {
        self.search.nodes
    }

    /// Returns false if there is nothing more to learn.
    fn begin_next_pass(&mut self) -> bool {
        let empties = self.search.root().empties;
        let (pass, depth, window) = match self.pass {
            Pass::NoneYet => (Pass::Estimate(1), 1, INFINITY),
            Pass::Estimate(depth) if empties <= MAX_DEPTH + endgame::EMPTIES && depth + SOLVING_LEAD >= empties => {
                (Pass::Result, empties, 1)
            }
            Pass::Estimate(MAX_DEPTH) | Pass::Exact => return false,
            Pass::Estimate(depth) => (Pass::Estimate(depth + 1), depth + 1, INFINITY),
            Pass::Result => (Pass::Exact, empties, INFINITY),
        };
        self.pass = pass;
        self.search.begin_pass(depth, window);
        true
    }
}

impl Engine<Position> for Player {
    fn begin(&mut self, position: &Position, level: Level) {
        self.begin_with(position, SLICES[level as usize]);
    }

    fn think(&mut self, random: &mut Random) -> Progress {
        self.think_with(&WEIGHTS, random)
    }
}
