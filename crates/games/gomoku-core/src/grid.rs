//! The stones in a plain array with a wall round it, for the rules that have to walk along lines.
//!
//! Renju's terms are those of the Renju International Federation. A *four* becomes exactly five with one more stone,
//! and a *straight four* does so at both its ends. A *three* becomes a straight four with a stone that is itself no
//! foul and makes no five. That last condition makes the test for a double three recursive.

use crate::fouls::{DOUBLE_FOUR, DOUBLE_THREE, OVERLINE};
use crate::lines::STEPS;
use crate::rules::stone;
use boardgame::{Foul, Side};
use bytemuck::Zeroable;

pub const EMPTY: u8 = 0;
const BLACK: u8 = stone(Side::Black);
const WALL: u8 = 3;

/// A foul needs this many black stones within [`REACH`] of its point: two in each of two lines, or four in one.
pub const LEAST_NEIGHBOURS: u8 = 4;
pub const REACH: u8 = 3;

/// By point, which is `16 * row + column`. Column 15 and row 15 are the wall, and any step off the board wraps onto it.
#[derive(Zeroable)]
pub struct Grid([u8; 256]);

/// What the line through a black stone holds, in one direction.
#[derive(Clone, Copy, Default)]
struct Shape {
    /// The black stones that stand together with it, itself included.
    length: u8,
    fours: u8,
    /// The points that would make a straight four of it.
    extensions: [Option<u8>; 2],
}

impl Grid {
    pub fn clear(&mut self) {
        self.0.fill(EMPTY);
        for index in 0..16 {
            (self.0[16 * index + 15], self.0[240 + index]) = (WALL, WALL);
        }
    }

    #[inline(always)]
    pub fn get(&self, point: u8) -> u8 {
        self.0[usize::from(point)]
    }

    #[inline(always)]
    pub fn set(&mut self, point: u8, mark: u8) {
        self.0[usize::from(point)] = mark;
    }

    /// How many stones with `mark` follow `point` without a gap, and the point after them.
    #[inline(always)]
    fn run(&self, mut point: u8, step: u8, mark: u8) -> (u8, u8) {
        let mut length = 0;
        loop {
            point = point.wrapping_add(step);
            if self.get(point) != mark {
                return (length, point);
            }
            length += 1;
        }
    }

    /// How long a row a stone with `mark` on `point` would be part of.
    pub fn row_length(&self, point: u8, step: u8, mark: u8) -> u8 {
        self.run(point, step, mark).0 + 1 + self.run(point, step.wrapping_neg(), mark).0
    }

    /// Whether a row of black stones that ends before `end` would grow by just one with a stone there.
    fn is_open_end(&self, end: u8, step: u8) -> bool {
        self.get(end) == EMPTY && self.get(end.wrapping_add(step)) != BLACK
    }

    fn shape(&self, point: u8, step: u8) -> Shape {
        let back = step.wrapping_neg();
        let ((ahead, front), (behind, rear)) = (self.run(point, step, BLACK), self.run(point, back, BLACK));
        let length = ahead + 1 + behind;
        let mut shape = Shape { length, ..Shape::default() };
        for (extension, (gap, step, other_end)) in
            shape.extensions.iter_mut().zip([(front, step, rear), (rear, back, front)])
        {
            if self.get(gap) == EMPTY {
                let (beyond, end) = self.run(gap, step, BLACK);
                match length + 1 + beyond {
                    // The two ends of a straight four are one four.
                    5 if length == 4 => shape.fours = 1,
                    5 => shape.fours += 1,
                    4 if self.is_open_end(end, step) && self.is_open_end(other_end, step.wrapping_neg()) => {
                        *extension = Some(gap);
                    }
                    _ => {}
                }
            }
        }
        shape
    }

    fn makes_five(&self, point: u8) -> bool {
        STEPS.iter().any(|&step| self.row_length(point, step, BLACK) == 5)
    }

    /// Why Renju forbids Black the empty `point`, if it does. The grid is the same afterwards.
    pub fn foul(&mut self, point: u8) -> Option<Foul> {
        let (mut shapes, mut is_overline, mut fours, mut threes) = ([Shape::default(); 4], false, 0, 0);
        for (shape, &step) in shapes.iter_mut().zip(&STEPS) {
            *shape = self.shape(point, step);
            if shape.length == 5 {
                return None;
            }
            is_overline |= shape.length > 5;
            fours += shape.fours;
            threes += u8::from(shape.extensions != [None; 2]);
        }
        if is_overline {
            Some(OVERLINE)
        } else if fours > 1 {
            Some(DOUBLE_FOUR)
        } else {
            (threes > 1 && self.real_threes(point, &shapes) > 1).then_some(DOUBLE_THREE)
        }
    }

    /// How many of the `shapes` through `point` Black may really make a straight four of.
    fn real_threes(&mut self, point: u8, shapes: &[Shape; 4]) -> u8 {
        self.set(point, BLACK);
        let mut count = 0;
        for shape in shapes {
            let mut extensions = shape.extensions.iter().flatten();
            count += u8::from(extensions.any(|&gap| !self.makes_five(gap) && self.foul(gap).is_none()));
        }
        self.set(point, EMPTY);
        count
    }

    /// Reports each point that Renju forbids to Black. It tests only the few that have enough black stones near them.
    pub fn fouls(&mut self, mut found: impl FnMut(u8, Foul)) {
        let mut neighbours = [0u8; 256];
        for point in (0..240).filter(|&point| self.get(point) == BLACK) {
            for &step in &STEPS {
                self.count_neighbour(point, step, &mut neighbours);
                self.count_neighbour(point, step.wrapping_neg(), &mut neighbours);
            }
        }
        for point in (0..240).filter(|&point| neighbours[usize::from(point)] >= LEAST_NEIGHBOURS) {
            if let Some(foul) = self.foul(point) {
                found(point, foul);
            }
        }
    }

    /// Counts the black stone on `point` for the empty points that it reaches in one direction.
    #[inline(always)]
    fn count_neighbour(&self, mut point: u8, step: u8, neighbours: &mut [u8; 256]) {
        for _ in 0..REACH {
            point = point.wrapping_add(step);
            match self.get(point) {
                EMPTY => neighbours[usize::from(point)] += 1,
                BLACK => {}
                _ => return,
            }
        }
    }
}

#[cfg(test)]
mod tests;
