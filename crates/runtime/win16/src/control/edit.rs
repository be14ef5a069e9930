//! The calls of an edit control that a plain dialog does without.

use core::ffi::CStr;
use core::ops::Range;

use dos::cpu;
use win16_sys::{self as sys, Far, HANDLE, RECT};

use super::{Edit, Kind, Placement, is_kind};
use crate::ansi::Ansi;
use crate::flags::flags;
use crate::gdi::StockFont;
use crate::{Axis, Error, FarBytes, GlobalBlock, Rect, Result, Text, Ui, system};

flags! {
    /// How an [`Edit`] behaves. A plain one holds what fits in its one line.
    EditStyle {
        /// It has several lines. They wrap at spaces, unless the text can move sideways.
        MULTILINE = sys::ES_MULTILINE,
        /// The text moves sideways to make room.
        AUTO_HORIZONTAL = sys::ES_AUTOHSCROLL,
        /// The text moves up to make room.
        AUTO_VERTICAL = sys::ES_AUTOVSCROLL,
        /// The text moves sideways, and there is a scroll bar for that.
        HORIZONTAL_SCROLL = sys::ES_AUTOHSCROLL | sys::WS_HSCROLL,
        /// The text moves up, and there is a scroll bar for that.
        VERTICAL_SCROLL = sys::ES_AUTOVSCROLL | sys::WS_VSCROLL,
        /// Wrapped lines are centred.
        CENTER = sys::ES_CENTER,
        /// Wrapped lines end at the right.
        RIGHT = sys::ES_RIGHT,
        /// The selection shows even without the keyboard.
        KEEP_SELECTION = sys::ES_NOHIDESEL,
    }
}

/// Whether a multiline control can lend and take the block of its text. Wine, which calls itself 3.95, crashes afterwards.
fn can_share_block() -> bool {
    system::version() < (3, 95)
}

/// The text and the selection. Positions count bytes, and a line ends in CR and LF.
impl Edit {
    /// The most text that a control can hold, if HEAPSIZE has room for it. Windows 1.x compares positions as `i16`.
    pub const MAX_LENGTH: usize = 32_000;

    /// Makes an empty edit control.
    pub fn create(ui: &mut Ui, placement: Placement, style: EditStyle) -> Result<Self> {
        /// Without it, a multiline control of Windows 3 hands Enter on to its parent.
        const ES_WANTRETURN: u32 = 0x1000;
        let added = if system::version().0 >= 3 { ES_WANTRETURN } else { 0 };
        let edit = Self(placement.create(ui, c"Edit", style.0 | added, c"")?);
        if edit.is_multiline() {
            edit.limit(ui, Self::MAX_LENGTH as u16);
        }
        for (axis, bit) in [(Axis::Horizontal, sys::WS_HSCROLL), (Axis::Vertical, sys::WS_VSCROLL)] {
            if style.0 & bit != 0 {
                // The control counts in percent, but leaves the range unset, and Windows 1.x then draws the thumb anywhere.
                edit.scroll_bar(axis).set_range(ui, 0, 100);
            }
        }
        Ok(edit)
    }

    /// # Safety
    /// `word` and `long` must suit the message.
    unsafe fn send(self, ui: &mut Ui, id: u16, word: u16, long: u32) -> u32 {
        if !is_kind(self.0, Kind::Edit) {
            return 0;
        }
        // SAFETY: the control exists, and is an edit control.
        ui.lend(|| unsafe { sys::SendMessage(self.0.as_raw(), id, word, long) })
    }

    /// For the messages that carry no pointer.
    fn ask(self, ui: &mut Ui, id: u16, word: u16) -> u16 {
        // SAFETY: the message carries no pointer.
        unsafe { self.send(ui, id, word, 0) as u16 }
    }

    pub(super) fn is_multiline(self) -> bool {
        is_kind(self.0, Kind::Edit) && self.has_style(sys::ES_MULTILINE)
    }

