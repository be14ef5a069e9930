//! Turns a solid in fixed point, and projects its corners on a screen.

use core::ops::{Add, Mul, Sub};

use crate::{mix, next};

/// A quarter of a turn, in sixteen steps.
const SINES: [i16; 17] =
    [0, 401, 799, 1189, 1567, 1931, 2276, 2598, 2896, 3166, 3406, 3612, 3784, 3920, 4017, 4076, 4096];

/// Twelve of its bits are the fraction.
#[derive(Clone, Copy, Default)]
struct Fixed(i16);

impl Add for Fixed {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Fixed {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul for Fixed {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(((i32::from(self.0) * i32::from(other.0)) >> 12) as i16)
    }
}

fn sine(angle: u16) -> Fixed {
    let step = usize::from(angle % 32);
    let size = SINES[if step <= 16 { step } else { 32 - step }];
    Fixed(if angle % 64 < 32 { size } else { -size })
}

#[derive(Clone, Copy, Default)]
struct Vector {
    x: Fixed,
    y: Fixed,
    z: Fixed,
}

impl Vector {
    fn turned(self, yaw: u16, pitch: u16) -> Self {
        let (sin, cos) = (sine(yaw), sine(yaw + 16));
        let (x, z) = (self.x * cos + self.z * sin, self.z * cos - self.x * sin);
        let (sin, cos) = (sine(pitch), sine(pitch + 16));
        Self { x, y: self.y * cos - z * sin, z: self.y * sin + z * cos }
    }

    fn projected(self) -> (i16, i16) {
        let scale = Fixed((400 * 4096 / (i32::from(self.z.0) + 16384)) as i16);
        (320 + (self.x * scale).0, 175 - (self.y * scale).0)
    }

    fn length_squared(self) -> Fixed {
        self.x * self.x + self.y * self.y + self.z * self.z
    }
}

/// Computes the frames of an animation.
pub fn run(mut seed: u16) -> u16 {
    let mut coordinate = || {
        seed = next(seed);
        Fixed((seed >> 3) as i16 - 4096)
    };
    let mut corners = [Vector::default(); 20];
    for corner in &mut corners {
        *corner = Vector { x: coordinate(), y: coordinate(), z: coordinate() };
    }
    let mut checksum = 0;
    for frame in 0..40 {
        for corner in &corners {
            let turned = corner.turned(frame * 3, frame);
            let (x, y) = turned.projected();
            checksum = mix(checksum, (x + y + turned.length_squared().0) as u16);
        }
    }
    checksum
}
