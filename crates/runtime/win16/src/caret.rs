//! The blinking mark that shows where typing goes.

use win16_sys::{self as sys, HBITMAP};

use crate::ui::Global;
use crate::{Rect, Size, Window};

/// The window that has the one caret of all programs, if that is one of ours, and the caret's size.
static CARET: Global<Option<(Window, Size)>> = Global::new(None);
static IN_USE: Global<bool> = Global::new(false);

/// Whether any window has had the caret. The compiler drops what depends on this from a program that shows none.
#[inline(always)]
pub(crate) fn is_in_use() -> bool {
    IN_USE.get()
}

impl Window {
    /// Shows the caret at `place` in the client area, or moves it there. It does nothing unless the window has the
    /// keyboard, and is neither a control nor a dialog.
    ///
    /// The caret goes when the keyboard does, so call this on each [`Message::Focus`](crate::Message::Focus) too. Windows
    /// hides it during [`App::paint`](crate::App::paint). Around any other drawing, call [`hide_caret`](Self::hide_caret).
    pub fn show_caret(self, place: Rect) {
        if !self.is_open() || !self.has_focus() || !self.has_our_procedure() {
            return;
        }
        IN_USE.set(true);
        let is_new = CARET.replace(Some((self, place.size()))) != Some((self, place.size()));
        // SAFETY: the window exists, and gives the caret up before it goes.
        unsafe {
            if is_new {
                sys::CreateCaret(self.as_raw(), HBITMAP::NULL, place.width().max(1), place.height().max(1));
            }
            sys::SetCaretPos(place.left, place.top);
            if is_new {
                sys::ShowCaret(self.as_raw());
            }
        }
    }

    /// Takes the caret away, if this window has it.
    pub fn hide_caret(self) {
        if CARET.get().is_some_and(|(owner, _)| owner == self) {
            CARET.set(None);
            // SAFETY: the caret is this program's.
            unsafe { sys::DestroyCaret() };
        }
    }
}
