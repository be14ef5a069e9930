//! Lines with three stones of one side and none of the other, each known by its two gaps.
//!
//! A stone in either gap makes a four, which has to be blocked in the other. So a gap that two threes share is a *fork*:
//! a stone there makes an open four or two fours, and wins. An open three is just a pair of threes with a fork.

use bytemuck::Zeroable;

/// More than a game and a search on top of it come near. Any beyond it would only go unnoticed.
const CAPACITY: u8 = 48;

#[derive(Zeroable)]
pub struct Threes {
    gaps: [[u8; 2]; CAPACITY as usize],
    count: u8,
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
                if third != blocked && fourth != blocked {
                    return Some(shared);
                }
            }
        }
        None
    }
}
