//! Inserts and removes at random, so that keys are used again, and then closes the gaps.

use slab::Slab;

use crate::input::{numbers, words};

pub fn run() {
    let mut slab = Slab::new();
    for (word, number) in words().zip(numbers()) {
        slab.insert(word);
        slab.try_remove((number >> 26) as usize);
    }
    slab.retain(|_, word| word.len() > 4);
    slab.compact(|word, from, to| {
        println!("{word} {from} {to}");
        true
    });
    println!("{slab:?}");
}
