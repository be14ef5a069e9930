use win16_sys as sys;

use crate::control::Notification;
use crate::{Axis, Point, Scroll, Size};

/// Well above the messages of the controls, so that posting to one does no harm.
pub(crate) const POSTED: u16 = sys::WM_USER + 0x100;
/// Stands for WM_DESTROY while the window cannot be freed yet.
pub(crate) const END: u16 = POSTED + 1;
/// Gives a chance to free the windows that have ended.
pub(crate) const FREE: u16 = POSTED + 2;

/// A message as Windows sends it.
#[derive(Clone, Copy)]
pub(crate) struct Raw {
    pub id: u16,
    pub word: u16,
    pub long: u32,
}

impl Raw {
    pub(crate) fn size(kind: SizeKind, size: Size) -> Self {
        Self { id: sys::WM_SIZE, word: kind as u16, long: Point::new(size.width, size.height).to_bits() }
    }
}

/// What [`App::message`](crate::App::message) is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message {
    /// The window exists but is not shown yet.
    Create,
    /// The window is going away.
    Destroy,
    /// The client area has a new size. A tiled window first learns its size from this.
    Size(Size, SizeKind),
    /// The window gained (`true`) or lost the keyboard.
    Focus(bool),
    /// The mouse moved over the client area, or anywhere while it is captured.
    MouseMove(Mouse),
    /// A mouse button went down.
    MouseDown(Mouse),
    /// A mouse button came up.
    MouseUp(Mouse),
    /// The second press of a double click, in a class with [`double_clicks`](crate::Class::double_clicks).
    DoubleClick(Mouse),
    /// A key went down or repeated.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// A character was typed, in the ANSI character set.
    Char(u8),
    /// The menu item, accelerator or button with this id was chosen. Items added to the system menu come this way too.
    Command(u16),
    /// The user has reached for the menus. No timer comes until they close.
    MenuWanted,
    /// A menu is about to open: the moment to tick and grey its items.
    InitMenu,
    /// The timer with this id is due.
    Timer(u16),
    /// Windows is ending. No [`Destroy`](Self::Destroy) follows, and the main function never goes on.
    EndSession,
    /// The user changed the screen colours or WIN.INI.
    SettingsChanged,
    /// The value given to [`Window::post`](crate::Window::post).
    Posted(u16),
    /// The user is working one of the window's own [scroll bars](crate::Window::scroll_bar).
    Scroll(Axis, Scroll),
    /// The [control](crate::control) with this id has something to tell.
    Control(u16, Notification),
}

/// The state of a window after [`Message::Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeKind {
    /// Open.
    Normal = 0,
    /// An icon.
    Icon = 1,
    /// Filling the screen.
    Zoomed = 2,
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The main button.
    Left,
    /// The second button.
    Right,
    /// The third button, which few mice have.
    Middle,
}

/// The mouse at the time of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mouse {
    /// Where it was, in client coordinates.
    pub position: Point,
    /// The button that changed; `None` for a move.
    pub button: Option<Button>,
    keys: u8,
}

impl Mouse {
    /// Whether `button` was held.
    pub fn is_down(self, button: Button) -> bool {
        self.has(match button {
            Button::Left => sys::MK_LBUTTON,
            Button::Right => sys::MK_RBUTTON,
            Button::Middle => sys::MK_MBUTTON,
        })
    }

    /// Whether Shift was held.
    pub fn shift(self) -> bool {
        self.has(sys::MK_SHIFT)
    }

    /// Whether Ctrl was held.
    pub fn control(self) -> bool {
        self.has(sys::MK_CONTROL)
    }

    fn has(self, mask: u16) -> bool {
        u16::from(self.keys) & mask != 0
    }
}

/// A virtual key code. Letters and digits are their upper-case ASCII codes, as in `Key(b'Z')`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub u8);

