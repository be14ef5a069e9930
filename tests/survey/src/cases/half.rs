//! Rounds to and computes with floats of 16 bits.

use half::{bf16, f16};

use crate::input::hidden;

pub fn run() {
    for value in hidden([0.1_f32, -2.5, 65_504.0, 70_000.0, 3e-7, 1234.567]) {
        let (half, brain) = (f16::from_f32(value), bf16::from_f32(value));
        let result = half * half / f16::PI + f16::ONE;
        println!(
            "{:04x} {:04x} {:04x} {:08x}",
            half.to_bits(),
            brain.to_bits(),
            result.to_bits(),
            half.to_f32().to_bits()
        );
    }
}
