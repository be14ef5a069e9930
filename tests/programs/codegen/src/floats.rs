//! Floating point in software.

use core::fmt::Result;
use core::hint::black_box;

use crate::Out;
use crate::digest::{edges, over_pairs};

macro_rules! of_type {
    ($out:ident, $ty:ident) => {
        let values = &[
            0.0,
            -0.0,
            1.0,
            -1.5,
            0.1,
            3.0,
            255.9,
            -129.0,
            40000.5,
            3e9,
            -1e19,
            1e30,
            $ty::MIN_POSITIVE / 4.0,
            $ty::MAX,
            $ty::INFINITY,
            $ty::NEG_INFINITY,
            $ty::NAN,
        ];
        over_pairs!(
            $out,
            $ty,
            values,
            |a, b| a + b,
            a - b,
            a * b,
            a / b,
            a % b,
            (-a, (a.abs(), a.copysign(if b < 0.0 { -1.0 } else { 1.0 }))),
            (a == b, a != b),
            (a < b, a <= b),
            (a > b, a >= b),
            a.partial_cmp(&b),
            (a.partial_cmp(&b).is_none_or(|it| it.is_lt()), a.partial_cmp(&b).is_some_and(|it| it.is_ne())),
            (a.min(b) + 0.0, a.max(b) + 0.0),
            (a.classify(), (a.is_finite(), a.is_normal())),
            (a as u8, (a as i8, (a as u16, a as i16))),
            (a as u32, (a as i32, (a as u64, a as i64))),
            (a as f32, a as f64),
        );
    };
}

/// Arithmetic, comparisons and conversions.
#[allow(clippy::unnecessary_cast, reason = "the same text serves both widths")]
pub fn floats(out: Out) -> Result {
    of_type!(out, f32);
    of_type!(out, f64);
    over_pairs!(
        out,
        u64,
        edges!(u64),
        |a, b| (a as f32, a as i64 as f64),
        (a as u32 as f64, a as i32 as f32),
        (f32::from(a as u8), f64::from(a as i16)),
    );
    Ok(())
}

/// Formatting and parsing.
pub fn decimal(out: Out) -> Result {
    for text in
        black_box(["0.1", "-123456.789", "1e-7", "3.4028235e38", "1.00000017881393421514957253748434595763683319", "x"])
    {
        match text.parse::<f32>() {
            Ok(number) => writeln!(out, "{number} {number:.3}")?,
            Err(error) => writeln!(out, "{error}")?,
        }
    }
    Ok(())
}
