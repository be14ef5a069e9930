//! Loads the font that suits this Windows, and writes with it.
#![no_std]
#![no_main]

use win16::gdi::Font;
use win16::{App, Class, Dc, Point, Rect, Ui, Window, sys, system};

struct Sample(Font);

win16::entry!(main);

fn main(ui: &mut Ui) -> win16::Result<()> {
    let path = system::path_beside_program(if system::version().0 == 1 { c"TINY1.FON" } else { c"TINY2.FON" });
    // SAFETY: the path ends in NUL.
    assert_eq!(unsafe { sys::AddFontResource((&*path).into()) }, 1);
    Class::new(c"FontUser").run(ui, c"Font", &Sample(Font::new(c"Tiny", 8, false)?))
}

impl App for Sample {
    fn paint(&self, _: &mut Ui, _: Window, dc: &Dc, _: Rect) {
        dc.with(&self.0, || dc.text(Point::new(8, 8), c"ABCCBA"));
    }
}
