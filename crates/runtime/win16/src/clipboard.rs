//! The clipboard. Text is on it as Notepad and other programs exchange it: ANSI, with CR and LF at the end of each line.

mod formats;

use win16_sys::{self as sys, HANDLE};

pub use self::formats::{Format, bitmap, clear, has, metafile, read_bytes, set_bitmap, set_bytes, set_metafile};
use crate::{Error, FarBytes, GlobalBlock, Result, Ui, Window};

/// Takes the next piece of a text.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]);

/// Puts `text` on the clipboard, in place of all that is there. A NUL ends it.
pub fn set_text(ui: &mut Ui, owner: Window, text: &[u8]) -> Result<()> {
    write_text(ui, owner, &|sink| sink(text))
}

/// Like [`set_text`], for a text that is never whole in the program's memory. `write` is called twice, first to measure
/// the text, and has to give the same pieces each time. If this fails, the clipboard is as it was.
pub fn write_text(ui: &mut Ui, owner: Window, write: &dyn Fn(Sink)) -> Result<()> {
    let mut length = 0usize;
    write(&mut |piece| length = length.saturating_add(piece.len()));
    let mut block = GlobalBlock::new(length.checked_add(1).ok_or(Error::OutOfMemory)?)?;
    let (mut locked, mut written) = (block.lock(), 0);
    write(&mut |piece| {
        // The last byte stays a NUL.
        if piece.len() <= length - written {
            _ = locked.bytes_mut().write(written, piece);
            written += piece.len();
        }
    });
    drop(locked);
    // SAFETY: the clipboard is open, and takes over the block, which nothing here uses again.
    while_open(ui, owner, || unsafe {
        sys::EmptyClipboard();
        sys::SetClipboardData(sys::CF_TEXT, block.into_raw());
    })
}

/// Gives `read` the clipboard's text, without its NUL and up to 65,535 bytes. Returns `None` if there is no text.
pub fn read_text<R>(ui: &mut Ui, owner: Window, read: impl FnOnce(FarBytes) -> R) -> Result<Option<R>> {
    // SAFETY: the clipboard is open, so its block stays. `read` has no `Ui`, and cannot let another program run.
    while_open(ui, owner, || unsafe {
        let block = sys::GetClipboardData(sys::CF_TEXT);
        let text = lock_text(block)?;
        let result = read(text);
        sys::GlobalUnlock(block);
        Some(result)
    })
}

/// Locks a block of text, unless it is missing or has been discarded.
///
/// # Safety
/// The handle must be null or a global block's. The bytes may be used only until that is unlocked.
unsafe fn lock_text<'a>(block: HANDLE) -> Option<FarBytes<'a>> {
    // SAFETY: passed on to the caller. The bytes lie within the size that Windows gives.
    let whole = unsafe {
        let start = (!block.is_null()).then(|| sys::GlobalLock(block)).filter(|start| !start.is_null())?;
        FarBytes::from_raw_parts(start, sys::GlobalSize(block).min(u16::MAX.into()) as usize)
    };
    whole.part(0, whole.iter().position(|byte| byte == 0).unwrap_or(whole.len()))
}

/// Windows tells the clipboard's owner and its viewers what happens, so handlers may run meanwhile.
fn while_open<R>(ui: &mut Ui, owner: Window, work: impl FnOnce() -> R) -> Result<R> {
    let owner = owner.live()?;
    ui.lend(|| {
        // SAFETY: the window exists.
        Error::Unavailable.unless(unsafe { sys::OpenClipboard(owner) } != 0)?;
        let result = work();
        // SAFETY: it was opened above.
        unsafe { sys::CloseClipboard() };
        Ok(result)
    })
}
