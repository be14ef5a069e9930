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
    /// Whether the rules leave it to the player whose turn it is.
    pub(super) has_choice_of_side: bool,
    /// Whether the player has put down or taken away a piece since the board was last copied or cleared.
    pub(super) is_edited: bool,
    /// The cell on which the mouse button is down, and what it held before.
    dragged: Option<(Cell, u8)>,
}

impl Editor {
    pub(super) const fn new() -> Self {
        Self {
            cells: [0; _],
            wanted: Side::White,
            to_move: Side::White,
            objection: None,
            has_choice_of_side: true,
            is_edited: false,
            dragged: None,
        }
    }

    /// Begins with the pieces of `position`.
    pub(super) fn open<G: Game>(&mut self, position: &G) {
        // Where the number of pieces decides whose turn it is, it does so after the first move too.
        let start = G::start(position.rules(), true);
        self.copy(&start.moves().next().map_or(start, |step| start.play(step)));
        self.wanted = self.wanted.other();
        self.check::<G>(position.rules());
        self.has_choice_of_side = self.to_move == self.wanted;
        self.copy(position);
    }

    pub(super) fn copy<G: Game>(&mut self, position: &G) {
        for (cell, content) in Cell::all::<G>().zip(&mut self.cells) {
            *content = position.piece(cell).map_or(0, |side| side as u8 + 1);
        }
        (self.wanted, self.is_edited, self.dragged) = (position.to_move(), false, None);
    }

    pub(super) fn clear(&mut self) {
        self.cells.fill(0);
        (self.is_edited, self.dragged) = (false, None);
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
            (self.is_edited, self.dragged) = (true, Some((cell, *content)));
            *content = content.checked_sub(1).unwrap_or(2);
        }
    }

    /// The same in the other direction.
    pub(super) fn change_back(&mut self, cell: Cell) {
        self.change(cell);
        self.change(cell);
        self.dragged = None;
    }

    /// Ends a drag on `cell`. If it began on a piece elsewhere, that piece moves, and keeps its colour after all.
    pub(super) fn drop_on(&mut self, cell: Cell) {
        if let Some((from, piece @ 1..)) = self.dragged.take().filter(|&(from, _)| from != cell) {
            (self.cells[usize::from(from.0)], self.cells[usize::from(cell.0)]) = (0, piece);
        }
    }

    pub(super) fn end_drag(&mut self) {
        self.dragged = None;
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
