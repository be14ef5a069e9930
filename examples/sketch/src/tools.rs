//! What each tool draws.

use win16::gdi::{Color, Pen, StockBrush};
use win16::{Dc, Point, Rect};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Pencil,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Eraser,
    Select,
}

const ERASER_WIDTH: u8 = 12;
/// How far a tool may draw beyond the points that it is given.
pub const REACH: i16 = ERASER_WIDTH as i16;

/// The smallest rectangle that holds both pixels.
pub fn span(a: Point, b: Point) -> Rect {
    Rect::new(a.x.min(b.x), a.y.min(b.y), a.x.max(b.x) + 1, a.y.max(b.y) + 1)
}

impl Tool {
    pub const ALL: [Self; 7] =
        [Self::Pencil, Self::Line, Self::Rectangle, Self::Ellipse, Self::Fill, Self::Eraser, Self::Select];

    /// Whether it leaves a trail behind the mouse. The others stretch one shape from where the button went down.
    pub fn is_freehand(self) -> bool {
        matches!(self, Self::Pencil | Self::Eraser)
    }

    pub fn draw(self, dc: &Dc, from: Point, to: Point) {
        match self {
            Self::Pencil | Self::Line => {
                // A line stops just short of its end.
                dc.line(from, to);
                dc.set_pixel(to, Color::BLACK);
            }
            Self::Rectangle => dc.with(&StockBrush::None, || dc.rectangle(span(from, to))),
            Self::Ellipse => dc.with(&StockBrush::None, || dc.ellipse(span(from, to))),
            Self::Fill => dc.with(&StockBrush::Gray, || dc.flood_fill(to, Color::BLACK)),
            Self::Eraser => {
                if let Ok(pen) = Pen::new(ERASER_WIDTH, Color::WHITE) {
                    dc.with(&pen, || dc.line(from, to));
                }
            }
            Self::Select => {}
        }
    }
}
