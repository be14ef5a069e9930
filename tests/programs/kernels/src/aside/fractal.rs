//! Draws Julia sets in fixed point, with four pixels to a byte as the CGA has them.

use core::ops::{Add, Mul, Sub};

use crate::{mix, next};

const WIDTH: usize = 24;
const HEIGHT: usize = 14;
const LIMIT: u8 = 16;

/// In 1024ths.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Fixed(i16);

impl Add for Fixed {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Fixed {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul for Fixed {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(((i32::from(self.0) * i32::from(other.0)) >> 10) as i16)
    }
}

#[derive(Clone, Copy)]
struct Complex {
    re: Fixed,
    im: Fixed,
}

/// Counts the rounds until `z` leaves the circle of radius 2.
fn escape(mut z: Complex, c: Complex) -> Option<u8> {
    for round in 0..LIMIT {
        let (re_squared, im_squared) = (z.re * z.re, z.im * z.im);
        if re_squared + im_squared > Fixed(4096) {
            return Some(round);
        }
        let product = z.re * z.im;
        z = Complex { re: re_squared - im_squared + c.re, im: product + product + c.im };
    }
    None
}

fn draw(screen: &mut [[u8; WIDTH / 4]; HEIGHT], c: Complex, step: Fixed) {
    let mut im = Fixed(-step.0 * (HEIGHT / 2) as i16);
    for row in screen {
        let mut re = Fixed(-step.0 * (WIDTH / 2) as i16);
        for byte in row {
            for _ in 0..4 {
                let colour = escape(Complex { re, im }, c).map_or(0, |rounds| 1 + rounds % 3);
                *byte = *byte << 2 | colour;
                re = re + step;
            }
        }
        im = im + step;
    }
}

/// Draws a few sets, each closer than the last.
pub fn run(mut seed: u16) -> u16 {
    let (mut screen, mut checksum) = ([[0; WIDTH / 4]; HEIGHT], 0);
    for frame in 0..2 {
        seed = next(seed);
        let c = Complex { re: Fixed(-900 + (seed & 255) as i16), im: Fixed(100 + (seed >> 8) as i16) };
        draw(&mut screen, c, Fixed(160 - 20 * frame));
        checksum = screen.iter().flatten().fold(checksum, |sum, &byte| mix(sum, byte.into()));
    }
    checksum
}
