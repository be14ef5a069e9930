//! Screenshots.

use std::fs;
use std::io::{self, Cursor};
use std::path::Path;

use crate::error::{At, Result};
use crate::folders::replace_file;

const PIXEL: usize = 4;

/// A pixel of a screenshot, counted from the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Point {
    /// Pixels from the left.
    pub x: u16,
    /// Pixels from the top.
    pub y: u16,
}

/// A rectangle of a screenshot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Region {
    /// The top left pixel.
    pub corner: Point,
    /// Width and height.
    pub size: (u16, u16),
}

impl Region {
    /// All of a screen of that size.
    pub fn whole(size: (u16, u16)) -> Self {
        Self { corner: Point { x: 0, y: 0 }, size }
    }
}

/// A picture of the screen, or of a region of it.
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    size: (u16, u16),
    /// Blue, green, red and zero, as the X server sends them, so that waiting for a frame converts nothing.
    pixels: Vec<u8>,
}

impl Frame {
    /// A frame of four bytes for each pixel: blue, green, red and zero.
    pub fn from_bgr0(size: (u16, u16), pixels: Vec<u8>) -> Self {
        assert_eq!(pixels.len(), usize::from(size.0) * usize::from(size.1) * PIXEL);
        Self { size, pixels }
    }

    /// Width and height.
    pub fn size(&self) -> (u16, u16) {
        self.size
    }

    /// Reads a PNG file of any colour type.
    pub fn load(path: &Path) -> Result<Self> {
        fs::read(path).and_then(|bytes| Self::decode(&bytes)).at(path)
    }

    /// Writes a PNG file.
    pub fn save(&self, path: &Path) -> Result<()> {
        replace_file(path, &self.encode().at(path)?)
    }

    fn decode(bytes: &[u8]) -> io::Result<Self> {
        const MAX_SIDE: u32 = 4096;
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        let length = reader.output_buffer_size().filter(|_| width.max(height) <= MAX_SIDE);
        let mut samples = vec![0; length.ok_or(io::Error::other("larger than any screen"))?];
        let channels = reader.next_frame(&mut samples)?.color_type.samples();
        let convert = |pixel: &[u8]| match *pixel {
            [red, green, blue, ..] => [blue, green, red, 0],
            _ => [pixel[0], pixel[0], pixel[0], 0],
        };
        Ok(Self::from_bgr0((width as u16, height as u16), samples.chunks(channels).flat_map(convert).collect()))
    }

    fn encode(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.0.into(), self.size.1.into());
        encoder.set_color(png::ColorType::Rgb);
        // Flat colours and dither patterns pack best unfiltered.
        encoder.set_filter(png::Filter::NoFilter);
        let samples: Vec<u8> = self.pixels().iter().flat_map(|&[blue, green, red, _]| [red, green, blue]).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&samples)?;
        writer.finish()?;
        Ok(bytes)
    }

    /// Takes the pixels from `start` to the bottom right from a frame of the same size.
    pub fn copy_corner(&mut self, other: &Self, start: Point) {
        if self.size == other.size && start.x < self.size.0 {
            let (row, left) = (usize::from(self.size.0) * PIXEL, usize::from(start.x) * PIXEL);
            for (ours, theirs) in self.pixels.chunks_mut(row).zip(other.pixels.chunks(row)).skip(start.y.into()) {
                ours[left..].copy_from_slice(&theirs[left..]);
            }
        }
    }

    /// A checksum of the pixels.
    pub fn fingerprint(&self) -> u32 {
        crc32fast::hash(&self.pixels)
    }

    fn pixels(&self) -> &[[u8; PIXEL]] {
        self.pixels.as_chunks().0
    }

    pub(crate) fn pixel(&self, Point { x, y }: Point) -> Option<[u8; PIXEL]> {
        let inside = x < self.size.0 && y < self.size.1;
        inside.then(|| self.pixels()[usize::from(y) * usize::from(self.size.0) + usize::from(x)])
    }

    /// The pixels in which two frames differ, row by row. A pixel that only one of them has differs.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Point> + 'a {
        points(self.union(other)).filter(|&point| self.pixel(point) != other.pixel(point))
    }

    /// Whether two frames of one size are the same in `region`, which lies inside them.
    pub fn agrees_in(&self, other: &Self, Region { corner, size }: Region) -> bool {
        (corner.y..corner.y + size.1).all(|y| {
            let start = usize::from(y) * usize::from(self.size.0) + usize::from(corner.x);
            let row = start * PIXEL..(start + usize::from(size.0)) * PIXEL;
            self.pixels.get(row.clone()) == other.pixels.get(row)
        })
    }

    /// A faint copy of this frame, red wherever `other` differs.
    pub fn mark_differences(&self, other: &Self) -> Self {
        let mark = |point| match self.pixel(point) {
            Some(pixel) if Some(pixel) == other.pixel(point) => {
                let grey = 192 + pixel[..3].iter().map(|channel| channel / 12).sum::<u8>();
                [grey, grey, grey, 0]
            }
            _ => [0, 0, 255, 0],
        };
        Self::from_bgr0(self.union(other), points(self.union(other)).flat_map(mark).collect())
    }

    fn union(&self, other: &Self) -> (u16, u16) {
        (self.size.0.max(other.size.0), self.size.1.max(other.size.1))
    }
}

fn points((width, height): (u16, u16)) -> impl Iterator<Item = Point> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Point { x, y }))
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Frame({}x{})", self.size.0, self.size.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_survives_png() {
        let frame = Frame::from_bgr0((2, 1), vec![1, 2, 3, 0, 255, 0, 85, 0]);
        assert_eq!(Frame::decode(&frame.encode().unwrap()).unwrap(), frame);
    }

    #[test]
    fn changed_and_missing_pixels_are_marked() {
        let expected = Frame::from_bgr0((3, 1), vec![0, 0, 0, 0, 9, 9, 9, 0, 7, 7, 7, 0]);
        let actual = Frame::from_bgr0((2, 1), vec![0, 0, 0, 0, 9, 9, 8, 0]);
        assert_eq!(expected.differences(&actual).map(|point| point.x).collect::<Vec<_>>(), [1, 2]);
        assert_eq!(expected.mark_differences(&actual).pixels, [192, 192, 192, 0, 0, 0, 255, 0, 0, 0, 255, 0]);
    }
}
