//! Recurses without end.

#![no_std]
#![no_main]

use core::hint::black_box;

dos::entry!(main);

#[inline(never)]
fn descend(above: &[u8; 300]) -> u8 {
    let here = black_box(*above);
    if here[0] == 0 { descend(&here) ^ black_box(&here)[1] } else { 0 }
}

fn main() {
    dos::println!("{}", descend(&[0; 300]));
}
