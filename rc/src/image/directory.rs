//! The `.ICO` and `.CUR` files of Windows 3.0 and later, which hold several images.

use super::picture::{PNG_MAGIC, Picture};
use super::{Remark, dib, long_at, part, word_at};

const HEADER: usize = 6;
const ROW: usize = 16;
const CURSOR_FILE: u8 = 2;

pub fn is_directory(file: &[u8]) -> bool {
    matches!(file, [0, 0, 1 | CURSOR_FILE, 0, ..])
}

/// Reads the image that best suits `size`: of those that `fits` allows by width and height, one that scales exactly,
/// with the fewest colours, then the nearest in size.
pub fn read(file: &[u8], size: usize, fits: impl Fn(usize, usize) -> bool) -> Result<Picture, Remark> {
    let mut candidates = Vec::new();
    for row in part(file, HEADER, word_at(file, 4)? * ROW)?.chunks_exact(ROW) {
        let image = part(file, long_at(row, 12)? as usize, long_at(row, 8)? as usize)?;
        let [width, height] = [row[0], row[1]].map(|side| if side == 0 { 256 } else { usize::from(side) });
        let depth = if image.starts_with(PNG_MAGIC) { 32 } else { dib::depth(image)? };
        let scales_exactly = width == size || 2 * width == size;
        let rank =
            (!fits(width, height), !scales_exactly, depth > 1, width.abs_diff(size), height.abs_diff(size), depth);
        candidates.push((rank, row, image));
    }
    let best = candidates.into_iter().min_by_key(|&(rank, ..)| rank);
    let (_, row, image) = best.ok_or_else(|| Remark::damaged("the file holds no image"))?;
    let mut picture = if image.starts_with(PNG_MAGIC) { Picture::from_png(image)? } else { dib::read_masked(image)? };
    if file[2] == CURSOR_FILE {
        picture.hot_spot = [word_at(row, 4)? as u16, word_at(row, 6)? as u16];
    }
    Ok(picture)
}
