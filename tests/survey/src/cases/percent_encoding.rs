//! Encodes and decodes the text, and letters outside ASCII.

use alloc::string::ToString;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::input::{hidden, text};

pub fn run() {
    let encoded = utf8_percent_encode(text(), NON_ALPHANUMERIC).to_string();
    assert_eq!(percent_decode_str(&encoded).decode_utf8().unwrap(), text());
    println!("{encoded}\n{}", percent_decode_str(hidden("caf%C3%A9%20%FF%2")).decode_utf8_lossy());
}