    /// The selected part. If that is empty, it is where the caret is.
    pub fn selection(self, ui: &mut Ui) -> Range<usize> {
        // SAFETY: the message carries no pointer.
        let ends = unsafe { self.send(ui, sys::EM_GETSEL, 0, 0) };
        sys::LOWORD(ends).into()..sys::HIWORD(ends).into()
    }

    /// Selects a part, as far as the text reaches, and scrolls to its start.
    pub fn select(self, ui: &mut Ui, part: Range<usize>) {
        let end = part.end.min(self.text_length(ui));
        // SAFETY: the message carries no pointer.
        unsafe { self.send(ui, sys::EM_SETSEL, 0, sys::MAKELONG(part.start.min(end) as u16, end as u16)) };
    }

    /// Puts `text` in place of the selection, as if it were typed.
    pub fn replace_selection(self, ui: &mut Ui, text: &CStr) {
        // SAFETY: the text ends in NUL.
        unsafe { self.send(ui, sys::EM_REPLACESEL, 0, Ansi::new(text).as_far().to_bits()) };
    }

    /// Gives `read` the whole text. That of a multiline control is not copied, except on Wine.
    pub fn with_bytes<R>(self, ui: &mut Ui, read: impl FnOnce(&[u8]) -> R) -> Result<R> {
        let (handle, length) = (self.live()?, self.text_length(ui));
        let own = if self.is_multiline() && can_share_block() {
            HANDLE(self.ask(ui, sys::EM_GETHANDLE, 0))
        } else {
            HANDLE::NULL
        };
        if !own.is_null() {
            // SAFETY: the block holds that many bytes. `read` has no `Ui`, and so cannot have them changed.
            return Ok(unsafe { with_locked(own, length, |bytes| read(bytes)) });
        }
        let copy = LocalBlock::new(length + 1)?;
        // SAFETY: the block has that size, and Windows writes no more.
        Ok(unsafe {
            with_locked(copy.0, length + 1, |bytes| {
                ui.lend(|| sys::GetWindowText(handle, (&mut *bytes).into(), length as i16 + 1));
                read(&bytes[..length])
            })
        })
    }

    /// A copy of the whole text.
    pub fn to_block(self, ui: &mut Ui) -> Result<GlobalBlock> {
        self.with_bytes(ui, |bytes| {
            let mut block = GlobalBlock::new(bytes.len())?;
            _ = block.lock().bytes_mut().write(0, bytes);
            Ok(block)
        })?
    }

    /// Replaces the whole text of a multiline control, and gives the room that the old one took back to the heap. It then
    /// counts as not modified. Windows 1.x turns tabs into spaces.
    ///
    /// # Errors
    /// If the text has a NUL, or is too long for [`MAX_LENGTH`](Self::MAX_LENGTH) or the heap. The old text then stays.
    pub fn set_bytes(self, ui: &mut Ui, text: FarBytes) -> Result<()> {
        Error::InvalidArgument.unless(self.is_multiline() && text.iter().all(|byte| byte != 0))?;
        Error::OutOfMemory.unless(text.len() <= Self::MAX_LENGTH)?;
        let (length, lines) = measure(text.iter());
        Error::OutOfMemory.unless(length <= Self::MAX_LENGTH)?;
        // The control also needs a word for each line.
        let room = length.saturating_add(lines.saturating_mul(2));
        if self.hand_over(ui, text, room).is_ok() {
            return Ok(());
        }
        let (mut old, selection, was_modified) = (self.to_block(ui)?, self.selection(ui), self.is_modified(ui));
        self.hand_over(ui, FarBytes::from(&[][..]), 0)?;
        self.hand_over(ui, text, room).inspect_err(|_| {
            _ = self.hand_over(ui, old.lock().bytes(), 0);
            self.select(ui, selection);
            self.set_modified(ui, was_modified);
        })
    }

