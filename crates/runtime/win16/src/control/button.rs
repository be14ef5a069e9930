use core::ffi::CStr;

use win16_sys as sys;

use super::{Kind, Placement, send};
use crate::{Result, Ui, Window};

/// What a [`Button`] looks like, and does by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ButtonKind {
    /// An ordinary button.
    Push = sys::BS_PUSHBUTTON,
    /// The same with a bold outline, for the one that Enter stands for.
    DefaultPush = sys::BS_DEFPUSHBUTTON,
    /// A box that each click ticks or clears.
    CheckBox = sys::BS_AUTOCHECKBOX,
    /// A box that each click ticks, greys or clears.
    ThreeState = sys::BS_AUTO3STATE,
    /// A round button. Windows 1.x does not tick it: answer its command with [`Button::set_check`].
    Radio = sys::BS_RADIOBUTTON,
    /// A frame with a title, to put around other controls. It paints nothing inside itself, and so takes
    /// [`Style::CLIP_CHILDREN`](crate::Style::CLIP_CHILDREN) away from its parent.
    GroupBox = sys::BS_GROUPBOX,
}

/// The state of a check box or radio button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// Off.
    Clear = 0,
    /// On.
    Ticked = 1,
    /// Neither, which only a [`ButtonKind::ThreeState`] can be.
    Grey = 2,
}

/// A push button, check box, radio button or group box. A click sends its id as a command.
#[derive(Clone, Copy, Debug)]
pub struct Button(pub(super) Window);

impl Button {
    /// Makes a button.
    pub fn create(ui: &mut Ui, placement: Placement, kind: ButtonKind, text: &CStr) -> Result<Self> {
        if kind == ButtonKind::GroupBox {
            // SAFETY: the window exists, and Windows works out its clipping afresh once it has a new child.
            placement.parent.call(|parent| unsafe {
                let style = sys::GetWindowLong(parent, sys::GWL_STYLE);
                sys::SetWindowLong(parent, sys::GWL_STYLE, style & !sys::WS_CLIPCHILDREN)
            });
        }
        placement.create(ui, c"Button", kind as u32, text).map(Self)
    }

    fn ask(self, ui: &mut Ui, id: u16, word: u16) -> i16 {
        // SAFETY: no message to a button carries a pointer.
        unsafe { send(ui, self.0, Kind::Button, id, word, 0) }
    }

    /// Whether it is ticked.
    pub fn check(self, ui: &mut Ui) -> Check {
        match self.ask(ui, sys::BM_GETCHECK, 0) {
            1 => Check::Ticked,
            2 => Check::Grey,
            _ => Check::Clear,
        }
    }

    /// Ticks, greys or clears it.
    pub fn set_check(self, ui: &mut Ui, check: Check) {
        self.ask(ui, sys::BM_SETCHECK, check as u16);
    }

    /// Shows it as held down, or let go.
    pub fn set_pressed(self, ui: &mut Ui, pressed: bool) {
        self.ask(ui, sys::BM_SETSTATE, pressed.into());
    }
}
