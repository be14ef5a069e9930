//! Inflates 40 KB that zlib packed, and refuses them once they are damaged.

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use crate::input::{checksum, hidden, text};

/// Without a limit the output would double until it is too large for one object.
const MOST_BYTES: usize = 50_000;

pub fn run() {
    let mut packed = hidden(include_bytes!("../../data/sample-50-times.zlib")).to_vec();
    let plain = decompress_to_vec_zlib_with_limit(&packed, MOST_BYTES).unwrap();
    assert!(plain.chunks(text().len()).all(|chunk| chunk == text().as_bytes()));
    println!("{} {:x}", plain.len(), checksum(plain));
    packed[200] ^= 1;
    println!("{:?}", decompress_to_vec_zlib_with_limit(&packed, MOST_BYTES).err().map(|error| error.status));
}
