//! Panics inside a dialog procedure inside a window procedure, with timers running.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use win16::{Class, Dialog, DialogMessage, Result, Ui};
use windows_programs::Report;

win16::entry!(main);
win16::resource_ids!();

fn main(ui: &mut Ui) -> Result<()> {
    Report::run(ui, Class::new(c"Trap"), c"Trap", |ui, window, _| {
        window.set_timer(1, 55)?;
        Dialog::modal(ui, IDD_DOOMED, window, |_, _, message| {
            if let DialogMessage::Command(id) = message {
                panic!("button {id} was pressed");
            }
        })
        .map(drop)
    })
}
