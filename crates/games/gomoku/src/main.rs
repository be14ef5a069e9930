//! GOMOKU.EXE: Gomoku for Windows 1.03.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

static INSTANCE: shell::Instance<gomoku::Gomoku> = shell::Instance::new();

win16::entry!(main);

fn main(ui: &mut win16::Ui) -> win16::Result<()> {
    shell::play(ui, c"Gomoku", &INSTANCE)
}
