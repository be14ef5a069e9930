use core::ffi::CStr;
use core::marker::PhantomData;

use win16_sys::{self as sys, Far, HANDLE, HDC, RECT, TEXTMETRIC};

use super::{Color, Fill, Mix, PatternOp, Rop, Tool};
use crate::ansi::Ansi;
use crate::{Error, Icon, Point, Rect, Result, Size, glyphs};

/// A device context: something to draw on.
///
/// It starts with a black pen, a white brush, and black system text on opaque white. A drawing call that runs out of
/// memory draws nothing.
#[derive(Debug)]
#[repr(transparent)]
pub struct Dc(HDC, PhantomData<*mut ()>);

/// Where [`Dc::text_in`] puts its lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
#[non_exhaustive]
pub enum Align {
    /// From the top left, wrapping at spaces.
    Left = sys::DT_LEFT | sys::DT_WORDBREAK,
    /// From the top with each line centred, wrapping at spaces.
    Center = sys::DT_CENTER | sys::DT_WORDBREAK,
    /// From the top right, wrapping at spaces.
    Right = sys::DT_RIGHT | sys::DT_WORDBREAK,
    /// One line in the very middle.
    Middle = sys::DT_CENTER | sys::DT_VCENTER | sys::DT_SINGLELINE,
}

/// The measures of a font, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FontMetrics {
    /// The height of a character cell.
    pub height: i16,
    /// The part of the cell above the baseline.
    pub ascent: i16,
    /// The distance from one line to the next.
    pub line_spacing: i16,
    /// The width of a typical character.
    pub average_width: i16,
    /// Whether every character has that width.
    pub has_fixed_pitch: bool,
}

/// State.
impl Dc {
    /// Wraps a handle, without owning it.
    ///
    /// # Safety
    /// The DC must exist whenever the result is used.
    #[inline]
    pub const unsafe fn from_raw(handle: HDC) -> Self {
        Self(handle, PhantomData)
    }

    /// The handle, for calls into [`sys`](crate::sys).
    #[inline]
    pub const fn as_raw(&self) -> HDC {
        self.0
    }

    /// Selects an object that outlives its selection, and returns the one before. Null selects nothing.
    pub(super) fn select(&self, object: HANDLE) -> HANDLE {
        // SAFETY: the DC and the object exist.
        if object.is_null() { object } else { unsafe { sys::SelectObject(self.0, object) } }
    }

    /// Uses a pen, brush or font while `draw` runs, and then puts the one before it back.
    #[inline]
    pub fn with<R>(&self, tool: &impl Tool, draw: impl FnOnce() -> R) -> R {
        let previous = self.select(tool.as_raw());
        let result = draw();
        self.select(previous);
        result
    }

    /// Keeps what `draw` draws inside `area`. Colours, origin and exclusions set in `draw` end with it.
    #[inline]
    pub fn clipped<R>(&self, area: Rect, draw: impl FnOnce() -> R) -> Result<R> {
        // SAFETY: the DC exists. Selections nest, so the objects that RestoreDC brings back are still borrowed.
        unsafe {
            Error::OutOfMemory.unless(sys::SaveDC(self.0) != 0)?;
            sys::IntersectClipRect(self.0, area.left, area.top, area.right, area.bottom);
            let result = draw();
            sys::RestoreDC(self.0, -1);
            Ok(result)
        }
    }

    /// Protects `area` from further drawing, so that a background can be filled around it without flicker.
    pub fn exclude(&self, area: Rect) {
        // SAFETY: the DC exists.
        unsafe { sys::ExcludeClipRect(self.0, area.left, area.top, area.right, area.bottom) };
    }

    /// Whether drawing in `area` would show at all.
    pub fn is_visible(&self, area: Rect) -> bool {
        // SAFETY: Windows only reads the rectangle.
        unsafe { sys::RectVisible(self.0, (&RECT::from(area)).into()) != 0 }
    }

    /// Makes the point (0, 0) of later calls fall on this pixel.
    pub fn set_origin(&self, origin: Point) {
        // SAFETY: the DC exists.
        unsafe { sys::SetViewportOrg(self.0, origin.x, origin.y) };
    }

    /// Makes the pattern of `brush` start at `origin` from its next use on. On the display that is a screen position.
    pub fn align_brush(&self, brush: &super::Brush, origin: Point) {
        // SAFETY: the DC and the brush exist.
        unsafe {
            sys::UnrealizeObject(sys::HBRUSH(brush.as_raw().0));
            sys::SetBrushOrg(self.0, origin.x & 7, origin.y & 7);
        }
    }

    /// Sets the colour of text, and of the black pixels of monochrome bitmaps and patterns.
    pub fn set_text_color(&self, color: Color) {
        // SAFETY: the DC exists.
        unsafe { sys::SetTextColor(self.0, color.0) };
    }

