//! TWOEAT.EXE: Two Eat One for Windows 1.03.
#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use twoeat::TwoEatOne;
use twoeat_core::Rules;

mod ids {
    win16::resource_ids!();
}

static RESOURCES: shell::Resources<Rules> = shell::resources! {
    ids: ids,
    class: c"TwoEatOne",
    new_game: [IDM_NEW_NORMAL => Rules::Normal, IDM_NEW_CHALLENGE => Rules::Challenge],
    phrases: [IDS_NORMAL, IDS_CHALLENGE],
};

win16::entry!(main);

fn main(ui: &mut win16::Ui) -> win16::Result<()> {
    shell::run::<TwoEatOne>(ui, &RESOURCES)
}
