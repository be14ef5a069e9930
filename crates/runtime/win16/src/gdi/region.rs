//! Areas of any shape.

use win16_sys::{self as sys, Far, HBRUSH, HRGN, RECT};

use super::object::Owned;
use super::{Dc, Fill, FillRule};
use crate::{Error, Point, Rect, Result, Size};

/// How [`Region::combine`] joins two regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum Combine {
    /// What is in both.
    Intersection = sys::RGN_AND,
    /// What is in either.
    Union = sys::RGN_OR,
    /// What is in just one.
    SymmetricDifference = sys::RGN_XOR,
    /// What is in the first but not the second.
    Difference = sys::RGN_DIFF,
}

/// A set of pixels, to fill, clip to or test points against.
#[derive(Debug)]
pub struct Region(pub(super) Owned);

impl Region {
    /// The pixels of a rectangle.
    pub fn rect(area: Rect) -> Result<Self> {
        let Rect { left, top, right, bottom } = if area.is_empty() { Rect::default() } else { area };
        // SAFETY: no pointer is passed.
        Owned::new(unsafe { sys::CreateRectRgn(left, top, right, bottom) }).map(Self)
    }

    /// Those of the ellipse that fits `area`.
    pub fn ellipse(area: Rect) -> Result<Self> {
        if area.is_empty() {
            return Self::rect(area);
        }
        // SAFETY: no pointer is passed.
        Owned::new(unsafe { sys::CreateEllipticRgn(area.left, area.top, area.right, area.bottom) }).map(Self)
    }

    /// Those of the shape whose corners are `points`, of which there must be at least three.
    pub fn polygon(points: &[Point], rule: FillRule) -> Result<Self> {
        Error::InvalidArgument.unless(points.len() >= 3)?;
        // SAFETY: a `Point` has the layout of a POINT.
        let region = unsafe { sys::CreatePolygonRgn(Far::from(points).cast(), points.len() as i16, rule as i16) };
        Owned::new(region).map(Self)
    }

    /// A new region, made of this one and `other`.
    pub fn combine(&self, how: Combine, other: &Self) -> Result<Self> {
        let result = Self::rect(Rect::default())?;
        // SAFETY: the three regions exist.
        let kind = unsafe { sys::CombineRgn(result.as_raw(), self.as_raw(), other.as_raw(), how as i16) };
        Error::OutOfMemory.unless(kind != sys::ERROR).map(|()| result)
    }

    /// Moves it by `dx` and `dy`.
    pub fn offset(&mut self, dx: i16, dy: i16) {
        // SAFETY: the region exists.
        unsafe { sys::OffsetRgn(self.as_raw(), dx, dy) };
    }

    /// Whether it holds no pixel.
    pub fn is_empty(&self) -> bool {
        // SAFETY: the region exists. Moving it tells its kind.
        unsafe { sys::OffsetRgn(self.as_raw(), 0, 0) == sys::NULLREGION }
    }

    /// Whether it holds the same pixels as `other`.
    pub fn equals(&self, other: &Self) -> Result<bool> {
        // The EqualRgn of Windows 1.03 compares the regions' addresses.
        Ok(self.combine(Combine::SymmetricDifference, other)?.is_empty())
    }

    /// Whether it holds the pixel at `point`.
    pub fn contains(&self, point: Point) -> bool {
        // SAFETY: the region exists.
        unsafe { sys::PtInRegion(self.as_raw(), point.x, point.y) != 0 }
    }

    /// The handle, for calls into [`sys`](crate::sys).
    pub fn as_raw(&self) -> HRGN {
        HRGN(self.0.handle().0)
    }
}

/// Regions.
impl Dc {
    /// Fills `region` with `brush`.
    pub fn fill_region(&self, region: &Region, brush: &impl Fill) {
        // SAFETY: the DC, the region and the brush exist.
        unsafe { sys::FillRgn(self.as_raw(), region.as_raw(), HBRUSH(brush.as_raw().0)) };
    }

    /// Draws a border of this `thickness` with `brush`, just inside `region`.
    pub fn frame_region(&self, region: &Region, brush: &impl Fill, thickness: Size) {
        let (brush, Size { width, height }) = (HBRUSH(brush.as_raw().0), thickness);
        // SAFETY: the DC, the region and the brush exist.
        unsafe { sys::FrameRgn(self.as_raw(), region.as_raw(), brush, width.max(1), height.max(1)) };
    }

    /// Inverts the pixels of `region`.
    pub fn invert_region(&self, region: &Region) {
        // SAFETY: the DC and the region exist.
        unsafe { sys::InvertRgn(self.as_raw(), region.as_raw()) };
    }

    /// Keeps what `draw` draws inside `region`, in place of any earlier clipping. The region is in the device's pixels,
    /// whatever the [mapping](Self::set_mapping).
    pub fn clipped_to<R>(&self, region: &Region, draw: impl FnOnce() -> R) -> Result<R> {
        self.saved(|| {
            // SAFETY: the DC and the region exist, and Windows copies the region.
            let kind = unsafe { sys::SelectClipRgn(self.as_raw(), region.as_raw()) };
            Error::OutOfMemory.unless(kind != sys::ERROR).map(|()| draw())
        })?
    }

    /// The bounds of where drawing would show.
    pub fn clip_bounds(&self) -> Rect {
        let mut rect = RECT::default();
        // SAFETY: Windows fills the rectangle.
        unsafe { sys::GetClipBox(self.as_raw(), (&mut rect).into()) };
        rect.into()
    }
}
