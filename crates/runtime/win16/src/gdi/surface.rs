//! The owners of device contexts.

use core::ops::Deref;

use win16_sys::{self as sys, HANDLE, HDC};

use super::{Bitmap, Dc};
use crate::{Error, FarBytes, Result, Size, Window};

/// A display context, borrowed from Windows by [`Window::dc`] until this is dropped.
#[derive(Debug)]
pub struct WindowDc {
    dc: Dc,
    window: Window,
}

impl WindowDc {
    /// A context for the whole screen, for asking about the display before there is a window.
    pub fn screen() -> Result<Self> {
        Self::new(Window::NONE)
    }

    /// `window` must exist, or be `NONE`.
    pub(crate) fn new(window: Window) -> Result<Self> {
        // SAFETY: the DC is used only until it is released.
        let dc = unsafe { Dc::from_raw(sys::GetDC(window.as_raw())) };
        Error::Unavailable.unless(!dc.as_raw().is_null())?;
        Ok(Self { dc, window })
    }
}

impl Deref for WindowDc {
    type Target = Dc;

    fn deref(&self) -> &Dc {
        &self.dc
    }
}

impl Drop for WindowDc {
    fn drop(&mut self) {
        // SAFETY: the DC came from GetDC, and a window that has gone is not named.
        unsafe { sys::ReleaseDC(self.window.call(|handle| handle), self.dc.as_raw()) };
    }
}

/// A bitmap that can be drawn on, and copied from with [`Dc::blit`].
#[derive(Debug)]
pub struct MemoryDc {
    // Dropped first, which frees the bitmap for deletion.
    context: Context,
    bitmap: Bitmap,
}

#[derive(Debug)]
struct Context {
    dc: Dc,
    first_bitmap: HANDLE,
}

impl MemoryDc {
    /// A new picture with as many colours as `dc`. It starts with whatever was in memory.
    pub fn compatible(dc: &Dc, size: Size) -> Result<Self> {
        Self::new(Bitmap::compatible(dc, size)?)
    }

    /// A context for `bitmap`.
    pub fn new(bitmap: Bitmap) -> Result<Self> {
        // SAFETY: a null DC stands for the screen. The new one is used only until `Context` deletes it.
        let dc = unsafe { Dc::from_raw(sys::CreateCompatibleDC(HDC::NULL)) };
        Error::OutOfMemory.unless(!dc.as_raw().is_null())?;
        let context = Context { first_bitmap: dc.select(bitmap.as_raw().into()), dc };
        Error::OutOfMemory.unless(!context.first_bitmap.is_null())?;
        Ok(Self { context, bitmap })
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.bitmap.size()
    }

    /// Replaces the first rows of a black and white picture. They are laid out as for [`Bitmap::from_bits`].
    pub fn set_bits(&self, bits: &[u8]) {
        // SAFETY: Windows reads no more than the stated length, and writes no more than the bitmap holds.
        unsafe { sys::SetBitmapBits(self.bitmap.as_raw(), bits.len() as u32, bits.into()) };
    }

    /// The same from far memory, and for any picture. The layout of one in colour is the display driver's own.
    pub fn set_far_bits(&self, bits: FarBytes) {
        // SAFETY: Windows reads no more than the stated length, and writes no more than the bitmap holds.
        unsafe { sys::SetBitmapBits(self.bitmap.as_raw(), bits.len() as u32, bits.as_far()) };
    }

    /// The picture, for [reading](Bitmap::read_bits) or copying.
    pub fn bitmap(&self) -> &Bitmap {
        &self.bitmap
    }

    /// Gives up the context and keeps the picture.
    pub fn into_bitmap(self) -> Bitmap {
        self.bitmap
    }
}

impl Deref for MemoryDc {
    type Target = Dc;

    fn deref(&self) -> &Dc {
        &self.context.dc
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.dc.select(self.first_bitmap);
        // SAFETY: this value owns the DC.
        unsafe { sys::DeleteDC(self.dc.as_raw()) };
    }
}
