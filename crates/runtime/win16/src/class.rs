mod open;

use core::ffi::CStr;

use win16_sys::{self as sys, Far, HACCEL, HBRUSH, HMENU, HWND, WNDCLASS};

pub use self::open::{Place, Style};
use crate::ansi::Ansi;
use crate::identity::{self, Record, SerialNumber};
use crate::start::INSTANCE;
use crate::{App, Cursor, Error, Icon, Rect, Result, Ui, Window, app, resource, system};

/// A kind of window: its icon, menu, cursor, background and frame.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Class<'a> {
    name: &'a CStr,
    style: u16,
    icon: Option<u16>,
    menu: Option<u16>,
    accelerators: Option<u16>,
    arrow: bool,
    background: bool,
    added: Style,
    removed: Style,
}

/// Windows 1.x ignores the place of a tiled window, and later versions take this value as "anywhere".
const ANYWHERE: [i16; 4] = [i16::MIN; 4];

fn corner_and_size(place: Rect) -> [i16; 4] {
    [place.left, place.top, place.width(), place.height()]
}

/// How to show a new popup. Only later versions activate it.
fn show_popup() -> i16 {
    if system::version().0 < 2 { sys::SHOW_OPENNOACTIVATE } else { sys::SHOW_OPENWINDOW }
}

impl<'a> Class<'a> {
    /// A class with the arrow cursor and the user's window colour, whose windows repaint in full when resized.
    ///
    /// All programs share one list of class names, so use the program's own name.
    #[inline]
    pub const fn new(name: &'a CStr) -> Self {
        let style = sys::CS_HREDRAW | sys::CS_VREDRAW;
        let (added, removed) = (Style::PLAIN, Style::PLAIN);
        Self { name, style, icon: None, menu: None, accelerators: None, arrow: true, background: true, added, removed }
    }

    /// Sets the icon resource. Without one, [`App::paint`] draws the icon too.
    #[inline]
    pub const fn icon(self, id: u16) -> Self {
        Self { icon: Some(id), ..self }
    }

    /// Sets the menu resource.
    #[inline]
    pub const fn menu(self, id: u16) -> Self {
        Self { menu: Some(id), ..self }
    }

    /// Sets the accelerator table that [`run`](Self::run) and [`open`](Self::open) use.
    #[inline]
    pub const fn accelerators(self, id: u16) -> Self {
        Self { accelerators: Some(id), ..self }
    }

    /// Reports the second click of a pair as [`Message::DoubleClick`](crate::Message::DoubleClick).
    #[inline]
    pub const fn double_clicks(self) -> Self {
        Self { style: self.style | sys::CS_DBLCLKS, ..self }
    }

    /// Leaves the cursor to the program, which calls [`Cursor::show`] on every mouse move.
    #[inline]
    pub const fn own_cursor(self) -> Self {
        Self { arrow: false, ..self }
    }

    /// Leaves the background to [`App::paint`]. Nothing is erased first, so nothing flickers.
    #[inline]
    pub const fn own_background(self) -> Self {
        Self { background: false, ..self }
    }

    /// Adds parts to the frame.
    #[inline]
    pub const fn with_style(self, style: Style) -> Self {
        Self { added: self.added.and(style), ..self }
    }

    /// Takes away parts that the frame has by default. Those of [`with_style`](Self::with_style) are added afterwards.
    #[inline]
    pub const fn without_style(self, style: Style) -> Self {
        Self { removed: self.removed.and(style), ..self }
    }

    #[inline(always)]
    fn styled(self, default: u32) -> u32 {
        default & !self.removed.0 | self.added.0
    }

    /// Opens the program's main window, tiled, and hands messages to `app` until no tiled window is left.
    #[inline]
    pub fn run(self, ui: &mut Ui, title: &CStr, app: &impl App) -> Result<()> {
        let style = sys::WS_TILEDWINDOW | sys::WS_CLIPCHILDREN;
        app::run(ui, app, self.load_accelerators()?, |ui| self.create(ui, title, style, ANYWHERE, HWND::NULL))
    }

    #[inline(always)]
    fn load_accelerators(self) -> Result<HACCEL> {
        let Some(id) = self.accelerators else { return Ok(HACCEL::NULL) };
        let name = resource::require(sys::RT_ACCELERATOR, id)?;
        // SAFETY: the resource exists.
        Ok(unsafe { sys::LoadAccelerators(INSTANCE.get(), name) })
    }

    /// Opens a window with a caption that floats above `owner`, at `place` on the screen.
    pub fn open_popup(self, ui: &mut Ui, owner: Window, title: &CStr, place: Rect) -> Result<Window> {
        // Windows 1.x loses track of a popup that is made visible, and hidden during its `Create` message.
        let popup = self.open_in(ui, owner, title, sys::WS_POPUPWINDOW | sys::WS_CAPTION, place)?;
        popup.show_as(ui, show_popup());
        Ok(popup)
    }

    /// Opens a window at `place` inside `parent`'s client area.
    pub fn open_child(self, ui: &mut Ui, parent: Window, place: Rect) -> Result<Window> {
        Self { menu: None, ..self }.open_in(ui, parent, c"", sys::WS_CHILD | sys::WS_VISIBLE, place)
    }

    fn open_in(self, ui: &mut Ui, parent: Window, title: &CStr, style: u32, place: Rect) -> Result<Window> {
        self.create(ui, title, style, corner_and_size(place), parent.live()?)
    }

    #[inline(always)]
    fn description(self) -> Result<WNDCLASS> {
        crate::library::forbid();
        Ok(WNDCLASS {
            style: self.style,
            lpfnWndProc: Far::from_bits(app::window_procedure_address()),
            hInstance: INSTANCE.get(),
            // Wine cannot read a 1.x icon, and a window is usable without one.
            hIcon: self.icon.and_then(|id| Icon::load(id).ok()).map(Icon::as_raw).unwrap_or_default(),
            hCursor: if self.arrow { Cursor::arrow().as_raw() } else { Default::default() },
            hbrBackground: HBRUSH(if self.background { sys::COLOR_WINDOW as u16 + 1 } else { 0 }),
            lpszMenuName: self.menu.map_or(Ok(Far::NULL), |id| resource::require(sys::RT_MENU, id))?,
            lpszClassName: self.name.into(),
            ..WNDCLASS::default()
        })
    }

    #[inline]
    fn create(self, ui: &mut Ui, title: &CStr, style: u32, place: [i16; 4], parent: HWND) -> Result<Window> {
        let (class, style) = (self.description()?, self.styled(style));
        let [x, y, width, height] = place;
        let title = Ansi::new(title);
        // SAFETY: the strings end in NUL, the menu exists and the parent is alive.
        let handle = ui.lend(|| unsafe {
            // Later versions refuse a class that is there already, which does no harm.
            sys::RegisterClass((&class).into());
            let (name, title, instance) = (class.lpszClassName, title.as_far(), class.hInstance);
            sys::CreateWindow(name, title, style, x, y, width, height, parent, HMENU::NULL, instance, Far::NULL)
        });
        // The window has its number already, unless the class is one that Windows or another program registered.
        let numbered = Record::of(handle).is_known() || identity::assign(handle, SerialNumber::next());
        Error::OutOfMemory.unless(numbered).map(|()| Window::of(handle))
    }
}
