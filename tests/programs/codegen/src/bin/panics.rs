//! Indexes past the end of an array.

#![no_std]
#![no_main]

use core::hint::black_box;

dos::entry!(main);

#[inline(never)]
fn reach_too_far(index: usize) -> u8 {
    black_box([1, 2, 3])[index]
}

fn main() {
    dos::println!("{}", reach_too_far(black_box(1)));
    dos::println!("{}", reach_too_far(black_box(7)));
}
