//! Turns clicks and keys into moves.

use crate::{Cell, Direction, Event, Foul, Game, Move};

/// The move that the player is putting together.
pub(crate) struct Input {
    selection: Option<Cell>,
    /// Whether the mouse button has been down since it selected a piece.
    dragging: bool,
    cursor: Cell,
    cursor_shown: bool,
}

/// The position on the board if the player may move in it now, and otherwise `None`.
pub(crate) type Turn<'a, G> = Option<&'a G>;

impl Input {
    /// The cursor starts on the bottom left piece, or in the middle if pieces are put on the board.
    pub(crate) fn new<G: Game>() -> Self {
        let (column, row) =
            if G::spec().pieces_move { (0, G::spec().rows - 1) } else { (G::spec().columns / 2, G::spec().rows / 2) };
        Self { selection: None, dragging: false, cursor: Cell(row * G::spec().columns + column), cursor_shown: false }
    }

    pub(crate) fn selection(&self) -> Option<Cell> {
        self.selection
    }

    pub(crate) fn cursor(&self) -> Option<Cell> {
        self.cursor_shown.then_some(self.cursor)
    }

    /// Whether choosing one more cell could make `step`.
    pub(crate) fn offers(&self, step: Move) -> bool {
        step.from == self.selection.unwrap_or(step.to)
    }

    pub(crate) fn deselect(&mut self) {
        self.selection = None;
    }

    pub(crate) fn move_cursor<G: Game>(&mut self, direction: Direction) {
        self.cursor = self.cursor.neighbour::<G>(direction).unwrap_or(self.cursor);
        self.cursor_shown = true;
    }

    /// Takes an event that chooses a cell, and returns the move that this completes.
    pub(crate) fn take<G: Game>(&mut self, event: Event<G::Rules>, turn: Turn<G>) -> Option<Move> {
        match event {
            Event::Press(cell) => self.press(cell, turn),
            Event::Release(cell) => self.release(cell, turn),
            Event::Choose => self.choose_at_cursor(turn),
            _ => None,
        }
    }

    /// Why the rules forbid the cell that `event` chose, if they do.
    pub(crate) fn foul<G: Game>(&self, event: Event<G::Rules>, position: &G) -> Option<Foul> {
        let chosen = match event {
            Event::Press(cell) => cell,
            Event::Choose => self.cursor,
            _ => return None,
        };
        let mut found = None;
        position.fouls(&mut |cell, foul| found = found.or((cell == chosen).then_some(foul)));
        found
    }

    fn press<G: Game>(&mut self, cell: Cell, turn: Turn<G>) -> Option<Move> {
        self.cursor_shown = false;
        // Pressing the selected piece again keeps it in hand, since a drag may follow.
        self.selection = self.selection.filter(|&selected| selected != cell);
        let step = self.choose(cell, turn);
        self.dragging = self.selection.is_some();
        step
    }

    fn release<G: Game>(&mut self, cell: Cell, turn: Turn<G>) -> Option<Move> {
        if core::mem::take(&mut self.dragging) { self.complete_move(cell, turn?) } else { None }
    }

    fn choose_at_cursor<G: Game>(&mut self, turn: Turn<G>) -> Option<Move> {
        self.cursor_shown = true;
        self.choose(self.cursor, turn)
    }

    /// Returns the move that choosing `cell` completes. Failing that, picks up its piece or puts it down.
    fn choose<G: Game>(&mut self, cell: Cell, turn: Turn<G>) -> Option<Move> {
        let step = turn.and_then(|position| self.complete_move(cell, position));
        let can_move =
            G::spec().pieces_move && turn.is_some_and(|position| position.moves().any(|step| step.from == cell));
        self.selection = (step.is_none() && can_move && self.selection != Some(cell)).then_some(cell);
        self.cursor = self.selection.unwrap_or(self.cursor);
        step
    }

    fn complete_move<G: Game>(&mut self, cell: Cell, position: &G) -> Option<Move> {
        let step = position.moves().find(|&step| self.offers(step) && G::is_chosen_by(step, cell))?;
        self.cursor = cell;
        Some(step)
    }
}
