use core::ops::Deref;

use win16_sys::{self as sys, FARPROC, Far, HWND, LPSTR, MSG, RECT};

use crate::destruction::{self, Hold};
use crate::identity::{self, SerialNumber};
use crate::message::{POSTED, Raw};
use crate::start::INSTANCE;
use crate::ui::Global;
use crate::{Error, Point, Rect, Result, Ui, Window, app, glyphs, modal, resource, system};

/// The id of the OK button, which Enter also sends.
pub const OK: u16 = sys::IDOK as u16;
/// The id of the Cancel button, which Escape and the system menu's Close also send.
pub const CANCEL: u16 = sys::IDCANCEL as u16;

/// What a dialog's handler is told. Each number but a timer's and a posted one is a control's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DialogMessage {
    /// The controls exist but are not shown yet. The first one gets the keyboard, unless the handler focuses another.
    Init,
    /// A button was pressed. Windows 1.x does not tick a radio button itself: call [`Dialog::check_radio`].
    Command(u16),
    /// An edit control's text may have changed.
    TextChanged(u16),
    /// A list box has a new selection.
    SelectionChanged(u16),
    /// An item of a list box was double-clicked.
    DoubleClick(u16),
    /// The timer with this id is due.
    Timer(u16),
    /// The value given to [`Window::post`].
    Posted(u16),
    /// The dialog is going away.
    Destroy,
    /// The user has moved a [scroll bar](Dialog::scroll_bar_item).
    Scrolled(u16),
}

impl DialogMessage {
    fn decode(Raw { id, word, long }: Raw) -> Option<Self> {
        Some(match id {
            sys::WM_INITDIALOG => Self::Init,
            // Codes are matched exactly: an edit control sends one of junk as its dialog opens.
            sys::WM_COMMAND => match (long >> 16) as u16 {
                sys::BN_CLICKED => Self::Command(word),
                sys::EN_CHANGE => Self::TextChanged(word),
                sys::LBN_SELCHANGE => Self::SelectionChanged(word),
                sys::LBN_DBLCLK => Self::DoubleClick(word),
                _ => return None,
            },
            sys::WM_CLOSE => Self::Command(CANCEL),
            sys::WM_TIMER => Self::Timer(word),
            POSTED => Self::Posted(word),
            sys::WM_DESTROY => Self::Destroy,
            _ => return None,
        })
    }
}

/// An open dialog. It is a [`Window`] too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialog {
    window: Window,
    template: u16,
}

type Handler<'a> = dyn Fn(&mut Ui, Dialog, DialogMessage) + 'a;

/// The record of one dialog. It is free while `template` is 0, and `window` is null until WM_INITDIALOG.
struct Slot {
    template: Global<u16>,
    window: Global<HWND>,
    /// A modal dialog's handler. A modeless dialog reports to the app.
    handler: Global<Option<&'static Handler<'static>>>,
}

static SLOTS: [Slot; Dialog::MAX_OPEN] =
    [const { Slot { template: Global::new(0), window: Global::new(HWND::NULL), handler: Global::new(None) } };
        Dialog::MAX_OPEN];

/// The slot of the dialog whose WM_INITDIALOG comes next.
static OPENING: Global<Option<&'static Slot>> = Global::new(None);

impl Slot {
    fn of(window: HWND) -> Option<&'static Self> {
        SLOTS.iter().find(|slot| slot.window.get() == window)
    }

    fn free(&self) {
        self.template.set(0);
        self.window.set(HWND::NULL);
        self.handler.set(None);
    }

    /// Takes a slot and has `open` make the dialog, from the template's name, the owner and the dialog procedure.
    fn open<R>(
        ui: &mut Ui,
        template: u16,
        owner: Option<Window>,
        handler: Option<&'static Handler<'static>>,
        open: impl FnOnce(LPSTR, HWND, FARPROC) -> R,
    ) -> Result<(&'static Self, R)> {
        crate::library::forbid();
        let name = resource::require(sys::RT_DIALOG, template)?;
        let owner = match owner {
            // A window can still ask a last question in its `Destroy` message, but can own nothing.
            Some(owner) if handler.is_none() || owner.is_open() || !owner.exists() => owner.live()?,
            _ => HWND::NULL,
        };
        let slot = SLOTS.iter().find(|slot| slot.template.get() == 0).ok_or(Error::Unavailable)?;
        slot.template.set(template);
        slot.handler.set(handler);
        let outer = OPENING.replace(Some(slot));
        let _hold = Hold::new();
        let result = ui.lend(|| open(name, owner, Far::from_bits(dialog_procedure_address())));
        OPENING.set(outer);
        Ok((slot, result))
    }
}

