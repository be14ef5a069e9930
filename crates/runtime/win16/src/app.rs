//! The window procedure and the message loop.

use win16_sys::{self as sys, Far, HACCEL, HWND, MSG, PAINTSTRUCT};

use crate::destruction::{self, Hold};
use crate::identity::{self, SerialNumber};
use crate::message::Raw;
use crate::ui::Global;
use crate::wm::{RawMessage, Reply};
use crate::{Dc, Dialog, DialogMessage, Error, Message, Rect, Result, SizeKind, Ui, Window};
use crate::{caret, control, dialog, modal, scroll, window_state};

/// The handlers of windows and of their modeless dialogs.
///
/// Given to [`Class::open`](crate::Class::open), they serve that one window. Given to [`Class::run`](crate::Class::run),
/// they serve the main window and every other that has none of its own.
#[allow(unused_variables)]
pub trait App {
    /// Something happened to a window. Afterwards Windows does whatever it does by default.
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {}

    /// Sees [every message](crate::wm) before the other handlers do. With a reply, neither they nor Windows get it.
    fn raw_message(&self, ui: &mut Ui, window: Window, message: RawMessage<'_>) -> Option<Reply> {
        None
    }

    /// Draws a window's client area. Only `area` needs it, and drawing is clipped to that.
    fn paint(&self, ui: &mut Ui, window: Window, dc: &Dc, area: Rect) {}

    /// Whether a window may close. This is the place to ask about unsaved work.
    fn may_close(&self, ui: &mut Ui, window: Window, reason: CloseReason) -> bool {
        true
    }

    /// Something happened in a dialog opened by [`Dialog::modeless`]. By default, OK and Cancel close it.
    fn dialog(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) {
        dialog.close_on_ok_or_cancel(ui, message);
    }

    /// Does a slice of background work when no message waits, and returns whether more is left.
    ///
    /// All other programs stand still during a slice, so keep it short. It is not called while a menu, a message box
    /// or a modal dialog is open.
    fn idle(&self, ui: &mut Ui, main_window: Window) -> bool {
        false
    }
}

/// Why [`App::may_close`] is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CloseReason {
    /// The user chose Close, or the program called [`Window::close`].
    Close,
    /// Windows is about to end. If all programs agree, [`Message::EndSession`] follows.
    EndSession,
}

/// An [`App`] as the window and dialog procedures, which cannot be generic, see it.
pub(crate) trait Procedures {
    fn window(&self, window: Window, raw: Raw) -> Option<u32>;
    fn dialog(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage);
}

impl<A: App> Procedures for A {
    fn window(&self, window: Window, raw: Raw) -> Option<u32> {
        if let Some(reply) = Ui::offer(|ui| self.raw_message(ui, window, RawMessage::new(raw))?.to(raw)) {
            return Some(reply);
        }
        match raw.id {
            sys::WM_PAINT => {
                let mut paint = PAINTSTRUCT::default();
                // SAFETY: this is the window's WM_PAINT, and the DC is used only until EndPaint.
                let dc = unsafe { Dc::from_raw(sys::BeginPaint(window.as_raw(), (&mut paint).into())) };
                if !dc.as_raw().is_null() {
                    Ui::enter(|ui| self.paint(ui, window, &dc, paint.rcPaint.into()));
                }
                // SAFETY: it matches the BeginPaint above, and a window that a raw call has freed is not named.
                unsafe {
                    if identity::is_window(window.as_raw()) {
                        sys::EndPaint(window.as_raw(), (&paint).into());
                    } else {
                        sys::ReleaseDC(HWND::NULL, paint.hdc);
                    }
                }
                Some(0)
            }
            sys::WM_CLOSE if modal::waits_on(window.as_raw()) => {
                crate::beep();
                Some(0)
            }
            sys::WM_CLOSE | sys::WM_QUERYENDSESSION => {
                let reason = if raw.id == sys::WM_CLOSE { CloseReason::Close } else { CloseReason::EndSession };
                (Ui::enter(|ui| self.may_close(ui, window, reason)) == Some(false)).then_some(0)
            }
            _ => {
                let message = match control::is_in_use() {
                    _ if let Some(message) = scroll::message(raw) => message,
                    true => control::decode(raw)?,
                    false => Message::decode(raw)?,
                };
                Ui::enter(|ui| self.message(ui, window, message));
                None
            }
        }
    }

