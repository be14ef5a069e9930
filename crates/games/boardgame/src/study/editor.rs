//! Setting up a position.

use crate::scene::MAX_CELLS;
use crate::{Cell, Game, Side};

/// Why play cannot begin from the pieces that have been set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objection {
    /// A side has more pieces than it begins with.
    TooManyPieces,
    /// A side has too few pieces to play with.
    TooFewPieces,
    /// The sides cannot have taken turns to put these pieces down.
    Uneven,
    /// The pieces have not grown from the centre, as moves do.
    Detached,
    /// The game would be over.
    Finished,
    /// No game can come to this, for some other reason.
    Impossible,
}

/// Pieces on a board, whether or not the rules allow them there.
pub(super) struct Editor {
    /// As [`Game::set_up`] takes them.
    cells: [u8; MAX_CELLS],
    /// The side that the player wants to move. The rules may leave no choice.
    wanted: Side,
    pub(super) to_move: Side,
    pub(super) objection: Option<Objection>,
}

impl Editor {
    pub(super) const fn new() -> Self {
        Self { cells: [0; _], wanted: Side::White, to_move: Side::White, objection: None }
    }

    pub(super) fn copy<G: Game>(&mut self, position: &G) {
        for (cell, content) in Cell::all::<G>().zip(&mut self.cells) {
            *content = position.piece(cell).map_or(0, |side| side as u8 + 1);
        }
        self.wanted = position.to_move();
    }

    pub(super) fn clear(&mut self) {
        self.cells.fill(0);
    }

    pub(super) fn piece(&self, cell: Cell) -> Option<Side> {
        match self.cells.get(usize::from(cell.0)) {
            Some(1) => Some(Side::White),
            Some(2) => Some(Side::Black),
            _ => None,
        }
    }

    pub(super) fn count(&self, side: Side) -> u8 {
        self.cells.iter().fold(0, |count, &content| count + u8::from(content == side as u8 + 1))
    }

    /// An empty cell gets a black piece, a black piece turns white, and a white one goes.
    pub(super) fn change(&mut self, cell: Cell) {
        if let Some(content) = self.cells.get_mut(usize::from(cell.0)) {
            *content = content.checked_sub(1).unwrap_or(2);
        }
    }

    pub(super) fn switch_side(&mut self) {
        self.wanted = self.to_move.other();
    }

    /// The position under `rules`, if it can be played. Notes whose turn it is there, or what is wrong with it.
    pub(super) fn check<G: Game>(&mut self, rules: G::Rules) -> Option<G> {
        let cells = &self.cells[..usize::from(G::spec().columns * G::spec().rows)];
        let position = G::set_up(rules, self.wanted, cells)
            .and_then(|position| if position.result().is_some() { Err(Objection::Finished) } else { Ok(position) });
        self.to_move = position.as_ref().map_or(self.wanted, G::to_move);
        self.objection = position.as_ref().err().copied();
        position.ok()
    }
}
