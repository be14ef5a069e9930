//! Packs 12-bit sound into four bits a sample by adaptive differences, and unpacks it.

use crate::{mix, next};

const SAMPLES: usize = 400;
/// Each is about a tenth more than the last.
const STEPS: [i16; 49] = [
    16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118, 130, 143, 157, 173, 190,
    209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552,
];
const CHANGES: [isize; 8] = [-1, -1, -1, -1, 2, 4, 6, 8];

#[derive(Default)]
struct Predictor {
    sample: i16,
    index: usize,
}

impl Predictor {
    fn decode(&mut self, code: u8) -> i16 {
        let step = STEPS[self.index];
        let mut difference = step >> 3;
        if code & 4 != 0 {
            difference += step;
        }
        if code & 2 != 0 {
            difference += step >> 1;
        }
        if code & 1 != 0 {
            difference += step >> 2;
        }
        self.sample = (self.sample + if code & 8 != 0 { -difference } else { difference }).clamp(-2048, 2047);
        self.index = self.index.saturating_add_signed(CHANGES[usize::from(code & 7)]).min(STEPS.len() - 1);
        self.sample
    }

    fn encode(&mut self, sample: i16) -> u8 {
        let mut code = if sample < self.sample { 8 } else { 0 };
        let (mut difference, mut step) = ((sample - self.sample).abs(), STEPS[self.index]);
        for bit in [4, 2, 1] {
            if difference >= step {
                code |= bit;
                difference -= step;
            }
            step >>= 1;
        }
        self.decode(code);
        code
    }
}

fn pack(sound: &[i16], packed: &mut [u8]) {
    let mut predictor = Predictor::default();
    for (pair, byte) in sound.chunks(2).zip(packed) {
        *byte = predictor.encode(pair[0]) << 4 | predictor.encode(pair[1]);
    }
}

fn unpack(packed: &[u8], sound: &mut [i16]) {
    let mut predictor = Predictor::default();
    for (byte, pair) in packed.iter().zip(sound.chunks_mut(2)) {
        pair[0] = predictor.decode(byte >> 4);
        pair[1] = predictor.decode(byte & 15);
    }
}

/// Packs noisy tones, and measures the worst error in each.
pub fn run(mut seed: u16) -> u16 {
    let (mut sound, mut packed, mut heard) = ([0; SAMPLES], [0; SAMPLES / 2], [0; SAMPLES]);
    let mut checksum = 0;
    for tone in 0..6 {
        let (mut level, mut speed) = (0, 60 + 40 * tone);
        for sample in &mut sound {
            seed = next(seed);
            speed -= level >> 5;
            level += speed;
            *sample = level + (seed & 63) as i16;
        }
        pack(&sound, &mut packed);
        unpack(&packed, &mut heard);
        let worst = sound.iter().zip(&heard).map(|(&sample, &heard)| sample.abs_diff(heard)).max().unwrap_or(0);
        checksum = packed.iter().fold(mix(checksum, worst), |sum, &byte| mix(sum, byte.into()));
    }
    checksum
}
