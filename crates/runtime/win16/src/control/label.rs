use core::ffi::CStr;

use win16_sys as sys;

use super::Placement;
use crate::{Result, Text, Ui, Window, resource};

/// What a [`Label`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum LabelKind {
    /// Its text from the left, wrapped at spaces.
    Left = sys::SS_LEFT,
    /// The same, centred.
    Center = sys::SS_CENTER,
    /// The same, from the right.
    Right = sys::SS_RIGHT,
    /// A block in the colour of window frames.
    BlackBlock = sys::SS_BLACKRECT,
    /// A block in the colour of the desktop.
    GreyBlock = sys::SS_GRAYRECT,
    /// A block in the colour of windows.
    WhiteBlock = sys::SS_WHITERECT,
    /// An outline in the colour of window frames.
    BlackFrame = sys::SS_BLACKFRAME,
    /// An outline in the colour of the desktop.
    GreyFrame = sys::SS_GRAYFRAME,
    /// An outline in the colour of windows.
    WhiteFrame = sys::SS_WHITEFRAME,
}

/// A static control: text, a rectangle or an icon that takes no input.
#[derive(Clone, Copy, Debug)]
pub struct Label(pub(super) Window);

impl Label {
    /// Makes a label. Only the first three kinds show `text`.
    pub fn create(ui: &mut Ui, placement: Placement, kind: LabelKind, text: &CStr) -> Result<Self> {
        placement.create(ui, c"Static", kind as u32, text).map(Self)
    }

    /// Makes one that shows the icon resource `id`, and takes its size.
    #[inline(always)]
    pub fn icon(ui: &mut Ui, placement: Placement, id: u16) -> Result<Self> {
        resource::require(sys::RT_ICON, id)?;
        placement.create(ui, c"Static", sys::SS_ICON, Text::<8>::from(c"#").push_number(id)).map(Self)
    }
}
