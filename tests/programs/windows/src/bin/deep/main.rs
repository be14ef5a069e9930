//! Recurses without end inside its window procedure, at a key. It has no `unsafe`, so it must stop with a message.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use core::hint::black_box;

use win16::{App, Class, Dc, Message, Rect, Result, Ui, Window};

win16::entry!(main);

struct Program;

fn main(ui: &mut Ui) -> Result<()> {
    Class::new(c"Deep").run(ui, c"Deep", &Program)
}

impl App for Program {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        if let Message::Char(_) = message {
            descend(ui, window);
        }
    }

    fn paint(&self, _: &mut Ui, _: Window, _: &Dc, _: Rect) {}
}

/// Windows runs on the same stack at every level.
#[inline(never)]
fn descend(ui: &mut Ui, window: Window) {
    window.set_text(ui, c"Deeper");
    if black_box(true) {
        descend(ui, black_box(window));
        black_box(window);
    }
}
