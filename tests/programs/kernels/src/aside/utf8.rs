//! Turns UTF-8 that arrives in pieces into UTF-16, with a replacement for each bad sequence.

use crate::{mix, next};

const TEXT: &[u8] = "Grüße aus Köln! Ça coûte 5 €. Привет, мир. 五子棋 is a game for two 🎲🙂. ".as_bytes();
const LENGTH: usize = 400;
const REPLACEMENT: u16 = 0xFFFD;

#[derive(Clone, Copy)]
enum State {
    Start,
    /// A code below `least` would have had a shorter form.
    Within {
        code: u32,
        missing: u8,
        least: u32,
    },
}

struct Decoder {
    state: State,
    units: [u16; LENGTH],
    len: usize,
}

impl Decoder {
    fn push(&mut self, unit: u16) {
        self.units[self.len] = unit;
        self.len += 1;
    }

    fn finish(&mut self, code: u32, least: u32) {
        if code < least || code > 0x10_FFFF || (0xD800..0xE000).contains(&code) {
            self.push(REPLACEMENT);
        } else if let Some(above) = code.checked_sub(0x1_0000) {
            self.push(0xD800 | (above >> 10) as u16);
            self.push(0xDC00 | above as u16 & 0x3FF);
        } else {
            self.push(code as u16);
        }
    }

    fn start(&mut self, byte: u8) -> State {
        match byte {
            0..=0x7F => self.push(byte.into()),
            0xC0..=0xDF => return State::Within { code: (byte & 0x1F).into(), missing: 1, least: 0x80 },
            0xE0..=0xEF => return State::Within { code: (byte & 0x0F).into(), missing: 2, least: 0x800 },
            0xF0..=0xF7 => return State::Within { code: (byte & 0x07).into(), missing: 3, least: 0x1_0000 },
            _ => self.push(REPLACEMENT),
        }
        State::Start
    }

    fn feed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.state = match self.state {
                State::Start => self.start(byte),
                State::Within { code, missing, least } if byte & 0xC0 == 0x80 => {
                    let code = code << 6 | u32::from(byte & 0x3F);
                    if missing > 1 {
                        State::Within { code, missing: missing - 1, least }
                    } else {
                        self.finish(code, least);
                        State::Start
                    }
                }
                State::Within { .. } => {
                    self.push(REPLACEMENT);
                    self.start(byte)
                }
            };
        }
    }
}

/// Decodes a text again and again, and spoils one more of its bytes each time.
pub fn run(mut seed: u16) -> u16 {
    let (mut text, mut checksum) = ([0; LENGTH], 0);
    for (byte, &original) in text.iter_mut().zip(TEXT.iter().cycle()) {
        *byte = original;
    }
    let mut decoder = Decoder { state: State::Start, units: [0; LENGTH], len: 0 };
    for _ in 0..16 {
        seed = next(seed);
        text[usize::from(seed) % LENGTH] = (seed >> 8) as u8;
        (decoder.state, decoder.len) = (State::Start, 0);
        for piece in text.chunks(usize::from(16 + seed % 32)) {
            decoder.feed(piece);
        }
        checksum = decoder.units[..decoder.len].iter().fold(checksum, |sum, &unit| mix(sum, unit));
    }
    checksum
}
