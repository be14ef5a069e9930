//! Deflates the text.

use crate::input::{Hex, text};

pub fn run() {
    println!("{}", Hex(&miniz_oxide::deflate::compress_to_vec_zlib(text().as_bytes(), 6)));
}
