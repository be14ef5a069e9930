//! NOUGHTS.EXE.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

mod ids {
    win16::resource_ids!();
}

static RESOURCES: shell::Resources<()> = shell::Resources {
    class: c"Noughts",
    new_game: &[(ids::IDM_NEW, boardgame::Event::NewGame(()))],
    events: &shell::events(),
};

win16::entry!(main);

fn main(ui: &mut win16::Ui) -> win16::Result<()> {
    shell::run::<released_game::Noughts>(ui, &RESOURCES)
}
