//! Buttons, labels, edit controls, list boxes and scroll bars, in a dialog or in any other window.
//!
//! A dialog makes its controls from its template. Any other window makes them with `create`, usually on
//! [`Message::Create`](crate::Message::Create), and hears from them in [`Message::Control`](crate::Message::Control):
//!
//! ```no_run
//! # use win16::{Rect, Result, Ui, Window};
//! use win16::control::{Button, ButtonKind, Edit, EditStyle, Placement};
//!
//! const NAME: u16 = 10;
//!
//! fn fill(ui: &mut Ui, window: Window) -> Result<()> {
//!     let at = |id, top| Placement::new(window, id, Rect::new(8, top, 168, top + 20)).tab_stop();
//!     Edit::create(ui, at(NAME, 8).border(), EditStyle::AUTO_HORIZONTAL)?.focus(ui);
//!     Button::create(ui, at(win16::OK, 36), ButtonKind::DefaultPush, c"Ok")?;
//!     Ok(())
//! }
//!
//! fn select_name(ui: &mut Ui, window: Window) {
//!     Edit::from(window.child(NAME)).select_all(ui);
//! }
//! ```
//!
//! Each control is a [`Window`] too. If a window is converted to the wrong kind of control, its calls do nothing.

mod button;
mod create;
mod edit;
mod label;
mod list_box;

use core::ffi::CStr;

use win16_sys::{self as sys, Far, LPSTR};

pub use self::button::{Button, ButtonKind, Check};
pub use self::create::{Notification, Placement};
pub(crate) use self::create::{any_numbered, decode, follow, is_in_use, note_numbering, take_key};
pub use self::edit::EditStyle;
pub use self::label::{Label, LabelKind};
pub use self::list_box::ListStyle;
pub use crate::ScrollBar;
use crate::ansi::Ansi;
use crate::{Dialog, Error, Result, Text, Ui, Window};

/// The first letter of a control's class name.
#[derive(Clone, Copy)]
#[repr(u8)]
enum Kind {
    Button = b'B',
    Edit = b'E',
    ListBox = b'L',
    ScrollBar = b'S',
}

const FAILED: i16 = -1;

fn is_kind(control: Window, kind: Kind) -> bool {
    let mut class = [0u8; 10];
    // SAFETY: Windows writes no more than the stated room.
    control.call(|handle| unsafe { sys::GetClassName(handle, class.as_mut_slice().into(), 9) });
    class[0].to_ascii_uppercase() == kind as u8
}

/// Sends a message to a control only if it is of the right kind: all kinds number their messages from WM_USER, and
/// one kind's count is another's pointer.
///
/// # Safety
/// `word` and `long` must suit the message.
unsafe fn send(ui: &mut Ui, control: Window, kind: Kind, id: u16, word: u16, long: u32) -> i16 {
    if !is_kind(control, kind) {
        return FAILED;
    }
    // SAFETY: the control exists and is of the kind that the caller meant.
    ui.lend(|| unsafe { sys::SendMessage(control.as_raw(), id, word, long) }) as i16
}

impl Dialog {
    /// Ticks a check box or radio button, or clears it.
    pub fn set_checked(self, ui: &mut Ui, id: u16, checked: bool) {
        // SAFETY: the message carries no pointer.
        unsafe { send(ui, self.item(id), Kind::Button, sys::BM_SETCHECK, checked.into(), 0) };
    }

    /// Whether a check box or radio button is ticked.
    pub fn is_checked(self, ui: &mut Ui, id: u16) -> bool {
        // SAFETY: the message carries no pointer.
        unsafe { send(ui, self.item(id), Kind::Button, sys::BM_GETCHECK, 0, 0) > 0 }
    }

    /// Ticks the radio button `chosen`, and clears the others from `first` to `last`.
    pub fn check_radio(self, ui: &mut Ui, first: u16, last: u16, chosen: u16) {
        (first..last.saturating_add(1)).for_each(|id| self.set_checked(ui, id, id == chosen));
    }

    /// The id of the ticked radio button from `first` to `last`.
    pub fn checked_radio(self, ui: &mut Ui, first: u16, last: u16) -> Option<u16> {
        (first..last.saturating_add(1)).find(|&id| self.is_checked(ui, id))
    }

