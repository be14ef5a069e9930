//! Encodes and decodes the text, and refuses bad input.

use crate::input::{hidden, text};

pub fn run() {
    let encoded = hex::encode_upper(text());
    assert_eq!(hex::decode(&encoded).unwrap(), text().as_bytes());
    println!("{encoded}");
    for input in hidden(["c0fFee", "abc", "0g"]) {
        println!("{:?}", hex::decode(input));
    }
}
