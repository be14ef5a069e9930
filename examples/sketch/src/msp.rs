//! The files of Windows' own Paint: a header of 16 words, and then the rows, with a set bit for each white pixel.

use core::ffi::CStr;

use win16::file::{self, File};
use win16::gdi::Bitmap;
use win16::{GlobalBlock, Size};

use crate::Outcome;
use crate::picture::Picture;

pub const EXTENSION: &CStr = c"MSP";

const SIGNATURE: [u16; 2] = [0x6144, 0x4D6E];
/// The width of 2,048 pixels.
const LONGEST_ROW: usize = 256;

/// The bytes of a row in the file, and in a bitmap, which pads it to a whole word.
fn row_lengths(size: Size) -> (usize, usize) {
    ((size.width as usize).div_ceil(8), Bitmap::row_bytes(size.width))
}

pub fn read(path: &CStr) -> Outcome<Picture> {
    const FOREIGN: &CStr = c"That is not a picture from Sketch or from Paint 1.";
    const TOO_LARGE: &CStr = c"The picture is too large.";
    let (mut file, mut header) = (File::open(path)?, [[0; 2]; 16]);
    file.read_exact(header.as_flattened_mut())?;
    let [first, second, width, height, ..] = header.map(u16::from_le_bytes);
    let size = Size::new(width as i16, height as i16);
    if [first, second] != SIGNATURE || size.width <= 0 || size.height <= 0 {
        return Err(FOREIGN);
    }

    let ((stored, padded), mut buffer) = (row_lengths(size), [0; LONGEST_ROW]);
    let row = buffer.get_mut(..stored).ok_or(TOO_LARGE)?;
    let length = padded.checked_mul(height.into()).ok_or(TOO_LARGE)?;
    let mut block = GlobalBlock::new(length)?;
    let mut bits = block.lock();
    for start in (0..length).step_by(padded) {
        file.read_exact(row)?;
        _ = bits.bytes_mut().write(start, row);
    }
    let picture = Picture::blank(size)?;
    picture.pixels.set_far_bits(bits.bytes());
    picture.begin_change();
    Ok(picture)
}

/// `dots` is how many pixels make an inch.
pub fn write(path: &CStr, picture: &Picture, dots: Size) -> Outcome {
    let size = picture.pixels.size();
    let [width, height, across, down] = [size.width, size.height, dots.width, dots.height].map(|number| number as u16);
    // After the size come the resolutions of the picture and of its printer, the size of the page, and a checksum.
    let mut header =
        [SIGNATURE[0], SIGNATURE[1], width, height, across, down, across, down, width, height, 0, 0, 0, 0, 0, 0];
    header[12] = header.iter().fold(0, |sum, word| sum ^ word);

    let ((stored, padded), mut buffer) = (row_lengths(size), [0; LONGEST_ROW]);
    let mut block = picture.pixels.bitmap().to_block()?;
    let bits = block.lock();
    Ok(file::replace(path, |file| {
        file.write_all(header.map(u16::to_le_bytes).as_flattened())?;
        (0..bits.bytes().len()).step_by(padded).try_for_each(|start| {
            _ = bits.bytes().read(start, &mut buffer[..stored]);
            file.write_all(&buffer[..stored])
        })
    })?)
}
