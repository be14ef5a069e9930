//! Reads and copies the pixels of bitmaps.

use win16_sys::{self as sys, BITMAP, Far, HBITMAP};

use super::Bitmap;
use super::object::Owned;
use crate::{Error, FarBytesMut, GlobalBlock, Result, Size};

/// How a bitmap's pixels lie in memory. In black and white, they lie as for [`Bitmap::from_bits`]. In colour, the order
/// of the planes and rows is the display driver's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BitmapFormat {
    /// The width and height.
    pub size: Size,
    /// The bytes in one row of one plane, which is an even number.
    pub row_bytes: u16,
    /// 3 for a colour bitmap on EGA, and 1 in black and white.
    pub planes: u8,
    /// The bits that each plane has for a pixel.
    pub bits_per_pixel: u8,
}

impl BitmapFormat {
    /// The bytes of all the pixels.
    pub fn byte_count(self) -> u32 {
        u32::from(self.row_bytes) * u32::from(self.size.height as u16) * u32::from(self.planes)
    }

    /// # Safety
    /// The bitmap must exist.
    unsafe fn of(handle: HBITMAP) -> Self {
        let mut bitmap = BITMAP::default();
        // SAFETY: Windows writes no more than the stated size.
        unsafe { sys::GetObject(handle.into(), size_of::<BITMAP>() as i16, Far::from(&mut bitmap).cast()) };
        let (size, row_bytes) = (Size::new(bitmap.bmWidth, bitmap.bmHeight), bitmap.bmWidthBytes as u16);
        Self { size, row_bytes, planes: bitmap.bmPlanes, bits_per_pixel: bitmap.bmBitsPixel }
    }
}

impl Bitmap {
    /// How its pixels lie in memory.
    pub fn format(&self) -> BitmapFormat {
        // SAFETY: the bitmap exists.
        unsafe { BitmapFormat::of(self.as_raw()) }
    }

    /// Copies as many of the pixels as fit into `buffer`, and returns the number of bytes.
    pub fn read_bits<'a>(&self, buffer: impl Into<FarBytesMut<'a>>) -> usize {
        let buffer = buffer.into();
        let count = self.format().byte_count().min(buffer.as_bytes().len() as u32);
        if count > 0 {
            // SAFETY: the bitmap and the buffer both have that many bytes.
            unsafe { sys::GetBitmapBits(self.as_raw(), count, buffer.as_bytes().as_far()) };
        }
        count as usize
    }

    /// A copy of all the pixels.
    pub fn to_block(&self) -> Result<GlobalBlock> {
        let length = u16::try_from(self.format().byte_count()).map_err(|_| Error::OutOfMemory)?;
        let mut block = GlobalBlock::new(length.into())?;
        self.read_bits(block.lock().bytes_mut());
        Ok(block)
    }

    /// Another bitmap with the same pixels.
    pub fn try_clone(&self) -> Result<Self> {
        let (BitmapFormat { size, planes, bits_per_pixel, .. }, mut bits) = (self.format(), self.to_block()?);
        let bits = bits.lock();
        // SAFETY: the block holds the pixels of a bitmap of just this format.
        let copy = unsafe { sys::CreateBitmap(size.width, size.height, planes, bits_per_pixel, bits.bytes().as_far()) };
        Owned::new(copy).map(Self)
    }
}
