//! TWOEAT.EXE: Two Eat One for Windows 1.03.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use boardgame::Event::NewGame;
use twoeat::TwoEatOne;
use twoeat_core::Rules;

mod ids {
    win16::resource_ids!();
}

static RESOURCES: shell::Resources<Rules> = shell::Resources {
    class: c"TwoEatOne",
    new_game: &[(ids::IDM_NEW_NORMAL, NewGame(Rules::Normal)), (ids::IDM_NEW_CHALLENGE, NewGame(Rules::Challenge))],
    events: &shell::events(),
};

win16::entry!(main);

fn main(ui: &mut win16::Ui) -> win16::Result<()> {
    shell::run::<TwoEatOne>(ui, &RESOURCES)
}
