//! Benchmarks, each written plainly in safe Rust, and in C with the same algorithm in `c/`.
//!
//! Each takes a seed that the compiler cannot see, and returns a checksum of its work.

#![no_std]
#![forbid(unsafe_code)]

pub mod arith32;
pub mod aside;
pub mod bytecode;
pub mod crc16;
pub mod crc32;
pub mod gametree;
pub mod search;
pub mod sieve;
pub mod sort;
pub mod tuning;

/// What every program passes its kernel. `c/main.c` has the same.
pub const SEED: u16 = 1986;

/// Takes the seed, and returns a checksum.
pub type Kernel = fn(u16) -> u16;

/// The name and function of each kernel of the first group. [`tuning`] and [`aside`] list theirs.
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

/// The kernels of all three groups.
pub fn every() -> impl Iterator<Item = (&'static str, Kernel)> {
    ALL.into_iter().chain(tuning::ALL).chain(aside::ALL)
}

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

/// Adds a value to a checksum.
fn mix(checksum: u16, value: u16) -> u16 {
    checksum.wrapping_mul(31).wrapping_add(value)
}

/// Makes a kernel the whole of a DOS program, which prints the checksum as two bytes.
#[macro_export]
macro_rules! program {
    ($($module:ident)::+) => {
        dos::entry!(main);

        fn main() {
            dos::console::write_bytes(&$crate::$($module)::+::run(core::hint::black_box($crate::SEED)).to_le_bytes());
        }
    };
}
