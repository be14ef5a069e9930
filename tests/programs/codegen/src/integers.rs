//! Each integer operation at each width, on edge values.

use core::fmt::Result;

use crate::Out;
use crate::digest::{edges, over_pairs};

macro_rules! either_sign {
    ($out:ident, $ty:ty) => {
        over_pairs!(
            $out,
            $ty,
            edges!($ty),
            |a, b| (a < b, (a <= b, (a > b, a >= b))),
            a.cmp(&b),
            (a.min(b), a.max(b)),
            (a < 7, (a > 100, (a <= <$ty>::MAX / 2, a >= <$ty>::MAX / 3))),
            a.checked_add(b),
            a.overflowing_sub(b),
            a.overflowing_mul(b),
            a.saturating_add(b),
            a.saturating_sub(b),
            a.checked_div(b).zip(a.checked_rem(b)),
            a.checked_rem_euclid(b),
            (a / 10, a % 10),
            (a / 8, a % 2),
            a / 2,
            a.wrapping_shr(b as u32),
            a.abs_diff(b),
            a.midpoint(b),
            a.checked_ilog2(),
            a.checked_ilog10(),
            a.checked_pow(b as u32 % 5),
            (a as u8, (a as i32, a as i128)),
        );
    };
}

macro_rules! suite {
    ($name:ident, $unsigned:ty, $signed:ty) => {
        /// The operations of one width.
        #[allow(clippy::unnecessary_cast, reason = "the same text serves every width")]
        pub fn $name(out: Out) -> Result {
            over_pairs!(
                out,
                $unsigned,
                edges!($unsigned),
                |a, b| a.wrapping_add(b),
                a.wrapping_sub(b),
                a.wrapping_mul(b),
                (a & b, (a | b, a ^ !b)),
                a.wrapping_neg(),
                (a == b, (a != 0, a == 7)),
                a.wrapping_shl(b as u32),
                a.rotate_left(b as u32),
                a.rotate_right(b as u32),
                (a.count_ones(), (a.leading_zeros(), a.trailing_zeros())),
                a.swap_bytes(),
                a.reverse_bits(),
                (a.wrapping_mul(3), (a.wrapping_mul(10), a.wrapping_mul(!4))),
                a.wrapping_add(1),
                a.wrapping_sub(127),
                a.checked_next_power_of_two(),
                a.is_power_of_two(),
                a.isqrt(),
                match a {
                    0 => 5,
                    1 | 2 => b,
                    7 => 9,
                    100..=120 => 1,
                    <$unsigned>::MAX => 3,
                    _ => !b,
                },
            );
            over_pairs!(out, $signed, edges!($signed), |a, b| a.wrapping_abs(), a.signum(), a.checked_neg());
            either_sign!(out, $unsigned);
            either_sign!(out, $signed);
            Ok(())
        }
    };
}

suite!(int8, u8, i8);
suite!(int16, u16, i16);
suite!(int32, u32, i32);
suite!(int64, u64, i64);
suite!(int128, u128, i128);
