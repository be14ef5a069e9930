mod appearance;
mod relatives;

use core::ffi::CStr;

use win16_sys::{self as sys, Far, HWND, POINT, RECT};

pub(crate) use self::relatives::has_our_procedure;
use crate::ansi::Ansi;
use crate::app::CATCH_UP_TIMER;
use crate::gdi::WindowDc;
use crate::identity::{Record, SerialNumber, Stage};
use crate::{Error, Menu, Point, Rect, Result, Text, Ui, destruction, dialog, modal};

/// A window, dialog or control. Once it has been destroyed, calls on it do nothing, and it equals no later window.
///
/// During its `Destroy` message it can still be read, but calls that change it or start anything for it do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    handle: HWND,
    number: SerialNumber,
}

impl Window {
    pub(crate) const NONE: Self = Self { handle: HWND::NULL, number: SerialNumber::NONE };

    /// The window that has this handle now. If it has no number, the result does not exist.
    pub(crate) fn of(handle: HWND) -> Self {
        Self { handle, number: Record::of(handle).number() }
    }

    /// The handle, for calls into [`sys`](crate::sys). Windows may give a destroyed window's handle to a new one.
    pub const fn as_raw(self) -> HWND {
        self.handle
    }

    pub(crate) const fn number(self) -> SerialNumber {
        self.number
    }

    /// Whether the window is still there.
    pub fn exists(self) -> bool {
        Record::of(self.handle).is(self.number, Stage::Ending)
    }

    /// Whether the window exists, and is not in its `Destroy` message. By then Windows has let go of its timers, its
    /// messages, its popups and the focus, and would keep new ones pointing at freed memory.
    pub(crate) fn is_open(self) -> bool {
        Record::of(self.handle).is(self.number, Stage::Open)
    }

    #[inline]
    pub(crate) fn live(self) -> Result<HWND> {
        Error::WindowGone.unless(self.is_open()).map(|()| self.handle)
    }

    /// Makes a call only if the window exists: Windows 1.x would write through a stale handle.
    #[inline]
    pub(crate) fn call<R: Default>(self, call: impl FnOnce(HWND) -> R) -> R {
        if self.exists() { call(self.handle) } else { R::default() }
    }

