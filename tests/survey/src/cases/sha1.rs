//! Hashes the text.

use sha1::{Digest, Sha1};

use crate::input::{Hex, text};

pub fn run() {
    println!("{}", Hex(&Sha1::digest(text())));
}
