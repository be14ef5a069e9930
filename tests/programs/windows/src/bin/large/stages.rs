//! Over 300 KB of code: many copies of one generic function, each with constants of its own.

use core::hint::black_box;

pub const SEED: u32 = 0x1986_0103;

pub trait Stage: Sync {
    /// Does its own work before and after the `rest`, so its code must be there again when they return. The last one
    /// calls `bottom`. Some of the arguments go on the stack, and the result fills all four registers.
    fn run(&self, seed: u32, rest: &[&'static dyn Stage], bottom: fn() -> u64) -> u64;

    /// What its work gives for [`SEED`], as rustc has worked it out.
    fn expected(&self) -> u32;
}

pub const fn combine(below: u64, own: u32) -> u64 {
    below.rotate_left(16) ^ own as u64
}

struct Numbered<const N: u32>;

impl<const N: u32> Stage for Numbered<N> {
    fn run(&self, seed: u32, rest: &[&'static dyn Stage], bottom: fn() -> u64) -> u64 {
        let half = black_box(scramble::<N>(seed));
        let below = rest.split_first().map_or_else(bottom, |(next, rest)| next.run(seed, rest, bottom));
        combine(below, scramble::<N>(half))
    }

    fn expected(&self) -> u32 {
        const { scramble::<N>(scramble::<N>(SEED)) }
    }
}

#[inline(never)]
const fn scramble<const N: u32>(mut value: u32) -> u32 {
    macro_rules! rounds {
        ($($round:literal)+) => {$(
            let key = const { (N * 64 + $round).wrapping_mul(0x9E37_79B9) };
            value = (value ^ key).rotate_left(1 + key % 7).wrapping_add(key.swap_bytes());
        )+};
    }
    rounds!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25);
    rounds!(26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50);
    value
}

macro_rules! stages {
    ($($row:literal)+) => { [$(stages!($row; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)),+] };
    ($row:literal; $($column:literal)+) => { [$(&Numbered::<{ 16 * $column + $row }>),+] };
}

pub static ROWS: [[&dyn Stage; 16]; 16] = stages!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
