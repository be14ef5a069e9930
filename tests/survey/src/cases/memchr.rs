//! Searches for bytes and strings, forwards and backwards, from every alignment.

use alloc::vec::Vec;

use memchr::memmem;

use crate::input::{hidden, text};

pub fn run() {
    for start in 0..8 {
        let bytes = &text().as_bytes()[start..];
        let lines = memchr::memchr_iter(b'\n', bytes).count();
        println!("{lines} {:?} {:?}", memchr::memchr3(b'@', b'K', b'z', bytes), memchr::memrchr(b'@', bytes));
    }
    println!("{:?}", Vec::from_iter(memmem::find_iter(text().as_bytes(), hidden("harbour master"))));
    println!("{:?}", Vec::from_iter(memmem::rfind_iter(text().as_bytes(), hidden("pier"))));
}
