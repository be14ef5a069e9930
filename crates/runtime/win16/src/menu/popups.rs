//! Builds menus while the program runs.

use core::ffi::CStr;

use win16_sys::{self as sys, HMENU};

use super::Menu;
use crate::ansi::Ansi;
use crate::{Error, Result, Text};

impl Menu {
    /// The handle, for calls into [`sys`](crate::sys), if the window exists and has this menu.
    pub fn as_raw(self) -> Option<HMENU> {
        self.handle()
    }

    /// As much of an item's text as fits.
    pub fn text<const N: usize>(self, id: u16) -> Text<N> {
        // SAFETY: the menu exists, and Windows writes no more than `room` bytes and a NUL.
        let read = |menu, buffer, room| unsafe { sys::GetMenuString(menu, id, buffer, room - 1, sys::MF_BYCOMMAND) };
        Text::filled(|buffer, room| self.handle().filter(|_| room > 2).map(|menu| read(menu, buffer, room)))
    }

    /// Adds a popup at the end of the bar, with these ids and texts. [`redraw`](Self::redraw) shows it.
    pub fn append_popup(self, title: &CStr, items: &[(u16, &CStr)]) -> Result<()> {
        Error::InvalidArgument.unless(!self.system && !items.is_empty())?;
        // SAFETY: it takes no argument.
        let popup = unsafe { sys::CreateMenu() };
        Error::OutOfMemory.unless(!popup.is_null())?;
        let added = items
            .iter()
            .try_for_each(|&(id, text)| append(popup, id, text))
            .and_then(|()| self.change(0, Ansi::new(title).as_far(), popup.0, sys::MF_APPEND | sys::MF_POPUP));
        // SAFETY: the bar has not taken the popup.
        added.inspect_err(|_| _ = unsafe { sys::DestroyMenu(popup) })
    }

    /// Adds an item at the end of the popup at `position` of the bar, counted from 0.
    pub fn append_to(self, position: u8, id: u16, text: &CStr) -> Result<()> {
        // SAFETY: the menu exists.
        let popup = self.handle().map(|bar| unsafe { sys::GetSubMenu(bar, position.into()) });
        append(popup.filter(|popup| !popup.is_null()).ok_or(Error::InvalidArgument)?, id, text)
    }
}

/// `popup` must exist.
fn append(popup: HMENU, id: u16, text: &CStr) -> Result<()> {
    // SAFETY: the menu exists, and the text ends in NUL.
    Error::OutOfMemory.unless(unsafe { sys::ChangeMenu(popup, 0, Ansi::new(text).as_far(), id, sys::MF_APPEND) } != 0)
}
