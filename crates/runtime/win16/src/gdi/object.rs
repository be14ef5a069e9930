//! Pens, brushes, fonts and bitmaps.

use core::ffi::CStr;
use core::marker::PhantomData;
use core::num::NonZeroU16;

use win16_sys::{self as sys, BITMAP, Far, HANDLE, HBITMAP, MAKEINTRESOURCE};

use super::{Color, Dc};
use crate::ansi::Ansi;
use crate::start::INSTANCE;
use crate::{Error, Result, Size};

/// Any object that the program must delete.
#[derive(Debug)]
pub(super) struct Owned(NonZeroU16, PhantomData<*mut ()>);

impl Owned {
    #[inline]
    pub(super) fn new(handle: impl Into<HANDLE>) -> Result<Self> {
        NonZeroU16::new(handle.into().0).map(|handle| Self(handle, PhantomData)).ok_or(Error::OutOfMemory)
    }

    #[inline]
    pub(super) fn handle(&self) -> HANDLE {
        HANDLE(self.0.get())
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: this value owns the object, and whatever selects it borrows or owns this value.
        unsafe { sys::DeleteObject(self.handle()) };
    }
}

mod sealed {
    pub trait Sealed {}
}

/// A pen, brush or font: what [`Dc::with`] selects.
pub trait Tool: sealed::Sealed {
    /// The handle, for calls into [`sys`](crate::sys).
    fn as_raw(&self) -> HANDLE;
}

/// A brush, owned or stock.
pub trait Fill: Tool {}

impl Fill for Brush {}
impl Fill for StockBrush {}

macro_rules! tools {
    ($($owned:ident, $stock:ident;)*) => {$(
        impl sealed::Sealed for $owned {}
        impl sealed::Sealed for $stock {}

        impl Tool for $owned {
            #[inline]
            fn as_raw(&self) -> HANDLE {
                self.object.handle()
            }
        }

        impl Tool for $stock {
            #[inline]
            fn as_raw(&self) -> HANDLE {
                // SAFETY: each variant is the index of a stock object.
                unsafe { sys::GetStockObject(*self as i16) }
            }
        }
    )*};
}

tools! {
    Pen, StockPen;
    Brush, StockBrush;
    Font, StockFont;
}

/// A pen that Windows always has, one pixel wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum StockPen {
    /// Solid white.
    White = sys::WHITE_PEN,
    /// Solid black, with which every DC starts.
    Black = sys::BLACK_PEN,
    /// Draws no outline.
    None = sys::NULL_PEN,
}

/// A brush that Windows always has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum StockBrush {
    /// Solid white, with which every DC starts.
    White = sys::WHITE_BRUSH,
    /// Between white and gray.
    LightGray = sys::LTGRAY_BRUSH,
    /// Halfway between white and black.
    Gray = sys::GRAY_BRUSH,
    /// Between gray and black.
    DarkGray = sys::DKGRAY_BRUSH,
    /// Solid black.
    Black = sys::BLACK_BRUSH,
    /// Leaves the inside of a shape alone.
    None = sys::NULL_BRUSH,
}

/// A font that Windows always has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum StockFont {
    /// The fixed-pitch font of menus and dialogs, with which every DC starts.
    System = sys::SYSTEM_FONT,
    /// A fixed-pitch font in the PC's own character set.
    Terminal = sys::OEM_FIXED_FONT,
    /// A fixed-pitch font.
    Fixed = sys::ANSI_FIXED_FONT,
    /// A proportional font.
    Proportional = sys::ANSI_VAR_FONT,
}

/// The dashes of a [`Pen`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum PenStyle {
    /// `-- -- --`
    Dash = sys::PS_DASH,
    /// `. . . .`
    Dot = sys::PS_DOT,
    /// `-- . -- .`
    DashDot = sys::PS_DASHDOT,
    /// `-- . . -- . .`
    DashDotDot = sys::PS_DASHDOTDOT,
}

/// Draws lines and the outlines of shapes.
#[derive(Debug)]
pub struct Pen {
    pub(super) object: Owned,
}

impl Pen {
    /// A solid pen. One that is wider than a pixel is much slower.
    pub fn new(width: u8, color: Color) -> Result<Self> {
        Self::create(sys::PS_SOLID, width, color)
    }

    /// A broken line, one pixel wide.
    pub fn dashed(style: PenStyle, color: Color) -> Result<Self> {
        Self::create(style as i16, 1, color)
    }

    fn create(style: i16, width: u8, color: Color) -> Result<Self> {
        // SAFETY: no pointer is passed.
        Owned::new(unsafe { sys::CreatePen(style, width.into(), color.0) }).map(|object| Self { object })
    }
}

/// The lines of a hatched [`Brush`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i16)]
pub enum Hatch {
    /// Lines across.
    Horizontal = sys::HS_HORIZONTAL,
    /// Lines down.
    Vertical = sys::HS_VERTICAL,
    /// Lines at 45 degrees.
    ForwardDiagonal = sys::HS_FDIAGONAL,
    /// Lines at right angles to those of `ForwardDiagonal`.
    BackwardDiagonal = sys::HS_BDIAGONAL,
    /// Lines across and down.
    Cross = sys::HS_CROSS,
    /// Both diagonals.
    DiagonalCross = sys::HS_DIAGCROSS,
}

/// Fills areas.
#[derive(Debug)]
pub struct Brush {
    pub(super) object: Owned,
    /// Outlives the brush, which may read it whenever it is selected.
    pub(super) _pattern: Option<Bitmap>,
}

