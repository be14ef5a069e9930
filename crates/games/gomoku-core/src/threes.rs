//! Lines with three stones of one side and none of the other, each known by its two gaps.
//!
//! A stone in either gap makes a four, which has to be blocked in the other. So a gap that two threes share is a *fork*:
//! a stone there makes an open four or two fours, and wins. An open three is just a pair of threes with a fork.

use crate::lines::NOWHERE;
use bytemuck::Zeroable;

/// More than a game and a search on top of it come near. Any beyond it would only go unnoticed.
const CAPACITY: u8 = 48;
/// Any beyond it would be taken for a threat. A move is tested again before it is played.
const MAX_BARRED: usize = 8;

#[derive(Zeroable)]
pub struct Threes {
    gaps: [[u8; 2]; CAPACITY as usize],
    count: u8,
    /// The forks that are fouls, and so threaten nothing.
    barred: [u8; MAX_BARRED],
    barred_count: u8,
}

impl Threes {
    #[inline(always)]
    pub fn all(&self) -> &[[u8; 2]] {
        self.gaps.get(..usize::from(self.count)).unwrap_or_default()
    }

    #[inline(always)]
    pub fn len(&self) -> u8 {
        self.count
    }

    #[inline(always)]
    pub fn truncate(&mut self, count: u8) {
        self.count = count;
    }

    #[inline(always)]
    pub fn push(&mut self, gaps: [u8; 2]) {
        if let Some(place) = self.gaps.get_mut(usize::from(self.count)) {
            *place = gaps;
            self.count += 1;
        }
    }

    pub fn set(&mut self, other: &Self) {
        self.count = 0;
        other.all().iter().for_each(|&gaps| self.push(gaps));
    }

    pub fn retain(&mut self, mut keep: impl FnMut([u8; 2]) -> bool) {
        for index in 0..core::mem::take(&mut self.count) {
            let gaps = self.gaps[usize::from(index)];
            if keep(gaps) {
                self.push(gaps);
            }
        }
    }

    /// Has [`fork`](Self::fork) pass over the points that are fouls. None may be barred yet.
    pub fn bar_forks(&mut self, is_foul: &mut dyn FnMut(u8) -> bool) {
        // Barring every fork as it is found is the way to find the next.
        while usize::from(self.barred_count) < MAX_BARRED
            && let Some(fork) = self.fork(NOWHERE)
        {
            self.bar(fork);
        }
        for index in 0..core::mem::take(&mut self.barred_count) {
            let fork = self.barred[usize::from(index)];
            if is_foul(fork) {
                self.bar(fork);
            }
        }
    }

    fn bar(&mut self, fork: u8) {
        self.barred[usize::from(self.barred_count)] = fork;
        self.barred_count += 1;
    }

    pub fn unbar(&mut self) {
        self.barred_count = 0;
    }

    #[inline(never)] // Keeps the loop that looks for a fork small.
    fn is_barred(&self, fork: u8) -> bool {
        self.barred.iter().take(self.barred_count.into()).any(|&barred| barred == fork)
    }

    /// A fork that would be left after an enemy stone on `blocked`.
    pub fn fork(&self, blocked: u8) -> Option<u8> {
        let mut rest = self.all();
        while let [[one, other], later @ ..] = rest {
            rest = later;
            if *one == blocked || *other == blocked {
                continue;
            }
            for &[third, fourth] in later {
                let shared = match (third == *one || fourth == *one, third == *other || fourth == *other) {
                    (true, false) => *one,
                    (false, true) => *other,
                    _ => continue,
                };
                if third != blocked && fourth != blocked && (self.barred_count == 0 || !self.is_barred(shared)) {
                    return Some(shared);
                }
            }
        }
        None
    }
}
