//! Device-independent bitmaps: `.BMP` files, and the images within `.ICO` and `.CUR` files.

use super::picture::{Picture, Pixel};
use super::{Remark, long_at, part, word_at};

pub const BMP_MAGIC: &[u8] = b"BM";
const FILE_HEADER: usize = 14;
/// The header of OS/2 1.x, with 16-bit sizes and 3-byte colours.
const CORE_HEADER: usize = 12;
const INFO_HEADER: usize = 40;
/// A header of this size or more has a mask for alpha.
const HEADER_WITH_ALPHA: usize = 56;

const UNCOMPRESSED: u32 = 0;
const RUNS_OF_8: u32 = 1;
const RUNS_OF_4: u32 = 2;
const BIT_FIELDS: u32 = 3;

struct Header<'a> {
    width: usize,
    height: usize,
    is_top_down: bool,
    depth: usize,
    has_runs: bool,
    /// Where red, green, blue and alpha lie in a pixel that is not an index.
    masks: [u32; 4],
    /// Blue, green, red, and perhaps a spare byte.
    palette: Vec<&'a [u8]>,
    /// Bytes up to the end of the palette.
    size: usize,
}

pub fn depth(dib: &[u8]) -> Result<usize, Remark> {
    word_at(dib, if long_at(dib, 0)? as usize == CORE_HEADER { 10 } else { 14 })
}

impl<'a> Header<'a> {
    fn read(dib: &'a [u8]) -> Result<Self, Remark> {
        let (mut size, depth) = (long_at(dib, 0)? as usize, depth(dib)?);
        let (width, height, compression, colours, colour_size) = match size {
            CORE_HEADER => (word_at(dib, 4)?, word_at(dib, 6)? as i32, UNCOMPRESSED, 0, 3),
            INFO_HEADER.. => {
                (long_at(dib, 4)? as usize, long_at(dib, 8)? as i32, long_at(dib, 16)?, long_at(dib, 32)?, 4)
            }
            _ => return Err(Remark::damaged("its header is of an unknown kind")),
        };
        let masks = match (compression, depth) {
            (UNCOMPRESSED, 1 | 2 | 4 | 8) | (RUNS_OF_8, 8) | (RUNS_OF_4, 4) => [0; 4],
            (UNCOMPRESSED, 16) => [0x7C00, 0x3E0, 0x1F, 0],
            (UNCOMPRESSED, 24 | 32) => [0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000],
            (BIT_FIELDS, 16 | 32) => {
                let mask = |index: usize| long_at(dib, INFO_HEADER + 4 * index);
                let alpha = if size >= HEADER_WITH_ALPHA { mask(3)? } else { 0 };
                size = size.max(INFO_HEADER + 12);
                [mask(0)?, mask(1)?, mask(2)?, alpha]
            }
            _ => return Err(Remark::damaged(format!("compression {compression} at {depth} bits is unknown"))),
        };
        let colours = if colours == 0 && depth <= 8 { 1 << depth } else { colours as usize };
        let palette = part(dib, size, colours.saturating_mul(colour_size))?;
        Ok(Self {
            width,
            height: height.unsigned_abs() as usize,
            is_top_down: height < 0,
            depth,
            has_runs: matches!(compression, RUNS_OF_8 | RUNS_OF_4),
            masks,
            palette: palette.chunks_exact(colour_size).take(256).collect(),
            size: size + palette.len(),
        })
    }

    fn colour(&self, value: u32) -> Result<[u8; 4], Remark> {
        if self.depth <= 8 {
            let entry = self.palette.get(value as usize).ok_or_else(|| Remark::damaged("a colour is missing"))?;
            return Ok([entry[2], entry[1], entry[0], 0]);
        }
        Ok(self.masks.map(|mask| (u64::from(value & mask) * 255).checked_div(mask.into()).unwrap_or(0) as u8))
    }

