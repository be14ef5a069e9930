#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use win16::gdi::Align;
use win16::{App, Class, Dc, Dialog, Message, Rect, Result, Ui, Window};

win16::entry!(main);
win16::resource_ids!();

struct Program;

fn main(ui: &mut Ui) -> Result<()> {
    Class::new(c"{name}")
        .icon(IDR_MAIN)
        .menu(IDR_MAIN)
        .accelerators(IDR_MAIN)
        .run(ui, c"{Name}", &Program)
}

impl App for Program {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        match message {
            Message::Command(IDM_ABOUT) => _ = Dialog::show(ui, IDD_ABOUT, window),
            Message::Command(IDM_EXIT) => window.close(),
            _ => {}
        }
    }

    fn paint(&self, _: &mut Ui, window: Window, dc: &Dc, _: Rect) {
        dc.text_in(window.client_rect(), c"Hello from Rust", Align::Middle);
    }
}
