//! Hashes the text.

use md5::{Digest, Md5};

use crate::input::{Hex, text};

pub fn run() {
    println!("{}", Hex(&Md5::digest(text())));
}