impl Dialog {
    /// How many dialogs a program can have open at once.
    pub const MAX_OPEN: usize = 6;

    /// Runs the dialog resource `template` until `handler` calls [`close`](Self::close), and returns the value given
    /// there. `owner` and the program's other windows take no input meanwhile, but still paint and get their timers.
    #[inline(always)]
    pub fn modal(
        ui: &mut Ui,
        template: u16,
        owner: impl Into<Option<Window>>,
        handler: impl Fn(&mut Ui, Dialog, DialogMessage),
    ) -> Result<u16> {
        resource::announce(sys::RT_DIALOG, template);
        Self::run_modal(ui, template, owner.into(), &handler)
    }

    /// Runs a dialog that only needs OK or Cancel to close it, such as an About box, and returns which it was.
    #[inline(always)]
    pub fn show(ui: &mut Ui, template: u16, owner: impl Into<Option<Window>>) -> Result<u16> {
        Self::modal(ui, template, owner, |ui, dialog, message| dialog.close_on_ok_or_cancel(ui, message))
    }

    fn run_modal(ui: &mut Ui, template: u16, owner: Option<Window>, handler: &Handler<'_>) -> Result<u16> {
        // SAFETY: the slot is freed below, and by then every callback that copied the reference has returned.
        let handler = unsafe { core::mem::transmute::<&Handler<'_>, &'static Handler<'static>>(handler) };
        // SAFETY: `open` has checked the template and the owner.
        let (slot, result) = Slot::open(ui, template, owner, Some(handler), |name, owner, procedure| unsafe {
            modal::run(owner, || sys::DialogBox(INSTANCE.get(), name, owner, procedure))
        })?;
        let opened = !slot.window.get().is_null();
        slot.free();
        Error::OutOfMemory.unless(opened).map(|()| result as u16)
    }

    /// Opens the dialog resource `template` beside `owner`, which stays usable. It reports to
    /// [`App::dialog`](crate::App::dialog). If it is open already, it comes to the front.
    #[inline(always)]
    pub fn modeless(ui: &mut Ui, template: u16, owner: Window) -> Result<Self> {
        resource::announce(sys::RT_DIALOG, template);
        Self::open_modeless(ui, template, owner)
    }

    fn open_modeless(ui: &mut Ui, template: u16, owner: Window) -> Result<Self> {
        if let Some(dialog) = Self::find(template) {
            dialog.activate(ui);
            return Ok(dialog);
        }
        // SAFETY: `open` has checked the template and the owner.
        let (slot, handle) = Slot::open(ui, template, Some(owner), None, |name, owner, procedure| unsafe {
            sys::CreateDialog(INSTANCE.get(), name, owner, procedure)
        })?;
        if slot.window.get().is_null() {
            slot.free();
        }
        let window = Window::of(handle);
        if window.number() == SerialNumber::NONE {
            if !handle.is_null() {
                // SAFETY: the dialog exists, and nothing else knows of it.
                ui.lend(|| unsafe { sys::DestroyWindow(handle) });
            }
            return Err(Error::OutOfMemory);
        }
        window.set_visible(ui, true);
        Ok(Self { window, template })
    }

    /// Keeps the dialog resource `template` in memory between uses, unless it is discardable. Windows otherwise reads
    /// it from the program's disk each time.
    pub fn keep_template(template: u16) {
        resource::keep(sys::RT_DIALOG, template);
    }

    /// The open dialog that was made from `template`.
    pub fn find(template: u16) -> Option<Self> {
        let slot = SLOTS.iter().find(|slot| slot.template.get() == template && !slot.window.get().is_null())?;
        Some(Self { window: Window::of(slot.window.get()), template })
    }

    /// Whether the program has any dialog open.
    pub fn any_open() -> bool {
        SLOTS.iter().any(|slot| slot.template.get() != 0)
    }

    /// The id of the resource that it was made from.
    pub const fn template(self) -> u16 {
        self.template
    }

    /// Closes the dialog. A modal one returns `result`; for a modeless one this is [`Window::destroy`].
    pub fn close(self, ui: &mut Ui, result: u16) {
        self.window.end(ui, result);
    }

    /// Closes the dialog if `message` is [`OK`] or [`CANCEL`], with that as its result.
    pub fn close_on_ok_or_cancel(self, ui: &mut Ui, message: DialogMessage) {
        if let DialogMessage::Command(id @ (OK | CANCEL)) = message {
            self.close(ui, id);
        }
    }

    /// The control with this id. If there is none, the result is a window that does not exist.
    pub fn item(self, id: u16) -> Window {
        // SAFETY: the window exists.
        let control = self.call(|handle| unsafe { sys::GetDlgItem(handle, id) });
        identity::assign(control, self.number());
        Window::of(control)
    }

    /// Turns the units of the template into pixels.
    pub fn to_pixels(self, units: Rect) -> Rect {
        let mut rect = RECT::from(units);
        // SAFETY: Windows changes the rectangle in place.
        self.call(|handle| unsafe { sys::MapDialogRect(handle, (&mut rect).into()) });
        rect.into()
    }

    /// Moves the dialog to the middle of the screen. Call it on [`DialogMessage::Init`].
    pub fn center(self, ui: &mut Ui) {
        let place = Rect::at(Point::default(), system::screen_size()).centered(self.screen_rect().size());
        // Text is drawn fastest, and patterns line up, on a byte boundary.
        self.move_to(ui, Rect::at(Point::new(place.left.max(0) & !7, place.top.max(0)), place.size()));
    }
}

impl Deref for Dialog {
    type Target = Window;

