//! Horspool's string search.

fn count_matches(text: &[u8], pattern: &[u8]) -> u16 {
    let length = pattern.len();
    let mut skips = [length as u8; 256];
    for (i, &byte) in pattern[..length - 1].iter().enumerate() {
        skips[usize::from(byte)] = (length - 1 - i) as u8;
    }
    let (mut count, mut at) = (0, 0);
    while at + length <= text.len() {
        let window = &text[at..at + length];
        let mut i = length;
        while i > 0 && window[i - 1] == pattern[i - 1] {
            i -= 1;
        }
        if i == 0 {
            count += 1;
        }
        at += usize::from(skips[usize::from(window[length - 1])]);
    }
    count
}

/// Looks for pieces of a text of eight letters in that text.
pub fn run(mut seed: u16) -> u16 {
    let mut text = [0; 4096];
    for letter in &mut text {
        seed = crate::next(seed);
        *letter = b'a' + (seed & 7) as u8;
    }
    let mut total = 0;
    for round in 0..48 {
        total += count_matches(&text, &text[round * 16..][..2 + round % 8]);
    }
    total
}
