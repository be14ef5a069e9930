//! Opens windows that have their own handlers and state.

use core::ffi::CStr;

use win16_sys::{self as sys, Far, HMENU, HWND, RECT};

use super::{ANYWHERE, Class};
use crate::ansi::Ansi;
use crate::flags::flags;
use crate::start::SHOW_COMMAND;
use crate::{App, Error, Point, Rect, Result, Size, Text, Ui, Window, WindowState, app, modal, system};

flags! {
    /// The parts of a window's frame, for [`Class::with_style`] and [`Class::without_style`].
    Style {
        /// A thin line around the window.
        BORDER = sys::WS_BORDER,
        /// The thick frame of a dialog. It excludes a caption and a border.
        DIALOG_FRAME = sys::WS_DLGFRAME,
        /// A title bar and a border. A tiled window always has them, and a popup by default.
        CAPTION = sys::WS_CAPTION,
        /// The box at the left of the title bar. Tiled windows and popups have it by default.
        SYSTEM_MENU = sys::WS_SYSMENU,
        /// The box at the right of the title bar. A tiled window has it by default.
        SIZE_BOX = sys::WS_SIZEBOX,
        /// A [scroll bar](Window::scroll_bar) along the bottom.
        HORIZONTAL_SCROLL = sys::WS_HSCROLL,
        /// A [scroll bar](Window::scroll_bar) at the right.
        VERTICAL_SCROLL = sys::WS_VSCROLL,
        /// Drawing leaves the children alone. A tiled window has it by default, until it gets a group box.
        CLIP_CHILDREN = sys::WS_CLIPCHILDREN,
        /// A child's drawing leaves the children that overlap it alone.
        CLIP_SIBLINGS = sys::WS_CLIPSIBLINGS,
    }
}

/// Where [`Class::open`] puts a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Among the main windows. Windows chooses its place and size.
    Tiled,
    /// Above its owner, at this rectangle of the screen. It is destroyed with its owner.
    Popup(Window, Rect),
    /// At this rectangle of its parent's client area. It is destroyed with its parent.
    Child(Window, Rect),
}

const POPUP: u32 = sys::WS_POPUPWINDOW | sys::WS_CAPTION;

impl Class<'_> {
    /// Opens a window whose messages go to `app`, and which keeps `app` until it is destroyed.
    ///
    /// A program runs until its last tiled window is gone. If it has none from [`run`](Self::run), it calls
    /// [`Ui::run_windows`] after opening the first.
    pub fn open<A: App + 'static>(self, ui: &mut Ui, title: &CStr, place: Place, app: A) -> Result<WindowState<A>> {
        let (style, parent, area, show) = match place {
            Place::Tiled => {
                let show = if app::is_running() { sys::SHOW_OPENWINDOW } else { SHOW_COMMAND.get() };
                (sys::WS_TILEDWINDOW | sys::WS_CLIPCHILDREN, HWND::NULL, ANYWHERE, show)
            }
            Place::Popup(owner, area) => (POPUP, owner.live()?, super::corner_and_size(area), super::show_popup()),
            Place::Child(parent, area) => {
                (sys::WS_CHILD, parent.live()?, super::corner_and_size(area), sys::SHOW_OPENWINDOW)
            }
        };
        let class = if style == sys::WS_CHILD { Self { menu: None, ..self } } else { self };
        let (name, title, style) = (class.private_name(), Ansi::new(title), class.styled(style));
        let description = Class { name: &name, ..class }.description()?;
        let [x, y, width, height] = area;
        // SAFETY: the strings end in NUL, the menu exists and the parent is alive.
        let create = || unsafe {
            let (name, instance) = (description.lpszClassName, description.hInstance);
            sys::CreateWindow(
                name,
                title.as_far(),
                style,
                x,
                y,
                width,
                height,
                parent,
                HMENU::NULL,
                instance,
                Far::NULL,
            )
        };
        // Windows 1.x cannot say whether it has a class, and keeps each copy that it is given.
        // SAFETY: the description outlives the call.
        let register = || unsafe { sys::RegisterClass((&description).into()) } != 0;
        let state = WindowState::open(app, class.load_accelerators()?, place == Place::Tiled, || {
            ui.lend(|| match create() {
                HWND::NULL if register() => create(),
                handle => handle,
            })
        })?;
        state.window().show_as(ui, show);
        Ok(state)
    }

    /// Opens a popup whose client area has `size`, in the middle of the screen, and handles messages until it has been
    /// destroyed. The program's other windows take no input meanwhile. Read the outcome from the state that it returns.
    pub fn run_modal<A: App + 'static>(
        self,
        ui: &mut Ui,
        title: &CStr,
        owner: Window,
        size: Size,
        app: A,
    ) -> Result<WindowState<A>> {
        self.modal_during(ui, title, owner, size, app, |ui, state| {
            while state.window().is_open() {
                app::wait(ui);
            }
            state.clone()
        })
    }

    /// Shows such a popup while `work` runs.
    pub(crate) fn modal_during<A: App + 'static, R>(
        self,
        ui: &mut Ui,
        title: &CStr,
        owner: Window,
        size: Size,
        app: A,
        work: impl FnOnce(&mut Ui, &WindowState<A>) -> R,
    ) -> Result<R> {
        let (owner, focus) = (owner.top_level(), Window::focused());
        let (handle, was_enabled) = (owner.live()?, owner.is_enabled());
        let place = Place::Popup(owner, self.centered(size));
        let run = |ui: &mut Ui| {
            let state = self.open(ui, title, place, app)?;
            state.window().activate(ui);
            state.window().focus(ui);
            owner.set_enabled(ui, false);
            let result = work(ui, &state);
            owner.set_enabled(ui, was_enabled);
            state.window().destroy(ui);
            Ok(result)
        };
        let result = ui.lend(|| modal::run(handle, || Ui::enter(run))).unwrap_or(Err(Error::Unavailable));
        owner.activate(ui);
        focus.unwrap_or(owner).focus(ui);
        result
    }

    /// The place of a popup with a client area of `size`, in the middle of the screen.
    fn centered(self, size: Size) -> Rect {
        let mut frame = RECT::from(Rect::at(Point::default(), size));
        // SAFETY: Windows changes the rectangle in place.
        unsafe { sys::AdjustWindowRect((&mut frame).into(), self.styled(POPUP), self.menu.is_some().into()) };
        let place = Rect::at(Point::default(), system::screen_size()).centered(Rect::from(frame).size());
        // Text is drawn fastest, and patterns line up, with the client area on a byte boundary.
        let left = ((place.left - frame.left).max(8) & !7) + frame.left;
        Rect::at(Point::new(left, place.top.max(0)), place.size())
    }

    /// A name that only this program's classes with the same settings have, so that one registration serves for good.
    fn private_name(self) -> Text<64> {
        let procedure = app::window_procedure_address();
        let switches = self.style << 2 | u16::from(self.arrow) << 1 | u16::from(self.background);
        let mut name = Text::<64>::from(c"~");
        for part in
            [(procedure >> 16) as u16, procedure as u16, switches, self.icon.unwrap_or(0), self.menu.unwrap_or(0)]
        {
            name.push_hex(part);
        }
        *name.push_bytes(self.name.to_bytes())
    }
}
