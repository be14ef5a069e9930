//! The rarer settings and shapes of a device context.

use win16_sys as sys;

use super::{Color, Dc};
use crate::{Error, Point, Rect, Result};

/// Which parts of a polygon that crosses itself are inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum FillRule {
    /// Those behind an odd number of edges. Every DC starts with this rule.
    EvenOdd = sys::ALTERNATE,
    /// All that the outline goes round.
    Winding = sys::WINDING,
}

/// What [`Dc::stretch`] keeps when it merges several pixels into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum Shrink {
    /// Any black. Every DC starts with this.
    KeepBlack = sys::BLACKONWHITE,
    /// Any white.
    KeepWhite = sys::WHITEONBLACK,
    /// Just one of them, which suits colour.
    Sample = sys::COLORONCOLOR,
}

/// Further state.
impl Dc {
    /// Runs `draw`, and then undoes all that it set: colours, clipping, origins and mapping.
    pub fn saved<R>(&self, draw: impl FnOnce() -> R) -> Result<R> {
        // SAFETY: the DC exists. Selections nest, so the objects that RestoreDC brings back are still borrowed.
        unsafe {
            Error::OutOfMemory.unless(sys::SaveDC(self.as_raw()) != 0)?;
            let result = draw();
            sys::RestoreDC(self.as_raw(), -1);
            Ok(result)
        }
    }

    /// The colour of text.
    pub fn text_color(&self) -> Color {
        // SAFETY: the DC exists.
        Color(unsafe { sys::GetTextColor(self.as_raw()) })
    }

    /// The colour behind text.
    pub fn background_color(&self) -> Color {
        // SAFETY: the DC exists.
        Color(unsafe { sys::GetBkColor(self.as_raw()) })
    }

    /// Sets how [`polygon`](Self::polygon) fills.
    pub fn set_fill_rule(&self, rule: FillRule) {
        // SAFETY: the DC exists.
        unsafe { sys::SetPolyFillMode(self.as_raw(), rule as i16) };
    }

    /// Sets how [`stretch`](Self::stretch) shrinks.
    pub fn set_shrink(&self, shrink: Shrink) {
        // SAFETY: the DC exists.
        unsafe { sys::SetStretchBltMode(self.as_raw(), shrink as i16) };
    }

    /// Sets the space that is added after each character.
    pub fn set_letter_spacing(&self, extra: u8) {
        // SAFETY: the DC exists.
        unsafe { sys::SetTextCharacterExtra(self.as_raw(), extra.into()) };
    }

    /// Spreads `extra` units over the next so many `spaces` of text, to justify a line. With no spaces it ends that.
    pub fn set_justification(&self, extra: i16, spaces: u8) {
        // SAFETY: the DC exists, and nothing is divided among no spaces.
        unsafe { sys::SetTextJustification(self.as_raw(), if spaces == 0 { 0 } else { extra }, spaces.into()) };
    }
}

/// Further shapes.
impl Dc {
    /// Draws the wedge of the ellipse that fits `area`, from the direction of `from` anticlockwise to that of `to`.
    pub fn pie(&self, area: Rect, from: Point, to: Point) {
        // SAFETY: the DC exists.
        unsafe { sys::Pie(self.as_raw(), area.left, area.top, area.right, area.bottom, from.x, from.y, to.x, to.y) };
    }

    /// Fills outwards from `start` with the brush, up to pixels of the colour `border`.
    pub fn flood_fill(&self, start: Point, border: Color) {
        // SAFETY: the DC exists.
        unsafe { sys::FloodFill(self.as_raw(), start.x, start.y, border.0) };
    }
}
