//! Draws, shuffles and chooses with `StdRng`, whose series is the same on every machine.

use alloc::vec::Vec;

use rand::distr::weighted::WeightedIndex;
use rand::distr::{Alphanumeric, SampleString};
use rand::prelude::*;

use crate::input::{hidden, words};

pub fn run() {
    let mut rng = StdRng::seed_from_u64(hidden(1986));
    for _ in 0..5 {
        let fraction = rng.random::<f64>().to_bits();
        println!("{} {} {} {fraction:x}", rng.random::<u64>(), rng.random_range(-500..500), rng.random_bool(0.3));
    }
    let mut cards = Vec::from_iter(0..52_u8);
    cards.shuffle(&mut rng);
    println!("{cards:?} {:?} {}", words().choose(&mut rng), Alphanumeric.sample_string(&mut rng, 20));
    println!("{:?}", Vec::from_iter(WeightedIndex::new([1_u32, 10, 5]).unwrap().sample_iter(rng).take(20)));
}
