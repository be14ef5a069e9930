//! Counts words in the order in which they come, and then sorts and removes some.

use core::hash::{BuildHasherDefault, Hasher};

use indexmap::IndexMap;

use crate::input::{checksum, words};

/// Without `std` the crate has no hasher of its own.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = self.0.rotate_left(29) ^ u64::from(checksum(bytes.iter().copied()));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub fn run() {
    let mut counts = IndexMap::<&str, u32, BuildHasherDefault<Mixer>>::default();
    words().for_each(|word| *counts.entry(word).or_default() += 1);
    println!("{:?} {:?} {:?}", counts.shift_remove("the"), counts.swap_remove("log"), counts.get_full("pier"));
    counts.sort_unstable_by(|a, a_count, b, b_count| (b_count, a).cmp(&(a_count, b)));
    println!("{:?} {:?}", &counts[..10], counts.get_index_of("ferry"));
}
