//! Makes icons, cursors and bitmaps from files of Windows 1.x, later `.ICO`, `.CUR` and `.BMP` files, and PNG.

mod dib;
mod directory;
mod native;
mod picture;

use byteorder::{ByteOrder, LE};

use picture::{Picture, Pixel};

/// The sizes that Windows scales to suit every display.
const ICON_SIZE: usize = 64;
const CURSOR_SIZE: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ImageKind {
    Icon,
    Cursor,
    Bitmap,
}

/// An error or a warning about an image file.
#[derive(Debug)]
pub struct Remark {
    pub message: String,
    pub remedy: &'static str,
}

impl Remark {
    fn damaged(reason: impl std::fmt::Display) -> Self {
        Self { message: format!("this image cannot be read: {reason}"), remedy: "save it again, as PNG" }
    }
}

pub struct Converted {
    pub data: Vec<u8>,
    pub warnings: Vec<Remark>,
    pub pixels_read: usize,
    /// The bytes after the image, if the file is one of Windows 1.x.
    pub unused_bytes: Option<usize>,
}

/// `length` bytes of a file from `start`.
fn part(file: &[u8], start: usize, length: usize) -> Result<&[u8], Remark> {
    file.get(start..).and_then(|rest| rest.get(..length)).ok_or_else(|| Remark::damaged("the file is cut short"))
}

fn word_at(file: &[u8], start: usize) -> Result<usize, Remark> {
    part(file, start, 2).map(|bytes| LE::read_u16(bytes).into())
}

fn long_at(file: &[u8], start: usize) -> Result<u32, Remark> {
    part(file, start, 4).map(LE::read_u32)
}

pub fn is_later_format(file: &[u8]) -> bool {
    let is_directory = directory::is_directory(file) && !native::is_exactly_shape(file);
    is_directory || file.starts_with(picture::PNG_MAGIC) || file.starts_with(dib::BMP_MAGIC)
}

pub fn convert(kind: ImageKind, file: &[u8]) -> Result<Converted, Remark> {
    let picture = if file.is_empty() {
        return Err(Remark::damaged("the file is empty"));
    } else if !is_later_format(file) {
        return native::adopt(kind, file);
    } else if file.starts_with(picture::PNG_MAGIC) {
        Picture::from_png(file)?
    } else if file.starts_with(dib::BMP_MAGIC) {
        dib::read_bmp(file)?
    } else {
        match kind {
            ImageKind::Icon => directory::read(file, ICON_SIZE, |width, height| width == height)?,
            ImageKind::Cursor => directory::read(file, CURSOR_SIZE, |width, height| width.max(height) <= CURSOR_SIZE)?,
            ImageKind::Bitmap => directory::read(file, ICON_SIZE, |_, _| true)?,
        }
    };
    let mut warnings = Vec::new();
    if picture.lost_shades {
        let message = "this image has colours, greys or half-clear pixels; each becomes black, white or clear".into();
        warnings.push(Remark { message, remedy: "draw it in pure black and white to choose for yourself" });
    }
    let data = match kind {
        ImageKind::Bitmap => native::bitmap(&picture)?,
        ImageKind::Icon => native::shape(kind, &icon_sized(&picture, &mut warnings)?),
        ImageKind::Cursor => native::shape(kind, &cursor_sized(&picture)?),
    };
    Ok(Converted { data, warnings, pixels_read: picture.width * picture.height, unused_bytes: None })
}

fn icon_sized(picture: &Picture, warnings: &mut Vec<Remark>) -> Result<Picture, Remark> {
    let (size, remedy) = (picture.width, "make it 64x64 or 32x32 pixels");
    if picture.height != size {
        return Err(Remark { message: format!("an icon is square, and this is {size}x{}", picture.height), remedy });
    }
    if !ICON_SIZE.is_multiple_of(size) {
        warnings.push(Remark { message: format!("this icon is resampled from {size}x{size} to 64x64"), remedy });
    }
    let nearest = |at: usize| (2 * at + 1) * size / (2 * ICON_SIZE);
    Ok(Picture::square(ICON_SIZE, |x, y| picture.at(nearest(x), nearest(y))))
}

fn cursor_sized(picture: &Picture) -> Result<Picture, Remark> {
    let Picture { width, height, hot_spot, .. } = *picture;
    if width.max(height) > CURSOR_SIZE {
        let message = format!("this cursor is {width}x{height} pixels");
        return Err(Remark { message, remedy: "make it 32x32 or smaller" });
    }
    if hot_spot.iter().any(|&at| usize::from(at) >= CURSOR_SIZE) {
        return Err(Remark { message: "the hot spot lies outside this cursor".into(), remedy: "move it inside" });
    }
    let mut padded =
        Picture::square(CURSOR_SIZE, |x, y| if x < width && y < height { picture.at(x, y) } else { Pixel::Clear });
    padded.hot_spot = hot_spot;
    Ok(padded)
}