    /// Sets the colour behind text, and of the white pixels of monochrome bitmaps and patterns.
    pub fn set_background_color(&self, color: Color) {
        // SAFETY: the DC exists.
        unsafe { sys::SetBkColor(self.0, color.0) };
    }

    /// Sets whether text, hatching and dashes leave what is behind them.
    pub fn set_transparent(&self, transparent: bool) {
        // SAFETY: the DC exists.
        unsafe { sys::SetBkMode(self.0, if transparent { sys::TRANSPARENT } else { sys::OPAQUE }) };
    }

    /// Sets how lines and shapes combine with what is there.
    pub fn set_mix(&self, mix: Mix) {
        // SAFETY: the DC exists.
        unsafe { sys::SetROP2(self.0, mix as i16) };
    }
}

/// The device.
impl Dc {
    fn capability(&self, index: i16) -> i16 {
        // SAFETY: the DC exists, and every caller passes a known index.
        unsafe { sys::GetDeviceCaps(self.0, index) }
    }

    /// The relative width and height of one pixel: 38 by 48 on EGA. A circle `w` pixels wide is
    /// `w * aspect.width / aspect.height` pixels high.
    pub fn aspect(&self) -> Size {
        Size::new(self.capability(sys::ASPECTX), self.capability(sys::ASPECTY))
    }

    /// The pixels in a logical inch, across and down.
    pub fn pixels_per_inch(&self) -> Size {
        Size::new(self.capability(sys::LOGPIXELSX), self.capability(sys::LOGPIXELSY))
    }

    /// The bits that the device has for one pixel: 3 on EGA, 1 on CGA and Hercules.
    pub fn color_depth(&self) -> u8 {
        (self.capability(sys::PLANES) as u8).wrapping_mul(self.capability(sys::BITSPIXEL) as u8)
    }

    /// Whether the device has only black and white.
    pub fn is_monochrome(&self) -> bool {
        self.color_depth() == 1
    }

    /// The solid colour that the device shows for `color`.
    pub fn nearest_color(&self, color: Color) -> Color {
        // SAFETY: the DC exists.
        Color(unsafe { sys::GetNearestColor(self.0, color.0) })
    }
}

/// Lines and shapes. Shapes are outlined with the pen and filled with the brush.
impl Dc {
    /// Draws a line from `from` up to, but not including, `to`.
    pub fn line(&self, from: Point, to: Point) {
        // SAFETY: the DC exists.
        unsafe {
            sys::MoveTo(self.0, from.x, from.y);
            sys::LineTo(self.0, to.x, to.y);
        }
    }

    /// Draws lines through `points`.
    pub fn polyline(&self, points: &[Point]) {
        if points.len() >= 2 {
            // SAFETY: a `Point` has the layout of a POINT.
            unsafe { sys::Polyline(self.0, Far::from(points).cast(), points.len() as i16) };
        }
    }

    /// Draws the shape whose corners are `points`.
    pub fn polygon(&self, points: &[Point]) {
        if points.len() >= 2 {
            // SAFETY: a `Point` has the layout of a POINT.
            unsafe { sys::Polygon(self.0, Far::from(points).cast(), points.len() as i16) };
        }
    }

    /// Draws a rectangle.
    pub fn rectangle(&self, area: Rect) {
        // SAFETY: the DC exists.
        unsafe { sys::Rectangle(self.0, area.left, area.top, area.right, area.bottom) };
    }

    /// Draws a rectangle whose corners are quarters of an ellipse of the size `corner`.
    pub fn round_rect(&self, area: Rect, corner: Size) {
        // SAFETY: the DC exists.
        unsafe { sys::RoundRect(self.0, area.left, area.top, area.right, area.bottom, corner.width, corner.height) };
    }

    /// Draws the ellipse that fits `area`.
    pub fn ellipse(&self, area: Rect) {
        // SAFETY: the DC exists.
        unsafe { sys::Ellipse(self.0, area.left, area.top, area.right, area.bottom) };
    }

    /// Draws the part of the outline of that ellipse from the direction of `from` anticlockwise to that of `to`.
    pub fn arc(&self, area: Rect, from: Point, to: Point) {
        // SAFETY: the DC exists.
        unsafe { sys::Arc(self.0, area.left, area.top, area.right, area.bottom, from.x, from.y, to.x, to.y) };
    }

    /// Sets one pixel.
    pub fn set_pixel(&self, at: Point, color: Color) {
        // SAFETY: the DC exists.
        unsafe { sys::SetPixel(self.0, at.x, at.y, color.0) };
    }

