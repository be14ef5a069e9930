//! Grows from the stack into the heap, and shrinks back.

use smallvec::SmallVec;

use crate::input::text;

pub fn run() {
    for line in text().lines() {
        let mut words: SmallVec<[&str; 8]> = line.split(' ').collect();
        let spilled = words.spilled();
        words.insert_many(1, ["(inserted)", "(inserted)"]);
        words.dedup();
        words.retain(|word| word.len() > 5);
        words.shrink_to_fit();
        println!("{spilled} {} {words:?}", words.spilled());
    }
}
