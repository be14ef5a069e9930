//! Multiplies, divides and takes roots and powers of numbers with hundreds of digits.

use num_bigint::BigUint;

use crate::input::hidden;

pub fn run() {
    let factorial: BigUint = (1..=hidden(120_u32)).product();
    let prime = (BigUint::from(1_u8) << hidden(127_u32)) - 1_u8;
    println!("{factorial}\n{:x}\n{}", &factorial / &prime, factorial.sqrt());
    let base = BigUint::parse_bytes(hidden(b"123456789012345678901234567890"), 10).unwrap();
    println!("{}", base.modpow(&(&prime - 2_u8), &prime));
}
