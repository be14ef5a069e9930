//! What a screen reader says of the board.

use crate::Scene;
use crate::catalogue::{Catalogue, from_latin_1, page};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use any_game::Position;
use boardgame::{Cell, Choice, Game, Move, Side, Trace, Worth, notation};
use texts::{TextId, plaque};

fn side_name(side: Side) -> TextId {
    if side == Side::White { plaque::WHITE } else { plaque::BLACK }
}

fn cell_name(cell: Cell) -> String {
    from_latin_1(&notation::coordinates::<Position>(Move::placement(cell)))
}

/// The name of `cell`, and what is on it.
pub fn of_cell(cell: Cell, scene: &Scene, words: &Catalogue) -> (String, String) {
    let look = scene.look(cell);
    let content = match look.piece {
        Some(side) => side_name(side),
        None if look.forbidden => page::FORBIDDEN,
        None if look.choice == Some(Choice::Target) => page::LEGAL,
        None => page::EMPTY,
    };
    let mark = match look.worth {
        Some(Worth::Winning) => Some(page::WINS),
        Some(Worth::Drawing) => Some(page::DRAWS),
        Some(Worth::Losing) => Some(page::LOSES),
        None => (look.choice == Some(Choice::Selected)).then_some(page::PICKED_UP),
    };
    (cell_name(cell), Vec::from_iter([content].into_iter().chain(mark).map(|it| words.say(it))).join(", "))
}

/// `Black: f5, takes e5. Black: 4, White: 1`, for the move that has led to `scene`.
pub fn of_move(step: Move, scene: &Scene, words: &Catalogue) -> Option<String> {
    let mover = words.say(side_name(scene.look(step.to).piece?));
    let text = format!("{mover}: {}", from_latin_1(&Position::notation(step)));
    let is_taken = |&cell: &Cell| scene.look(cell).turned || scene.look(cell).trace == Some(Trace::Captured);
    let taken = Vec::from_iter(Cell::all::<Position>().filter(is_taken).map(cell_name));
    if taken.is_empty() {
        return Some(text);
    }
    let [black, white] = [Side::Black, Side::White].map(|side| {
        let count = Cell::all::<Position>().filter(|&cell| scene.look(cell).piece == Some(side)).count();
        format!("{}: {count}", words.say(side_name(side)))
    });
    Some(format!("{text}, {} {}. {black}, {white}", words.say(page::TAKES), taken.join(" ")))
}
