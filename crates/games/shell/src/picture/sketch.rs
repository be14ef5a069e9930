//! One-bit images with ordered dithering: the stencils that round and shaded things are painted through.

use super::{Area, Pair, xy};

/// The tone that covers every pixel. Tone 0 covers none.
pub const SOLID: u8 = 16;

/// The order in which the pixels of a 4x4 block fill up as the tone rises.
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// For each tone, four rows of eight pixels, in which a clear bit is a covered pixel.
static PATTERNS: [[u8; 4]; SOLID as usize + 1] = {
    let mut patterns = [[0xFF; 4]; SOLID as usize + 1];
    let mut index = 0;
    while index < 16 * patterns.len() {
        let (tone, row, column) = (index / 16, index / 4 % 4, index % 4);
        if (BAYER[row][column] as usize) < tone {
            patterns[tone][row] &= !(0x88 >> column);
        }
        index += 1;
    }
    patterns
};

/// A shape at a size. It is drawn when first used, and kept until the window's size changes.
#[derive(Clone, Copy, Debug)]
pub struct Stencil {
    /// Draws the shape so that it fills the sketch.
    pub draw: fn(&mut Sketch),
    /// The width and height.
    pub size: Pair,
}

impl PartialEq for Stencil {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::fn_addr_eq(self.draw, other.draw) && self.size == other.size
    }
}

impl Stencil {
    /// The most bytes that a stencil may take.
    pub const MAX_BYTES: usize = 3072;

    /// The bytes in a row: an even number, as Windows wants.
    pub fn stride(&self) -> usize {
        (self.size.x as usize).div_ceil(16) * 2
    }

    /// Draws the shape into `buffer`: rows from the top, high bit leftmost, and a clear bit for each covered pixel.
    ///
    /// # Panics
    /// If the stencil takes more than [`MAX_BYTES`](Self::MAX_BYTES).
    pub fn render<'a>(&self, buffer: &'a mut [u8; Self::MAX_BYTES]) -> &'a [u8] {
        let bits = &mut buffer[..self.stride() * self.size.y as usize];
        bits.fill(0xFF);
        (self.draw)(&mut Sketch { bits, stride: self.stride(), size: self.size });
        bits
    }
}

/// A point on the path of a brush: across, down, and the brush's width there.
pub type Touch = [u8; 3];

/// A stencil being drawn. Each shape replaces what was under it.
pub struct Sketch<'a> {
    bits: &'a mut [u8],
    stride: usize,
    size: Pair,
}

