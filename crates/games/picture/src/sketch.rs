//! One-bit images with ordered dithering: the stencils that round and shaded things are painted through.

use crate::{Area, Emblem, Pair, xy};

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

    /// Draws the shape, and hands its rows to `take`.
    ///
    /// # Panics
    /// If the stencil reaches the [`LIMIT`](Self::LIMIT).
    #[inline(never)] // Keeps the 3 KB of rows out of the frames of its callers, which nest.
    pub fn render(&self, take: &mut dyn FnMut(&[Row])) {
        let mut rows = [[0xFF; _]; Self::LIMIT.y as usize];
        let rows = &mut rows[..self.size.y as usize];
        (self.draw)(&mut Sketch { rows, area: Area::new(xy(self.indent, 0), self.size) });
        take(rows);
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
    rows: &'a mut [Row],
    area: Area,
}

impl Sketch<'_> {
    /// The whole sketch.
    pub fn area(&self) -> Area {
        self.area
    }

    /// Gives `tone` to the pixels of row `y` from `left` up to `right`.
    pub fn span(&mut self, y: i16, left: i16, right: i16, tone: u8) {
        self.spans(y, y, left, right, &PATTERNS[usize::from(tone)]);
    }

    /// The same for two rows at once, which share the work of finding the ends.
    fn spans(&mut self, mut y: i16, other: i16, left: i16, right: i16, patterns: &[u8; 4]) {
        let (first, last) = (left as usize / 8, right as usize / 8);
        if left >= right || first > last || last >= size_of::<Row>() {
            return;
        }
        let (before, beyond) = (!(0xFF_u8 >> (left & 7)), 0xFF_u8 >> (right & 7));
        while let Some(row) = self.rows.get_mut(y as usize) {
            // The pattern starts with the shape, so that the shape looks the same at any indent.
            let pattern = patterns[y as usize % 4].rotate_right(self.area.left as u32);
            let (start, end) = ((row[first] ^ pattern) & before, (row[last] ^ pattern) & beyond);
            row[first..last].fill(pattern);
            row[last] = pattern ^ end;
            row[first] ^= start;
            if core::mem::replace(&mut y, other) == other {
                break;
            }
        }
    }

    /// Fills the ellipse that fits in `area`.
    pub fn ellipse(&mut self, area: Area, tone: u8) {
        let (Pair { x: width, y: height }, patterns) = (area.size(), &PATTERNS[usize::from(tone)]);
        for row in 0..(height + 1) >> 1 {
            let step = (((2 * row + 1) as u16 * 128 - 1) / height as u16) % 128;
            let margin = ((u16::from(MARGINS[usize::from(step)]) * width as u16 + 256) >> 9) as i16;
            self.spans(area.top + row, area.bottom - 1 - row, area.left + margin, area.right - margin, patterns);
        }
    }

    /// Shades a ball.
    pub fn glow(&mut self, glow: &Glow) {
        let (size, steps) = (self.area.size(), glow.tones.len() as i16 - 1);
        for (step, &tone) in (0..).zip(glow.tones) {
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
        let height = self.rows.len();
        for (y, row) in self.rows.iter_mut().enumerate() {
            row[..8].copy_from_slice(&picture[y * picture.len() / height]);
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
            let mut rows = [[0xFF; _]];
            Sketch { rows: &mut rows, area: Area::default() }.span(0, left, right, SOLID);
            let covered = (0..40).filter(|x| rows[0][*x as usize / 8] & (0x80 >> (x % 8)) == 0);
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
