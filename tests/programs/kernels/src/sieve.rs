//! The sieve of Eratosthenes over odd numbers.

const SIZE: usize = 8190;

fn count_primes(flags: &mut [bool; SIZE]) -> u16 {
    flags.fill(true);
    let mut count = 0;
    for i in 0..SIZE {
        if flags[i] {
            let prime = i + i + 3;
            let mut k = i + prime;
            while k < SIZE {
                flags[k] = false;
                k += prime;
            }
            count += 1;
        }
    }
    count
}

/// Counts the primes several times.
pub fn run(seed: u16) -> u16 {
    let mut flags = [false; SIZE];
    let mut total = 0;
    for _ in 0..seed % 16 + 6 {
        total += count_primes(&mut flags);
    }
    total
}
