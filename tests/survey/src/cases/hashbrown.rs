//! Counts words in a map that grows, and removes the rare ones.

use alloc::vec::Vec;

use hashbrown::HashMap;

use crate::input::words;

pub fn run() {
    let mut counts = HashMap::<&str, u32>::new();
    words().for_each(|word| *counts.entry(word).or_default() += 1);
    println!("{} {:?} {:?}", counts.len(), counts.get("pier"), counts.get("whale"));
    counts.retain(|_, count| *count > 2);
    counts.shrink_to_fit();
    let mut common = Vec::from_iter(counts);
    common.sort_unstable();
    println!("{common:?}");
}
