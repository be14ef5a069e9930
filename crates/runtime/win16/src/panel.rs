//! What this crate's own boxes share. They are popups with controls, because Windows 1.x makes a dialog only from a
//! resource, and a library has none.

use crate::gdi::WindowDc;
use crate::{Class, Rect, Result, Size, Style};

pub(crate) const CLASS: Class = Class::new(c"Panel").without_style(Style::SYSTEM_MENU);

/// The size of a character of the system font, which is 4 by 8 of a dialog's units.
#[derive(Clone, Copy)]
pub(crate) struct Units(Size);

impl Units {
    pub(crate) fn of_screen() -> Result<Self> {
        let font = WindowDc::screen()?.font_metrics();
        Ok(Self(Size::new(font.average_width, font.height)))
    }

    pub(crate) fn size(self, width: i16, height: i16) -> Size {
        Size::new(width * self.0.width / 4, height * self.0.height / 8)
    }

    pub(crate) fn rect(self, [x, y, width, height]: [i16; 4]) -> Rect {
        let corner = self.size(x, y);
        Rect::at(crate::Point::new(corner.width, corner.height), self.size(width, height))
    }
}
