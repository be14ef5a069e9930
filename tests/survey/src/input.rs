//! What the cases work on. It is hidden from the optimiser, so that the work is done on the 8086 and not by LLVM.

use core::fmt;
pub use core::hint::black_box as hidden;

/// About 800 bytes of ASCII.
pub fn text() -> &'static str {
    hidden(include_str!("../data/sample.txt"))
}

pub fn words() -> impl Iterator<Item = &'static str> + Clone {
    text().split(|letter: char| !letter.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

/// An endless series that is spread over all 32 bits.
pub fn numbers() -> impl Iterator<Item = u32> + Clone {
    core::iter::successors(Some(hidden(0x9E37_79B9_u32)), |last| Some(last.wrapping_mul(1_664_525).wrapping_add(1)))
}

/// Stands for a result that is too long to print. It is FNV-1a.
pub fn checksum(bytes: impl IntoIterator<Item = u8>) -> u32 {
    bytes.into_iter().fold(0x811C_9DC5, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

pub struct Hex<'a>(pub &'a [u8]);

impl fmt::Display for Hex<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(out, "{byte:02x}"))
    }
}
