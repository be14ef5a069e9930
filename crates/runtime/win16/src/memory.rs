use win16_sys::{self as sys, Far, HANDLE};

use crate::file::{self, File};
use crate::{Error, FarBytes, FarBytesMut, Result};

/// Up to 65,535 bytes outside the program's data segment. Windows may move them whenever they are not locked.
#[derive(Debug)]
pub struct GlobalBlock {
    handle: HANDLE,
    length: usize,
}

impl GlobalBlock {
    /// Allocates `length` zero bytes.
    pub fn new(length: usize) -> Result<Self> {
        Self::allocate(sys::GHND, length)
    }

    /// The same without the zeros, which take an XT 2 ms for each kilobyte.
    pub(crate) fn uncleared(length: usize) -> Result<Self> {
        Self::allocate(sys::GMEM_MOVEABLE, length)
    }

    fn allocate(flags: u16, length: usize) -> Result<Self> {
        Error::OutOfMemory.unless(u16::try_from(length).is_ok())?;
        // An empty block would count as discarded, and could not be locked.
        // SAFETY: no pointer is passed.
        let handle = unsafe { sys::GlobalAlloc(flags, length.max(1) as u32) };
        Error::OutOfMemory.unless(!handle.is_null()).map(|()| Self { handle, length })
    }

    /// Changes the number of bytes. Those that are added hold whatever was in memory.
    pub fn resize(&mut self, length: usize) -> Result<()> {
        Error::OutOfMemory.unless(u16::try_from(length).is_ok())?;
        // SAFETY: this value owns the block, which is not locked.
        let handle = unsafe { sys::GlobalReAlloc(self.handle, length.max(1) as u32, sys::GMEM_MOVEABLE) };
        Error::OutOfMemory.unless(!handle.is_null()).map(|()| (self.handle, self.length) = (handle, length))
    }

    /// The number of bytes.
    pub const fn len(&self) -> usize {
        self.length
    }

    /// Whether there are no bytes.
    pub const fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// The handle, for calls into [`sys`].
    pub const fn as_raw(&self) -> HANDLE {
        self.handle
    }

    /// Takes over a block that a raw call allocated.
    ///
    /// # Safety
    /// The block must have `length` bytes, at most 65,535, and not be discardable. Nothing else may use or free it.
    pub const unsafe fn from_raw(handle: HANDLE, length: usize) -> Self {
        Self { handle, length }
    }

    /// Gives the block away, so that it is not freed.
    pub fn into_raw(self) -> HANDLE {
        core::mem::ManuallyDrop::new(self).handle
    }

    /// Holds the block in place, so that it can be read and written. Keep a lock no longer than one handler runs:
    /// Windows cannot gather free memory across it.
    pub fn lock(&mut self) -> Locked<'_> {
        self.lock_from(0)
    }

    /// The same for all but the first `skipped` bytes, which it must have.
    pub(crate) fn lock_from(&mut self, skipped: u16) -> Locked<'_> {
        // SAFETY: the block exists and cannot be discarded, so locking cannot fail.
        let start = unsafe { sys::GlobalLock(self.handle) }.byte_add(skipped);
        Locked { start, length: self.length - usize::from(skipped), block: self }
    }
}

impl Drop for GlobalBlock {
    fn drop(&mut self) {
        // SAFETY: this value owns the block.
        unsafe { sys::GlobalFree(self.handle) };
    }
}

/// A [`GlobalBlock`] that stays in place until this is dropped.
#[derive(Debug)]
pub struct Locked<'a> {
    block: &'a mut GlobalBlock,
    start: Far<u8>,
    length: usize,
}

impl Locked<'_> {
    /// The bytes, for reading.
    #[inline]
    pub fn bytes(&self) -> FarBytes<'_> {
        // SAFETY: the block is locked, and borrowed by `self` alone.
        unsafe { FarBytes::from_raw_parts(self.start, self.length) }
    }

    /// The bytes, for writing.
    #[inline]
    pub fn bytes_mut(&mut self) -> FarBytesMut<'_> {
        // SAFETY: the block is locked, and borrowed by `self` alone.
        unsafe { FarBytesMut::from_raw_parts(self.start, self.length) }
    }

    /// Fills the whole block from `file`. It takes one DOS call, so a floppy is read at full speed.
    pub fn read_exact_from(&mut self, file: &mut File) -> file::Result<()> {
        const READ_FAULT: u8 = 30;
        // The result 0xFFFF means failure, so the last byte of the largest block is read by itself.
        let length = self.length.min(0xFFFE);
        for (offset, count) in [(0, length as u16), (length as u16, (self.length - length) as u16)] {
            // SAFETY: the range is inside the locked block.
            match unsafe { sys::_lread(file.handle() as i16, self.start.byte_add(offset), count) } {
                0xFFFF => return Err(file::Error::from_code(READ_FAULT)),
                read if read < count => return Err(file::Error::UnexpectedEnd),
                _ => {}
            }
        }
        Ok(())
    }
}

impl Drop for Locked<'_> {
    fn drop(&mut self) {
        // SAFETY: it undoes the lock of `lock`.
        unsafe { sys::GlobalUnlock(self.block.handle) };
    }
}
