//! Condenses the thousands of results of one operation into one line.

use core::cmp::Ordering;
use core::fmt::Result;

use crate::Out;

/// Uses only 16-bit operations, so that a fault in wider ones cannot hide itself.
#[derive(Default)]
pub struct Digest(u16, u16);

impl Digest {
    #[inline(never)]
    fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0.rotate_left(3) ^ u16::from(byte)).wrapping_add(0x9E37);
            self.1 = self.1.rotate_left(1).wrapping_add(self.0);
        }
    }

    #[inline(never)]
    pub fn print(&self, out: Out, kind: &str, operation: &str) -> Result {
        writeln!(out, "{kind} {operation} {:04x}{:04x}", self.0, self.1)
    }
}

pub trait Feed {
    fn feed(self, digest: &mut Digest);
}

macro_rules! feed_as {
    ($($ty:ty),+ => |$value:ident| $bytes:expr) => {$(
        impl Feed for $ty {
            fn feed(self, digest: &mut Digest) {
                let $value = self;
                digest.bytes(&$bytes);
            }
        }
    )+};
}

feed_as!(u8, i8, u16, i16, u32, i32, u64, i64, u128, i128 => |value| value.to_le_bytes());
feed_as!(bool, Ordering, core::num::FpCategory => |value| [value as u8]);
// A NaN's sign and payload are the machine's choice.
feed_as!(f32, f64 => |value| (if value.is_nan() { 12345.0 } else { value }).to_le_bytes());

impl<T: Feed> Feed for Option<T> {
    fn feed(self, digest: &mut Digest) {
        match self {
            Some(value) => value.feed(digest),
            None => digest.bytes(b"?"),
        }
    }
}

impl<A: Feed, B: Feed> Feed for (A, B) {
    fn feed(self, digest: &mut Digest) {
        self.0.feed(digest);
        self.1.feed(digest);
    }
}

/// Prints a digest of each expression, over all pairs of `$values`. Each is compiled as a function of its own.
macro_rules! over_pairs {
    ($out:ident, $ty:ty, $values:expr, |$a:ident, $b:ident| $($expression:expr),+ $(,)?) => {
        let operations: &[(&str, fn($ty, $ty, &mut $crate::digest::Digest))] = &[$(
            (stringify!($expression), |$a, $b, digest| {
                let _ = ($a, $b);
                $crate::digest::Feed::feed($expression, digest)
            })
        ),+];
        $crate::digest::run_pairs($out, stringify!($ty), $values, operations)?;
    };
}
pub(crate) use over_pairs;

type Operation<'a, T> = (&'a str, fn(T, T, &mut Digest));

pub fn run_pairs<T: Copy>(out: Out, kind: &str, values: &[T], operations: &[Operation<T>]) -> Result {
    for (name, operation) in core::hint::black_box(operations) {
        let mut digest = Digest::default();
        values.iter().for_each(|&a| values.iter().for_each(|&b| operation(a, b, &mut digest)));
        digest.print(out, kind, name)?;
    }
    Ok(())
}

/// Values at the edges of a type and of its words, and a few with no pattern.
macro_rules! edges {
    ($ty:ty) => {{
        const HALF: $ty = 1 << (<$ty>::BITS / 2);
        const TOP: $ty = 1 << (<$ty>::BITS - 1);
        const NOISE: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C834;
        &[
            0,
            1,
            2,
            7,
            HALF - 1,
            HALF,
            HALF + 1,
            !HALF,
            !TOP,
            TOP,
            TOP | 1,
            !1,
            !0,
            0x8000_u32 as $ty,
            0x1_FFFF_u32 as $ty,
            NOISE as $ty,
            (NOISE >> 61) as $ty,
            NOISE as $ty >> (<$ty>::BITS / 3),
        ]
    }};
}
pub(crate) use edges;
