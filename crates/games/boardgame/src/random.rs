//! Repeatable chance.

/// A 16-bit xorshift generator: enough to vary a game, and cheap on an 8088.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Random(u16);

impl Random {
    /// A generator whose numbers depend only on `seed`.
    pub fn new(seed: u16) -> Self {
        // Spread neighbouring seeds apart, and avoid zero, which xorshift never leaves.
        Self(seed.wrapping_mul(0x9E37).max(1))
    }

    /// A number below `limit`.
    ///
    /// # Panics
    /// If `limit` is zero.
    pub fn below(&mut self, limit: u16) -> u16 {
        self.0 ^= self.0 << 7;
        self.0 ^= self.0 >> 9;
        self.0 ^= self.0 << 8;
        self.0 % limit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seed_gives_every_face_of_a_die() {
        for seed in 0..=u16::MAX {
            let mut random = Random::new(seed);
            let faces = (0..100).fold(0, |seen, _| seen | 1 << random.below(6));
            assert_eq!(faces, 0b11_1111, "seed {seed}");
        }
    }
}
