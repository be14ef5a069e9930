//! Units other than pixels.

use win16_sys::{self as sys, Far};

use super::Dc;
use crate::{Point, Size};

/// The units of a [`Dc`]. In the five that are lengths, `y` grows upwards, so what is below the origin is negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mapping {
    /// The device's pixels, with which every DC starts.
    Pixels,
    /// 0.1 mm.
    TenthsOfMillimetre,
    /// 0.01 mm.
    HundredthsOfMillimetre,
    /// 0.01 inch.
    HundredthsOfInch,
    /// 0.001 inch.
    ThousandthsOfInch,
    /// A twentieth of a point, or 1/1440 inch.
    Twips,
    /// So many `units` take up so many `pixels`. A negative extent turns its axis round, and one of 0 counts as 1.
    Stretched {
        /// An extent in the new units.
        units: Size,
        /// The same extent on the device.
        pixels: Size,
    },
    /// The same, but shrunk along one axis so that a unit is as long across as down, and circles stay round.
    Fitted {
        /// An extent in the new units.
        units: Size,
        /// The room for it on the device.
        pixels: Size,
    },
}

/// Coordinates.
impl Dc {
    /// Sets the units of later calls. Use [`saved`](Self::saved) to get the old ones back.
    pub fn set_mapping(&self, mapping: Mapping) {
        let dc = self.as_raw();
        let (mode, extents) = match mapping {
            Mapping::Pixels => (sys::MM_TEXT, None),
            Mapping::TenthsOfMillimetre => (sys::MM_LOMETRIC, None),
            Mapping::HundredthsOfMillimetre => (sys::MM_HIMETRIC, None),
            Mapping::HundredthsOfInch => (sys::MM_LOENGLISH, None),
            Mapping::ThousandthsOfInch => (sys::MM_HIENGLISH, None),
            Mapping::Twips => (sys::MM_TWIPS, None),
            Mapping::Stretched { units, pixels } => (sys::MM_ANISOTROPIC, Some((units, pixels))),
            Mapping::Fitted { units, pixels } => (sys::MM_ISOTROPIC, Some((units, pixels))),
        };
        let divisor = |extent: i16| if extent == 0 { 1 } else { extent };
        // SAFETY: the DC exists, and no extent is zero.
        unsafe {
            sys::SetMapMode(dc, mode);
            if let Some((units, pixels)) = extents {
                sys::SetWindowExt(dc, divisor(units.width), divisor(units.height));
                sys::SetViewportExt(dc, divisor(pixels.width), divisor(pixels.height));
            }
        }
    }

    /// Makes this point, in the DC's units, fall on the pixel that [`set_origin`](Self::set_origin) chose. A window that
    /// scrolls sets it to its scroll position.
    pub fn set_logical_origin(&self, origin: Point) {
        // SAFETY: the DC exists.
        unsafe { sys::SetWindowOrg(self.as_raw(), origin.x, origin.y) };
    }

    /// The pixel that a point in the DC's units falls on.
    pub fn to_device(&self, mut point: Point) -> Point {
        // SAFETY: a `Point` has the layout of a POINT, and Windows changes it in place.
        unsafe { sys::LPtoDP(self.as_raw(), Far::from(&mut point).cast(), 1) };
        point
    }

    /// The point in the DC's units that a pixel stands for, such as the one under the mouse.
    pub fn to_logical(&self, mut pixel: Point) -> Point {
        // SAFETY: a `Point` has the layout of a POINT, and Windows changes it in place.
        unsafe { sys::DPtoLP(self.as_raw(), Far::from(&mut pixel).cast(), 1) };
        pixel
    }

    /// The pixels of the whole screen, or of the part of the paper that can be printed on.
    pub fn device_size(&self) -> Size {
        // SAFETY: the DC exists.
        let ask = |index| unsafe { sys::GetDeviceCaps(self.as_raw(), index) };
        Size::new(ask(sys::HORZRES), ask(sys::VERTRES))
    }
}
