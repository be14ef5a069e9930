//! Byte pair encoding: gives the commonest pair of symbols a new symbol, again and again, and expands the result.

use crate::{mix, next};

const LENGTH: usize = 600;
const LETTERS: usize = 8;
const SYMBOLS: usize = 32;
const MOTIFS: [[u8; 4]; 4] = [[0, 1, 2, 3], [4, 4, 5, 0], [6, 1, 2, 7], [3, 5, 0, 1]];

#[derive(Clone, Copy, Default)]
struct Pair {
    left: u8,
    right: u8,
}

type Rules = [Pair; SYMBOLS - LETTERS];

/// Returns nothing if no pair is common enough to pay for its rule.
fn commonest(text: &[u8]) -> Option<Pair> {
    let mut counts = [[0u8; SYMBOLS]; SYMBOLS];
    let (mut best, mut most) = (None, 2);
    for pair in text.windows(2) {
        let count = &mut counts[usize::from(pair[0])][usize::from(pair[1])];
        *count = count.saturating_add(1);
        if *count > most {
            (best, most) = (Some(Pair { left: pair[0], right: pair[1] }), *count);
        }
    }
    best
}

/// Returns the text's new length.
fn replace(text: &mut [u8], pair: Pair, symbol: u8) -> usize {
    let (mut from, mut to) = (0, 0);
    while from < text.len() {
        if text[from] == pair.left && text.get(from + 1) == Some(&pair.right) {
            text[to] = symbol;
            from += 2;
        } else {
            text[to] = text[from];
            from += 1;
        }
        to += 1;
    }
    to
}

fn compress(text: &mut [u8], rules: &mut Rules) -> usize {
    let mut len = text.len();
    for (symbol, rule) in (LETTERS as u8..).zip(rules) {
        let Some(pair) = commonest(&text[..len]) else { break };
        *rule = pair;
        len = replace(&mut text[..len], pair, symbol);
    }
    len
}

/// Writes a symbol's letters at `at`, and returns where they end.
fn expand(symbol: u8, rules: &Rules, output: &mut [u8], at: usize) -> usize {
    match usize::from(symbol).checked_sub(LETTERS) {
        Some(rule) => {
            let middle = expand(rules[rule].left, rules, output, at);
            expand(rules[rule].right, rules, output, middle)
        }
        None => {
            output[at] = symbol;
            at + 1
        }
    }
}

/// Compresses and expands texts that are made of a few motifs, with some noise.
pub fn run(mut seed: u16) -> u16 {
    let (mut text, mut output, mut checksum) = ([0; LENGTH], [0; LENGTH], 0);
    for _ in 0..2 {
        for piece in text.chunks_mut(4) {
            seed = next(seed);
            piece.copy_from_slice(&MOTIFS[usize::from(seed % 4)]);
            if seed & 0x30 == 0 {
                piece[2] = (seed >> 13) as u8;
            }
        }
        let mut rules = Rules::default();
        let len = compress(&mut text, &mut rules);
        let end = text[..len].iter().fold(0, |at, &symbol| expand(symbol, &rules, &mut output, at));
        checksum = output[..end].iter().fold(mix(checksum, len as u16), |sum, &letter| mix(sum, letter.into()));
    }
    checksum
}
