//! Matches the names of files against patterns with wildcards and classes of letters.

use crate::{mix, next};

const PATTERNS: [&[u8]; 6] = [b"*.txt", b"re*.*", b"*[0-9].?a?", b"[!a-m]*e*.c", b"*a*e*", b"????[-_]*.[bd]*"];
const PARTS: [&[u8]; 8] = [b"Read", b"me", b"GAME", b"_old", b"save", b"7", b"-1986", b"note"];
const ENDINGS: [&[u8]; 4] = [b".TXT", b".c", b".bak", b".dat"];

/// Says whether a class has a letter. The class is what stands between the brackets.
fn class_has(class: &[u8], letter: u8) -> bool {
    let (is_negated, mut items) = match class {
        [b'!', rest @ ..] => (true, rest),
        _ => (false, class),
    };
    loop {
        items = match items {
            [low, b'-', high, ..] if (*low..=*high).contains(&letter) => return !is_negated,
            [_, b'-', _, rest @ ..] => rest,
            [single, ..] if *single == letter => return !is_negated,
            [_, rest @ ..] => rest,
            [] => return is_negated,
        };
    }
}

/// If the pattern's first item takes the letter, returns the rest of the pattern.
fn step(pattern: &[u8], letter: u8) -> Option<&[u8]> {
    let (&first, rest) = pattern.split_first()?;
    match first {
        b'?' => Some(rest),
        b'[' => {
            let end = rest.iter().position(|&byte| byte == b']')?;
            class_has(&rest[..end], letter).then(|| &rest[end + 1..])
        }
        _ => (first == letter).then_some(rest),
    }
}

fn matches(mut pattern: &[u8], name: &[u8]) -> bool {
    // What follows the last star, and where in the name it was last tried.
    let mut retry = None;
    let mut at = 0;
    while let Some(letter) = name.get(at) {
        if let [b'*', rest @ ..] = pattern {
            pattern = rest;
            retry = Some((rest, at));
        } else if let Some(rest) = step(pattern, letter.to_ascii_lowercase()) {
            pattern = rest;
            at += 1;
        } else if let Some((rest, start)) = &mut retry {
            *start += 1;
            (pattern, at) = (*rest, *start);
        } else {
            return false;
        }
    }
    pattern.iter().all(|&byte| byte == b'*')
}

/// Makes up names, and tries every pattern on each.
pub fn run(mut seed: u16) -> u16 {
    let (mut name, mut checksum) = ([0; 16], 0);
    for _ in 0..130 {
        seed = next(seed);
        let dice = usize::from(seed);
        let mut len = 0;
        for part in [PARTS[dice % 8], PARTS[(dice >> 4) % 8], ENDINGS[dice >> 14]] {
            name[len..len + part.len()].copy_from_slice(part);
            len += part.len();
        }
        let found = PATTERNS.iter().fold(0, |found, pattern| found << 1 | u16::from(matches(pattern, &name[..len])));
        checksum = mix(checksum, found);
    }
    checksum
}
