//! FOUR.EXE: Connect Four for Windows 1.03.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

static INSTANCE: shell::Instance<connect_four::ConnectFour> = shell::Instance::new();

win16::entry!(main);

fn main(ui: &mut win16::Ui) -> win16::Result<()> {
    shell::play(ui, c"ConnectFour", &INSTANCE)
}
