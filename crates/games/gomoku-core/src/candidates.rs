//! The few moves of a position that are worth searching.

use crate::board::Board;
use crate::threes::Threes;
use bytemuck::Zeroable;

pub const MAX_CANDIDATES: usize = 14;

/// Points from the most promising, as they are collected.
#[derive(Zeroable)]
pub struct Candidates {
    pub points: [u8; MAX_CANDIDATES],
    ranks: [i16; MAX_CANDIDATES],
    pub count: u8,
    /// How many are kept.
    width: u8,
    /// The rank that a point has to beat.
    threshold: i16,
}

impl Candidates {
    #[inline(always)]
    pub fn clear(&mut self, width: u8) {
        (self.count, self.width, self.threshold) = (0, width, 0);
    }

    fn insert(&mut self, point: u8, rank: i16) {
        self.count = self.width.min(self.count + 1);
        let last = usize::from(self.count - 1).min(MAX_CANDIDATES - 1);
        let mut at = last;
        while at > 0 && self.ranks[at - 1] < rank {
            (self.points[at], self.ranks[at]) = (self.points[at - 1], self.ranks[at - 1]);
            at -= 1;
        }
        (self.points[at], self.ranks[at]) = (point, rank);
        if self.count == self.width {
            self.threshold = self.ranks[last];
        }
    }

    fn offer(&mut self, point: u8, rank: i16) {
        if rank > self.threshold && !self.has(point) {
            self.insert(point, rank);
        }
    }

    #[inline(always)]
    fn has(&self, point: u8) -> bool {
        let mut at = usize::from(self.count).min(MAX_CANDIDATES);
        while at > 0 && self.points[at - 1] != point {
            at -= 1;
        }
        at > 0
    }

    /// Moves `point` to the front, if it is there.
    pub fn prefer(&mut self, point: u8) {
        if self.has(point) {
            let mut carried = point;
            for place in &mut self.points {
                carried = core::mem::replace(place, carried);
                if carried == point {
                    break;
                }
            }
        }
    }

    /// Drops the points that the side to move must keep off. No more can be offered afterwards.
    pub fn drop_fouls(&mut self, board: &mut Board) {
        for index in 0..core::mem::take(&mut self.count) {
            let point = self.points[usize::from(index)];
            if !board.forbids(point) {
                self.points[usize::from(self.count)] = point;
                self.count += 1;
            }
        }
    }

    /// Offers every empty point near the stones, by its worth to both sides, with a bias to attack.
    pub fn offer_area(&mut self, board: &Board) {
        let ((own, enemy), area) = (board.lines(), board.area);
        for row in area.top..area.bottom + 1 {
            for point in 16 * row + area.left..16 * row + area.right + 1 {
                let rank = own.worth(point) + enemy.worth(point);
                if rank > self.threshold {
                    self.insert(point, rank + (own.worth(point) >> 2));
                }
            }
        }
    }

    /// Offers the fours that also bring at least `least` lines to three, and so may lead on to more.
    pub fn offer_fours(&mut self, board: &Board, own_threes: &Threes, least: u8) {
        let own = board.lines().0;
        for &point in own_threes.all().as_flattened() {
            if own.twos(point) >= least {
                self.offer(point, own.worth(point));
            }
        }
    }

    /// Offers the moves that leave the opponent no fork, and the fours that get in the way of one.
    pub fn offer_defences(&mut self, board: &Board, own_threes: &Threes, enemy_threes: &Threes) {
        let (own, enemy) = board.lines();
        for &point in enemy_threes.all().as_flattened() {
            if own_threes.all().as_flattened().contains(&point) || enemy_threes.fork(point).is_none() {
                self.offer(point, own.worth(point) + enemy.worth(point));
            }
        }
    }
}
