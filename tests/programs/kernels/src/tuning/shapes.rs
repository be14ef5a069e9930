//! Bresenham's lines and circles, clipped to a monochrome bitmap.

use crate::{mix, next};

const WIDTH: i16 = 160;
const HEIGHT: i16 = 100;
const STRIDE: usize = WIDTH as usize / 8;

#[derive(Clone, Copy, PartialEq)]
struct Point {
    x: i16,
    y: i16,
}

struct Bitmap {
    bytes: [u8; STRIDE * HEIGHT as usize],
}

impl Bitmap {
    fn invert(&mut self, x: i16, y: i16) {
        if (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y) {
            self.bytes[y as usize * STRIDE + x as usize / 8] ^= 0x80 >> (x & 7);
        }
    }

    fn line(&mut self, mut from: Point, to: Point) {
        let (width, height) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        let (step_x, step_y) = ((to.x - from.x).signum(), (to.y - from.y).signum());
        let mut error = width - height;
        while from != to {
            self.invert(from.x, from.y);
            let doubled = 2 * error;
            if doubled > -height {
                error -= height;
                from.x += step_x;
            }
            if doubled < width {
                error += width;
                from.y += step_y;
            }
        }
    }

    fn circle(&mut self, centre: Point, radius: i16) {
        let (mut x, mut y, mut error) = (radius, 0, 1 - radius);
        while x >= y {
            self.invert(centre.x + x, centre.y + y);
            self.invert(centre.x - x, centre.y + y);
            self.invert(centre.x + x, centre.y - y);
            self.invert(centre.x - x, centre.y - y);
            self.invert(centre.x + y, centre.y + x);
            self.invert(centre.x - y, centre.y + x);
            self.invert(centre.x + y, centre.y - x);
            self.invert(centre.x - y, centre.y - x);
            y += 1;
            if error < 0 {
                error += 2 * y + 1;
            } else {
                x -= 1;
                error += 2 * (y - x) + 1;
            }
        }
    }
}

/// Draws a path with a circle at each corner.
pub fn run(mut seed: u16) -> u16 {
    let mut bitmap = Bitmap { bytes: [0; _] };
    let mut from = Point { x: 0, y: 0 };
    for _ in 0..70 {
        seed = next(seed);
        let to = Point { x: (seed % 180) as i16 - 10, y: (seed >> 9) as i16 - 14 };
        bitmap.line(from, to);
        bitmap.circle(to, (seed & 31) as i16);
        from = to;
    }
    bitmap.bytes.iter().fold(0, |sum, &byte| mix(sum, byte.into()))
}
