//! Hashes the text with SHA-256 and SHA-512.

use sha2::{Digest, Sha256, Sha512};

use crate::input::{Hex, text};

pub fn run() {
    println!("{}\n{}", Hex(&Sha256::digest(text())), Hex(&Sha512::digest(text())));
}
