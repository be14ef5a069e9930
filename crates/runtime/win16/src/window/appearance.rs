//! What shows of a window, and what of it is yet to be painted.

use win16_sys::{self as sys, Far, HWND, RECT};

use super::Window;
use crate::gdi::Region;
use crate::start::SHOW_COMMAND;
use crate::{Icon, Rect, Ui, identity, system};

impl Window {
    /// Shows a program's first window as whoever started the program wants it.
    ///
    /// On Windows 1.x the command may be the handle of a window whose place this one takes, such as the MS-DOS
    /// Executive's. Windows would spend 0.17 s of an XT's time on drawing that as inactive, just before it is covered.
    pub(crate) fn show_first(self, ui: &mut Ui) {
        let command = SHOW_COMMAND.get();
        let replaced = HWND(command as u16);
        // The other values are `SHOW_` commands, and places among the icons. A window that shows already replaces none.
        let may_replace =
            system::version().0 < 2 && (5..0xFF00).contains(&replaced.0) && !self.has_style(sys::WS_VISIBLE);
        // SAFETY: both windows exist. Activating this one is also the first thing that `ShowWindow` would do.
        self.lend(ui, |handle| unsafe {
            if may_replace
                && identity::is_window(replaced)
                && sys::GetWindowLong(replaced, sys::GWL_STYLE) & (sys::WS_VISIBLE | sys::WS_ICONIC) == sys::WS_VISIBLE
            {
                sys::SendMessage(replaced, sys::WM_SETREDRAW, 0, 0);
                sys::SetActiveWindow(handle);
                sys::SendMessage(replaced, sys::WM_SETREDRAW, 1, 0);
            }
        });
        self.show_as(ui, command);
    }

    /// Whether the window is shown, though others may cover it.
    pub fn is_visible(self) -> bool {
        // SAFETY: the window exists.
        self.call(|handle| unsafe { sys::IsWindowVisible(handle) }) != 0
    }

    /// Whether the window takes input.
    pub fn is_enabled(self) -> bool {
        // SAFETY: the window exists.
        self.call(|handle| unsafe { sys::IsWindowEnabled(handle) }) != 0
    }

    /// Gives the window's class an icon. An XT takes 60 ms to load one, so a program may leave that until it shows.
    pub fn set_class_icon(self, icon: Icon) {
        // SAFETY: the window exists, and the icon lasts as long as the program.
        self.call(|handle| unsafe { sys::SetClassWord(handle, sys::GCW_HICON, icon.as_raw().0) });
    }

    /// Puts a popup or child in front of those that overlap it.
    pub fn bring_to_top(self, ui: &mut Ui) {
        if self.has_style(sys::WS_POPUP | sys::WS_CHILD) {
            // SAFETY: the window exists.
            self.lend(ui, |handle| unsafe { sys::BringWindowToTop(handle) });
        }
    }

    /// Inverts the title bar or icon, to call the user. `false` puts it back.
    pub fn flash(self, ui: &mut Ui, invert: bool) {
        // SAFETY: the window exists.
        self.lend(ui, |handle| unsafe { sys::FlashWindow(handle, invert.into()) });
    }

    /// The number of characters in a window's caption or a control's text.
    pub fn text_length(self, ui: &mut Ui) -> usize {
        // SAFETY: the window exists.
        self.call(|handle| ui.lend(|| unsafe { sys::GetWindowTextLength(handle) })).max(0) as usize
    }

    /// Shifts the client area with its children by `dx` and `dy`, and repaints what that uncovers. Have the state that
    /// [`App::paint`](crate::App::paint) reads ready first.
    pub fn scroll_by(self, ui: &mut Ui, dx: i16, dy: i16) {
        // SAFETY: the window exists, and both rectangles may be null.
        self.lend(ui, |handle| unsafe { sys::ScrollWindow(handle, dx, dy, Far::NULL, Far::NULL) });
        self.update(ui);
    }

    /// Has `region` erased and repainted when no other message waits.
    pub fn invalidate_region(self, region: &Region) {
        // SAFETY: the window and the region exist, and Windows copies the region.
        self.change(|handle| unsafe { sys::InvalidateRgn(handle, region.as_raw(), sys::TRUE) });
    }

    /// Says that `area` needs no repainting after all.
    pub fn validate(self, area: Rect) {
        // SAFETY: Windows only reads the rectangle.
        self.change(|handle| unsafe { sys::ValidateRect(handle, (&RECT::from(area)).into()) });
    }

    /// The same for a region.
    pub fn validate_region(self, region: &Region) {
        // SAFETY: the window and the region exist.
        self.change(|handle| unsafe { sys::ValidateRgn(handle, region.as_raw()) });
    }

    /// The bounds of what waits to be repainted, if anything does.
    pub fn invalid_rect(self) -> Option<Rect> {
        let mut rect = RECT::default();
        // SAFETY: Windows fills the rectangle, and sends nothing unless it is to erase.
        self.call(|handle| unsafe { sys::GetUpdateRect(handle, (&mut rect).into(), sys::FALSE) });
        Some(Rect::from(rect)).filter(|rect| !rect.is_empty())
    }
}
