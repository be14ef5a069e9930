//! Bitmaps, metafiles and a program's own data on the clipboard.

use core::ffi::CStr;
use core::mem::ManuallyDrop;

use win16_sys::{self as sys, HANDLE, HBITMAP, METAFILEPICT};

use super::while_open;
use crate::gdi::{Bitmap, Metafile};
use crate::{Error, FarBytes, GlobalBlock, Result, Size, Ui, Window};

/// A kind of data on the clipboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format(u16);

impl Format {
    /// Text.
    pub const TEXT: Self = Self(sys::CF_TEXT);
    /// A [`Bitmap`].
    pub const BITMAP: Self = Self(sys::CF_BITMAP);
    /// A [`Metafile`].
    pub const METAFILE: Self = Self(sys::CF_METAFILEPICT);

    /// The format that every program gets for `name`, for [`set_bytes`] and [`read_bytes`].
    pub fn register(name: &CStr) -> Result<Self> {
        // SAFETY: the name ends in NUL.
        let format = Self(unsafe { sys::RegisterClipboardFormat(name.into()) });
        Error::OutOfMemory.unless(format.is_registered()).map(|()| format)
    }

    fn is_registered(self) -> bool {
        self.0 >= 0xC000
    }
}

/// Whether the clipboard holds data in `format`. Use it to grey a Paste command.
pub fn has(format: Format) -> bool {
    // SAFETY: it takes any number.
    unsafe { sys::IsClipboardFormatAvailable(format.0) != 0 }
}

/// Empties the clipboard.
pub fn clear(ui: &mut Ui, owner: Window) -> Result<()> {
    // SAFETY: the clipboard is open.
    while_open(ui, owner, || _ = unsafe { sys::EmptyClipboard() })
}

/// Replaces all that is on the clipboard. If that fails, `data` is dropped.
///
/// # Safety
/// `handle` must be that of `data`, which is in `format`.
unsafe fn set<T>(ui: &mut Ui, owner: Window, format: Format, handle: HANDLE, data: T) -> Result<()> {
    // SAFETY: the clipboard is open, and takes over the data.
    let stored = while_open(ui, owner, || unsafe {
        sys::EmptyClipboard();
        sys::SetClipboardData(format.0, handle)
    })?;
    Error::OutOfMemory.unless(!stored.is_null()).map(|()| core::mem::forget(data))
}

/// Runs `read` on the clipboard's handle for `format`, which stays the clipboard's.
fn get<R>(ui: &mut Ui, owner: Window, format: Format, read: impl FnOnce(HANDLE) -> Result<R>) -> Result<Option<R>> {
    // SAFETY: the clipboard is open.
    let handle = || Some(unsafe { sys::GetClipboardData(format.0) }).filter(|handle| !handle.is_null());
    while_open(ui, owner, || handle().map(read).transpose())?
}

/// Runs `read` on the bytes of a global block.
///
/// # Safety
/// The block must exist, and not change meanwhile.
unsafe fn with_locked<R>(block: HANDLE, read: impl FnOnce(FarBytes) -> R) -> Result<R> {
    // SAFETY: the bytes lie within the size that Windows gives, and stay in place while the block is locked.
    unsafe {
        let start = sys::GlobalLock(block);
        Error::OutOfMemory.unless(!start.is_null())?;
        let result = read(FarBytes::from_raw_parts(start, sys::GlobalSize(block).min(u16::MAX.into()) as usize));
        sys::GlobalUnlock(block);
        Ok(result)
    }
}

/// Puts `bitmap` on the clipboard, in place of all that is there.
pub fn set_bitmap(ui: &mut Ui, owner: Window, bitmap: Bitmap) -> Result<()> {
    // SAFETY: the handle is the bitmap's.
    unsafe { set(ui, owner, Format::BITMAP, bitmap.as_raw().into(), bitmap) }
}

/// A copy of the clipboard's bitmap, if it has one.
pub fn bitmap(ui: &mut Ui, owner: Window) -> Result<Option<Bitmap>> {
    get(ui, owner, Format::BITMAP, |handle| {
        // SAFETY: the handle is a bitmap's, and is not deleted here.
        ManuallyDrop::new(unsafe { Bitmap::from_raw(HBITMAP(handle.0)) }?).try_clone()
    })
}

/// Puts `metafile` on the clipboard, in place of all that is there. It may be stretched to any size, and `size` suggests
/// one, in hundredths of a millimetre.
pub fn set_metafile(ui: &mut Ui, owner: Window, metafile: Metafile, size: Size) -> Result<()> {
    let picture = METAFILEPICT { mm: sys::MM_ANISOTROPIC, xExt: size.width, yExt: size.height, hMF: metafile.as_raw() };
    let mut block = GlobalBlock::new(size_of::<METAFILEPICT>())?;
    // SAFETY: the block has room for the description, and then holds what the format asks for.
    unsafe {
        block.lock().bytes().as_far().cast().write(picture);
        set(ui, owner, Format::METAFILE, block.as_raw(), (block, metafile))
    }
}

/// A copy of the clipboard's metafile, if it has one, and the size that comes with it.
pub fn metafile(ui: &mut Ui, owner: Window) -> Result<Option<(Metafile, Size)>> {
    // SAFETY: the block holds a description, whose metafile is not deleted here.
    get(ui, owner, Format::METAFILE, |block| unsafe {
        let picture = with_locked(block, |bytes| bytes.as_far().cast::<METAFILEPICT>().read())?;
        Ok((ManuallyDrop::new(Metafile::from_raw(picture.hMF)?).try_clone()?, Size::new(picture.xExt, picture.yExt)))
    })
}

/// Puts `data` on the clipboard in a [registered](Format::register) format, in place of all that is there.
pub fn set_bytes(ui: &mut Ui, owner: Window, format: Format, data: GlobalBlock) -> Result<()> {
    Error::InvalidArgument.unless(format.is_registered())?;
    // SAFETY: a registered format is any global block.
    unsafe { set(ui, owner, format, data.as_raw(), data) }
}

/// Gives `read` the clipboard's data in a registered format, if it has any. Windows rounds its length up.
pub fn read_bytes<R>(
    ui: &mut Ui,
    owner: Window,
    format: Format,
    read: impl FnOnce(FarBytes) -> R,
) -> Result<Option<R>> {
    Error::InvalidArgument.unless(format.is_registered())?;
    // SAFETY: the clipboard is open, so its block stays. `read` has no `Ui`, and cannot let another program run.
    get(ui, owner, format, |block| unsafe { with_locked(block, read) })
}
