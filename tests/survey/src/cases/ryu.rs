//! Writes floats of both widths in their shortest form.

use crate::input::numbers;

pub fn run() {
    let mut buffer = ryu::Buffer::new();
    for number in numbers().take(20) {
        println!("{}", buffer.format(f32::from_bits(number)));
        println!("{}", buffer.format(f64::from_bits(u64::from(number) * 0xFFFF_FFFB)));
    }
}
