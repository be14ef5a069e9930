//! What belongs to one game besides its moves.

use crate::files::Slot;
use crate::record::Concession;
use crate::{Level, Opponent, Side};

/// What kind of game it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Against the computer, or between two people at this one.
    Local,
    /// The player has to win within this many plies, against perfect play.
    Puzzle(u8),
    /// Begun with another computer. The engine keeps out of it, so that it can go on with that one.
    Linked,
}

/// Who plays which side, and what the result counts for.
#[derive(Clone, Copy)]
pub(crate) struct Setup {
    pub(crate) mode: Mode,
    pub(crate) player: Side,
    pub(crate) player_opened: bool,
    /// The weakest level that has moved. `None` once the game has been counted, or if it never will be.
    pub(crate) rated: Option<Level>,
}

impl Setup {
    /// A local game that counts, in which `opener` has the first move.
    pub(super) fn new(opener: Side, player_opened: bool) -> Self {
        let player = if player_opened { opener } else { opener.other() };
        Self { mode: Mode::Local, player, player_opened, rated: Some(Level::Perfect) }
    }

    pub(crate) fn is_linked(&self) -> bool {
        self.mode == Mode::Linked
    }

    pub(crate) fn puzzle_plies(&self) -> Option<u8> {
        if let Mode::Puzzle(plies) = self.mode { Some(plies) } else { None }
    }
}

/// All that a save says about its game. The moves have yet to be checked.
pub(crate) struct Snapshot<'a, G> {
    pub(crate) start: G,
    pub(crate) moves: &'a [[u8; 2]],
    /// How many of them stand played.
    pub(crate) plies: usize,
    /// The ply at which play stopped, and how.
    pub(crate) stop: (usize, Concession),
    pub(crate) setup: Setup,
    pub(crate) opponent: Opponent,
    pub(crate) level: Level,
    pub(crate) helped: bool,
    pub(crate) identity: u16,
    pub(crate) saved: Option<(Slot, u16)>,
}
