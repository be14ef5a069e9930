//! Code that LLVM likes to turn into operations on vectors.

#![no_std]
#![no_main]

use core::hint::black_box;

dos::entry!(main);

fn main() {
    let cells = black_box([0, 1, 2, 3, 4, 5, 6, 7, 8]);
    dos::println!("{}", cells.iter().filter(|&&cell| cell % 2 == 0).count());
}
