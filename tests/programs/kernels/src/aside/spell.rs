//! Suggests a word for a misspelt one, by Levenshtein's distance, and by the Soundex code where that ties.

use crate::{mix, next};

const WORDS: &[u8] = b"board border castle corner capture player playing piece place window winner square stone turn";
const LONGEST: usize = 8;
/// The sound of each letter. Vowels and the like have `0`.
const SOUNDS: &[u8; 26] = b"01230120022455012623010202";

fn words() -> impl Iterator<Item = &'static [u8]> {
    WORDS.split(|&byte| byte == b' ')
}

fn soundex(word: &[u8]) -> [u8; 4] {
    let (mut code, mut len) = ([word[0], b'0', b'0', b'0'], 1);
    let mut last = SOUNDS[usize::from(word[0] - b'a')];
    for &letter in &word[1..] {
        let sound = SOUNDS[usize::from(letter - b'a')];
        if sound != b'0' && sound != last && len < code.len() {
            code[len] = sound;
            len += 1;
        }
        if !matches!(letter, b'h' | b'w') {
            last = sound;
        }
    }
    code
}

fn distance(from: &[u8], to: &[u8]) -> usize {
    let mut row: [usize; LONGEST + 1] = core::array::from_fn(|column| column);
    for (i, a) in from.iter().enumerate() {
        let mut diagonal = row[0];
        row[0] = i + 1;
        for (j, b) in to.iter().enumerate() {
            let replaced = diagonal + usize::from(a != b);
            diagonal = row[j + 1];
            row[j + 1] = replaced.min(diagonal + 1).min(row[j] + 1);
        }
    }
    row[to.len()]
}

/// Returns the best word's number, and its penalty.
fn suggest(typed: &[u8]) -> Option<(usize, usize)> {
    let sound = soundex(typed);
    words()
        .enumerate()
        .filter(|(_, word)| word.len().abs_diff(typed.len()) <= 2)
        .map(|(number, word)| (number, 2 * distance(typed, word) + usize::from(soundex(word) != sound)))
        .min_by_key(|&(_, penalty)| penalty)
}

/// Mistypes each word, sometimes drops a letter too, and asks for a suggestion.
pub fn run(mut seed: u16) -> u16 {
    let (mut typed, mut checksum) = ([0; LONGEST], 0);
    for _ in 0..2 {
        for word in words() {
            let mut len = word.len();
            typed[..len].copy_from_slice(word);
            seed = next(seed);
            typed[usize::from(seed) % len] = b'a' + (seed >> 8) as u8 % 26;
            if seed & 16 != 0 {
                typed.copy_within(3..len, 2);
                len -= 1;
            }
            if let Some((number, penalty)) = suggest(&typed[..len]) {
                checksum = mix(mix(checksum, number as u16), penalty as u16);
            }
        }
    }
    checksum
}
