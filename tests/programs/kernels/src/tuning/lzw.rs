//! Lempel, Ziv and Welch's compression, with a dictionary that stops growing when it is full.

use crate::{mix, next};

const LENGTH: usize = 1000;
const ENTRIES: usize = 300;
const SLOTS: usize = 512;
/// The codes below this stand for single bytes.
const FIRST: u16 = 256;

/// A shorter string's code, and one more byte.
#[derive(Clone, Copy, Default, PartialEq)]
struct Entry {
    prefix: u16,
    last: u8,
}

/// Returns the number of codes.
fn compress(text: &[u8], codes: &mut [u16]) -> usize {
    let Some((&first, rest)) = text.split_first() else { return 0 };
    // An empty slot holds 0.
    let (mut entries, mut slots) = ([Entry::default(); ENTRIES], [0; SLOTS]);
    let (mut prefix, mut known, mut count) = (u16::from(first), 0, 0);
    for &last in rest {
        let wanted = Entry { prefix, last };
        let mut slot = usize::from((prefix * 5) ^ (u16::from(last) << 4)) % SLOTS;
        while slots[slot] != 0 && entries[usize::from(slots[slot] - FIRST)] != wanted {
            slot = (slot + 1) % SLOTS;
        }
        if slots[slot] != 0 {
            prefix = slots[slot];
            continue;
        }
        codes[count] = prefix;
        count += 1;
        if known < ENTRIES {
            entries[known] = wanted;
            slots[slot] = FIRST + known as u16;
            known += 1;
        }
        prefix = last.into();
    }
    codes[count] = prefix;
    count + 1
}

/// Returns the length of the text.
fn expand(codes: &[u16], text: &mut [u8]) -> usize {
    let (mut entries, mut length) = ([Entry::default(); ENTRIES], 0);
    for (index, &code) in codes.iter().enumerate() {
        let (start, mut link) = (length, code);
        while link >= FIRST {
            let entry = entries[usize::from(link - FIRST)];
            text[length] = entry.last;
            length += 1;
            link = entry.prefix;
        }
        let first = link as u8;
        // The newest entry ends with this string's first byte, and may be this very string.
        if (1..=ENTRIES).contains(&index) {
            entries[index - 1].last = first;
            if code == FIRST + index as u16 - 1 {
                text[start] = first;
            }
        }
        text[length] = first;
        length += 1;
        text[start..length].reverse();
        if let Some(entry) = entries.get_mut(index) {
            entry.prefix = code;
        }
    }
    length
}

/// Compresses texts of a few letters that tend to repeat, and expands them again.
pub fn run(mut seed: u16) -> u16 {
    let (mut text, mut codes, mut copy, mut checksum) = ([0; LENGTH], [0; LENGTH], [0; LENGTH], 0);
    for _ in 0..3 {
        let mut letter = b'a';
        for byte in &mut text {
            seed = next(seed);
            if seed & 3 == 0 {
                letter = b'a' + (seed >> 13) as u8;
            }
            *byte = letter;
        }
        let count = compress(&text, &mut codes);
        let length = expand(&codes[..count], &mut copy);
        checksum = codes[..count].iter().fold(checksum, |sum, &code| mix(sum, code));
        checksum = copy[..length].iter().fold(checksum, |sum, &byte| mix(sum, byte.into()));
    }
    checksum
}