    /// Gives the control a new block with `text`, if the heap has `room` for it.
    fn hand_over(self, ui: &mut Ui, text: FarBytes, room: usize) -> Result<()> {
        // The control keeps 32 bytes to spare.
        let block = LocalBlock::new(room.max(text.len()).saturating_add(33))?;
        // SAFETY: the block is large enough, and its zeros end the text.
        _ = unsafe { with_locked(block.0, text.len(), |bytes| text.read(0, bytes)) };
        self.select(ui, 0..0);
        if can_share_block() {
            let old = HANDLE(self.ask(ui, sys::EM_GETHANDLE, 0));
            Error::WindowGone.unless(!old.is_null())?;
            self.ask(ui, sys::EM_SETHANDLE, core::mem::ManuallyDrop::new(block).0.0);
            // The control has let go of it, and does not free it.
            drop(LocalBlock(old));
        } else {
            let handle = self.live()?;
            // SAFETY: the control exists, and a zero follows the text in the block.
            ui.lend(|| unsafe {
                with_locked(block.0, text.len() + 1, |bytes| sys::SetWindowText(handle, bytes.into()))
            });
        }
        self.set_modified(ui, false);
        self.invalidate_all();
        Ok(())
    }

    /// Whether the user has changed the text.
    pub fn is_modified(self, ui: &mut Ui) -> bool {
        self.ask(ui, sys::EM_GETMODIFY, 0) != 0
    }

    /// Sets that mark, or clears it, as after saving.
    pub fn set_modified(self, ui: &mut Ui, modified: bool) {
        self.ask(ui, sys::EM_SETMODIFY, modified.into());
    }
}

/// The commands of an Edit menu.
impl Edit {
    /// Moves the selection to the clipboard.
    pub fn cut(self, ui: &mut Ui) {
        self.ask(ui, sys::WM_CUT, 0);
    }

    /// Copies the selection to the clipboard.
    pub fn copy(self, ui: &mut Ui) {
        self.ask(ui, sys::WM_COPY, 0);
    }

    /// Puts the clipboard's text in place of the selection.
    pub fn paste(self, ui: &mut Ui) {
        self.ask(ui, sys::WM_PASTE, 0);
    }

    /// Deletes the selection.
    pub fn delete_selection(self, ui: &mut Ui) {
        self.ask(ui, sys::WM_CLEAR, 0);
    }

    /// Whether there is a change to take back. On Windows 1.x only a multiline control keeps one.
    pub fn can_undo(self, ui: &mut Ui) -> bool {
        self.ask(ui, sys::EM_CANUNDO, 0) != 0
    }

    /// Takes the last change back.
    pub fn undo(self, ui: &mut Ui) {
        if self.can_undo(ui) {
            self.ask(ui, sys::EM_UNDO, 0);
        }
    }
}

/// Lines as they are shown, so that a wrapped one counts as several. They are numbered from 0.
impl Edit {
    /// How many there are: at least one.
    pub fn line_count(self, ui: &mut Ui) -> usize {
        self.ask(ui, sys::EM_GETLINECOUNT, 0).max(1).into()
    }

    /// Where a line lies in the text, without its CR and LF.
    pub fn line_range(self, ui: &mut Ui, line: usize) -> Option<Range<usize>> {
        if !self.is_multiline() {
            return (line == 0).then(|| 0..self.text_length(ui));
        }
        let start = (line < self.line_count(ui)).then(|| self.ask(ui, sys::EM_LINEINDEX, line as u16))?;
        Some(start.into()..usize::from(start) + usize::from(self.ask(ui, sys::EM_LINELENGTH, start)))
    }

    /// The line that a position lies in.
    pub fn line_at(self, ui: &mut Ui, position: usize) -> usize {
        let (mut first, mut beyond) = (0, self.line_count(ui));
        while beyond - first > 1 {
            let middle = first + (beyond - first) / 2;
            let is_after = usize::from(self.ask(ui, sys::EM_LINEINDEX, middle as u16)) > position;
            *(if is_after { &mut beyond } else { &mut first }) = middle;
        }
        first
    }