    fn deref(&self) -> &Window {
        &self.window
    }
}

impl From<Dialog> for Option<Window> {
    fn from(dialog: Dialog) -> Self {
        Some(dialog.window)
    }
}

/// Whether `window` is a dialog that only its own loop may destroy.
pub(crate) fn is_modal(window: HWND) -> bool {
    Slot::of(window).is_some_and(|slot| slot.handler.get().is_some())
}

/// Offers a key message to the open dialogs, and tells whether one took it.
///
/// # Safety
/// `message` must lead to a message from the queue.
pub(crate) unsafe fn take_key(message: Far<MSG>) -> bool {
    // SAFETY: the window is a dialog, and the caller vouches for the message.
    SLOTS
        .iter()
        .any(|slot| Window::of(slot.window.get()).call(|handle| unsafe { sys::IsDialogMessage(handle, message) }) != 0)
}

unsafe extern "C" {
    #[link_name = "i8086.far_address.Win16DialogProc"]
    safe fn dialog_procedure_address() -> u32;
}

#[unsafe(export_name = "callback.Win16DialogProc")]
extern "C" fn dialog_procedure(handle: HWND, id: u16, word: u16, long: u32) -> sys::BOOL {
    if id == sys::WM_INITDIALOG
        && let Some(slot) = OPENING.take()
    {
        if identity::assign(handle, SerialNumber::next()) {
            slot.window.set(handle);
            // A modal loop may send a timer while a control tracks the mouse.
            Hold::extend();
        } else if slot.handler.get().is_some() {
            // SAFETY: the window is a modal dialog.
            unsafe { sys::EndDialog(handle, 0) };
        }
    }
    destruction::around(handle, id, |id| deliver(handle, Raw { id, word, long }))
}

fn deliver(handle: HWND, raw @ Raw { id, .. }: Raw) -> sys::BOOL {
    let scrolled = if crate::control::any_numbered() { crate::control::follow(raw) } else { None };
    let Some(message) = scrolled.map(DialogMessage::Scrolled).or(DialogMessage::decode(raw)) else { return sys::FALSE };
    let Some(slot) = Slot::of(handle) else { return sys::FALSE };
    let dialog = Dialog { window: Window::of(handle), template: slot.template.get() };
    let handler = slot.handler.get();
    if id == sys::WM_DESTROY && handler.is_none() {
        slot.free();
    }
    // SAFETY: it takes no argument.
    let focus = || unsafe { sys::GetFocus() };
    let focus_before = focus();
    let shows_glyphs = id == sys::WM_INITDIALOG && glyphs::is_in_use();
    if shows_glyphs {
        glyphs::adopt_dialog(handle);
    }
    Ui::enter(|ui| match (handler, app::current()) {
        (Some(handler), _) => handler(ui, dialog, message),
        (None, _) if let Some(state) = crate::window_state::of_owner(handle) => state.dialog(ui, dialog, message),
        (None, Some(app)) => app.dialog(ui, dialog, message),
        (None, None) => {}
    });
    if shows_glyphs && dialog.is_open() {
        glyphs::make_room(handle);
    }
    match id {
        sys::WM_INITDIALOG => (focus() == focus_before).into(),
        _ => (id != sys::WM_DESTROY).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notification_codes_are_matched_exactly() {
        let command = |code: u32| DialogMessage::decode(Raw { id: 0x111, word: 9, long: code << 16 | 0x1234 });
        assert_eq!(command(0), Some(DialogMessage::Command(9)));
        assert_eq!(command(1), Some(DialogMessage::SelectionChanged(9)));
        assert_eq!(command(2), Some(DialogMessage::DoubleClick(9)));
        assert_eq!(command(0x300), Some(DialogMessage::TextChanged(9)));
        assert_eq!([command(0x100), command(0x301), command(0x4702)], [None; 3]);
    }
}