impl Sketch<'_> {
    /// The whole sketch.
    pub fn area(&self) -> Area {
        Area::new(xy(0, 0), self.size)
    }

    /// The part of the sketch between these edges, which are in sixteenths of its size.
    pub fn part(&self, left: i16, top: i16, right: i16, bottom: i16) -> Area {
        let across = |share: i16| (self.size.x * share + 8) >> 4;
        let down = |share: i16| (self.size.y * share + 8) >> 4;
        Area { left: across(left), top: down(top), right: across(right), bottom: down(bottom) }
    }

    /// Gives `tone` to the pixels of row `y` from `left` up to `right`.
    pub fn span(&mut self, y: i16, left: i16, right: i16, tone: u8) {
        let (left, right) = (left.max(0), right.min(self.size.x));
        if left >= right || y < 0 || y >= self.size.y {
            return;
        }
        let (y, first, last) = (y as usize, left as usize, right as usize - 1);
        let pattern = PATTERNS[usize::from(tone)][y % 4];
        let row = y * self.stride;
        let Some((end, body)) = self.bits[row + first / 8..=row + last / 8].split_last_mut() else { return };
        let mut mask = 0xFF_u8 >> (first % 8);
        for byte in body {
            *byte ^= (*byte ^ pattern) & mask;
            mask = 0xFF;
        }
        *end ^= (*end ^ pattern) & mask & (0xFF << (7 - last % 8));
    }

    /// Fills the ellipse that fits in `area`, which must be under 200 pixels each way.
    pub fn ellipse(&mut self, area: Area, tone: u8) {
        // In half pixels from the centre, a pixel is inside while dx²h² + dy²w² ≤ w²h². Walking the edge from the
        // middle row outwards keeps the difference up to date with additions alone.
        let Pair { x: width, y: height } = area.size();
        let (across, down) = (i32::from(height) * i32::from(height), i32::from(width) * i32::from(width));
        let mut narrowing = across * i32::from(4 * width - 8);
        let mut excess = across * i32::from(1 - 2 * width);
        let mut rising = 4 * down;
        if height & 1 == 0 {
            excess += down;
            rising *= 2;
        }
        let Area { mut left, mut right, .. } = area;
        for row in (0..(height + 1) >> 1).rev() {
            while excess > 0 && left < right {
                excess -= narrowing;
                narrowing -= 8 * across;
                (left, right) = (left + 1, right - 1);
            }
            self.span(area.top + row, left, right, tone);
            self.span(area.bottom - 1 - row, left, right, tone);
            excess += rising;
            rising += 8 * down;
        }
    }

    /// Shades a ball: ellipses that shrink evenly from `outer` to `inner`, one for each of `tones`.
    pub fn gradient(&mut self, outer: Area, inner: Area, tones: &[u8]) {
        let steps = (tones.len() as i16 - 1).max(1);
        for (step, &tone) in (0..).zip(tones) {
            let between = |from: i16, to: i16| from + (to - from) * step / steps;
            let area = Area {
                left: between(outer.left, inner.left),
                top: between(outer.top, inner.top),
                right: between(outer.right, inner.right),
                bottom: between(outer.bottom, inner.bottom),
            };
            self.ellipse(area, tone);
        }
    }

    /// Draws a brush stroke whose touches are in 64ths of `square`.
    pub fn stroke(&mut self, square: Area, path: &[Touch]) {
        let size = square.size();
        for (from, to) in path.iter().zip(path.iter().skip(1)) {
            let length = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
            let dabs = i16::from(length / (from[2].min(to[2]) / 2).max(2)) + 1;
            for dab in 0..=dabs {
                let at =
                    |axis: usize| i16::from(from[axis]) + (i16::from(to[axis]) - i16::from(from[axis])) * dab / dabs;
                let nib = xy(((at(2) * size.x) >> 6) + 1, ((at(2) * size.y) >> 6) + 1);
                let centre = xy(square.left + ((at(0) * size.x) >> 6), square.top + ((at(1) * size.y) >> 6));
                self.ellipse(Area::new(centre, xy(0, 0)).middle(nib), SOLID);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn covered(stencil: Stencil) -> impl Fn(i16, i16) -> bool {
        let mut buffer = [0; Stencil::MAX_BYTES];
        stencil.render(&mut buffer);
        move |x, y| buffer[y as usize * stencil.stride() + x as usize / 8] & (0x80 >> (x % 8)) == 0
    }

    #[test]
    fn an_ellipse_is_the_pixels_whose_centres_lie_in_it() {
        for (width, height) in (1..24).flat_map(|w| (1..24).map(move |h| (w, h))).chain([(144, 144), (199, 75)]) {
            let draw = |sketch: &mut Sketch| sketch.ellipse(sketch.area(), SOLID);
            let covered = covered(Stencil { draw, size: xy(width, height) });
            for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
                let [w, h, dx, dy] =
                    [width, height, 2 * x + 1 - width, 2 * y + 1 - height].map(|n| i64::from(n).pow(2));
                assert_eq!(covered(x, y), dx * h + dy * w <= w * h, "{x},{y} of {width}x{height}");
            }
        }
    }

    #[test]
    fn a_tone_covers_that_many_pixels_in_sixteen() {
        for (tone, rows) in PATTERNS.iter().enumerate() {
            assert_eq!(rows.iter().map(|row| row.count_zeros()).sum::<u32>(), 2 * tone as u32);
        }
    }

    #[test]
    fn shapes_are_cut_off_at_the_edges() {
        let draw = |sketch: &mut Sketch| sketch.ellipse(sketch.area().inset(-20, -20), SOLID);
        let covered = covered(Stencil { draw, size: xy(11, 3) });
        assert!(covered(0, 0) && covered(10, 2) && !covered(11, 0));
    }
}
