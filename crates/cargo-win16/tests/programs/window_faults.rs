//! Draws for a while, and panics in `paint` while its About box is open. The tests find each line by its comment.

#![no_std]
#![no_main]

use core::cell::Cell;
use core::hint::black_box;

use win16::{App, Class, Dc, Dialog, Message, Rect, Result, Ui, Window};

win16::entry!(main);
win16::resource_ids!();

struct Program {
    shape: Cell<usize>,
}

fn main(ui: &mut Ui) -> Result<()> {
    Class::new(c"faulty").menu(IDR_MAIN).accelerators(IDR_MAIN).run(ui, c"Faulty", &Program { shape: Cell::new(0) }) // main
}

impl App for Program {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        if let Message::Command(IDM_ABOUT) = message {
            win16::debug!("shape {} of the café", self.shape.get());
            self.shape.set(2);
            window.invalidate_all();
            _ = Dialog::show(ui, IDD_ABOUT, window); // dialog
            window.close();
        }
    }

    fn paint(&self, _: &mut Ui, window: Window, dc: &Dc, _: Rect) {
        let margin = black_box(&[8, 16][..])[self.shape.get()]; // paint
        (0..5).for_each(|_| dc.ellipse(window.client_rect().inflate(-margin, -margin))); // ellipse
    }
}
