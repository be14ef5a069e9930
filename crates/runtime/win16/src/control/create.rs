//! Puts controls in a window that is not a dialog, and hears from them.

use core::ffi::CStr;

use win16_sys::{self as sys, Far, HMENU, HWND, MSG};

use super::{Kind, is_kind};
use crate::ansi::Ansi;
use crate::identity::{self, SerialNumber};
use crate::message::Raw;
use crate::start::INSTANCE;
use crate::ui::Global;
use crate::{Axis, Dialog, Edit, Error, Message, Rect, Result, Scroll, ScrollBar, Ui, Window, tree};

static IN_USE: Global<bool> = Global::new(false);

/// Whether the program has made a control here. Until then every WM_COMMAND is a [`Message::Command`], as programs that
/// make theirs with raw calls expect, and the compiler drops what depends on this.
#[inline(always)]
pub(crate) fn is_in_use() -> bool {
    IN_USE.get()
}

static HAS_NUMBERED: Global<bool> = Global::new(false);

/// Whether any window with a procedure other than ours may have a serial number of its own.
#[inline(always)]
pub(crate) fn any_numbered() -> bool {
    HAS_NUMBERED.get()
}

pub(crate) fn note_numbering() {
    HAS_NUMBERED.set(true);
}

/// Where a new control goes, and the id by which it reports.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Placement {
    pub(super) parent: Window,
    id: u16,
    area: Rect,
    style: u32,
}

impl Placement {
    /// At `area` in the client area of `parent`.
    pub const fn new(parent: Window, id: u16, area: Rect) -> Self {
        Self { parent, id, area, style: sys::WS_CHILD | sys::WS_VISIBLE }
    }

    /// Gives the control the keys of a dialog. Tab moves to the next such control, the arrows move within a group, and
    /// Enter and Escape send the commands [`OK`](crate::OK) and [`CANCEL`](crate::CANCEL). In a multiline
    /// [`Edit`], Enter starts a new line instead.
    pub const fn tab_stop(self) -> Self {
        self.with(sys::WS_TABSTOP)
    }

    /// Makes this the first control of a group, such as a set of radio buttons, and so ends the group before it.
    pub const fn starts_group(self) -> Self {
        self.with(sys::WS_GROUP)
    }

    /// Draws a line around the control.
    pub const fn border(self) -> Self {
        self.with(sys::WS_BORDER)
    }

    /// Leaves the control hidden until [`Window::set_visible`].
    pub const fn hidden(self) -> Self {
        Self { style: self.style & !sys::WS_VISIBLE, ..self }
    }

    const fn with(self, style: u32) -> Self {
        Self { style: self.style | style, ..self }
    }

    pub(super) fn create(self, ui: &mut Ui, class: &CStr, style: u32, text: &CStr) -> Result<Window> {
        IN_USE.set(true);
        note_numbering();
        let (parent, text, style) = (self.parent.live()?, Ansi::new(text), self.style | style);
        let (class, id, instance) = (class.into(), HMENU(self.id), INSTANCE.get());
        let (x, y, width, height) = (self.area.left, self.area.top, self.area.width(), self.area.height());
        // The control's messages to its parent must not free either while Windows is still making it.
        let _hold = crate::destruction::Hold::new();
        // SAFETY: the strings end in NUL, the parent is alive, and each caller's style suits its class.
        ui.lend(|| unsafe {
            let handle =
                sys::CreateWindow(class, text.as_far(), style, x, y, width, height, parent, id, instance, Far::NULL);
            if identity::assign(handle, SerialNumber::next()) {
                return Ok(Window::of(handle));
            }
            if !handle.is_null() {
                sys::DestroyWindow(handle);
            }
            Err(Error::OutOfMemory)
        })
    }
}

/// What a control tells its parent in [`Message::Control`]. A button's click comes as [`Message::Command`] instead, so a
/// button and a menu item can share an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notification {
    /// An edit control's text may have changed.
    TextChanged,
    /// An edit control gained (`true`) or lost the keyboard.
    Focus(bool),
    /// An edit control is about to scroll its text.
    Scrolled(Axis),
    /// An edit control or a list box has run out of memory.
    OutOfMemory,
    /// A list box has a new selection.
    SelectionChanged,
    /// An item of a list box was double-clicked.
    DoubleClick,
    /// The user is working a scroll bar.
    Scroll(Scroll),
}

