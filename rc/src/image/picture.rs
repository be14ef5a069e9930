//! An image in the four shades that Windows 1.x has, and the reading of PNG.

use std::io::Cursor;

use super::Remark;
use crate::limits;

pub const PNG_MAGIC: &[u8] = b"\x89PNG";
const HALF: u8 = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pixel {
    Black,
    White,
    Clear,
    /// The opposite of what lies behind.
    Inverse,
}

pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Top row first.
    pixels: Vec<Pixel>,
    pub hot_spot: [u16; 2],
    /// Some pixel was neither black, white nor clear.
    pub lost_shades: bool,
}

impl Picture {
    /// A clear picture, if the size is within the limit.
    pub fn new(width: usize, height: usize) -> Result<Self, Remark> {
        if !(1..=limits::PIXELS).contains(&width.saturating_mul(height)) {
            let message = format!("this image is {width}x{height}; the limit is 1 to {} pixels", limits::PIXELS);
            return Err(Remark { message, remedy: "the largest screen of Windows 1.03 is 720x348; scale it down" });
        }
        Ok(Self { width, height, pixels: vec![Pixel::Clear; width * height], hot_spot: [0; 2], lost_shades: false })
    }

    pub fn square(size: usize, pixel: impl Fn(usize, usize) -> Pixel) -> Self {
        let pixels = (0..size * size).map(|index| pixel(index % size, index / size)).collect();
        Self { width: size, height: size, pixels, hot_spot: [0; 2], lost_shades: false }
    }

    pub fn at(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.width + x]
    }

    pub fn set(&mut self, x: usize, y: usize, pixel: Pixel) {
        self.pixels[y * self.width + x] = pixel;
    }

    /// Sets a pixel to the shade nearest to a colour.
    pub fn paint(&mut self, x: usize, y: usize, colour: [u8; 4]) {
        let [red, green, blue, alpha] = colour;
        let brightness = (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000;
        self.lost_shades |= !matches!(colour, [.., 0] | [0, 0, 0, 255] | [255, 255, 255, 255]);
        let shade = if brightness < HALF.into() { Pixel::Black } else { Pixel::White };
        self.set(x, y, if alpha < HALF { Pixel::Clear } else { shade });
    }

    pub fn from_png(file: &[u8]) -> Result<Self, Remark> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(Remark::damaged)?.size();
        let mut picture = Self::new(width as usize, height as usize)?;
        let mut reader = decoder.read_info().map_err(Remark::damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut samples).map_err(Remark::damaged)?;
        if (frame.width, frame.height) != (width, height) {
            return Err(Remark::damaged("its first frame does not fill it"));
        }
        for (index, pixel) in samples.chunks_exact(frame.color_type.samples()).take(picture.pixels.len()).enumerate() {
            let colour = match *pixel {
                [grey] => [grey, grey, grey, u8::MAX],
                [grey, alpha] => [grey, grey, grey, alpha],
                _ => [pixel[0], pixel[1], pixel[2], pixel.get(3).copied().unwrap_or(u8::MAX)],
            };
            picture.paint(index % picture.width, index / picture.width, colour);
        }
        Ok(picture)
    }

    /// The bytes in a row of [`Self::plane`]: always even.
    pub fn row_size(width: usize) -> usize {
        width.div_ceil(16) * 2
    }

    /// One bit a pixel, set for the given shades; top row first, high bit leftmost.
    pub fn plane(&self, ones: &[Pixel]) -> Vec<u8> {
        let row_size = Self::row_size(self.width);
        let mut plane = vec![0; row_size * self.height];
        for (index, _) in self.pixels.iter().enumerate().filter(|(_, pixel)| ones.contains(pixel)) {
            let (x, y) = (index % self.width, index / self.width);
            plane[y * row_size + x / 8] |= 0x80 >> (x % 8);
        }
        plane
    }
}
