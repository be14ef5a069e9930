//! The sets of inks that a player can choose from.

mod file;
mod list;

pub use file::{MAX_SKIN_FILE_BYTES, SkinError};
pub use list::{SkinChoice, SkinList};

use crate::Ink;
use boardgame::{AddedSkin, Settings};

/// The inks of the table, the board and the stones.
///
/// The parts of a board's ink are multiples of 4, whose patterns repeat every 2 pixels as cells do.
#[derive(Clone, Copy)]
pub struct Skin {
    pub(crate) table: Ink,
    pub(crate) frame: Ink,
    pub(crate) lit_edge: Ink,
    pub(crate) far_edge: Ink,
    pub(crate) front: Ink,
    /// For what is written on the frame and the table. It needs no dithering.
    pub(crate) letters: Ink,
    /// The playing surface.
    pub board: Ink,
    /// The dark squares of a chequerboard.
    pub dark_board: Ink,
    pub(crate) grain: Ink,
    /// The playing surface of a game that is played on cloth.
    pub cloth: Ink,
    /// The shade and the light on a white stone, and on a black one. They need no dithering.
    pub(crate) stones: [[Ink; 2]; 2],
}

const RED: Ink = Ink::new([16, 0, 0], 16);
const GREEN: Ink = Ink::new([0, 16, 0], 16);
const BLUE: Ink = Ink::new([0, 0, 16], 16);
const CYAN: Ink = Ink::new([0, 16, 16], 16);

/// Pearl and slate on maple, in a mahogany frame.
const MAPLE: Skin = Skin {
    table: Ink::new([0, 4, 0], 4),
    frame: Ink::new([8, 0, 0], 0),
    lit_edge: Ink::new([16, 8, 0], 16),
    far_edge: RED,
    front: Ink::new([4, 0, 0], 8),
    letters: Ink::GOLD,
    board: Ink::new([16, 12, 0], 16),
    dark_board: Ink::new([16, 8, 0], 12),
    grain: Ink::new([16, 8, 0], 14),
    cloth: Ink::new([0, 12, 0], 12),
    stones: [[BLUE, Ink::WHITE]; 2],
};

/// Ivory and garnet on cherry.
const CHERRY: Skin = Skin {
    table: Ink::new([0, 2, 0], 2),
    frame: Ink::new([4, 0, 0], 0),
    board: Ink::new([16, 8, 0], 16),
    dark_board: Ink::new([12, 4, 0], 12),
    grain: Ink::new([16, 4, 0], 12),
    cloth: Ink::new([0, 8, 0], 12),
    stones: [[Ink::GOLD, Ink::WHITE], [RED, Ink::WHITE]],
    ..MAPLE
};

/// Jade on birch.
const BIRCH: Skin = Skin {
    table: Ink::new([0, 8, 0], 8),
    board: Ink::new([16, 16, 8], 16),
    dark_board: Ink::new([16, 12, 0], 12),
    grain: Ink::GOLD,
    cloth: Ink::new([0, 16, 0], 16),
    stones: [[GREEN, Ink::WHITE]; 2],
    ..MAPLE
};

const OCEAN: Skin = Skin {
    table: Ink::new([0, 0, 8], 6),
    frame: Ink::new([0, 0, 4], 0),
    lit_edge: CYAN,
    far_edge: BLUE,
    front: Ink::new([0, 4, 8], 12),
    letters: CYAN,
    board: Ink::new([0, 8, 16], 16),
    dark_board: Ink::new([0, 4, 16], 8),
    grain: Ink::new([0, 12, 16], 16),
    cloth: Ink::new([0, 8, 16], 12),
    stones: [[CYAN, Ink::WHITE], [BLUE, CYAN]],
};

/// Gold and black on cinnabar.
const LACQUER: Skin = Skin {
    table: Ink::new([2, 0, 0], 0),
    frame: Ink::BLACK,
    lit_edge: Ink::GOLD,
    far_edge: Ink::new([8, 8, 0], 16),
    board: Ink::new([16, 0, 0], 12),
    dark_board: Ink::new([12, 0, 0], 8),
    grain: Ink::new([16, 0, 0], 12),
    cloth: Ink::new([16, 0, 0], 12),
    stones: [[RED, Ink::GOLD]; 2],
    ..MAPLE
};

/// Ink on paper, with no colour at all.
const PAPER: Skin = Skin {
    table: Ink::new([4, 4, 4], 12),
    frame: Ink::BLACK,
    lit_edge: Ink::WHITE,
    far_edge: Ink::new([8, 8, 8], 8),
    front: Ink::new([8, 8, 8], 8),
    letters: Ink::WHITE,
    board: Ink::WHITE,
    dark_board: Ink::new([12, 12, 12], 12),
    grain: Ink::WHITE,
    cloth: Ink::WHITE,
    stones: [[Ink::BLACK, Ink::WHITE]; 2],
};

/// The first three stand on the greens of the original Two Eat One.
static SKINS: [Skin; Settings::SKINS as usize] = [MAPLE, CHERRY, BIRCH, OCEAN, LACQUER, PAPER];

/// No colour has this number, or a greater one.
const FIRST_STAND_IN: u16 = 0xF000;
/// A game may keep the skin that it is given, so one from a file is given as these inks, which name its parts.
static STAND_INS: Skin = Skin::stand_ins();

impl Skin {
    pub(crate) fn numbered(number: u8) -> &'static Self {
        &SKINS[usize::from(number)]
    }

    /// The skin that shows under `settings`.
    pub(crate) fn of(settings: &Settings) -> &'static Self {
        if settings.added_skin.is_some() { &STAND_INS } else { Self::numbered(settings.skin) }
    }

    /// The part of the `added` skin that `ink` stands for, or else `ink` itself.
    pub(crate) fn look_up(added: &AddedSkin, ink: Ink) -> Ink {
        added.0.get(usize::from(ink.0.wrapping_sub(FIRST_STAND_IN))).map_or(ink, |&part| Ink(part))
    }

    const fn stand_ins() -> Self {
        const fn ink(index: u16) -> Ink {
            Ink(FIRST_STAND_IN + index)
        }
        Self {
            table: ink(0),
            frame: ink(1),
            lit_edge: ink(2),
            far_edge: ink(3),
            front: ink(4),
            letters: ink(5),
            board: ink(6),
            dark_board: ink(7),
            grain: ink(8),
            cloth: ink(9),
            stones: [[ink(10), ink(11)], [ink(12), ink(13)]],
        }
    }

    fn inks(&self) -> AddedSkin {
        let Self { table, frame, lit_edge, far_edge, front, letters, board, dark_board, grain, cloth, stones } = *self;
        let [[white_shade, white_light], [black_shade, black_light]] = stones;
        AddedSkin([
            table.0,
            frame.0,
            lit_edge.0,
            far_edge.0,
            front.0,
            letters.0,
            board.0,
            dark_board.0,
            grain.0,
            cloth.0,
            white_shade.0,
            white_light.0,
            black_shade.0,
            black_light.0,
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ink_comes_back_to_its_own_part() {
        let distinct = AddedSkin(core::array::from_fn(|index| index as u16));
        assert_eq!(STAND_INS.inks().0.map(|ink| Skin::look_up(&distinct, Ink(ink)).0), distinct.0);
        assert_eq!(Skin::look_up(&distinct, Ink::WHITE), Ink::WHITE);
    }
}
