//! Makes identifiers from names, and parses and prints them.

use uuid::Uuid;

use crate::input::{hidden, words};

pub fn run() {
    for word in words().take(4) {
        let id = Uuid::new_v5(&Uuid::NAMESPACE_DNS, word.as_bytes());
        println!("{id} {} {:?}", id.as_u128(), id.get_version());
    }
    for input in hidden(["{0123abcd-4567-489a-bcde-f0123456789a}", "0123abcd-4567", "0123abcx"]) {
        match Uuid::parse_str(input) {
            Ok(id) => println!("{:X}", id.urn()),
            Err(error) => println!("{error}"),
        }
    }
}
