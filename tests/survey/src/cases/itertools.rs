//! Sorts, groups, merges and permutes.

use itertools::Itertools;

use crate::input::{hidden, numbers, words};

pub fn run() {
    let by_length = words().sorted_unstable_by_key(|word| (word.len(), *word)).dedup().chunk_by(|word| word.len());
    for (length, mut group) in &by_length {
        println!("{length}: {}", group.join(" "));
    }
    println!("{:?}", (1..hidden(5_u8)).permutations(3).step_by(5).collect_vec());
    println!("{}", [3, 5, 7_u16].map(|step| (1..6).map(move |it| it * hidden(step))).into_iter().kmerge().format(","));
    println!("{:?}", numbers().take(50).tuple_windows().map(|(a, b)| a.abs_diff(b)).minmax());
}
