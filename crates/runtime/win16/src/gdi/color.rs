use win16_sys::{self as sys, COLORREF};

/// A colour. EGA has the eight named here: a brush dithers any other, while pens and text take the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Color(pub(super) COLORREF);

#[allow(missing_docs)]
impl Color {
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    pub const RED: Self = Self::rgb(255, 0, 0);
    pub const GREEN: Self = Self::rgb(0, 255, 0);
    pub const YELLOW: Self = Self::rgb(255, 255, 0);
    pub const BLUE: Self = Self::rgb(0, 0, 255);
    pub const MAGENTA: Self = Self::rgb(255, 0, 255);
    pub const CYAN: Self = Self::rgb(0, 255, 255);
    pub const WHITE: Self = Self::rgb(255, 255, 255);
}

impl Color {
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
#[allow(missing_docs)]
pub enum SystemColor {
    ScrollBar = sys::COLOR_SCROLLBAR,
    Desktop = sys::COLOR_BACKGROUND,
    ActiveCaption = sys::COLOR_ACTIVECAPTION,
    InactiveCaption = sys::COLOR_INACTIVECAPTION,
    Menu = sys::COLOR_MENU,
    Window = sys::COLOR_WINDOW,
    WindowFrame = sys::COLOR_WINDOWFRAME,
    MenuText = sys::COLOR_MENUTEXT,
    WindowText = sys::COLOR_WINDOWTEXT,
    CaptionText = sys::COLOR_CAPTIONTEXT,
}