impl Brush {
    /// A brush of one colour, dithered if the display lacks it.
    pub fn solid(color: Color) -> Result<Self> {
        // SAFETY: no pointer is passed.
        Ok(Self { object: Owned::new(unsafe { sys::CreateSolidBrush(color.0) })?, _pattern: None })
    }

    /// A brush of lines in `color`, on the DC's background.
    pub fn hatched(hatch: Hatch, color: Color) -> Result<Self> {
        // SAFETY: no pointer is passed.
        Ok(Self { object: Owned::new(unsafe { sys::CreateHatchBrush(hatch as i16, color.0) })?, _pattern: None })
    }

    /// A brush of 8 by 8 pixels, top row first and high bit leftmost. A clear bit is drawn in the DC's text colour
    /// and a set bit in its background colour, which start as black and white.
    pub fn pattern(rows: [u8; 8]) -> Result<Self> {
        let mut bits = [0; 16];
        bits.iter_mut().step_by(2).zip(rows).for_each(|(bits, row)| *bits = row);
        Self::from_bitmap(Bitmap::from_bits(Size::new(8, 8), &bits)?)
    }

    /// A brush that repeats the top left 8 by 8 pixels of `bitmap`, which may be in colour.
    pub fn from_bitmap(bitmap: Bitmap) -> Result<Self> {
        let size = bitmap.size();
        Error::InvalidArgument.unless(size.width >= 8 && size.height >= 8)?;
        // SAFETY: the bitmap exists and is large enough.
        Ok(Self { object: Owned::new(unsafe { sys::CreatePatternBrush(bitmap.as_raw()) })?, _pattern: Some(bitmap) })
    }
}

/// A typeface at one size.
#[derive(Debug)]
pub struct Font {
    pub(super) object: Owned,
}

impl Font {
    /// The installed font that is nearest to `face` with lines `height` pixels apart. Windows 1.03 comes with `Helv`,
    /// `Tms Rmn` and `Courier`.
    pub fn new(face: &CStr, height: i16, bold: bool) -> Result<Self> {
        let face = Ansi::new(face);
        Error::InvalidArgument.unless((face.count() as usize) < sys::LF_FACESIZE)?;
        let weight = if bold { sys::FW_BOLD } else { sys::FW_NORMAL };
        // SAFETY: the name ends in NUL and fits a LOGFONT.
        let font = unsafe { sys::CreateFont(height, 0, 0, 0, weight, 0, 0, 0, 0, 0, 0, 0, 0, face.as_far()) };
        Owned::new(font).map(|object| Self { object })
    }
}

/// A picture in memory, of at most 64 KB. Put it in a [`MemoryDc`](super::MemoryDc) to draw on it or from it.
#[derive(Debug)]
pub struct Bitmap(pub(super) Owned);

impl Bitmap {
    /// A bitmap with as many colours as `dc`. It starts with whatever was in memory.
    pub fn compatible(dc: &Dc, size: Size) -> Result<Self> {
        require_area(size)?;
        // SAFETY: the DC exists.
        Owned::new(unsafe { sys::CreateCompatibleBitmap(dc.as_raw(), size.width, size.height) }).map(Self)
    }

    /// A black and white bitmap. It starts with whatever was in memory.
    pub fn monochrome(size: Size) -> Result<Self> {
        require_area(size)?;
        // SAFETY: no bits are passed.
        Owned::new(unsafe { sys::CreateBitmap(size.width, size.height, 1, 1, Far::NULL) }).map(Self)
    }

    /// A black and white bitmap from rows of [`row_bytes`](Self::row_bytes) each, top row first. The high bit is
    /// leftmost, and a set bit is white.
    pub fn from_bits(size: Size, bits: &[u8]) -> Result<Self> {
        require_area(size)?;
        let needed = Self::row_bytes(size.width).checked_mul(size.height as usize);
        Error::InvalidArgument.unless(needed.is_some_and(|needed| needed <= bits.len()))?;
        // SAFETY: there are enough bits.
        Owned::new(unsafe { sys::CreateBitmap(size.width, size.height, 1, 1, bits.into()) }).map(Self)
    }

    /// The bytes in one row of a black and white bitmap: rows are padded to whole words.
    pub const fn row_bytes(width: i16) -> usize {
        (width as u16 as usize).div_ceil(16) * 2
    }

    /// The bitmap resource `id`.
    #[inline(always)]
    pub fn load(id: u16) -> Result<Self> {
        crate::resource::require(sys::RT_BITMAP, id)?;
        // SAFETY: the resource exists.
        Owned::new(unsafe { sys::LoadBitmap(INSTANCE.get(), MAKEINTRESOURCE(id)) }).map(Self)
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        let mut bitmap = BITMAP::default();
        // SAFETY: Windows writes no more than the stated size.
        unsafe { sys::GetObject(self.0.handle(), size_of::<BITMAP>() as i16, Far::from(&mut bitmap).cast()) };
        Size::new(bitmap.bmWidth, bitmap.bmHeight)
    }

    /// The handle, for calls into [`sys`](crate::sys).
    pub fn as_raw(&self) -> HBITMAP {
        HBITMAP(self.0.handle().0)
    }
}

fn require_area(size: Size) -> Result<()> {
    Error::InvalidArgument.unless(size.width > 0 && size.height > 0)
}
