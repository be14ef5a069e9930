//! Encodes and decodes the text, and refuses bad input.

use base64::prelude::*;

use crate::input::{hidden, text};

pub fn run() {
    let encoded = BASE64_STANDARD.encode(text());
    assert_eq!(BASE64_STANDARD.decode(&encoded).unwrap(), text().as_bytes());
    println!("{encoded}");
    for input in hidden(["_-8", "a", "ab!d"]) {
        println!("{:?}", BASE64_URL_SAFE_NO_PAD.decode(input));
    }
}
