//! Drawing.
//!
//! Objects delete themselves when dropped, which matters: Windows 1.x does not free what a program leaves behind.
//! None can be deleted while selected, because [`Dc::with`] borrows it for just that long and a [`MemoryDc`] owns its
//! bitmap.

mod bits;
mod color;
mod dc;
mod direct;
mod fonts;
mod mapping;
mod metafile;
mod object;
mod raster;
mod raw;
mod region;
mod settings;
mod surface;

pub use bits::BitmapFormat;
pub use color::{Color, SystemColor};
pub use dc::{Align, Dc, FontMetrics};
pub use direct::DirectDc;
pub use fonts::{Face, FontDescription};
pub use mapping::Mapping;
pub use metafile::{Metafile, Recorder};
pub use object::{Bitmap, Brush, Fill, Font, Hatch, Pen, PenStyle, StockBrush, StockFont, StockPen, Tool};
pub use raster::{Mix, PatternOp, Rop};
pub use region::{Combine, Region};
pub use settings::{FillRule, Shrink};
pub use surface::{MemoryDc, WindowDc};
