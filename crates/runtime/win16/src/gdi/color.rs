use win16_sys::{self as sys, COLORREF};

/// A colour. EGA has the eight named here: a brush dithers any other, while pens and text take the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Color(pub(super) COLORREF);

impl Color {
    /// No red, green or blue.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Full red.
    pub const RED: Self = Self::rgb(255, 0, 0);
    /// Full green.
    pub const GREEN: Self = Self::rgb(0, 255, 0);
    /// Full red and green.
    pub const YELLOW: Self = Self::rgb(255, 255, 0);
    /// Full blue.
    pub const BLUE: Self = Self::rgb(0, 0, 255);
    /// Full red and blue.
    pub const MAGENTA: Self = Self::rgb(255, 0, 255);
    /// Full green and blue.
    pub const CYAN: Self = Self::rgb(0, 255, 255);
    /// Full red, green and blue.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// The colour with these amounts of red, green and blue.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(sys::RGB(red, green, blue))
    }

    /// The amounts of red, green and blue.
    pub const fn to_rgb(self) -> [u8; 3] {
        let [red, green, blue, _] = self.0.to_le_bytes();
        [red, green, blue]
    }

    /// The colour that the user chose for a part of the screen.
    pub fn system(part: SystemColor) -> Self {
        // SAFETY: the index is in range.
        Self(unsafe { sys::GetSysColor(part as i16) })
    }
}

/// A part of the screen whose colour is set in the Control Panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum SystemColor {
    /// The track of a scroll bar.
    ScrollBar = sys::COLOR_SCROLLBAR,
    /// The screen behind all windows, and the icon area.
    Desktop = sys::COLOR_BACKGROUND,
    /// The title bar of the window in use.
    ActiveCaption = sys::COLOR_ACTIVECAPTION,
    /// The title bars of the other windows.
    InactiveCaption = sys::COLOR_INACTIVECAPTION,
    /// The background of menus.
    Menu = sys::COLOR_MENU,
    /// The background of a client area.
    Window = sys::COLOR_WINDOW,
    /// The lines around windows.
    WindowFrame = sys::COLOR_WINDOWFRAME,
    /// Text in menus.
    MenuText = sys::COLOR_MENUTEXT,
    /// Text in a client area.
    WindowText = sys::COLOR_WINDOWTEXT,
    /// Text in title bars.
    CaptionText = sys::COLOR_CAPTIONTEXT,
}
