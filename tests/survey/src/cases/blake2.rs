//! Hashes the text with words of 32 and of 64 bits.

use blake2::{Blake2b512, Blake2s256, Digest};

use crate::input::{Hex, text};

pub fn run() {
    println!("{}\n{}", Hex(&Blake2s256::digest(text())), Hex(&Blake2b512::digest(text())));
}