    /// Decodes the pixels; `mask` is an icon's AND mask, if there is one.
    fn picture(&self, bits: &[u8], mask: Option<&[u8]>) -> Result<Picture, Remark> {
        let mut picture = Picture::new(self.width, self.height)?;
        let values = if self.has_runs { self.expand_runs(bits)? } else { self.unpack(bits, self.depth)? };
        let colours = values.into_iter().map(|value| self.colour(value)).collect::<Result<Vec<_>, _>>()?;
        // Most programs leave the fourth byte at zero, and mean the image to be opaque.
        let has_alpha = colours.iter().any(|colour| colour[3] != 0);
        let mask = mask.filter(|_| !has_alpha).map(|mask| self.unpack(mask, 1)).transpose()?;
        for (index, [red, green, blue, alpha]) in colours.into_iter().enumerate() {
            let (x, row) = (index % self.width, index / self.width);
            let y = if self.is_top_down { row } else { self.height - 1 - row };
            if mask.as_ref().is_some_and(|mask| mask[index] != 0) {
                picture.set(x, y, if [red, green, blue] == [255; 3] { Pixel::Inverse } else { Pixel::Clear });
            } else {
                picture.paint(x, y, [red, green, blue, if has_alpha { alpha } else { u8::MAX }]);
            }
        }
        Ok(picture)
    }

    fn row_size(&self, depth: usize) -> usize {
        self.width.saturating_mul(depth).div_ceil(32) * 4
    }

    fn unpack(&self, bits: &[u8], depth: usize) -> Result<Vec<u32>, Remark> {
        let row_size = self.row_size(depth);
        let rows = part(bits, 0, row_size * self.height)?.chunks_exact(row_size);
        Ok(rows.flat_map(|row| (0..self.width).map(move |x| value_at(row, x, depth))).collect())
    }

    fn expand_runs(&self, mut bits: &[u8]) -> Result<Vec<u32>, Remark> {
        let mut values = vec![0; self.width * self.height];
        let mut take = |length: usize| part(bits, 0, length).inspect(|_| bits = &bits[length..]);
        let (mut x, mut y) = (0, 0);
        while y < self.height {
            let pair = take(2)?;
            let (count, source) = match [pair[0], pair[1]].map(usize::from) {
                [0, 0] => {
                    (x, y) = (0, y + 1);
                    continue;
                }
                [0, 1] => break,
                [0, 2] => {
                    let step = take(2)?;
                    (x, y) = (x + usize::from(step[0]), y + usize::from(step[1]));
                    continue;
                }
                [0, count] => (count, take((count * self.depth).div_ceil(16) * 2)?),
                [count, _] => (count, &pair[1..]),
            };
            for index in 0..count.min(self.width.saturating_sub(x)) {
                values[y * self.width + x + index] =
                    value_at(source, index % (source.len() * 8 / self.depth), self.depth);
            }
            x += count;
        }
        Ok(values)
    }
}

fn value_at(row: &[u8], x: usize, depth: usize) -> u32 {
    let (byte, bit) = (x * depth / 8, x * depth % 8);
    if depth < 8 {
        return u32::from(row[byte] << bit >> (8 - depth));
    }
    row[byte..byte + depth / 8].iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

pub fn read_bmp(file: &[u8]) -> Result<Picture, Remark> {
    let bits = file.get(long_at(file, 10)? as usize..).unwrap_or_default();
    Header::read(&file[FILE_HEADER..])?.picture(bits, None)
}

/// Reads an icon's or a cursor's image, whose height counts its mask too.
pub fn read_masked(dib: &[u8]) -> Result<Picture, Remark> {
    let mut header = Header::read(dib)?;
    header.height /= 2;
    let bits = &dib[header.size..];
    let mask = bits.get(header.row_size(header.depth).saturating_mul(header.height)..).unwrap_or_default();
    header.picture(bits, Some(mask).filter(|mask| !mask.is_empty()))
}
