//! Formats floats while it paints. `core::fmt` reaches their large frames only through pointers.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use core::fmt::Write;
use core::hint::black_box;

use win16::file::File;
use win16::{App, Class, Dc, Message, Rect, Result, Text, Ui, Window, system};

win16::entry!(main);

struct Program;

fn main(ui: &mut Ui) -> Result<()> {
    Class::new(c"Floats").run(ui, c"Floats", &Program)
}

impl App for Program {
    fn message(&self, _: &mut Ui, _: Window, _: Message) {}

    fn paint(&self, _: &mut Ui, _: Window, _: &Dc, _: Rect) {
        let mut text = Text::<60>::new();
        write!(text, "{:.2} {} {:.3}", black_box(21.5f32), black_box(1e23f64), black_box(0.5f64)).unwrap();
        File::create(&system::path_beside_program(c"RESULT.TXT")).unwrap().write_all(text.to_bytes()).unwrap();
    }
}
