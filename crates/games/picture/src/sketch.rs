//! One-bit images with ordered dithering: the stencils that round and shaded things are painted through.

use crate::{Area, Emblem, Pair, xy};
use core::num::NonZero;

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

/// The pixels that are lit in four rows from row `y` on, in a plane whose part of an ink is twice `level`.
pub(crate) fn pattern(level: u16, y: i16) -> &'static [u8; 4] {
    static LIT: [[[u8; 4]; 4]; 9] = {
        let mut lit = [[[0; 4]; 4]; 9];
        let mut index = 0;
        while index < 16 * lit.len() {
            let (level, first, row) = (index / 16, index / 4 % 4, index % 4);
            lit[level][first][row] = !PATTERNS[2 * level][(first + row) % 4];
            index += 1;
        }
        lit
    };
    &LIT[usize::from(level.min(8))][y as usize % 4]
}

/// How far a circle lies inside its square, in 256ths of the radius, at 128 steps from the top to the middle.
static MARGINS: [u8; 128] = {
    let mut margins = [0; 128];
    let mut step = 0;
    while step < margins.len() {
        let height = 255 - 2 * step as u32;
        margins[step] = (256 - (256 * 256 - height * height).isqrt()) as u8;
        step += 1;
    }
    margins
};

/// A row of a stencil: high bit leftmost, and a clear bit for each covered pixel.
pub type Row = [u8; Stencil::LIMIT.x as usize / 8];

/// A shape at a size.
#[derive(Clone, Copy, Debug)]
pub struct Stencil {
    /// Draws the shape so that it fills the sketch.
    pub draw: fn(&mut Sketch),
    /// The width and height.
    pub size: Pair,
    /// The blank columns before the shape. They line its bytes up with the screen's, which halves the time of a copy.
    pub indent: i16,
}

impl PartialEq for Stencil {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::fn_addr_eq(self.draw, other.draw) && self.size == other.size && self.indent == other.indent
    }
}

impl Stencil {
    /// The size that a stencil stays below, indent included.
    pub const LIMIT: Pair = xy(160, 160);

    /// The shape that `draw` makes when it has `area` to fill.
    pub(crate) fn filling(area: &Area, draw: fn(&mut Sketch)) -> Self {
        Self { draw, size: area.size(), indent: area.left & 7 }
    }

    /// Draws the shape, and hands its rows to `take`.
    ///
    /// # Panics
    /// If the stencil reaches the [`LIMIT`](Self::LIMIT).
    pub fn render(&self, take: &mut dyn FnMut(&[Row])) {
        self.render_packed(size_of::<Row>(), &mut |bytes| take(bytes.as_chunks().0));
    }

    /// The same with rows of `step` bytes, which are enough for the shape.
    pub(crate) fn render_packed(&self, step: usize, take: &mut dyn FnMut(&[u8])) {
        /// Most stencils fit in this, which takes less time to clear.
        const SMALL: usize = 600;
        const LARGE: usize = size_of::<Row>() * Stencil::LIMIT.y as usize;
        assert!(step <= size_of::<Row>());
        if step * self.size.y as usize <= SMALL {
            self.render_in::<SMALL>(step, take)
        } else {
            self.render_in::<LARGE>(step, take)
        }
    }

    #[inline(never)] // Keeps the bytes out of the frames of its callers, which nest.
    fn render_in<const BYTES: usize>(&self, step: usize, take: &mut dyn FnMut(&[u8])) {
        let bytes = &mut [0xFF; BYTES][..step * self.size.y as usize];
        (self.draw)(&mut Sketch { bytes, step, area: Area::new(xy(self.indent, 0), self.size) });
        take(bytes);
    }
}

/// Ellipses that shrink evenly from one place to another, each with a tone of its own.
pub struct Glow {
    /// The left, top, right and bottom of the first, in sixteenths of the sketch.
    pub outer: [u8; 4],
    /// The same for the last.
    pub inner: [u8; 4],
    /// At least two tones, from the outside in.
    pub tones: &'static [u8],
}

/// A stencil being drawn. Each shape replaces what was under it, and must stay inside the sketch.
pub struct Sketch<'a> {
    bytes: &'a mut [u8],
    /// The bytes in a row.
    step: usize,
    area: Area,
}

