//! Keeps the longest words in order, and joins them until a string is full.

use arrayvec::{ArrayString, ArrayVec};

use crate::input::words;

pub fn run() {
    let mut longest = ArrayVec::<&str, 12>::new();
    for word in words() {
        let at = longest.partition_point(|other| other.len() >= word.len());
        if at < longest.capacity() && !longest.contains(&word) {
            longest.truncate(longest.capacity() - 1);
            longest.insert(at, word);
        }
    }
    let mut line = ArrayString::<40>::new();
    for word in longest.drain(2..) {
        println!("{word} {:?}", line.try_push_str(word).is_ok());
    }
    println!("{longest:?} {line}");
}
