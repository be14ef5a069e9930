//! Checks the parts of `win16` that whole applications need, and then opens a form with every kind of control.
#![no_std]
#![no_main]

mod controls;
mod form;
mod graphics;
mod rarer;
mod windows;
mod ids {
    win16::resource_ids!();
}

use win16::{Class, Result, Ui, Window, system};
use windows_programs::{Report, check, moveable_blocks};

win16::entry!(main);

fn main(ui: &mut Ui) -> Result<()> {
    Report::run(ui, Class::new(c"Toolkit"), c"Toolkit", checks)
}

fn checks(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    windows::check(ui, window, report)?;
    controls::check(ui, window, report)?;
    graphics::check(ui, window, report)?;
    rarer::check(ui, window, report)?;
    if system::version().0 == 1 {
        let in_use = || [moveable_blocks(c"USER.EXE"), moveable_blocks(c"GDI.EXE")];
        let mut counts = [[0; 2]; 3];
        for count in &mut counts {
            form::open(ui, window)?.destroy(ui);
            graphics::check(ui, window, &Report::new(checks))?;
            rarer::check(ui, window, &Report::new(checks))?;
            ui.pump();
            *count = in_use();
        }
        check!(report, ui, c"nothing leaks", counts[1] == counts[2]);
    }
    form::open(ui, window).map(drop)
}