    fn dialog(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) {
        App::dialog(self, ui, dialog, message);
    }
}

static APP: Global<Option<&'static dyn Procedures>> = Global::new(None);
static MAIN_WINDOW: Global<HWND> = Global::new(HWND::NULL);
static ACCELERATORS: Global<HACCEL> = Global::new(HACCEL::NULL);

/// The running app. Use it only inside the current callback.
pub(crate) fn current() -> Option<&'static dyn Procedures> {
    APP.get()
}

/// The timer that makes up for a WM_PAINT or WM_SIZE that came when no handler could run. Windows can send one from
/// a call that takes no token, such as a file call that ends in a system error box.
pub(crate) const CATCH_UP_TIMER: u16 = 0x7FFF;

unsafe extern "C" {
    #[link_name = "i8086.far_address.Win16WindowProc"]
    pub(crate) safe fn window_procedure_address() -> u32;
}

#[unsafe(export_name = "callback.Win16WindowProc")]
extern "C" fn window_procedure(handle: HWND, id: u16, word: u16, long: u32) -> u32 {
    if id == sys::WM_NCCREATE && !identity::assign(handle, SerialNumber::next()) {
        return 0;
    }
    destruction::around(handle, id, |seen| {
        let window = Window::of(handle);
        if caret::is_in_use() && matches!(seen, sys::WM_KILLFOCUS | sys::WM_DESTROY) {
            window.hide_caret();
        }
        if window.exists()
            && let Some(reply) = route(window, Raw { id: seen, word, long })
        {
            reply
        } else if id == sys::WM_CLOSE {
            destruction::destroy(handle);
            0
        } else if identity::is_window(handle) {
            // SAFETY: the window exists, and the message is passed on as it came.
            unsafe { sys::DefWindowProc(handle, id, word, long) }
        } else {
            0
        }
    })
}

/// Gives the reply of the window's handlers to a message, unless it is to get the default treatment.
fn route(window: Window, raw: Raw) -> Option<u32> {
    if !window_state::is_in_use() {
        return deliver(current(), window, raw);
    }
    if raw.id == sys::WM_NCCREATE {
        window_state::attach(window);
    }
    // This keeps the state alive, even if a handler destroys the window.
    let Some(state) = window_state::of(window) else { return deliver(current(), window, raw) };
    let reply = deliver(Some(&*state), window, raw);
    if raw.id == sys::WM_DESTROY {
        window_state::detach(window);
        if !window.has_style(sys::WS_CHILD) {
            wake();
        }
    }
    reply
}

fn deliver(app: Option<&dyn Procedures>, window: Window, raw @ Raw { id, word, .. }: Raw) -> Option<u32> {
    let handle = window.as_raw();
    if Ui::is_busy() {
        if id == sys::WM_PAINT || id == sys::WM_SIZE {
            // SAFETY: the window is alive during its own message.
            unsafe { sys::SetTimer(handle, CATCH_UP_TIMER, 1, Far::NULL) };
        }
    } else if let Some(app) = app {
        if id == sys::WM_TIMER && word == CATCH_UP_TIMER {
            catch_up(app, window);
        } else if let Some(reply) = app.window(window, raw) {
            return Some(reply);
        }
    }
    if id == sys::WM_DESTROY && handle == MAIN_WINDOW.get() {
        MAIN_WINDOW.set(HWND::NULL);
        wake();
    }
    None
}

/// Has the loop see that a window is gone. WM_QUIT would stay behind and dismiss a message box shown after the loop.
#[inline]
fn wake() {
    // SAFETY: no pointer is passed.
    unsafe { sys::PostAppMessage(sys::GetCurrentTask(), sys::WM_NULL, 0, 0) };
}

