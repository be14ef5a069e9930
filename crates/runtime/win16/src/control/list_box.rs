//! The calls of a list box that a plain dialog does without.

use core::ffi::CStr;

use win16_sys as sys;

use super::{Kind, ListBox, Placement, send};
use crate::ansi::Ansi;
use crate::flags::flags;
use crate::{Error, Result, Ui};

flags! {
    /// How a [`ListBox`] behaves.
    ListStyle {
        /// [`ListBox::push`] keeps the items in alphabetical order.
        SORTED = sys::LBS_SORT,
        /// Any number of items can be selected. Use [`ListBox::is_selected`] and [`ListBox::set_selected`].
        MULTIPLE = sys::LBS_MULTIPLESEL,
        /// It has a scroll bar.
        SCROLL_BAR = sys::WS_VSCROLL,
    }
}

impl ListBox {
    /// Makes an empty list. Windows rounds its height down to whole items.
    pub fn create(ui: &mut Ui, placement: Placement, style: ListStyle) -> Result<Self> {
        placement.create(ui, c"ListBox", sys::LBS_NOTIFY | style.0, c"").map(Self)
    }

    /// Adds an item at `index`, even in a sorted list.
    pub fn insert(self, ui: &mut Ui, index: usize, text: &CStr) -> Result<()> {
        Error::InvalidArgument.unless(index <= self.count(ui))?;
        // SAFETY: the text ends in NUL.
        let added = unsafe { self.send(ui, sys::LB_INSERTSTRING, index, Ansi::new(text).as_far()) };
        Error::OutOfMemory.unless(added.is_some())
    }

    /// Selects the first item that starts with `prefix`, in either case, and returns its index. If there is none, nothing
    /// is selected.
    pub fn select_prefix(self, ui: &mut Ui, prefix: &CStr) -> Option<usize> {
        // Windows 3 and Wine would keep the old selection.
        if crate::system::version().0 >= 3 {
            self.select(ui, None);
        }
        if self.count(ui) > 0 {
            // SAFETY: the text ends in NUL.
            unsafe { self.send(ui, sys::LB_SELECTSTRING, usize::MAX, Ansi::new(prefix).as_far()) };
        }
        self.selection(ui)
    }

    /// Whether there is such an item, and it is selected.
    pub fn is_selected(self, ui: &mut Ui, index: usize) -> bool {
        index < self.count(ui) && self.ask(ui, sys::LB_GETSEL, index).is_some_and(|state| state != 0)
    }

    /// Selects an item of a [`ListStyle::MULTIPLE`] list or takes it out of the selection, and leaves the others alone.
    pub fn set_selected(self, ui: &mut Ui, index: usize, selected: bool) {
        if index < self.count(ui) {
            // SAFETY: the message carries no pointer.
            unsafe { send(ui, self.0, Kind::ListBox, sys::LB_SETSEL, selected.into(), index as u32) };
        }
    }
}
