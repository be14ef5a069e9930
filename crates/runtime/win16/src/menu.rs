mod popups;
pub(crate) mod template;

use core::ffi::CStr;

use win16_sys::{self as sys, Far, HMENU, LPSTR};

use crate::ansi::Ansi;
use crate::{Error, Result, Window, glyphs};

/// A window's menu bar with its popups, or its system menu. Items are named by their command ids.
#[derive(Clone, Copy, Debug)]
pub struct Menu {
    // Not a menu handle, which would dangle once the window is gone.
    window: Window,
    system: bool,
}

impl Menu {
    pub(crate) fn bar(window: Window) -> Self {
        Self { window, system: false }
    }

    pub(crate) fn system(window: Window) -> Self {
        Self { window, system: true }
    }

    fn handle(self) -> Option<HMENU> {
        // Where another window has its menu, a child has its id.
        if self.window.has_style(sys::WS_CHILD) {
            return None;
        }
        // SAFETY: the window exists.
        let menu = self.window.call(|window| unsafe {
            if self.system { sys::GetSystemMenu(window, sys::FALSE) } else { sys::GetMenu(window) }
        });
        (!menu.is_null()).then_some(menu)
    }

    /// Ticks an item, or clears its tick.
    pub fn check(self, id: u16, checked: bool) {
        if let Some(menu) = self.handle() {
            // SAFETY: the menu exists.
            unsafe { sys::CheckMenuItem(menu, id, if checked { sys::MF_CHECKED } else { sys::MF_UNCHECKED }) };
        }
    }

    /// Ticks `chosen`, and clears the other items from `first` to `last`.
    pub fn check_one(self, first: u16, last: u16, chosen: u16) {
        (first..last.saturating_add(1)).for_each(|id| self.check(id, id == chosen));
    }

    /// Enables an item, or greys it. A grey item's accelerator does nothing.
    pub fn enable(self, id: u16, enabled: bool) {
        if let Some(menu) = self.handle() {
            // SAFETY: the menu exists.
            unsafe { sys::EnableMenuItem(menu, id, if enabled { sys::MF_ENABLED } else { sys::MF_GRAYED }) };
        }
    }

    /// Adds an item at the end. In the system menu, `id` must be below 0xF000.
    pub fn append(self, id: u16, text: &CStr) -> Result<()> {
        self.change(0, Ansi::new(text).as_far(), id, sys::MF_APPEND)
    }

    /// Adds a dividing line at the end.
    pub fn append_separator(self) -> Result<()> {
        self.change(0, Far::NULL, 0, sys::MF_APPEND | sys::MF_SEPARATOR)
    }

    /// Gives an item a new text. It comes back enabled and without a tick.
    pub fn set_text(self, id: u16, text: &CStr) -> Result<()> {
        self.change(id, Ansi::new(text).as_far(), id, sys::MF_CHANGE)
    }

    /// Takes an item out.
    pub fn remove(self, id: u16) -> Result<()> {
        self.change(id, Far::NULL, 0, sys::MF_DELETE)
    }

    fn change(self, id: u16, text: LPSTR, new_id: u16, flags: u16) -> Result<()> {
        let menu = self.handle().ok_or(Error::MissingResource)?;
        if glyphs::is_in_use() && !self.system {
            glyphs::menus::note_change(id);
        }
        // SAFETY: the menu exists, and every caller passes a string or null.
        Error::InvalidArgument.unless(unsafe { sys::ChangeMenu(menu, id, text, new_id, flags) } != 0)
    }

    /// Shows changes to the items on the bar itself. Popups need no redrawing.
    pub fn redraw(self) {
        if self.window.menu().handle().is_some() {
            // SAFETY: the window exists, and has a menu bar.
            unsafe { sys::DrawMenuBar(self.window.as_raw()) };
        }
    }
}
