//! Shows the part of the picture that the scroll bars choose.

use win16::gdi::{Mix, Rop, StockBrush};
use win16::{Axis, Dc, Key, Point, Rect, Scroll, Ui, Window};

use crate::Sketch;

/// The pixels that an arrow scrolls by.
const LINE: i16 = 16;

impl Sketch {
    /// Paints `area` of the window. The class has no background, so nothing was erased first and nothing flickers.
    pub fn show(&self, ui: &Ui, dc: &Dc, area: Rect) {
        let (picture, corner) = (self.picture.get(ui), self.corner.get());
        // From here on, coordinates are the picture's.
        dc.set_logical_origin(corner);
        let area = area.offset(corner.x, corner.y);
        if let Some(part) = area.intersection(picture.bounds()) {
            dc.blit(part, &picture.pixels, part.origin(), Rop::COPY);
        }
        if let Some(selection) = self.selection.get() {
            dc.set_mix(Mix::Invert);
            dc.with(&StockBrush::None, || dc.rectangle(selection));
        }
        dc.exclude(picture.bounds());
        dc.fill(area, &StockBrush::Black);
    }

    /// Has `area` of the picture painted again.
    pub fn refresh(&self, window: Window, area: Rect) {
        let corner = self.corner.get();
        window.invalidate(area.offset(-corner.x, -corner.y));
    }

    /// Lets each bar scroll over what does not fit in the window.
    pub fn fit_scroll_bars(&self, ui: &mut Ui, window: Window) {
        let (picture, client) = (self.picture.get(ui).bounds(), window.client_rect());
        let mut fit = |axis, hidden: i16| {
            let bar = window.scroll_bar(axis);
            // An empty range would take the bar away, and so change the window's size again.
            bar.set_range(ui, 0, hidden.max(1));
            bar.position(ui)
        };
        let x = fit(Axis::Horizontal, picture.width() - client.width());
        let y = fit(Axis::Vertical, picture.height() - client.height());
        self.corner.set(Point::new(x, y));
        window.invalidate_all();
    }

    pub fn scroll(&self, ui: &mut Ui, window: Window, axis: Axis, request: Scroll) {
        let (bar, client) = (window.scroll_bar(axis), window.client_rect());
        let step = match axis {
            Axis::Horizontal => Point::new(bar.follow(ui, request, LINE, client.width()), 0),
            Axis::Vertical => Point::new(0, bar.follow(ui, request, LINE, client.height())),
        };
        self.corner.set(self.corner.get() + step);
        // Windows moves the pixels that stay, and asks `paint` only for the strip that comes into view.
        window.scroll_by(ui, -step.x, -step.y);
    }

    pub fn scroll_by_key(&self, ui: &mut Ui, window: Window, key: Key) {
        let (axis, request) = match key {
            Key::LEFT => (Axis::Horizontal, Scroll::LineBack),
            Key::RIGHT => (Axis::Horizontal, Scroll::LineForward),
            Key::UP => (Axis::Vertical, Scroll::LineBack),
            Key::DOWN => (Axis::Vertical, Scroll::LineForward),
            Key::PAGE_UP => (Axis::Vertical, Scroll::PageBack),
            Key::PAGE_DOWN => (Axis::Vertical, Scroll::PageForward),
            _ => return,
        };
        self.scroll(ui, window, axis, request);
    }
}
