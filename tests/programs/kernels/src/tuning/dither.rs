//! Enlarges a grey picture in fixed point, and dithers it by Floyd and Steinberg's method.

use crate::{mix, next};

const SOURCE: usize = 16;
const WIDTH: usize = 64;
const HEIGHT: usize = 40;

/// `share` is in 128ths.
fn blend(from: u8, to: u8, share: u16) -> u8 {
    ((u16::from(from) * (128 - share) + u16::from(to) * share) >> 7) as u8
}

/// `y` and `step` are in 128ths of a pixel.
fn sample_row(source: &[[u8; SOURCE]; SOURCE], y: u16, step: u16, row: &mut [u8]) {
    let (upper, lower) = (&source[usize::from(y >> 7)], &source[usize::from(y >> 7) + 1]);
    let mut x = 0;
    for pixel in row {
        let column = usize::from(x >> 7);
        let top = blend(upper[column], upper[column + 1], x & 127);
        let bottom = blend(lower[column], lower[column + 1], x & 127);
        *pixel = blend(top, bottom, y & 127);
        x += step;
    }
}

/// `errors` has a spare place at each end, and holds sixteenths.
fn dither_row(row: &[u8], errors: &mut [i16; WIDTH + 2], bits: &mut [u8]) {
    let mut below = [0; WIDTH + 2];
    bits.fill(0);
    for (x, &pixel) in row.iter().enumerate() {
        let mut error = i16::from(pixel) + (errors[x + 1] >> 4);
        if error >= 128 {
            bits[x / 8] |= 0x80 >> (x % 8);
            error -= 255;
        }
        errors[x + 2] += 7 * error;
        below[x] += 3 * error;
        below[x + 1] += 5 * error;
        below[x + 2] += error;
    }
    *errors = below;
}

/// Shows one picture at two sizes.
pub fn run(mut seed: u16) -> u16 {
    let mut source = [[0; SOURCE]; SOURCE];
    for pixel in source.as_flattened_mut() {
        seed = next(seed);
        *pixel = seed as u8;
    }
    let (mut row, mut bits, mut checksum) = ([0; WIDTH], [0; WIDTH / 8], 0);
    for _ in 0..2 {
        seed = next(seed);
        let (step, mut errors) = (14 + seed % 16, [0; WIDTH + 2]);
        for y in 0..HEIGHT as u16 {
            sample_row(&source, y * step, step, &mut row);
            dither_row(&row, &mut errors, &mut bits);
            checksum = bits.iter().fold(checksum, |sum, &byte| mix(sum, byte.into()));
        }
    }
    checksum
}
