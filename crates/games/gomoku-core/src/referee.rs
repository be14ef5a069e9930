//! What exactly-five and Renju change for the engine.
//!
//! The engine counts stones in lines of five, which is all that free-style needs. Under the other rules those counts
//! still rank the moves, and the referee strikes out the threats that they promise and the rules deny.

use crate::board::Board;
use crate::grid::EMPTY;
use crate::lines::STEPS;
use crate::rules::{Rules, stone};
use crate::threes::Threes;
use boardgame::Side;

/// The step of the line that joins two points, which are at most four steps apart. `second` is the higher.
fn step_between(first: u8, second: u8) -> u8 {
    match second - first {
        ..=4 => 1,
        15 | 30 | 45 | 60 => 15,
        16 | 32 | 48 | 64 => 16,
        _ => 17,
    }
}

impl Board {
    /// Whether the rules ask more than free-style does. If not, nothing else here is needed.
    #[inline(always)]
    pub fn is_refereed(&self) -> bool {
        self.rules != Rules::FreeStyle
    }

    /// Whether the side to move must keep off the empty `point`.
    #[inline(always)]
    pub fn forbids(&mut self, point: u8) -> bool {
        self.is_refereed() && self.rules.has_fouls(self.mover()) && self.grid.foul(point).is_some()
    }

    /// Whether filling the line of five from `first` would win for `side`, as far as the points at its ends go.
    pub fn can_win_with(&self, side: Side, first: u8, step: u8) -> bool {
        let is_own = |point| self.grid.get(point) == stone(side);
        self.rules.wins(side, 6) || !is_own(first.wrapping_sub(step)) && !is_own(first.wrapping_add(5 * step))
    }

    /// A point on which `side` would win at once.
    pub fn five(&self, side: Side) -> Option<u8> {
        let (own, enemy) = self.lines();
        let (own, enemy) = if side == self.mover() { (own, enemy) } else { (enemy, own) };
        for (direction, &step) in STEPS.iter().enumerate() {
            for first in 0..240 {
                let is_four = own.stones(direction, first) == 4 && enemy.stones(direction, first) == 0;
                if is_four && self.can_win_with(side, first, step) {
                    return Some(own.next_empty(first, step));
                }
            }
        }
        None
    }

    /// Drops those of the live `threes` of `side` that would become an overline, where that does not win.
    pub fn drop_overlines(&mut self, side: Side, threes: &mut Threes) {
        if self.rules.wins(side, 6) {
            return;
        }
        threes.retain(|[first, second]| {
            self.grid.set(first, stone(side));
            let length = self.grid.row_length(second, step_between(first, second), stone(side));
            self.grid.set(first, EMPTY);
            length == 5
        });
    }

    /// Leaves of the live `threes` of `side` those that can win, and bars the forks that would be fouls.
    pub fn judge_threes(&mut self, side: Side, threes: &mut Threes) {
        self.drop_overlines(side, threes);
        threes.unbar();
        if self.rules.has_fouls(side) {
            threes.bar_forks(&mut |point| self.grid.foul(point).is_some());
        }
    }

    /// A four of the side to move that its opponent could block only with a foul.
    pub fn trap(&mut self, threes: &Threes) -> Option<u8> {
        let side = self.mover();
        if !self.rules.has_fouls(side.other()) {
            return None;
        }
        for &[first, second] in threes.all() {
            for (four, block) in [(first, second), (second, first)] {
                self.grid.set(four, stone(side));
                let is_foul = self.grid.foul(block).is_some();
                self.grid.set(four, EMPTY);
                if is_foul {
                    return Some(four);
                }
            }
        }
        None
    }
}
