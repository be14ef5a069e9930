//! Packs and unpacks the text. The packed bytes depend on the width of `usize`, so they are not printed.

use crate::input::{checksum, text};

pub fn run() {
    let plain = text().repeat(8);
    let packed = lz4_flex::compress_prepend_size(plain.as_bytes());
    let unpacked = lz4_flex::decompress_size_prepended(&packed).unwrap();
    assert_eq!(unpacked, plain.as_bytes());
    println!("{} {:x}", packed.len() < text().len() + 100, checksum(unpacked));
    println!("{}", lz4_flex::decompress_size_prepended(&packed[..200]).is_err());
}
