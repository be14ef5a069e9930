//! Draws numbers and letters from a seed. It draws no `usize`, whose series depends on its width.

use crate::input::{Hex, hidden};

pub fn run() {
    let mut rng = fastrand::Rng::with_seed(hidden(1986));
    for _ in 0..10 {
        println!("{} {} {} {}", rng.u64(..), rng.i32(-1000..1000), rng.u8(1..=6), rng.bool());
    }
    let mut bytes = [0; 21];
    rng.fill(&mut bytes);
    println!("{} {}", Hex(&bytes), rng.char('a'..='z'));
}