impl Notification {
    /// Codes are matched exactly, because an edit control sends some of junk.
    fn of_command(code: u16) -> Option<Self> {
        Some(match code {
            sys::EN_CHANGE => Self::TextChanged,
            sys::EN_SETFOCUS | sys::EN_KILLFOCUS => Self::Focus(code == sys::EN_SETFOCUS),
            sys::EN_HSCROLL => Self::Scrolled(Axis::Horizontal),
            sys::EN_VSCROLL => Self::Scrolled(Axis::Vertical),
            sys::EN_ERRSPACE | sys::LBN_ERRSPACE => Self::OutOfMemory,
            sys::LBN_SELCHANGE => Self::SelectionChanged,
            sys::LBN_DBLCLK => Self::DoubleClick,
            _ => return None,
        })
    }
}

/// Does what [`Message::decode`] does, and knows the messages of controls too.
pub(crate) fn decode(raw @ Raw { id, word, long }: Raw) -> Option<Message> {
    let (low, high) = (long as u16, (long >> 16) as u16);
    if let Some((id, request)) = scroll_request(raw) {
        Some(Message::Control(id, Notification::Scroll(request)))
    } else if id == sys::WM_COMMAND && low != 0 && high != sys::BN_CLICKED {
        Notification::of_command(high).map(|notification| Message::Control(word, notification))
    } else {
        Message::decode(raw)
    }
}

/// The control that a scroll message names.
fn scroll_bar_of(raw: Raw) -> Window {
    Window::of(HWND((raw.long >> 16) as u16))
}

/// The id and the request, if this is the message of a scroll bar that is a control.
fn scroll_request(raw: Raw) -> Option<(u16, Scroll)> {
    let (_, request) = Scroll::decode(raw)?;
    Some((scroll_bar_of(raw).id()?, request))
}

/// Moves a dialog's scroll bar as this message asks, and gives its id.
pub(crate) fn follow(raw: Raw) -> Option<u16> {
    let (id, request) = scroll_request(raw)?;
    let bar = ScrollBar::from(scroll_bar_of(raw));
    Ui::enter(|ui| {
        let (low, high) = bar.range(ui);
        bar.follow(ui, request, 1, (high.wrapping_sub(low) / 10).max(1));
        id
    })
}

/// Handles a key as a dialog would, if `target` is a tab stop, and tells whether it did.
///
/// # Safety
/// `message` must lead to a message from the queue.
pub(crate) unsafe fn take_key(target: HWND, message: Far<MSG>) -> bool {
    let control = Window::of(target);
    // SAFETY: the caller vouches for the message.
    let MSG { message: id, wParam: key, .. } = unsafe { message.read() };
    let is_enter = matches!(id, sys::WM_KEYDOWN | sys::WM_CHAR) && key == u16::from(b'\r');
    // SAFETY: the call needs nothing of a dialog but its children.
    control.has_style(sys::WS_CHILD)
        && control.has_style(sys::WS_TABSTOP)
        && !(is_enter && Edit::from(control).is_multiline())
        && unsafe { sys::IsDialogMessage(tree::parent(target), message) } != 0
}

impl ScrollBar {
    /// Makes a scroll bar that is a control. Its requests come as [`Notification::Scroll`].
    pub fn create(ui: &mut Ui, placement: Placement, axis: Axis) -> Result<Self> {
        let style = if axis == Axis::Vertical { sys::SBS_VERT } else { sys::SBS_HORZ };
        placement.create(ui, c"ScrollBar", style, c"").map(Self::from)
    }
}

/// If the window is no scroll bar, the calls of the result do nothing.
impl From<Window> for ScrollBar {
    fn from(control: Window) -> Self {
        // A static control passes for one, and ignores the messages.
        Self { window: if is_kind(control, Kind::ScrollBar) { control } else { Window::NONE }, bar: sys::SB_CTL }
    }
}

impl Dialog {
    /// The scroll bar with this id. From now on it follows the user, by 1 for an arrow and a tenth of its range for a page,
    /// and reports [`DialogMessage::Scrolled`](crate::DialogMessage::Scrolled).
    ///
    /// Set both its range and its position on `Init`: Windows 1.x starts it with whatever was in memory.
    pub fn scroll_bar_item(self, id: u16) -> ScrollBar {
        note_numbering();
        self.item(id).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn junk_is_no_notification() {
        assert_eq!(Notification::of_command(0x200), Some(Notification::Focus(false)));
        assert_eq!(Notification::of_command(0xFFFE), Some(Notification::OutOfMemory));
        assert_eq!((0..=u16::MAX).filter_map(Notification::of_command).count(), 9);
    }
}
