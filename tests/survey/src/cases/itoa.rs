//! Writes integers of every width.

use crate::input::numbers;

pub fn run() {
    let mut buffer = itoa::Buffer::new();
    for number in numbers().take(10) {
        println!("{}", buffer.format(number as i8));
        println!("{}", buffer.format(number as u16));
        println!("{}", buffer.format(number as i32));
        println!("{}", buffer.format(u64::from(number).pow(2)));
        println!("{}", buffer.format(i128::from(number as i32).pow(3)));
    }
}
