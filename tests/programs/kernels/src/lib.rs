//! Benchmarks, each written plainly in safe Rust, and in C with the same algorithm in `c/`.
//!
//! Each takes a seed that the compiler cannot see, and returns a checksum of its work.

#![no_std]
#![forbid(unsafe_code)]

pub mod arith32;
pub mod bytecode;
pub mod crc16;
pub mod crc32;
pub mod gametree;
pub mod search;
pub mod sieve;
pub mod sort;

/// What every program passes its kernel. `c/main.c` has the same.
pub const SEED: u16 = 1986;

/// Takes the seed, and returns a checksum.
pub type Kernel = fn(u16) -> u16;

/// Each kernel's name and function.
pub const ALL: [(&str, Kernel); 8] = [
    ("sieve", sieve::run),
    ("crc16", crc16::run),
    ("crc32", crc32::run),
    ("sort", sort::run),
    ("search", search::run),
    ("arith32", arith32::run),
    ("bytecode", bytecode::run),
    ("gametree", gametree::run),
];

/// Does nothing, to measure what start-up and printing cost.
pub mod empty {
    /// Returns the seed.
    pub fn run(seed: u16) -> u16 {
        seed
    }
}

/// A 16-bit xorshift generator.
fn next(mut state: u16) -> u16 {
    state ^= state << 7;
    state ^= state >> 9;
    state ^ state << 8
}

/// Makes a kernel the whole of a DOS program, which prints the checksum as two bytes.
#[macro_export]
macro_rules! program {
    ($kernel:ident) => {
        dos::entry!(main);

        fn main() {
            dos::console::write_bytes(&$crate::$kernel::run(core::hint::black_box($crate::SEED)).to_le_bytes());
        }
    };
}
