//! The PC's screen as something that `embedded-graphics` can draw on.

use core::convert::Infallible;

use dos::video::{Adapter, Error, Graphics, Mode};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

/// What a colour is for. Each mode has its own number for it.
#[derive(Clone, Copy, PartialEq)]
pub enum Colour {
    Background,
    Dark,
    Lit,
    Text,
}

impl PixelColor for Colour {
    type Raw = ();
}

pub struct Screen {
    graphics: Graphics,
    numbers: [u8; 4],
}

impl Screen {
    /// 320 by 200 pixels, in the best colours that the adapter has.
    pub fn open() -> Result<Self, Error> {
        let (mode, numbers) = match Adapter::detect() {
            Adapter::Vga => (Mode::Vga320x200, [0, 1, 14, 15]),
            Adapter::Ega => (Mode::Ega320x200, [0, 1, 14, 15]),
            _ => (Mode::Cga320x200, [0, 2, 1, 3]),
        };
        let mut graphics = Graphics::open(mode)?;
        graphics.set_palette(numbers[Colour::Dark as usize], [40, 56, 88]);
        graphics.set_palette(numbers[Colour::Lit as usize], [255, 184, 48]);
        Ok(Self { graphics, numbers })
    }
}

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        let (width, height) = self.graphics.mode().size();
        Size::new(width.into(), height.into())
    }
}

impl DrawTarget for Screen {
    type Color = Colour;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Colour>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(point, colour) in pixels {
            if let (Ok(x), Ok(y)) = (point.x.try_into(), point.y.try_into()) {
                self.graphics.set_pixel(x, y, self.numbers[colour as usize]);
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Colour) -> Result<(), Infallible> {
        let Rectangle { top_left, size } = area.intersection(&self.bounding_box());
        let span = |start: i32, length: u32| start as u16..start as u16 + length as u16;
        self.graphics.fill(span(top_left.x, size.width), span(top_left.y, size.height), self.numbers[colour as usize]);
        Ok(())
    }
}
