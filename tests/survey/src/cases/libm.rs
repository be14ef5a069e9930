//! Computes functions of floats, which must agree to the last bit.

use crate::input::hidden;

pub fn run() {
    for x in hidden([0.001, 0.5, 2.0, 37.25, 1e10]) {
        let results =
            [libm::sin(x), libm::exp(-x), libm::log(x), libm::sqrt(x), libm::pow(x, 1.7), libm::atan2(x, 3.0)];
        println!("{:x?} {:x}", results.map(f64::to_bits), libm::cosf(x as f32).to_bits());
    }
}