    /// Makes a call only if the window is open.
    #[inline]
    fn change<R: Default>(self, call: impl FnOnce(HWND) -> R) -> R {
        self.live().map(call).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn lend<R: Default>(self, ui: &mut Ui, call: impl FnOnce(HWND) -> R) -> R {
        self.change(|handle| ui.lend(|| call(handle)))
    }

    /// Whether the window exists and has any of these bits of style.
    pub(crate) fn has_style(self, bits: u32) -> bool {
        // SAFETY: the window exists.
        self.call(|handle| unsafe { sys::GetWindowLong(handle, sys::GWL_STYLE) }) & bits != 0
    }

    /// The client area, whose top left corner is (0, 0).
    pub fn client_rect(self) -> Rect {
        let mut rect = RECT::default();
        // SAFETY: Windows fills the rectangle.
        self.call(|handle| unsafe { sys::GetClientRect(handle, (&mut rect).into()) });
        rect.into()
    }

    /// The whole window, in screen coordinates.
    pub fn screen_rect(self) -> Rect {
        let mut rect = RECT::default();
        // SAFETY: Windows fills the rectangle.
        self.call(|handle| unsafe { sys::GetWindowRect(handle, (&mut rect).into()) });
        rect.into()
    }

    /// Turns client coordinates into screen coordinates.
    pub fn to_screen(self, point: Point) -> Point {
        let mut point = POINT::from(point);
        // SAFETY: Windows changes the point in place.
        self.call(|handle| unsafe { sys::ClientToScreen(handle, (&mut point).into()) });
        point.into()
    }

    /// Turns screen coordinates into client coordinates.
    pub fn to_client(self, point: Point) -> Point {
        point - self.to_screen(Point::default())
    }

    /// Whether the window is shown as an icon.
    pub fn is_icon(self) -> bool {
        // SAFETY: the window exists.
        self.call(|handle| unsafe { sys::IsIconic(handle) }) != 0
    }

    /// Whether the window has the keyboard.
    pub fn has_focus(self) -> bool {
        // SAFETY: it takes no argument.
        self.call(|handle| unsafe { sys::GetFocus() } == handle)
    }

    /// Has `area` erased and repainted when no other message waits.
    pub fn invalidate(self, area: Rect) {
        self.invalidate_raw((&RECT::from(area)).into());
    }

    /// Has the whole client area erased and repainted when no other message waits.
    pub fn invalidate_all(self) {
        self.invalidate_raw(Far::NULL);
    }

    fn invalidate_raw(self, area: Far<RECT>) {
        // SAFETY: both callers pass a rectangle that outlives the call, or null.
        self.change(|handle| unsafe { sys::InvalidateRect(handle, area, sys::TRUE) });
    }

    /// Repaints what is invalid, now.
    pub fn update(self, ui: &mut Ui) {
        // SAFETY: the window exists.
        self.lend(ui, |handle| unsafe { sys::UpdateWindow(handle) });
    }

    /// Borrows a display context for drawing outside [`App::paint`](crate::App::paint).
    ///
    /// All programs share five of them, so drop it before the handler returns.
    pub fn dc(self) -> Result<WindowDc> {
        Error::WindowGone.unless(self.exists())?;
        WindowDc::new(self)
    }

    /// Sets a window's caption or a control's text.
    pub fn set_text(self, ui: &mut Ui, text: &CStr) {
        let text = Ansi::new(text);
        // SAFETY: the text ends in NUL.
        self.lend(ui, |handle| unsafe { sys::SetWindowText(handle, text.as_far()) });
    }

    /// As much of a window's caption or a control's text as fits.
    pub fn text<const N: usize>(self, ui: &mut Ui) -> Text<N> {
        // SAFETY: Windows writes no more than `room` bytes.
        Text::filled(|buffer, room| self.call(|handle| ui.lend(|| unsafe { sys::GetWindowText(handle, buffer, room) })))
    }

    /// Shows or hides the window.
    pub fn set_visible(self, ui: &mut Ui, visible: bool) {
        self.show_as(ui, if visible { sys::SHOW_OPENWINDOW } else { sys::HIDE_WINDOW });
    }

    pub(crate) fn show_as(self, ui: &mut Ui, command: i16) {
        // SAFETY: the window exists.
        self.lend(ui, |handle| unsafe { sys::ShowWindow(handle, command) });
    }

    /// Lets the window take input, or greys it.
    pub fn set_enabled(self, ui: &mut Ui, enabled: bool) {
        // SAFETY: the window exists.
        self.lend(ui, |handle| unsafe { sys::EnableWindow(handle, enabled.into()) });
    }

    /// Gives the window the keyboard.
    pub fn focus(self, ui: &mut Ui) {
        // SAFETY: the window exists.
        self.lend(ui, |handle| unsafe { sys::SetFocus(handle) });
    }

    /// Brings a main window, popup or dialog to the front and makes it the active one.
    pub fn activate(self, ui: &mut Ui) {
        // SAFETY: the window exists.
        self.lend(ui, |handle| unsafe { sys::SetActiveWindow(handle) });
    }

    /// Moves and sizes a popup or dialog on the screen, or a child in its parent. Windows places tiled windows itself.
    pub fn move_to(self, ui: &mut Ui, place: Rect) {
        let (width, height) = (place.width(), place.height());
        // SAFETY: the window exists.
        self.lend(ui, |handle| unsafe { sys::MoveWindow(handle, place.left, place.top, width, height, sys::TRUE) });
    }

    /// Zooms a main window to the full screen, or back.
    pub fn toggle_zoom(self, ui: &mut Ui) {
        // SAFETY: the message carries no pointer.
        self.lend(ui, |handle| unsafe { sys::SendMessage(handle, sys::WM_SYSCOMMAND, sys::SC_ZOOM, 0) });
    }

    /// Turns a main window into an icon. It does nothing to any other window.
    pub fn make_icon(self, ui: &mut Ui) {
        // Windows 1.x would make an icon of a popup, spoil its owner's handle, and hang when it is destroyed.
        if self.has_style(sys::WS_POPUP | sys::WS_CHILD) {
            return;
        }
        // SAFETY: the window exists.
        self.lend(ui, |handle| unsafe { sys::CloseWindow(handle) });
    }

    /// Opens a main window that is an icon.
    pub fn open_icon(self, ui: &mut Ui) {
        // SAFETY: the window exists.
        self.lend(ui, |handle| unsafe { sys::OpenIcon(handle) });
    }

    /// Does what the system menu's Close does, once the current handler has returned.
    pub fn close(self) {
        // SAFETY: the message carries no pointer.
        self.change(|handle| unsafe { sys::PostMessage(handle, sys::WM_CLOSE, 0, 0) });
    }

    /// Destroys the window now, without asking. A modal dialog is cancelled instead. Any handler may call
    /// it, even a control's own notification.
    ///
    /// It does nothing while a modal dialog or message box is open that belongs to the window, or to one that it owns.
    pub fn destroy(self, ui: &mut Ui) {
        self.end(ui, crate::CANCEL);
    }

    pub(crate) fn end(self, ui: &mut Ui, result: u16) {
        self.lend(ui, |handle| {
            if dialog::is_modal(handle) {
                destruction::cancel_painting(handle);
                // SAFETY: the window is a modal dialog.
                unsafe { sys::EndDialog(handle, result as i16) };
            } else if !modal::waits_on(handle) {
                destruction::destroy(handle);
            }
        });
    }

    /// Queues [`Message::Posted`](crate::Message::Posted). A program's queue holds only a few messages.
    pub fn post(self, value: u16) -> Result<()> {
        // SAFETY: the message carries no pointer.
        Error::Unavailable.unless(unsafe { sys::PostMessage(self.live()?, crate::message::POSTED, value, 0) } != 0)
    }

    /// Starts or restarts the timer `id`, from 1 to 32766. The clock ticks every 55 ms.
    pub fn set_timer(self, id: u16, milliseconds: u16) -> Result<()> {
        Error::InvalidArgument.unless((1..CATCH_UP_TIMER).contains(&id))?;
        self.kill_timer(id);
        // SAFETY: the window exists, and there is no callback.
        Error::Unavailable.unless(unsafe { sys::SetTimer(self.live()?, id, milliseconds, Far::NULL) } != 0)
    }

    /// Stops the timer `id`.
    pub fn kill_timer(self, id: u16) {
        // SAFETY: the window exists.
        self.call(|handle| unsafe { sys::KillTimer(handle, id) });
    }

    /// Sends all mouse messages to this window, until [`release_mouse`](Self::release_mouse).
    pub fn capture_mouse(self) {
        // SAFETY: the window exists.
        self.change(|handle| unsafe { sys::SetCapture(handle) });
    }

    /// Ends [`capture_mouse`](Self::capture_mouse).
    pub fn release_mouse(self) {
        // SAFETY: it takes no argument.
        unsafe { sys::ReleaseCapture() }
    }

    /// The menu bar.
    pub fn menu(self) -> Menu {
        Menu::bar(self)
    }

    /// This window's own copy of the system menu.
    pub fn system_menu(self) -> Menu {
        Menu::system(self)
    }
}