/// Whether the program has a tiled window.
#[inline(always)]
pub(crate) fn is_running() -> bool {
    !MAIN_WINDOW.get().is_null() || window_state::is_in_use() && window_state::any_tiled()
}

fn catch_up(app: &dyn Procedures, window: Window) {
    window.kill_timer(CATCH_UP_TIMER);
    let kind = if window.is_icon() { SizeKind::Icon } else { SizeKind::Normal };
    app.window(window, Raw::size(kind, window.client_rect().size()));
    window.invalidate_all();
}

/// Makes `app` the receiver of all messages until the window that `create` makes, and any other tiled one, is destroyed.
pub(crate) fn run<A: App>(
    ui: &mut Ui,
    app: &A,
    accelerators: HACCEL,
    create: impl FnOnce(&mut Ui) -> Result<Window>,
) -> Result<()> {
    Error::Unavailable.unless(current().is_none())?;
    // SAFETY: the reference is withdrawn below, and by then every callback that copied it has returned.
    APP.set(Some(unsafe { core::mem::transmute::<&dyn Procedures, &'static dyn Procedures>(app) }));
    let result = create(ui).map(|window| {
        MAIN_WINDOW.set(window.live().unwrap_or_default());
        identity::keep_copy(MAIN_WINDOW.get());
        ACCELERATORS.set(accelerators);
        window.show_first(ui);
        window.update(ui);
        while ui.pump() {
            let wants_more = app.idle(ui, window) | (window_state::is_in_use() && window_state::idle(ui));
            if !wants_more && is_running() {
                wait(ui);
            }
        }
    });
    APP.set(None);
    result
}

impl Ui {
    /// Handles the messages that are waiting, and lets other programs run. Call it now and then in a computation that
    /// cannot be cut into [`App::idle`] slices. It returns `false` once the last tiled window is gone.
    pub fn pump(&mut self) -> bool {
        let mut message = MSG::default();
        self.lend(destruction::free_ended);
        while is_running() {
            // SAFETY: Windows fills the structure.
            if self.lend(|| unsafe { sys::PeekMessage((&mut message).into(), HWND::NULL, 0, 0, sys::TRUE) }) == 0 {
                break;
            }
            dispatch(self, &mut message);
        }
        is_running()
    }
}

/// Waits for a message, and handles it.
pub(crate) fn wait(ui: &mut Ui) {
    let mut message = MSG::default();
    // SAFETY: Windows fills the structure.
    ui.lend(|| unsafe { sys::GetMessage((&mut message).into(), HWND::NULL, 0, 0) });
    dispatch(ui, &mut message);
}

fn dispatch(ui: &mut Ui, message: &mut MSG) {
    let main_window = MAIN_WINDOW.get();
    if message.message == sys::WM_QUIT {
        return Window::of(main_window).destroy(ui);
    }
    let is_key = (sys::WM_KEYFIRST..=sys::WM_KEYLAST).contains(&message.message);
    let (target, accelerators) = (message.hwnd, ACCELERATORS.get());
    let (commanded, accelerators) = match is_key && window_state::is_in_use() {
        true => window_state::accelerators(target, (main_window, accelerators)),
        false => (main_window, accelerators),
    };
    let id = message.message;
    let message = Far::from(message);
    // SAFETY: the message came from the queue.
    ui.lend(|| unsafe {
        let _hold = Hold::for_message(id);
        if is_key {
            // Dialogs come first, so that typing in one does not fire the accelerators.
            if dialog::take_key(message)
                || !accelerators.is_null()
                    && !commanded.is_null()
                    && sys::TranslateAccelerator(commanded, accelerators, message) != 0
                || control::is_in_use() && control::take_key(target, message)
            {
                return;
            }
            sys::TranslateMessage(message);
        }
        if identity::is_window(target) {
            sys::DispatchMessage(message);
        }
    });
    ui.lend(destruction::free_ended);
}
