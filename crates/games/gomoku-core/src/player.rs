//! The computer player: deeper and deeper passes of the search, until its level's work is spent.

use crate::Position;
use crate::baseline::Baseline;
use crate::board::{CENTRE, to_move};
use crate::lines::NOWHERE;
use crate::search::{FORCED, PLY, Search};
use boardgame::{Engine, Game, Level, Move, Progress, Random, SLICE, SLICES};
use bytemuck::Zeroable;

const MAX_DEPTH: u8 = 25 * PLY;

/// About how many instructions each kind of work takes on an 8086.
mod cost {
    pub const RESET: u16 = 4_000;
    pub const ROW: u16 = 800;
    pub const STONE: u16 = 900;
    pub const BASELINE_ROW: u16 = 7_000;
    pub const FIVES: u16 = 13_000;
}

#[derive(Clone, Copy, Zeroable)]
#[repr(u8)]
enum Stage {
    Over,
    /// Putting the stones of this row on the engine's board.
    Copying(u8),
    /// Scoring this row as the baseline player does.
    Scoring(u8),
    /// In a pass of this depth.
    Searching(u8),
}

/// Chooses the computer's moves.
#[derive(Zeroable)]
pub struct Player {
    search: Search,
    baseline: Baseline,
    position: Position,
    stage: Stage,
    /// The slices that are left, or 0 for the baseline player.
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
    /// How many positions the search has looked at.
    pub fn nodes(&self) -> u32 {
        self.search.nodes
    }

    /// Does a little work, and returns what comes next.
    fn advance(&mut self, random: &mut Random) -> Stage {
        let Self { search, position, .. } = self;
        match self.stage {
            Stage::Over => Stage::Over,
            Stage::Copying(15) if self.slices == 0 => Stage::Scoring(0),
            Stage::Copying(15) => {
                let (own, enemy) = search.board.lines();
                search.work += cost::FIVES;
                search.whim = random.below(256) as u8;
                let forced = own.five(enemy).or_else(|| enemy.five(own));
                search.best = if position.stones == 0 { CENTRE } else { forced.unwrap_or(NOWHERE) };
                self.deepen(0, self.search.best == NOWHERE)
            }
            Stage::Copying(row) => {
                search.work += cost::ROW + cost::STONE * search.board.copy_row(position, row, &mut search.own_threes);
                Stage::Copying(row + 1)
            }
            Stage::Scoring(row) => {
                self.baseline.consider_row(&search.board, row, random);
                search.work += cost::BASELINE_ROW;
                search.best = self.baseline.best;
                if row < 14 { Stage::Scoring(row + 1) } else { Stage::Over }
            }
            Stage::Searching(depth) => {
                while search.work < SLICE {
                    if search.step() {
                        return self.deepen(depth, self.search.score.abs() < FORCED && depth < MAX_DEPTH);
                    }
                }
                self.stage
            }
        }
    }

    fn deepen(&mut self, depth: u8, undecided: bool) -> Stage {
        let depth = depth + PLY;
        if undecided && self.search.begin_pass(depth) { Stage::Searching(depth) } else { Stage::Over }
    }

    fn choice(&self) -> Option<Move> {
        if self.search.best == NOWHERE { self.position.moves().next() } else { Some(to_move(self.search.best)) }
    }
}

impl Engine<Position> for Player {
    fn begin(&mut self, position: &Position, level: Level) {
        self.search.reset();
        self.search.work = cost::RESET;
        (self.position, self.baseline, self.slices) = (*position, Baseline::default(), SLICES[level as usize]);
        self.stage = if position.outcome().is_some() { Stage::Over } else { Stage::Copying(0) };
    }

    fn think(&mut self, random: &mut Random) -> Progress {
        while self.search.work < SLICE {
            self.stage = self.advance(random);
            if let Stage::Over = self.stage {
                return Progress::Done(self.choice());
            }
        }
        self.search.work -= SLICE;
        match self.slices {
            1 if matches!(self.stage, Stage::Searching(_)) => {
                self.search.abandon_pass();
                return Progress::Done(self.choice());
            }
            2.. => self.slices -= 1,
            _ => {}
        }
        Progress::Thinking
    }
}
