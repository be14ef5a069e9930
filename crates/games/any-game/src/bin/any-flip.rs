//! FLIP.EXE as the 360K floppy has it.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

win16::entry!(main);

fn main(ui: &mut win16::Ui) -> win16::Result<()> {
    any_game::choose::<flip::Flip>();
    any_game::play(ui, c"Flip")
}