macro_rules! keys {
    ($($name:ident = $code:ident),* $(,)?) => {
        $(#[doc = concat!("`", stringify!($code), "`.")] pub const $name: Self = Self(sys::$code as u8);)*
    };
}

impl Key {
    keys! {
        BACKSPACE = VK_BACK, TAB = VK_TAB, ENTER = VK_RETURN, ESCAPE = VK_ESCAPE, SPACE = VK_SPACE,
        SHIFT = VK_SHIFT, CONTROL = VK_CONTROL, ALT = VK_MENU,
        LEFT = VK_LEFT, UP = VK_UP, RIGHT = VK_RIGHT, DOWN = VK_DOWN,
        PAGE_UP = VK_PRIOR, PAGE_DOWN = VK_NEXT, HOME = VK_HOME, END = VK_END, INSERT = VK_INSERT, DELETE = VK_DELETE,
        F1 = VK_F1, F2 = VK_F2, F3 = VK_F3, F4 = VK_F4, F5 = VK_F5,
        F6 = VK_F6, F7 = VK_F7, F8 = VK_F8, F9 = VK_F9, F10 = VK_F10,
    }

    /// Whether the key was held at the time of the current message.
    pub fn is_down(self) -> bool {
        // SAFETY: any byte is a valid key code.
        unsafe { sys::GetKeyState(self.0.into()) < 0 }
    }
}

impl Message {
    /// Inlined, so that the messages which a program does not match cost it no code.
    #[inline(always)]
    pub(crate) fn decode(Raw { id, word, long }: Raw) -> Option<Self> {
        let position = Point::from_bits(long);
        let mouse = |button| Mouse { position, button, keys: word as u8 };
        let size = |kind| Self::Size(Size::new(position.x, position.y), kind);
        Some(match id {
            sys::WM_CREATE => Self::Create,
            sys::WM_DESTROY => Self::Destroy,
            sys::WM_SIZE => match word {
                sys::SIZENORMAL => size(SizeKind::Normal),
                sys::SIZEICONIC => size(SizeKind::Icon),
                sys::SIZEFULLSCREEN => size(SizeKind::Zoomed),
                // The rest tell of another window's zoom, and carry no size.
                _ => return None,
            },
            sys::WM_SETFOCUS | sys::WM_KILLFOCUS => Self::Focus(id == sys::WM_SETFOCUS),
            sys::WM_MOUSEMOVE => Self::MouseMove(mouse(None)),
            sys::WM_LBUTTONDOWN => Self::MouseDown(mouse(Some(Button::Left))),
            sys::WM_RBUTTONDOWN => Self::MouseDown(mouse(Some(Button::Right))),
            sys::WM_MBUTTONDOWN => Self::MouseDown(mouse(Some(Button::Middle))),
            sys::WM_LBUTTONUP => Self::MouseUp(mouse(Some(Button::Left))),
            sys::WM_RBUTTONUP => Self::MouseUp(mouse(Some(Button::Right))),
            sys::WM_MBUTTONUP => Self::MouseUp(mouse(Some(Button::Middle))),
            sys::WM_LBUTTONDBLCLK => Self::DoubleClick(mouse(Some(Button::Left))),
            sys::WM_RBUTTONDBLCLK => Self::DoubleClick(mouse(Some(Button::Right))),
            sys::WM_MBUTTONDBLCLK => Self::DoubleClick(mouse(Some(Button::Middle))),
            sys::WM_KEYDOWN => Self::KeyDown(Key(word as u8)),
            // A grey arrow key sends stray releases of the code 0xFF.
            sys::WM_KEYUP if word != 0xFF => Self::KeyUp(Key(word as u8)),
            sys::WM_CHAR => Self::Char(word as u8),
            sys::WM_COMMAND => Self::Command(word),
            sys::WM_SYSCOMMAND if word < sys::SC_SIZE => Self::Command(word),
            sys::WM_SYSCOMMAND if matches!(word & 0xFFF0, sys::SC_MOUSEMENU | sys::SC_KEYMENU) => Self::MenuWanted,
            sys::WM_INITMENU => Self::InitMenu,
            sys::WM_TIMER => Self::Timer(word),
            sys::WM_ENDSESSION if word != 0 => Self::EndSession,
            sys::WM_SYSCOLORCHANGE | sys::WM_WININICHANGE => Self::SettingsChanged,
            POSTED => Self::Posted(word),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(id: u16, word: u16, long: u32) -> Option<Message> {
        Message::decode(Raw { id, word, long })
    }

    #[test]
    fn a_captured_mouse_can_be_left_of_the_window() {
        let Some(Message::MouseUp(mouse)) = decode(0x205, 0x05, 0x0007_FFFD) else { panic!("not a release") };
        assert_eq!((mouse.position, mouse.button), (Point::new(-3, 7), Some(Button::Right)));
        assert!(mouse.is_down(Button::Left) && mouse.shift());
        assert!(!mouse.is_down(Button::Right) && !mouse.control());
    }

    #[test]
    fn a_size_survives_packing() {
        for kind in [SizeKind::Normal, SizeKind::Icon, SizeKind::Zoomed] {
            let size = Size::new(640, 284);
            assert_eq!(Message::decode(Raw::size(kind, size)), Some(Message::Size(size, kind)));
        }
    }

    #[test]
    fn only_the_programs_own_system_commands_are_reported() {
        assert_eq!(decode(0x112, 105, 0), Some(Message::Command(105)));
        assert_eq!(decode(0x112, 0xF060, 0), None);
    }

    #[test]
    fn misleading_messages_are_dropped() {
        let (other_zoom, stray_release, refused_end) = (decode(5, 4, 0), decode(0x101, 0xFF, 0), decode(0x16, 0, 0));
        assert_eq!([other_zoom, stray_release, refused_end], [None; 3]);
    }
}
