//! Works out interest in decimal numbers of 96 bits.

use rust_decimal::Decimal;

use crate::input::hidden;

pub fn run() {
    let [mut balance, rate] = hidden(["12345.67", "0.0725"]).map(|input| input.parse::<Decimal>().unwrap());
    for _ in 0..12 {
        balance += balance * rate / Decimal::from(12);
        println!("{balance} {} {}", balance.round_dp(2), balance % rate);
    }
    println!("{:?}", Decimal::MAX.checked_mul(balance));
}
