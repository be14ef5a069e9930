//! Operations that `core` offers only behind a feature, each beside a plain way to the same result.

#![no_std]
#![no_main]
#![feature(core_float_math, uint_carryless_mul)]

use core::hint::black_box;

dos::entry!(main);

macro_rules! carryless {
    ($($ty:ty)+) => {$(
        let mixed = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835_u128 as $ty;
        let values = black_box([0, 1, <$ty>::MAX, mixed, !mixed >> 1]);
        let by_bits = |a: $ty, b: $ty| (0..<$ty>::BITS).filter(|bit| b >> bit & 1 == 1).fold(0, |sum, bit| sum ^ a << bit);
        dos::print!("{} ", values.iter().all(|&a| values.iter().all(|&b| a.carryless_mul(b) == by_bits(a, b))));
    )+};
}

fn main() {
    carryless!(u8 u16 u32 u64 u128);
    for exponent in black_box([3, 0, -2]) {
        let (single, double) = (core::f32::math::powi(2.0, exponent), core::f64::math::powi(-0.5, exponent));
        dos::print!("{} {} ", (single * 8.0) as i16, (double * 8.0) as i16);
    }
}
