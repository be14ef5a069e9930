//! Fills an arena with strings and a growing vector, and uses it again.

use bumpalo::Bump;
use bumpalo::collections::Vec;

use crate::input::{numbers, words};

pub fn run() {
    let mut arena = Bump::new();
    for shortest in [3, 8] {
        let mut list = Vec::new_in(&arena);
        for (word, number) in words().zip(numbers()).filter(|(word, _)| word.len() >= shortest) {
            let copy = arena.alloc_str(word);
            copy.make_ascii_uppercase();
            list.push((&*copy, *arena.alloc(u64::from(number) << 8)));
        }
        list.sort_unstable();
        println!("{} {:?}", list.len(), &list[..4]);
        drop(list);
        arena.reset();
    }
}
