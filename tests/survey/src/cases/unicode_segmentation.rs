//! Cuts text into graphemes, words and sentences.

use unicode_segmentation::UnicodeSegmentation;

use crate::input::{hidden, text};

pub fn run() {
    let mixed = hidden(
        "Cafe\u{301} can't open 3.5 h. \u{1F1F3}\u{1F1F4} \u{1F469}\u{200D}\u{1F680}! \u{1112}\u{1161}\u{11AB}?",
    );
    mixed.grapheme_indices(true).for_each(|(at, grapheme)| print!("{at}+{} ", grapheme.len()));
    mixed.unicode_words().for_each(|word| println!("{word}"));
    println!("{} {}", mixed.unicode_sentences().count(), text().unicode_sentences().count());
}
