use core::ffi::CStr;

use win16_sys::{self as sys, HWND};

use crate::ansi::Ansi;
use crate::{Ui, Window, modal};

/// The buttons of a [`MessageBox`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub enum Buttons {
    /// Ok alone.
    Ok = sys::MB_OK,
    /// Ok and Cancel.
    OkCancel = sys::MB_OKCANCEL,
    /// Abort, Retry and Ignore.
    AbortRetryIgnore = sys::MB_ABORTRETRYIGNORE,
    /// Yes, No and Cancel.
    YesNoCancel = sys::MB_YESNOCANCEL,
    /// Yes and No.
    YesNo = sys::MB_YESNO,
    /// Retry and Cancel.
    RetryCancel = sys::MB_RETRYCANCEL,
}

/// The picture in a [`MessageBox`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub enum Symbol {
    /// A grave error.
    Hand = sys::MB_ICONHAND,
    /// A question.
    Question = sys::MB_ICONQUESTION,
    /// A warning.
    Exclamation = sys::MB_ICONEXCLAMATION,
    /// A note.
    Asterisk = sys::MB_ICONASTERISK,
}

/// The button that closed a [`MessageBox`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The user has read the message, or agrees.
    Ok = 1,
    /// Also the answer when there was no memory to show the box.
    Cancel,
    /// Give up what failed.
    Abort,
    /// Try again what failed.
    Retry,
    /// Go on in spite of the failure.
    Ignore,
    /// The user agrees.
    Yes,
    /// The user declines.
    No,
}

/// A message or question in a box of its own.
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing appears until `show` is called"]
pub struct MessageBox<'a> {
    title: &'a CStr,
    text: &'a CStr,
    owner: Option<Window>,
    style: u16,
}

impl<'a> MessageBox<'a> {
    /// The characters that fit across the screen. Windows 1.x never wraps the text.
    pub const LONGEST_LINE: usize = 70;

    /// A box with an OK button. Windows 1.x has one line for the text, and shows `\n` as a blot.
    #[inline]
    pub const fn new(title: &'a CStr, text: &'a CStr) -> Self {
        Self { title, text, owner: None, style: sys::MB_OK }
    }

    /// Sets the window that the box belongs to. None of the program's windows takes input while it is open.
    #[inline]
    pub fn owner(self, owner: impl Into<Option<Window>>) -> Self {
        Self { owner: owner.into(), ..self }
    }

    /// Sets the buttons.
    #[inline]
    pub const fn buttons(self, buttons: Buttons) -> Self {
        self.styled(sys::MB_TYPEMASK, buttons as u16)
    }

    /// Sets the picture.
    #[inline]
    pub const fn symbol(self, symbol: Symbol) -> Self {
        self.styled(sys::MB_ICONMASK, symbol as u16)
    }

    /// Makes Enter press the second button, where the first would lose something.
    #[inline]
    pub const fn default_to_second(self) -> Self {
        self.styled(sys::MB_DEFMASK, sys::MB_DEFBUTTON2)
    }

    /// Makes this the box that Windows holds ready for when memory is short. It has the [`Symbol::Hand`], and stops all
    /// programs until it is answered.
    #[inline]
    pub const fn without_memory(self) -> Self {
        self.symbol(Symbol::Hand).styled(sys::MB_SYSTEMMODAL, sys::MB_SYSTEMMODAL)
    }

    #[inline]
    const fn styled(self, mask: u16, bits: u16) -> Self {
        Self { style: self.style & !mask | bits, ..self }
    }

    /// Shows the box and waits for the answer. The program's windows go on painting meanwhile.
    #[inline]
    pub fn show(self, ui: &mut Ui) -> Answer {
        let owner = self.owner.and_then(|owner| owner.live().ok()).unwrap_or(HWND::NULL);
        let (text, title) = (Ansi::new(self.text), Ansi::new(self.title));
        // SAFETY: both strings end in NUL, and the owner exists.
        let show = || unsafe { sys::MessageBox(owner, text.as_far(), title.as_far(), self.style) };
        match ui.lend(|| modal::run(owner, show)) {
            sys::IDOK => Answer::Ok,
            sys::IDABORT => Answer::Abort,
            sys::IDRETRY => Answer::Retry,
            sys::IDIGNORE => Answer::Ignore,
            sys::IDYES => Answer::Yes,
            sys::IDNO => Answer::No,
            _ => Answer::Cancel,
        }
    }
}
