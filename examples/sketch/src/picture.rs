//! A black and white picture, with one step of undo.

use win16::gdi::{Bitmap, MemoryDc, PatternOp, Rop};
use win16::{Point, Rect, Result, Size};

/// Its bitmaps are freed when it is dropped.
pub struct Picture {
    /// Drawing on this changes the picture.
    pub pixels: MemoryDc,
    /// The picture before the latest change.
    before: MemoryDc,
}

/// A white bitmap that can be drawn on.
pub fn sheet(size: Size) -> Result<MemoryDc> {
    let sheet = MemoryDc::new(Bitmap::monochrome(size)?)?;
    sheet.pattern(Rect::at(Point::default(), size), PatternOp::WHITE);
    Ok(sheet)
}

impl Picture {
    pub fn blank(size: Size) -> Result<Self> {
        Ok(Self { pixels: sheet(size)?, before: sheet(size)? })
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(Point::default(), self.pixels.size())
    }

    /// Makes the present picture the one that `undo` and `revert` go back to.
    pub fn begin_change(&self) {
        self.before.blit(self.bounds(), &self.pixels, Point::default(), Rop::COPY);
    }

    /// Takes back what the latest change did to `area`.
    pub fn revert(&self, area: Rect) {
        if let Some(area) = area.intersection(self.bounds()) {
            self.pixels.blit(area, &self.before, area.origin(), Rop::COPY);
        }
    }

    /// Takes back the latest change, or a second time brings it back.
    pub fn undo(&mut self) {
        core::mem::swap(&mut self.pixels, &mut self.before);
    }
}
