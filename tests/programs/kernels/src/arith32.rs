//! 32-bit arithmetic: a random generator, greatest common divisors, square roots and sums of digits.

fn gcd(mut a: u32, mut b: u32) -> u32 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

fn square_root(mut rest: u32) -> u32 {
    let (mut root, mut bit) = (0, 1 << 30);
    while bit != 0 {
        if rest >= root + bit {
            rest -= root + bit;
            root = (root >> 1) + bit;
        } else {
            root >>= 1;
        }
        bit >>= 2;
    }
    root
}

fn digit_sum(mut number: u32) -> u32 {
    let mut sum = 0;
    while number != 0 {
        sum += number % 10;
        number /= 10;
    }
    sum
}

/// Adds up all three for a run of random numbers.
pub fn run(seed: u16) -> u16 {
    let (mut state, mut total) = (u32::from(seed), 0);
    for _ in 0..1000 {
        let last = state;
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        total += gcd(state, last) + square_root(state) + digit_sum(state);
    }
    total as u16 ^ (total >> 16) as u16
}