    /// The edit control with this id. If it is anything else, the calls of [`Edit`] do nothing.
    pub fn edit(self, id: u16) -> Edit {
        Edit(self.item(id))
    }

    /// The list box with this id. If it is anything else, it acts as an empty list that takes no items.
    pub fn list_box(self, id: u16) -> ListBox {
        ListBox(self.item(id))
    }
}

/// An edit control. Its text is read and set as a [`Window`]'s. It needs a HEAPSIZE in the `.def` file.
#[derive(Clone, Copy, Debug)]
pub struct Edit(Window);

impl Edit {
    /// Lets the user type at most this many characters.
    pub fn limit(self, ui: &mut Ui, characters: u16) {
        // SAFETY: the message carries no pointer.
        unsafe { send(ui, self.0, Kind::Edit, sys::EM_LIMITTEXT, characters, 0) };
    }

    /// Selects all the text, so that typing replaces it.
    pub fn select_all(self, ui: &mut Ui) {
        // SAFETY: the message carries no pointer.
        unsafe { send(ui, self.0, Kind::Edit, sys::EM_SETSEL, 0, 0x7FFF_0000) };
    }
}

/// A list box.
#[derive(Clone, Copy, Debug)]
pub struct ListBox(Window);

impl ListBox {
    /// `text` must be null, or suit the message.
    unsafe fn send(self, ui: &mut Ui, id: u16, index: usize, text: LPSTR) -> Option<usize> {
        // SAFETY: passed on to the caller.
        usize::try_from(unsafe { send(ui, self.0, Kind::ListBox, id, index as u16, text.to_bits()) }).ok()
    }

    fn ask(self, ui: &mut Ui, id: u16, index: usize) -> Option<usize> {
        // SAFETY: it is used only for messages that carry no pointer.
        unsafe { self.send(ui, id, index, Far::NULL) }
    }

    /// Adds an item, at the end or in sorted order, and returns its index.
    pub fn push(self, ui: &mut Ui, text: &CStr) -> Result<usize> {
        // SAFETY: the text ends in NUL.
        unsafe { self.send(ui, sys::LB_ADDSTRING, 0, Ansi::new(text).as_far()) }.ok_or(Error::OutOfMemory)
    }

    /// Takes an item out.
    pub fn remove(self, ui: &mut Ui, index: usize) {
        if index < self.count(ui) {
            self.ask(ui, sys::LB_DELETESTRING, index);
        }
    }

    /// Takes all items out.
    pub fn clear(self, ui: &mut Ui) {
        self.ask(ui, sys::LB_RESETCONTENT, 0);
    }

    /// The number of items.
    pub fn count(self, ui: &mut Ui) -> usize {
        self.ask(ui, sys::LB_GETCOUNT, 0).unwrap_or(0)
    }

    /// The index of the selected item.
    pub fn selection(self, ui: &mut Ui) -> Option<usize> {
        self.ask(ui, sys::LB_GETCURSEL, 0)
    }

    /// Selects an item and scrolls to it, or selects none.
    pub fn select(self, ui: &mut Ui, index: Option<usize>) {
        let count = self.count(ui);
        self.ask(ui, sys::LB_SETCURSEL, index.filter(|&index| index < count).unwrap_or(usize::MAX));
    }

    /// An item's text, if there is such an item and all of it fits.
    pub fn item<const N: usize>(self, ui: &mut Ui, index: usize) -> Option<Text<N>> {
        let fits = index < self.count(ui) && self.ask(ui, sys::LB_GETTEXTLEN, index)? < N;
        // SAFETY: the item and its NUL fit.
        fits.then(|| Text::filled(|buffer, _| unsafe { self.send(ui, sys::LB_GETTEXT, index, buffer) }))
    }
}

macro_rules! windows {
    ($($control:ident)*) => {$(
        impl From<Window> for $control {
            fn from(window: Window) -> Self {
                Self(window)
            }
        }

        impl core::ops::Deref for $control {
            type Target = Window;

            fn deref(&self) -> &Window {
                &self.0
            }
        }
    )*};
}

windows!(Button Label Edit ListBox);
