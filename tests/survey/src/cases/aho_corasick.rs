//! Finds and replaces several words at once.

use aho_corasick::{AhoCorasick, MatchKind};

use crate::input::{hidden, text};

pub fn run() {
    let mut builder = AhoCorasick::builder();
    builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
    let searcher = builder.build(hidden(["harbour", "harbour master", "pier", "KESTREL"])).unwrap();
    for found in searcher.find_iter(text()) {
        println!("{} at {:?}", found.pattern().as_u32(), found.range());
    }
    println!("{}", searcher.replace_all(text(), &["port", "captain", "quay", "Osprey"]));
}
