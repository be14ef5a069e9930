//! Chooses a move in the position on the board, by search or from a table.

use crate::{Analysis, Engine, Game, Level, Move, Oracle, Progress, Random};

/// The work on one position. The computer's move, a hint and a verdict all draw on it.
pub(crate) struct Computer<G: Game> {
    /// Whether the engine has been given the position.
    searching: bool,
    /// Whether the player will not wait for the whole search.
    hurried: bool,
    best_move: Option<Move>,
    pub(crate) analysis: Analysis<G>,
    /// It is made when it is first needed, so that a new session has no kilobytes to fill or copy.
    engine: Option<G::Engine>,
}

impl<G: Game> Computer<G> {
    pub(super) fn new(position: G) -> Self {
        Self { searching: false, hurried: false, best_move: None, analysis: Analysis::new(position), engine: None }
    }

    pub(super) fn restart(&mut self, position: G) {
        (self.searching, self.hurried, self.best_move) = (false, false, None);
        self.analysis = Analysis::new(position);
    }

    pub(crate) fn best_move(&self) -> Option<Move> {
        self.best_move
    }

    /// Takes a move that was found beforehand.
    pub(super) fn adopt(&mut self, step: Move) {
        self.best_move = Some(step);
    }

    /// Has the search end as soon as it can. Returns false if the move is known already.
    pub(super) fn hurry(&mut self) -> bool {
        self.hurried = true;
        self.best_move.is_none()
    }

    /// Works for one slice, unless the move is known. With an oracle the level does not matter.
    pub(super) fn think(&mut self, position: &G, level: Level, oracle: Option<Oracle<G>>, random: &mut Random) {
        if self.best_move.is_some() {
            return;
        }
        let progress = match oracle {
            Some(oracle) => self.analysis.think(oracle, random),
            None => self.search(position, level, random),
        };
        if let Progress::Done(choice) = progress {
            self.best_move = choice;
        }
    }

    /// The engine, for other work. A search that it had begun starts again afterwards.
    pub(crate) fn lend_engine(&mut self) -> &mut G::Engine {
        self.searching = false;
        self.engine.get_or_insert_default()
    }

    fn search(&mut self, position: &G, level: Level, random: &mut Random) -> Progress {
        let engine = self.engine.get_or_insert_default();
        if !core::mem::replace(&mut self.searching, true) {
            engine.begin(position, level);
        }
        if self.hurried {
            engine.hurry();
        }
        engine.think(random)
    }
}
