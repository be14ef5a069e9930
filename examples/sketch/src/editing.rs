//! Changes the picture, by the mouse and by the Edit menu.

use win16::gdi::{MemoryDc, PatternOp, Rop};
use win16::{Point, Rect, Result, Ui, Window, clipboard};

use crate::tools::{self, REACH, Tool};
use crate::{Sketch, picture};

/// A drag of the mouse, in the picture's coordinates.
#[derive(Clone, Copy)]
pub struct Stroke {
    start: Point,
    latest: Point,
}

impl Sketch {
    pub fn press(&self, ui: &mut Ui, window: Window, mouse: Point) {
        let (tool, point) = (self.tool.get(), mouse + self.corner.get());
        self.select(window, None);
        if tool != Tool::Select {
            self.begin_change(ui);
        }
        if tool == Tool::Fill {
            tool.draw(&self.picture.get(ui).pixels, point, point);
            return window.invalidate_all();
        }
        // The window now hears of the mouse even outside itself.
        window.capture_mouse();
        self.stroke.set(Some(Stroke { start: point, latest: point }));
        if tool.is_freehand() {
            self.drag(ui, window, mouse);
        }
    }

    pub fn drag(&self, ui: &mut Ui, window: Window, mouse: Point) {
        let Some(Stroke { start, latest }) = self.stroke.get() else { return };
        let (tool, point, picture) = (self.tool.get(), mouse + self.corner.get(), self.picture.get(ui));
        self.stroke.set(Some(Stroke { start, latest: point }));
        if tool == Tool::Select {
            return self.select(window, tools::span(start, point).intersection(picture.bounds()));
        }
        let from = if tool.is_freehand() { latest } else { start };
        let changed = tools::span(from, latest).union(tools::span(from, point)).inflate(REACH, REACH);
        if !tool.is_freehand() {
            picture.revert(changed);
        }
        tool.draw(&picture.pixels, from, point);
        self.refresh(window, changed);
        // This runs `paint`, so the compiler would not let `picture` be used after it.
        window.update(ui);
    }

    pub fn release(&self, window: Window) {
        if self.stroke.take().is_some() {
            window.release_mouse();
        }
    }

    pub fn select(&self, window: Window, area: Option<Rect>) {
        let old = self.selection.replace(area);
        old.into_iter().chain(area).for_each(|area| self.refresh(window, area));
    }

    fn begin_change(&self, ui: &Ui) {
        self.picture.get(ui).begin_change();
        self.is_modified.set(true);
    }

    pub fn undo(&self, ui: &mut Ui, window: Window) {
        self.picture.get_mut(ui).undo();
        self.is_modified.set(true);
        window.invalidate_all();
    }

    pub fn copy(&self, ui: &mut Ui, window: Window) -> Result<()> {
        let Some(area) = self.selection.get() else { return Ok(()) };
        let part = picture::sheet(area.size())?;
        part.blit(Rect::at(Point::default(), area.size()), &self.picture.get(ui).pixels, area.origin(), Rop::COPY);
        // The clipboard takes the bitmap over, so it outlasts the program.
        clipboard::set_bitmap(ui, window, part.into_bitmap())
    }

    pub fn cut(&self, ui: &mut Ui, window: Window) -> Result<()> {
        let Some(area) = self.selection.get() else { return Ok(()) };
        self.copy(ui, window)?;
        self.begin_change(ui);
        self.picture.get(ui).pixels.pattern(area, PatternOp::WHITE);
        self.select(window, None);
        Ok(())
    }

    /// Pastes at the corner of the selection, or else of the window.
    pub fn paste(&self, ui: &mut Ui, window: Window) -> Result<()> {
        let Some(bitmap) = clipboard::bitmap(ui, window)? else { return Ok(()) };
        let (source, picture) = (MemoryDc::new(bitmap)?, self.picture.get(ui));
        let area = Rect::at(self.selection.get().map_or(self.corner.get(), Rect::origin), source.size());
        self.begin_change(ui);
        picture.pixels.blit(area, &source, Point::default(), Rop::COPY);
        self.select(window, area.intersection(picture.bounds()));
        Ok(())
    }
}
