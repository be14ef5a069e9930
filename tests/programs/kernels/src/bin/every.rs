//! Runs every kernel, and prints each checksum as two bytes.

#![no_std]
#![no_main]

use core::hint::black_box;

dos::entry!(main);

fn main() {
    for (_, run) in kernels::every() {
        // Kept apart, the kernels do not share one frame.
        dos::console::write_bytes(&black_box(run)(black_box(kernels::SEED)).to_le_bytes());
    }
}
