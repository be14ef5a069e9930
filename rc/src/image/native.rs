//! The image formats of Windows 1.x, which are the same in a file and in a resource.
//!
//! A shape (an icon or a cursor) is a kind byte, a scale flag, six words (hot x, hot y, width, height, bytes in a row,
//! 0), an AND mask and an XOR mask. A bitmap is a kind byte, a scale flag, four words (0, width, height, bytes in a
//! row), planes, bits in a pixel, four zeros and the rows.

use ne_format::res::Fields;

use super::picture::{Picture, Pixel};
use super::{CURSOR_SIZE, Converted, ICON_SIZE, ImageKind, Remark, part, word_at};

const ICON: u8 = 1;
const BITMAP: u8 = 2;
const CURSOR: u8 = 3;
/// The scale flag of a resource that is shown as it is, and of one that is shrunk to suit the display.
const UNSCALED: u8 = 0;
const SCALED: u8 = 1;
/// The flag of a file that holds a scalable shape and then one for a particular display.
const BOTH_FORMS: u8 = 2;
const PREFIX: usize = 2;
const SHAPE_HEADER: usize = 12;
const BITMAP_HEADER: usize = 14;
const LARGEST_BITMAP: usize = 0xFF00;

pub fn shape(kind: ImageKind, picture: &Picture) -> Vec<u8> {
    let mut data = vec![if kind == ImageKind::Icon { ICON } else { CURSOR }, SCALED];
    data.words(&picture.hot_spot);
    data.words(&[picture.width, picture.height, Picture::row_size(picture.width), 0].map(|field| field as u16));
    data.extend(picture.plane(&[Pixel::Clear, Pixel::Inverse]));
    data.extend(picture.plane(&[Pixel::White, Pixel::Inverse]));
    data
}

fn check_bitmap_size(width: usize, bytes: usize) -> Result<(), Remark> {
    if bytes > LARGEST_BITMAP || width > i16::MAX as usize {
        let message = format!("this bitmap is too large: it takes {bytes} bytes, and the limit is {LARGEST_BITMAP}");
        return Err(Remark { message, remedy: "cut it into smaller bitmaps" });
    }
    Ok(())
}

pub fn bitmap(picture: &Picture) -> Result<Vec<u8>, Remark> {
    let row_size = Picture::row_size(picture.width);
    check_bitmap_size(picture.width, row_size * picture.height)?;
    let mut data = vec![BITMAP, UNSCALED];
    data.words(&[0, picture.width, picture.height, row_size].map(|field| field as u16));
    data.extend([1, 1, 0, 0, 0, 0]);
    data.extend(picture.plane(&[Pixel::White, Pixel::Clear]));
    Ok(data)
}

fn unknown_format() -> Remark {
    let message = "this file is not an image of this type in any known format".to_owned();
    Remark { message, remedy: "use a PNG, .ICO, .CUR or .BMP file" }
}

/// The shape that starts at `start`, without a prefix, and its width and height.
fn shape_at(file: &[u8], start: usize) -> Result<(&[u8], [usize; 2]), Remark> {
    let [width, height, row_size] = [word_at(file, start + 4)?, word_at(file, start + 6)?, word_at(file, start + 8)?];
    if width == 0 || height == 0 || row_size != Picture::row_size(width) {
        return Err(unknown_format());
    }
    Ok((part(file, start, SHAPE_HEADER + 2 * row_size * height)?, [width, height]))
}

/// Some 1.x files start with the same four bytes as a later `.ICO` file.
pub fn is_exactly_shape(file: &[u8]) -> bool {
    shape_at(file, PREFIX).is_ok_and(|(shape, _)| PREFIX + shape.len() == file.len())
}

/// Checks a file of Windows 1.x, and makes it a resource.
pub fn adopt(kind: ImageKind, file: &[u8]) -> Result<Converted, Remark> {
    let mut warnings = Vec::new();
    let mut skipped = 0;
    let data = match (kind, file) {
        (ImageKind::Bitmap, [BITMAP, UNSCALED | SCALED, ..]) => {
            let header = part(file, PREFIX, BITMAP_HEADER)?;
            let [width, height, row_size] = [word_at(header, 2)?, word_at(header, 4)?, word_at(header, 6)?];
            let (planes, bits) = (usize::from(header[8]), usize::from(header[9]));
            let size = row_size.saturating_mul(height).saturating_mul(planes);
            if size == 0 || !(1..=row_size * 8).contains(&(width * bits)) {
                return Err(unknown_format());
            }
            check_bitmap_size(width, size)?;
            part(file, 0, PREFIX + BITMAP_HEADER + size)?.to_vec()
        }
        (ImageKind::Bitmap, _) => return Err(unknown_format()),
        (_, &[tag @ (0 | ICON | CURSOR), BOTH_FORMS, ..]) => {
            let (scalable, _) = shape_at(file, PREFIX)?;
            skipped = scalable.len();
            [&[tag, UNSCALED], shape_at(file, PREFIX + skipped)?.0].concat()
        }
        (_, &[tag @ (0 | ICON | CURSOR), UNSCALED | SCALED, ..]) => {
            let (shape, [width, height]) = shape_at(file, PREFIX)?;
            let size = if kind == ImageKind::Icon { ICON_SIZE } else { CURSOR_SIZE };
            if [width, height] != [size; 2] {
                let message = format!("this image is {width}x{height}, but only {size}x{size} suits every display");
                warnings.push(Remark { message, remedy: "redraw it at that size, or as a PNG file" });
            }
            [&[tag, SCALED], shape].concat()
        }
        _ => return Err(unknown_format()),
    };
    Ok(Converted { unused_bytes: Some(file.len() - skipped - data.len()), data, warnings, pixels_read: 0 })
}