    /// As much of a line as fits.
    pub fn line<const N: usize>(self, ui: &mut Ui, line: usize) -> Option<Text<N>> {
        let range = self.line_range(ui, line)?;
        self.with_bytes(ui, |bytes| bytes.get(range).map(|line| *Text::new().push_bytes(line))).ok()?
    }

    /// Scrolls a multiline control's text up by `lines` and left by `columns`.
    pub fn scroll_text(self, ui: &mut Ui, lines: i16, columns: i16) {
        // SAFETY: the message carries no pointer.
        unsafe { self.send(ui, sys::EM_LINESCROLL, 0, sys::MAKELONG(lines as u16, columns as u16)) };
    }

    /// Puts CR, CR and LF into the text wherever a line wraps, or takes them out again.
    pub fn set_soft_breaks(self, ui: &mut Ui, present: bool) {
        self.ask(ui, sys::EM_FMTLINES, present.into());
    }

    /// Sets the part of the client area that a multiline control lays its text out in, until its size next changes.
    /// On Windows 1.03 lines still wrap at the width of the control.
    pub fn set_text_rect(self, ui: &mut Ui, area: Rect) {
        if !area.is_empty() {
            // SAFETY: Windows only reads the rectangle.
            unsafe { self.send(ui, sys::EM_SETRECT, 0, Far::from(&RECT::from(area)).to_bits()) };
        }
    }

    /// Changes the font of a control that is still empty. Windows 3 and Wine ignore it.
    ///
    /// # Errors
    /// If the control has text, or the font is the proportional one, which Windows 1.x cannot edit in.
    pub fn set_font(self, ui: &mut Ui, font: StockFont) -> Result<()> {
        Error::InvalidArgument.unless(font != StockFont::Proportional && self.text_length(ui) == 0)?;
        self.ask(ui, sys::EM_SETFONT, font as u16);
        Ok(())
    }
}

/// The length of a text once its tabs have become spaces, and the number of its lines.
fn measure(text: impl Iterator<Item = u8>) -> (usize, usize) {
    let (mut length, mut column, mut lines) = (0usize, 0, 1);
    for byte in text {
        let width = if byte == b'\t' { 8 - column } else { 1 };
        length = length.saturating_add(width);
        (column, lines) = if byte == b'\n' { (0, lines + 1) } else { ((column + width) % 8, lines) };
    }
    (length, lines)
}

/// A moveable block of zeros in the local heap, where edit controls keep their text.
struct LocalBlock(HANDLE);

impl LocalBlock {
    fn new(length: usize) -> Result<Self> {
        let length = u16::try_from(length).map_err(|_| Error::OutOfMemory)?;
        // SAFETY: the call takes only numbers.
        let handle = unsafe { sys::LocalAlloc(sys::LHND, length) };
        Error::OutOfMemory.unless(!handle.is_null()).map(|()| Self(handle))
    }
}

impl Drop for LocalBlock {
    fn drop(&mut self) {
        // SAFETY: this value owns the block.
        unsafe { sys::LocalFree(self.0) };
    }
}

/// # Safety
/// The local block must have `length` bytes, which nothing else changes during `work`.
unsafe fn with_locked<R>(block: HANDLE, length: usize, work: impl FnOnce(&mut [u8]) -> R) -> R {
    // SAFETY: the block stays in place while it is locked. A near pointer is the low half of a far one.
    unsafe {
        let address = Far::<u8>::new(cpu::data_segment(), sys::LocalLock(block)).to_bits() as usize;
        let result = work(core::slice::from_raw_parts_mut(core::ptr::with_exposed_provenance_mut(address), length));
        sys::LocalUnlock(block);
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tab_reaches_the_next_eighth_column_of_its_line() {
        assert_eq!(measure(b"abc\tx\r\n\t\t".iter().copied()), (8 + 3 + 16, 2));
    }
}