    /// The colour of one pixel, unless it is clipped.
    pub fn pixel(&self, at: Point) -> Option<Color> {
        // SAFETY: the DC exists.
        let color = unsafe { sys::GetPixel(self.0, at.x, at.y) };
        (color != u32::MAX).then_some(Color(color))
    }
}

/// Blocks of pixels. These are by far the fastest calls.
impl Dc {
    /// Fills `area` with `brush`.
    pub fn fill(&self, area: Rect, brush: &impl Fill) {
        self.with(brush, || self.pattern(area, PatternOp::COPY));
    }

    /// Draws a border of one pixel with `brush`, just inside `area`.
    pub fn frame(&self, area: Rect, brush: &impl Fill) {
        // SAFETY: the DC and the brush exist, and Windows only reads the rectangle.
        unsafe { sys::FrameRect(self.0, (&RECT::from(area)).into(), sys::HBRUSH(brush.as_raw().0)) };
    }

    /// Combines the selected brush with `area`.
    pub fn pattern(&self, area: Rect, operation: PatternOp) {
        if !area.is_empty() {
            // SAFETY: the DC exists, and the operation needs no source.
            unsafe { sys::PatBlt(self.0, area.left, area.top, area.width(), area.height(), operation.0) };
        }
    }

    /// Combines `area` with as many pixels of `source`, starting at `from`.
    pub fn blit(&self, area: Rect, source: &Dc, from: Point, operation: Rop) {
        if !area.is_empty() {
            let (width, height) = (area.width(), area.height());
            // SAFETY: both DCs exist.
            unsafe { sys::BitBlt(self.0, area.left, area.top, width, height, source.0, from.x, from.y, operation.0) };
        }
    }

    /// Combines `area` with the part `from` of `source`, scaled to fit. This one is slow.
    pub fn stretch(&self, area: Rect, source: &Dc, from: Rect, operation: Rop) {
        if !area.is_empty() && !from.is_empty() {
            let (Point { x, y }, Size { width, height }) = (area.origin(), area.size());
            let (at, size) = (from.origin(), from.size());
            // SAFETY: both DCs exist.
            unsafe {
                sys::StretchBlt(self.0, x, y, width, height, source.0, at.x, at.y, size.width, size.height, operation.0)
            };
        }
    }

    /// Draws an icon with its top left corner at `at`.
    pub fn icon(&self, at: Point, icon: Icon) {
        // SAFETY: the DC and the icon exist.
        unsafe { sys::DrawIcon(self.0, at.x, at.y, icon.as_raw()) };
    }
}

/// Text.
impl Dc {
    /// Draws one line with its top left corner at `at`.
    pub fn text(&self, at: Point, text: &CStr) {
        if glyphs::is_in_use() && glyphs::line::text(self, at, text) {
            return;
        }
        let text = Ansi::new(text);
        // SAFETY: the text has that many characters.
        unsafe { sys::TextOut(self.0, at.x, at.y, text.as_far(), text.count()) };
    }

    /// Draws one line in the middle of `area`. It is not clipped, and so is quicker than [`text_in`](Self::text_in).
    pub fn text_centered(&self, area: Rect, text: &CStr) {
        if !(glyphs::is_in_use() && glyphs::paragraph::text_centered(self, area, text)) {
            self.text(area.centered(self.text_size(text)).origin(), text);
        }
    }

    /// Draws text inside `area`, clipped to it.
    pub fn text_in(&self, area: Rect, text: &CStr, align: Align) {
        if glyphs::is_in_use() && glyphs::paragraph::text_in(self, area, text, align) {
            return;
        }
        let mut area = RECT::from(area);
        let text = Ansi::new(text);
        // SAFETY: the text has that many characters.
        unsafe { sys::DrawText(self.0, text.as_far(), text.count(), (&mut area).into(), align as u16) };
    }

    /// The size of one line in the selected font.
    pub fn text_size(&self, text: &CStr) -> Size {
        if glyphs::is_in_use()
            && let Some(size) = glyphs::line::text_size(self, text)
        {
            return size;
        }
        let text = Ansi::new(text);
        // SAFETY: the text has that many characters.
        let extent = Point::from_bits(unsafe { sys::GetTextExtent(self.0, text.as_far(), text.count()) });
        Size::new(extent.x, extent.y)
    }

    /// The measures of the selected font.
    pub fn font_metrics(&self) -> FontMetrics {
        let mut metrics = TEXTMETRIC::default();
        // SAFETY: Windows fills the structure.
        unsafe { sys::GetTextMetrics(self.0, (&mut metrics).into()) };
        FontMetrics {
            height: metrics.tmHeight,
            ascent: metrics.tmAscent,
            line_spacing: metrics.tmHeight + metrics.tmExternalLeading,
            average_width: metrics.tmAveCharWidth,
            has_fixed_pitch: metrics.tmPitchAndFamily & 1 == 0,
        }
    }
}
