//! Changes a bitmap's pixels where GDI keeps them.

use core::mem::ManuallyDrop;
use core::ops::Deref;

use dos::cpu::far_load16;
use win16_sys::{self as sys, HANDLE};

use super::{Bitmap, Dc, MemoryDc};
use crate::{Error, GlobalBlock, Locked, Result, Size, system};

/// The bytes of GDI's description of a bitmap, which its pixels follow in one block.
const HEADER_BYTES: u16 = 32;

/// A [`MemoryDc`] whose pixels the program can change in place. That spares an XT the 3 ms that
/// [`MemoryDc::set_far_bits`] takes for each kilobyte, and the memory of a second copy.
#[derive(Debug)]
pub struct DirectDc {
    dc: MemoryDc,
    /// GDI frees it with the bitmap.
    block: ManuallyDrop<GlobalBlock>,
}

impl DirectDc {
    /// A new picture with as many colours as `dc`, and the first `length` bytes of its pixels open. If it has fewer, the
    /// rest are the program's to use. All start with whatever was in memory. In colour, the order of the planes and rows
    /// is the display driver's own.
    ///
    /// # Errors
    /// [`Error::Unavailable`] on Windows 3 and Wine, and wherever else the pixels are not found.
    pub fn compatible(dc: &Dc, size: Size, length: u16) -> Result<Self> {
        let bitmap = Bitmap::compatible(dc, size)?;
        let handle = block_of(&bitmap, size).ok_or(Error::Unavailable)?;
        let length = length.checked_add(HEADER_BYTES).ok_or(Error::OutOfMemory)?;
        // SAFETY: the block is moveable, so it keeps its handle as it grows. It may move for that, so it must grow before
        // a context locks it and notes its address. It is never freed here, and `lock` keeps `dc` from being used meanwhile.
        unsafe {
            let is_long_enough = sys::GlobalSize(handle) >= length.into()
                || !sys::GlobalReAlloc(handle, length.into(), sys::GMEM_MOVEABLE).is_null();
            Error::OutOfMemory.unless(is_long_enough)?;
            Ok(Self {
                dc: MemoryDc::new(bitmap)?,
                block: ManuallyDrop::new(GlobalBlock::from_raw(handle, length.into())),
            })
        }
    }

    /// Holds the bytes in place, so that they can be read and written.
    pub fn lock(&mut self) -> Locked<'_> {
        self.block.lock_from(HEADER_BYTES)
    }
}

impl Deref for DirectDc {
    type Target = MemoryDc;

    fn deref(&self) -> &MemoryDc {
        &self.dc
    }
}

/// The block of `bitmap`, which has this `size`. Before Windows 3, a bitmap's handle leads to an object in GDI's data
/// segment that names it. The object must be a bitmap's, and the block must start with the description of this one.
fn block_of(bitmap: &Bitmap, size: Size) -> Option<HANDLE> {
    /// The offsets of the data segment's entry in a module's header, and of the handle in that entry.
    const DATA_ENTRY: u16 = 8;
    const SEGMENT_HANDLE: u16 = 8;
    /// The offsets in the object of its kind and of the block's handle, and the kind of a bitmap.
    const KIND: u16 = 2;
    const BLOCK_HANDLE: u16 = 8;
    const BITMAP_KIND: u16 = 4;
    /// The offsets in the description, which starts as a `BITMAP` does.
    const WIDTH: u16 = 2;
    const HEIGHT: u16 = 4;
    if system::version().0 >= 3 {
        return None;
    }
    // SAFETY: in real mode a module's handle is the segment of its header, any address can be read, and nothing moves
    // between these calls.
    unsafe {
        let segment_of = |handle| sys::HIWORD(sys::GlobalHandle(handle));
        let gdi = sys::GetModuleHandle(c"GDI".into()).0;
        let data = segment_of(far_load16(gdi, far_load16(gdi, DATA_ENTRY) + SEGMENT_HANDLE));
        let object = far_load16(data, bitmap.as_raw().0);
        let field = |offset| far_load16(data, object.wrapping_add(offset));
        let handle = (field(KIND) == BITMAP_KIND).then(|| field(BLOCK_HANDLE))?;
        let block = segment_of(handle);
        let described = Size::new(far_load16(block, WIDTH) as i16, far_load16(block, HEIGHT) as i16);
        (block != 0 && described == size).then_some(HANDLE(handle))
    }
}
