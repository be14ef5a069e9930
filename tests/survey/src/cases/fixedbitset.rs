//! Sieves primes, and combines sets.

use fixedbitset::FixedBitSet;

use crate::input::hidden;

pub fn run() {
    let end = hidden(10_000);
    let mut primes = FixedBitSet::with_capacity(end);
    primes.insert_range(2..);
    for factor in 2..100 {
        (factor * factor..end).step_by(factor).for_each(|multiple| primes.remove(multiple));
    }
    let mut twins = FixedBitSet::from_iter(primes.ones().map(|prime| prime + 2));
    twins.intersect_with(&primes);
    println!("{} {} {:?}", primes.count_ones(..), twins.count_ones(100..9000), twins.maximum());
}
