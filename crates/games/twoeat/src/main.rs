//! TWOEAT.EXE: Two Eat One for Windows 1.03.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

static INSTANCE: shell::Instance<twoeat::TwoEatOne> = shell::Instance::new();

win16::entry!(main);

fn main(ui: &mut win16::Ui) -> win16::Result<()> {
    shell::play(ui, c"TwoEatOne", &INSTANCE)
}
