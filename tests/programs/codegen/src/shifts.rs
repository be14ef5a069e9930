//! Shifts and rotations by constants, which have their own code for nearly every count, and widening arithmetic.

use core::fmt::Result;

use crate::Out;
use crate::digest::{edges, over_pairs};

macro_rules! by_constants {
    ($out:ident, $unsigned:ty, $signed:ty, $($count:literal)+) => {
        over_pairs!($out, $unsigned, edges!($unsigned), |a, b| $(
            ((a << $count, a >> $count), (a as $signed >> $count, (a.rotate_left($count), a << $count | b >> (<$unsigned>::BITS - $count))))
        ),+);
    };
}

/// Constant shifts at each width.
pub fn shifts(out: Out) -> Result {
    by_constants!(out, u8, i8, 1 2 3 4 5 6 7);
    by_constants!(out, u16, i16, 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    by_constants!(out, u32, i32, 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
    by_constants!(out, u64, i64, 1 4 7 8 13 16 23 32 33 40 47 48 52 56 61 63);
    by_constants!(out, u128, i128, 1 12 64 73 120 127);
    over_pairs!(
        out,
        u32,
        edges!(u32),
        |a, b| u16::from(a as u8) * u16::from(b as u8),
        i16::from(a as i8) * i16::from(b as i8),
        u32::from(a as u16) * u32::from(b as u16),
        i32::from(a as i16) * i32::from(b as i16),
        i32::from(a as i16) * -300,
        u64::from(a) * u64::from(b),
        i64::from(a as i32) * i64::from(b as i32),
        a.checked_div((b as u16).into()),
        (u32::from(a as u16) + u32::from(b as u16), u64::from(a as u16).wrapping_sub((b as u8).into())),
        u32::from(a as u16) < b,
        (a >> 5) as u8 ^ (b >> 19) as u8,
    );
    Ok(())
}