impl Sketch<'_> {
    /// The whole sketch.
    pub fn area(&self) -> Area {
        self.area
    }

    /// Gives `tone` to the pixels of row `y` from `left` up to `right`.
    pub fn span(&mut self, y: i16, left: i16, right: i16, tone: u8) {
        let pattern = PATTERNS[usize::from(tone)][y as usize % 4].rotate_right(self.area.left as u32);
        if (0..self.area.bottom).contains(&y) && (0..right).contains(&left) && right as usize <= 8 * self.step {
            Run::new(left as usize, right as usize - 1).paint(self.bytes, y as usize * self.step, pattern);
        }
    }

    /// The patterns start with the shape, so that the shape looks the same at any indent.
    fn patterns(&self, tone: u8) -> [u8; 4] {
        let ([first, second, third, fourth], indent) = (PATTERNS[usize::from(tone)], self.area.left as u32);
        [
            first.rotate_right(indent),
            second.rotate_right(indent),
            third.rotate_right(indent),
            fourth.rotate_right(indent),
        ]
    }

    /// Fills the ellipse that fits in `area`.
    pub fn ellipse(&mut self, area: Area, tone: u8) {
        if area.is_empty() || !(Area { left: 0, right: 8 * self.step as i16, ..self.area }).covers(&area) {
            return;
        }
        let (width, height, patterns) = (area.size().x as u16, area.size().y as u16, self.patterns(tone));
        let (bytes, step, Area { left, top, right, bottom }) = (&mut *self.bytes, self.step, area);
        let Some(divisor) = NonZero::new(height) else { return };
        // Rows as far from the top as from the bottom have the same run.
        let (mut upper, mut lower) = (top as usize * step, (bottom as usize - 1) * step);
        let (mut upper_y, mut lower_y, mut down) = (top as u8, bottom as u8, 127);
        for _ in 0..height.div_ceil(2) {
            let margin = ((u16::from(MARGINS[usize::from(down / divisor % 128)]) * width + 256) >> 9) as i16;
            lower_y = lower_y.wrapping_sub(1);
            if left + margin < right - margin {
                let run = Run::new((left + margin) as usize, (right - 1 - margin) as usize);
                run.paint(bytes, upper, patterns[usize::from(upper_y % 4)]);
                run.paint(bytes, lower, patterns[usize::from(lower_y % 4)]);
            }
            (upper, lower, upper_y, down) =
                (upper + step, lower.wrapping_sub(step), upper_y.wrapping_add(1), down + 256);
        }
    }

    /// Shades a ball.
    pub fn glow(&mut self, glow: &Glow) {
        let (size, steps) = (self.area.size(), glow.tones.len() as i16 - 1);
        // On a small ball every other ring would be too thin to see.
        let is_shown = |step: &(i16, &u8)| size.x >= 32 || steps < 4 || step.0 == 0 || (steps - step.0) % 2 == 0;
        for (step, &tone) in (0..).zip(glow.tones).filter(is_shown) {
            let mut edges = [0; 4];
            for (index, edge) in edges.iter_mut().enumerate() {
                let share = i16::from(glow.outer[index]) * (steps - step) + i16::from(glow.inner[index]) * step;
                *edge = (share * if index % 2 == 0 { size.x } else { size.y } / steps + 8) >> 4;
            }
            let [left, top, right, bottom] = edges;
            self.ellipse(Area { left, top, right, bottom }.moved(self.area.left, 0), tone);
        }
    }

    /// Copies `picture`, stretched to the height of the sketch, which has no indent.
    pub fn picture(&mut self, picture: &Emblem) {
        let height = self.area.bottom as usize;
        for (y, row) in self.bytes.chunks_exact_mut(self.step).enumerate() {
            row[..8].copy_from_slice(&picture[y * picture.len() / height]);
        }
    }
}

/// Some neighbouring pixels of a row.
struct Run {
    /// The byte that holds the first pixel, and the distance from there to that of the last.
    first: usize,
    reach: usize,
    /// The pixels of those two bytes that lie before it, and after it.
    before: u8,
    after: u8,
}

impl Run {
    /// The pixels from `first` to `last`, both included.
    #[inline(always)]
    fn new(first: usize, last: usize) -> Self {
        let (before, after) = (!(0xFF >> (first % 8)), 0x7F >> (last % 8));
        Self { first: first / 8, reach: last / 8 - first / 8, before, after }
    }

    /// Paints it in the row that starts at `row`.
    #[inline(always)]
    fn paint(&self, bytes: &mut [u8], row: usize, pattern: u8) {
        if let Some(bytes) = bytes.get_mut(row + self.first..)
            && self.reach < bytes.len()
        {
            // To fill whole bytes and mend the ends takes fewer steps than to tell the cases apart.
            let before = (bytes[0] ^ pattern) & self.before;
            bytes[self.reach] = (bytes[self.reach] ^ pattern) & self.after ^ pattern;
            bytes[..self.reach].fill(pattern);
            bytes[0] ^= before;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ellipse_keeps_close_to_the_true_one() {
        for (width, height) in (1..24).flat_map(|w| (1..24).map(move |h| (w, h))).chain([(108, 84), (144, 60)]) {
            let draw = |sketch: &mut Sketch| sketch.ellipse(sketch.area(), SOLID);
            Stencil { draw, size: xy(width, height), indent: 5 }.render(&mut |rows| {
                for (y, row) in (0..).zip(rows) {
                    let down = f64::from(2 * y + 1 - height) / f64::from(height);
                    let reach = f64::from(width) / 2.0 * (1.0 - down * down).sqrt();
                    for x in 0..Stencil::LIMIT.x {
                        let covered = row[x as usize / 8] & (0x80 >> (x % 8)) == 0;
                        let beyond = (f64::from(2 * (x - 5) + 1 - width) / 2.0).abs() - reach;
                        assert!(
                            covered == (beyond < 0.0) || beyond.abs() < 1.0 + f64::from(width) / 32.0,
                            "{x},{y} of {width}x{height}"
                        );
                    }
                }
            });
        }
    }

    #[test]
    fn a_span_covers_just_its_own_pixels() {
        for (left, right) in (0..30).flat_map(|left| (left..30).map(move |right| (left, right))) {
            let mut bytes = [0xFF; 5];
            Sketch { bytes: &mut bytes, step: 5, area: Area::new(xy(0, 0), xy(40, 1)) }.span(0, left, right, SOLID);
            let covered = (0..40).filter(|x| bytes[*x as usize / 8] & (0x80 >> (x % 8)) == 0);
            assert!(covered.eq(left..right), "{left} to {right}");
        }
    }

    #[test]
    fn a_tone_covers_that_many_pixels_in_sixteen() {
        for (tone, rows) in PATTERNS.iter().enumerate() {
            assert_eq!(rows.iter().map(|row| row.count_zeros()).sum::<u32>(), 2 * tone as u32);
        }
    }
}
