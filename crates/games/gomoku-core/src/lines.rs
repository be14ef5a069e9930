//! The 572 lines of five: how many stones each side has in each, and what that makes of every point.
//!
//! A point is `16 * row + column`. A line is known by its direction and its first point.

use crate::threes::Threes;
use bytemuck::Zeroable;

/// Stands for no point.
pub const NOWHERE: u8 = 255;
/// From a point to the next in each direction.
pub const STEPS: [u8; 4] = [1, 15, 16, 17];
/// What a stone adds to the worth of its point, which makes that negative.
const TAKEN: i16 = -0x4000;
/// The low bits of a worth count the lines with two stones.
const TWOS: i16 = 15;

/// What a line that only one side has entered counts for, by the stones in it.
#[derive(Clone, Copy)]
struct Weight {
    /// In the worth of its points.
    worth: i16,
    /// In its side's value.
    value: i16,
}

/// A four has no weight: the search blocks it at once. The others were tuned by matches of the engine against itself.
const WEIGHTS: [Weight; 8] = {
    let mut weights = [Weight { worth: 0, value: 0 }; 8];
    weights[1] = Weight { worth: 16 * 3, value: 3 };
    weights[2] = Weight { worth: 16 * 11 + 1, value: 20 };
    weights[3] = Weight { worth: 16 * 28, value: 45 };
    weights
};

/// What one more stone adds to a line's weight.
const GAINS: [Weight; 8] = {
    let (mut gains, mut stones) = (WEIGHTS, 0);
    while stones < 7 {
        let (before, after) = (WEIGHTS[stones], WEIGHTS[stones + 1]);
        gains[stones] = Weight { worth: after.worth - before.worth, value: after.value - before.value };
        stones += 1;
    }
    gains
};

/// The lines as one side has them.
#[derive(Zeroable)]
pub struct Lines {
    /// By direction and first point. What runs off the board has a stone of each side from the start.
    stones: [[u8; 256]; 4],
    /// By point. The room after the last one saves a test of the bounds.
    worths: [i16; 256 + 4 * 17],
    /// The values of all the lines that are this side's alone.
    pub value: i16,
    pub threes: Threes,
}

impl Lines {
    /// Empties the board.
    pub fn clear(&mut self) {
        self.worths.fill(0);
        self.stones.as_flattened_mut().fill(1);
        // The rows and the columns in which a line can begin.
        static FIRSTS: [(u8, u8, u8); 4] = [(15, 0, 11), (11, 4, 15), (11, 0, 15), (11, 0, 11)];
        for (stones, &(rows, left, right)) in self.stones.iter_mut().zip(&FIRSTS) {
            for row in 0..rows {
                stones[usize::from(16 * row + left)..usize::from(16 * row + right)].fill(0);
            }
        }
        self.value = 0;
        self.threes.truncate(0);
    }

    #[inline(always)]
    pub fn stones(&self, direction: usize, first: u8) -> u8 {
        self.stones[direction % 4][usize::from(first)]
    }

    /// How much the side would gain by a stone on `point`, and would lose by its opponent's. Negative if it is taken.
    #[inline(always)]
    pub fn worth(&self, point: u8) -> i16 {
        self.worths[usize::from(point)]
    }

    #[inline(always)]
    pub fn is_empty(&self, point: u8) -> bool {
        self.worth(point) >= 0
    }

    /// How many lines a stone on `point` would bring to three.
    #[inline(always)]
    pub fn twos(&self, point: u8) -> u8 {
        (self.worth(point) & TWOS) as u8
    }

    /// Adds a stone of this side.
    pub fn put(&mut self, enemy: &mut Self, point: u8) {
        self.worths[usize::from(point)] += TAKEN;
        enemy.worths[usize::from(point)] += TAKEN;
        self.change::<0, true>(enemy, point);
        self.change::<1, true>(enemy, point);
        self.change::<2, true>(enemy, point);
        self.change::<3, true>(enemy, point);
    }

    /// Takes back the last stone. The caller restores the values and the threes.
    pub fn remove(&mut self, enemy: &mut Self, point: u8) {
        self.worths[usize::from(point)] -= TAKEN;
        enemy.worths[usize::from(point)] -= TAKEN;
        self.change::<0, false>(enemy, point);
        self.change::<1, false>(enemy, point);
        self.change::<2, false>(enemy, point);
        self.change::<3, false>(enemy, point);
    }

    /// Updates the five lines through `point` in one direction. With a constant step, a line takes five additions.
    #[inline(always)]
    fn change<const DIRECTION: usize, const PUT: bool>(&mut self, enemy: &mut Self, point: u8) {
        let step = STEPS[DIRECTION];
        let mut first = point;
        for _ in 0..5 {
            let place = &mut self.stones[DIRECTION][usize::from(first)];
            let others = if PUT { *place } else { *place - 1 };
            *place = others + u8::from(PUT);
            let enemies = enemy.stones[DIRECTION][usize::from(first)];
            if enemies == 0 {
                let gain = &GAINS[usize::from(others % 8)];
                self.spread::<DIRECTION>(first, if PUT { gain.worth } else { -gain.worth });
                if PUT {
                    self.value += gain.value;
                    if others == 2 {
                        self.note_three(first, step);
                    }
                }
            } else if others == 0 {
                let loss = &WEIGHTS[usize::from(enemies % 8)];
                enemy.spread::<DIRECTION>(first, if PUT { -loss.worth } else { loss.worth });
                if PUT {
                    enemy.value -= loss.value;
                }
            }
            first = first.wrapping_sub(step);
        }
    }

    #[inline(always)]
    fn spread<const DIRECTION: usize>(&mut self, first: u8, gain: i16) {
        let (first, step) = (usize::from(first), usize::from(STEPS[DIRECTION]));
        self.worths[first] += gain;
        self.worths[first + step] += gain;
        self.worths[first + 2 * step] += gain;
        self.worths[first + 3 * step] += gain;
        self.worths[first + 4 * step] += gain;
    }

    /// The first empty point from `point` on.
    #[inline(always)]
    pub fn next_empty(&self, mut point: u8, step: u8) -> u8 {
        while !self.is_empty(point) {
            point = point.wrapping_add(step);
        }
        point
    }

    fn note_three(&mut self, first: u8, step: u8) {
        let one = self.next_empty(first, step);
        let other = self.next_empty(one + step, step);
        self.threes.push([one, other]);
    }

    /// Where the side, which has these `threes`, would make five after a stone on `point`: [`NOWHERE`] if that is no four,
    /// and `None` if there are two such points.
    #[inline(always)]
    pub fn five_after(&self, threes: &Threes, point: u8) -> Option<u8> {
        let mut five = NOWHERE;
        for &gaps in threes.all() {
            let left = match gaps {
                [gap, left] | [left, gap] if gap == point => left,
                _ => continue,
            };
            if self.is_empty(left) && left != five {
                if five != NOWHERE {
                    return None;
                }
                five = left;
            }
        }
        Some(five)
    }

    /// Copies the threes that are still threes, from number `first` on.
    pub fn live_threes(&self, first: u8, live: &mut Threes) {
        live.truncate(0);
        for &gaps in self.threes.all().get(usize::from(first)..).unwrap_or_default() {
            if self.is_empty(gaps[0]) && self.is_empty(gaps[1]) {
                live.push(gaps);
            }
        }
    }
}
