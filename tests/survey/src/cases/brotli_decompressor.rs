//! Unpacks the text, which Google's Brotli library packed.

use alloc::vec;

use brotli_decompressor::{HuffmanCode, brotli_decode_prealloc};

use crate::input::{checksum, hidden, text};

pub fn run() {
    let (mut output, mut codes) = (vec![0; 1024], vec![HuffmanCode::default(); 15_000]);
    let (mut bytes, mut words) = (vec![0; 20_000], vec![0; 2000]);
    let packed = hidden(include_bytes!("../../data/sample.br"));
    let size = brotli_decode_prealloc(packed, &mut output, &mut bytes, &mut words, &mut codes).decoded_size;
    assert_eq!(&output[..size], text().as_bytes());
    println!("{size} {:x}", checksum(output));
}
