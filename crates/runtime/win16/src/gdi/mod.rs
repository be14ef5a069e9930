//! Drawing.
//!
//! Objects delete themselves when dropped, which matters: Windows 1.x does not free what a program leaves behind.
//! None can be deleted while selected, because [`Dc::with`] borrows it for just that long and a [`MemoryDc`] owns its
//! bitmap.

mod color;
mod dc;
mod object;
mod raster;
mod surface;

pub use color::{Color, SystemColor};
pub use dc::{Align, Dc, FontMetrics};
pub use object::{Bitmap, Brush, Fill, Font, Hatch, Pen, PenStyle, StockBrush, StockFont, StockPen, Tool};
pub use raster::{Mix, PatternOp, Rop};
pub use surface::{MemoryDc, WindowDc};
