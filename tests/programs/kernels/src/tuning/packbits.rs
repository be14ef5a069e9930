//! Packs a picture as TIFF does: differences between neighbours, and then runs.

use crate::{mix, next};

const WIDTH: usize = 160;
const SIZE: usize = WIDTH * 12;

fn to_differences(row: &mut [u8]) {
    let mut previous = 0;
    for pixel in row {
        (*pixel, previous) = (pixel.wrapping_sub(previous), *pixel);
    }
}

fn from_differences(row: &mut [u8]) {
    let mut previous = 0u8;
    for pixel in row {
        previous = previous.wrapping_add(*pixel);
        *pixel = previous;
    }
}

fn pack(mut input: &[u8], output: &mut [u8]) -> usize {
    let mut written = 0;
    while let Some(&first) = input.first() {
        let limit = input.len().min(128);
        let mut length = input[..limit].iter().take_while(|&&byte| byte == first).count();
        if length > 1 {
            output[written] = (257 - length) as u8;
            output[written + 1] = first;
            written += 2;
        } else {
            length = input[..limit].windows(2).position(|pair| pair[0] == pair[1]).unwrap_or(limit);
            output[written] = (length - 1) as u8;
            output[written + 1..][..length].copy_from_slice(&input[..length]);
            written += 1 + length;
        }
        input = &input[length..];
    }
    written
}

/// Returns `None` if the input is damaged.
fn unpack(mut input: &[u8], output: &mut [u8]) -> Option<usize> {
    let mut written = 0;
    while let Some((&header, rest)) = input.split_first() {
        if header < 128 {
            let length = usize::from(header) + 1;
            output.get_mut(written..written + length)?.copy_from_slice(rest.get(..length)?);
            written += length;
            input = &rest[length..];
        } else {
            let length = 257 - usize::from(header);
            output.get_mut(written..written + length)?.fill(*rest.first()?);
            written += length;
            input = &rest[1..];
        }
    }
    Some(written)
}

/// Packs and unpacks pictures of ramps.
pub fn run(mut seed: u16) -> u16 {
    let (mut picture, mut packed) = ([0; SIZE], [0; 2 * SIZE]);
    let (mut shade, mut slope, mut checksum) = (0u8, 0, 0);
    for _ in 0..4 {
        for pixel in &mut picture {
            seed = next(seed);
            if seed & 3 == 0 {
                slope = (seed >> 13) as u8;
            }
            shade = shade.wrapping_add(slope);
            *pixel = shade;
        }
        picture.chunks_exact_mut(WIDTH).for_each(to_differences);
        let length = pack(&picture, &mut packed);
        checksum = mix(checksum, (length + unpack(&packed[..length], &mut picture).unwrap_or(0)) as u16);
        for row in picture.chunks_exact_mut(WIDTH) {
            from_differences(row);
            checksum = mix(checksum, row[WIDTH - 1].into());
        }
    }
    checksum
}
