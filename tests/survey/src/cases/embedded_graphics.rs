//! Draws shapes and text, and prints the picture.

use core::convert::Infallible;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, Rectangle, RoundedRectangle, Triangle};
use embedded_graphics::text::Text;

use crate::input::{hidden, text};

struct Screen([[u8; 72]; 40]);

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        Size::new(72, 40)
    }
}

impl DrawTarget for Screen {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(point, colour) in pixels {
            if self.bounding_box().contains(point) {
                self.0[point.y as usize][point.x as usize] = if colour.is_on() { b'#' } else { b'.' };
            }
        }
        Ok(())
    }
}

pub fn run() {
    let (mut screen, at) = (Screen([[b'.'; 72]; 40]), |x, y| hidden(Point::new(x, y)));
    let pen = |width| PrimitiveStyle::with_stroke(BinaryColor::On, hidden(width));
    let frame = RoundedRectangle::with_equal_corners(Rectangle::with_corners(at(0, 0), at(71, 39)), Size::new(8, 6));
    let Ok(()) = frame.into_styled(pen(1)).draw(&mut screen);
    let Ok(()) = Circle::new(at(4, 16), 20).into_styled(pen(3)).draw(&mut screen);
    let Ok(()) = Triangle::new(at(30, 35), at(40, 16), at(52, 33)).into_styled(pen(2)).draw(&mut screen);
    let Ok(()) = Line::new(at(55, 14), at(80, 45)).into_styled(pen(3)).draw(&mut screen);
    let Ok(_) = Text::new(&text()[..11], at(3, 10), MonoTextStyle::new(&FONT_6X10, BinaryColor::On)).draw(&mut screen);
    for row in &screen.0 {
        println!("{}", str::from_utf8(row).unwrap());
    }
}
