//! A paint program's flood fill, which paints a span at a time and keeps a stack of the places still to visit.

use crate::{mix, next};

const WIDTH: usize = 48;
const HEIGHT: usize = 32;
const DEPTH: usize = 128;

type Picture = [[u8; WIDTH]; HEIGHT];

#[derive(Clone, Copy, Default)]
struct Point {
    x: usize,
    y: usize,
}

struct Stack {
    points: [Point; DEPTH],
    len: usize,
}

impl Stack {
    /// Drops the point if there is no room.
    fn push(&mut self, point: Point) {
        if self.len < DEPTH {
            self.points[self.len] = point;
            self.len += 1;
        }
    }

    fn pop(&mut self) -> Option<Point> {
        self.len = self.len.checked_sub(1)?;
        Some(self.points[self.len])
    }

    /// Pushes the start of each run of `colour` in a row, from `left` up to `right`.
    fn push_runs(&mut self, picture: &Picture, y: usize, left: usize, right: usize, colour: u8) {
        let mut in_run = false;
        for (x, &pixel) in (left..).zip(&picture[y][left..right]) {
            if pixel == colour && !in_run {
                self.push(Point { x, y });
            }
            in_run = pixel == colour;
        }
    }
}

/// Returns how many pixels changed.
fn flood(picture: &mut Picture, start: Point, colour: u8) -> usize {
    let old = picture[start.y][start.x];
    if old == colour {
        return 0;
    }
    let mut stack = Stack { points: [Point::default(); DEPTH], len: 0 };
    let mut painted = 0;
    stack.push(start);
    while let Some(Point { x, y }) = stack.pop() {
        let row = &mut picture[y];
        if row[x] != old {
            continue;
        }
        let (mut left, mut right) = (x, x + 1);
        while left > 0 && row[left - 1] == old {
            left -= 1;
        }
        while right < WIDTH && row[right] == old {
            right += 1;
        }
        row[left..right].fill(colour);
        painted += right - left;
        if y > 0 {
            stack.push_runs(picture, y - 1, left, right, old);
        }
        if y + 1 < HEIGHT {
            stack.push_runs(picture, y + 1, left, right, old);
        }
    }
    painted
}

/// Scatters specks on a picture, and pours paint on it at random places.
pub fn run(mut seed: u16) -> u16 {
    let (mut picture, mut checksum) = ([[0; WIDTH]; HEIGHT], 0);
    for pixel in picture.iter_mut().flatten() {
        seed = next(seed);
        *pixel = u8::from(seed & 7 == 0);
    }
    for colour in 2..12 {
        seed = next(seed);
        let start = Point { x: usize::from(seed) % WIDTH, y: usize::from(seed >> 8) % HEIGHT };
        checksum = mix(checksum, flood(&mut picture, start, colour) as u16);
    }
    picture.iter().flatten().fold(checksum, |sum, &pixel| mix(sum, pixel.into()))
}
