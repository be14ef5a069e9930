//! LZSS with a table of the last place of each pair of bytes.

use crate::{mix, next};

const SIZE: usize = 2000;
const SHORTEST: usize = 3;
const LONGEST: usize = 18;

fn compress(input: &[u8], output: &mut [u8]) -> usize {
    let mut last_seen = [0; 256];
    let (mut at, mut written, mut flags_at, mut flag) = (0, 0, 0, 0u8);
    while at < input.len() {
        if flag == 0 {
            (flags_at, flag) = (written, 1);
            output[written] = 0;
            written += 1;
        }
        let (mut from, mut length) = (at, 0);
        if let [first, second, ..] = input[at..] {
            from = core::mem::replace(&mut last_seen[usize::from(first << 3 ^ second)], at);
        }
        if from < at {
            length = input[from..].iter().zip(&input[at..]).take(LONGEST).take_while(|(a, b)| a == b).count();
        }
        if length >= SHORTEST {
            let code = ((at - from) << 4 | (length - SHORTEST)) as u16;
            output[flags_at] |= flag;
            output[written..written + 2].copy_from_slice(&code.to_le_bytes());
            written += 2;
            at += length;
        } else {
            output[written] = input[at];
            written += 1;
            at += 1;
        }
        flag <<= 1;
    }
    written
}

fn expand(input: &[u8], output: &mut [u8]) -> usize {
    let (mut at, mut written) = (0, 0);
    while at < input.len() {
        let mut flags = input[at];
        at += 1;
        for _ in 0..8 {
            if at == input.len() {
                break;
            }
            if flags & 1 == 0 {
                output[written] = input[at];
                written += 1;
                at += 1;
            } else {
                let code = usize::from(u16::from_le_bytes([input[at], input[at + 1]]));
                at += 2;
                for _ in 0..(code & 15) + SHORTEST {
                    output[written] = output[written - (code >> 4)];
                    written += 1;
                }
            }
            flags >>= 1;
        }
    }
    written
}

/// Packs and unpacks texts that repeat themselves.
pub fn run(mut seed: u16) -> u16 {
    let (mut text, mut packed, mut unpacked) = ([0; SIZE], [0; SIZE + SIZE / 8], [0; SIZE]);
    let mut checksum = 0;
    for _ in 0..4 {
        for i in 0..SIZE {
            seed = next(seed);
            text[i] = if i >= 23 && seed & 7 != 0 { text[i - 23] } else { b'a' + (seed >> 12) as u8 };
        }
        let packed_length = compress(&text, &mut packed);
        let length = expand(&packed[..packed_length], &mut unpacked);
        checksum = mix(checksum, packed_length as u16 * 2 + u16::from(unpacked[..length] == text));
    }
    checksum
}
