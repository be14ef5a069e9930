//! The moves of one game, with undo and redo.

use crate::{Cell, Ending, Game, GameResult, Move, Side};
use arrayvec::ArrayVec;

/// The most plies that a [`Record`], and a save, has room for.
pub const MAX_PLIES: usize = 1000;

/// The error for a move that the rules forbid, or that comes after the end of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalMove;

impl core::fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("the move is not legal")
    }
}

impl core::error::Error for IllegalMove {}

/// An end that the players have put to a game. Files and the link number them in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Concession {
    #[default]
    None,
    WhiteResigned,
    BlackResigned,
    Draw,
}

impl Concession {
    pub(crate) fn from_number(number: u8) -> Option<Self> {
        [Self::None, Self::WhiteResigned, Self::BlackResigned, Self::Draw].get(usize::from(number)).copied()
    }

    pub(crate) fn resignation(side: Side) -> Self {
        if side == Side::White { Self::WhiteResigned } else { Self::BlackResigned }
    }

    pub(crate) fn result(self) -> Option<GameResult> {
        let (winner, ending) = match self {
            Self::None => return None,
            Self::WhiteResigned => (Some(Side::Black), Ending::Resignation),
            Self::BlackResigned => (Some(Side::White), Ending::Resignation),
            Self::Draw => (None, Ending::Agreement),
        };
        Some(GameResult { winner, ending })
    }
}

/// Where a game stands after some of its moves.
struct Replay<G> {
    ply: usize,
    position: G,
    previous: G,
    /// The position after the last change in the number of pieces. No earlier one can come back.
    quiet_start: G,
    quiet_plies: usize,
    passed: Option<Side>,
}

impl<G: Game> Replay<G> {
    fn new(start: G) -> Self {
        Self { ply: 0, position: start, previous: start, quiet_start: start, quiet_plies: 0, passed: None }
    }

    fn advance(&mut self, step: Move) {
        let pieces = |position: &G| position.count(Side::White) + position.count(Side::Black);
        self.previous = self.position;
        self.position = self.previous.play(step);
        let mover = self.position.to_move();
        self.passed = if mover == self.previous.to_move() {
            Some(mover.other())
        } else {
            self.passed.filter(|&side| side == mover)
        };
        self.ply += 1;
        self.quiet_plies += 1;
        if pieces(&self.position) != pieces(&self.previous) {
            self.quiet_start = self.position;
            self.quiet_plies = 0;
        }
    }
}

/// A whole game: its start and every move, including those that were taken back and can be played again.
pub struct Record<G> {
    start: G,
    moves: ArrayVec<Move, MAX_PLIES>,
    now: Replay<G>,
    result: Option<GameResult>,
    /// The ply at which play stopped, and the end that the players put to it there. Undo and redo change neither.
    stop: (usize, Concession),
}

impl<G: Game> Record<G> {
    /// A game with no moves yet.
    pub fn new(start: G) -> Self {
        Self {
            start,
            moves: ArrayVec::new(),
            now: Replay::new(start),
            result: start.result(),
            stop: (0, Concession::None),
        }
    }

    /// Forgets the game and begins another.
    pub fn restart(&mut self, start: G) {
        self.start = start;
        self.moves.clear();
        self.stop = (0, Concession::None);
        self.seek(0);
    }

    /// Takes over a game with `moves`, of which `plies` stand played. Nothing changes unless all are legal.
    pub(crate) fn restore(
        &mut self,
        start: G,
        moves: &[[u8; 2]],
        plies: usize,
        stop: (usize, Concession),
    ) -> Result<(), IllegalMove> {
        if plies.max(stop.0) > moves.len() || moves.len() > MAX_PLIES {
            return Err(IllegalMove);
        }
        let steps = moves.iter().map(|&[from, to]| Move { from: Cell(from), to: Cell(to) });
        let mut position = start;
        for step in steps.clone() {
            if !position.is_legal(step) {
                return Err(IllegalMove);
            }
            position = position.play(step);
        }
        self.start = start;
        self.moves.clear();
        steps.for_each(|step| self.moves.push(step));
        self.stop = stop;
        self.seek(plies);
        Ok(())
    }

    /// Every move, including those that were taken back.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position before the first move.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &G {
        &self.now.position
    }

    /// The moves that led to the position now.
    pub fn played(&self) -> &[Move] {
        &self.moves[..self.now.ply]
    }

    /// The last move, and the position that it was played in.
    pub fn last_move(&self) -> Option<(Move, &G)> {
        self.played().last().map(|&step| (step, &self.now.previous))
    }

    /// The side that has had to pass since it last moved, while the game goes on.
    pub fn passed(&self) -> Option<Side> {
        self.now.passed.filter(|_| self.result.is_none())
    }

    /// The result, once the game is over.
    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    /// How the players have ended the game, if it stands where they did.
    pub(crate) fn concession(&self) -> Concession {
        if self.now.ply == self.stop.0 { self.stop.1 } else { Concession::None }
    }

    /// Stops play here, for good or with `Concession::None` for now. An end by the rules comes first.
    pub(crate) fn stop_here(&mut self, concession: Concession) {
        self.moves.truncate(self.now.ply);
        self.stop = (self.now.ply, concession);
        self.update_result();
    }

    pub(crate) fn stop(&self) -> (usize, Concession) {
        self.stop
    }

    /// Undoes every undo and redo since play stopped.
    pub(crate) fn return_to_stop(&mut self) {
        self.seek(self.stop.0);
    }

    /// The moves that may be played now: none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let playing = self.result.is_none();
        self.position().moves().filter(move |_| playing)
    }

    /// Plays a move, and forgets those that were taken back.
    ///
    /// # Errors
    /// If the move is not among the [`legal_moves`](Self::legal_moves). Nothing changes then.
    pub fn play(&mut self, step: Move) -> Result<(), IllegalMove> {
        if self.result.is_some() || !self.position().is_legal(step) {
            return Err(IllegalMove);
        }
        self.moves.truncate(self.now.ply);
        self.moves.try_push(step).map_err(|_| IllegalMove)?;
        self.stop = (self.moves.len(), Concession::None);
        self.redo();
        Ok(())
    }

    /// Takes back moves until `side`, or either side for `None`, is to move. Returns false, and takes back nothing,
    /// if that side has not moved yet.
    pub fn undo(&mut self, side: Option<Side>) -> bool {
        let mut position = self.start;
        let mut last_turn = None;
        for (ply, &step) in self.played().iter().enumerate() {
            if side.is_none_or(|side| side == position.to_move()) {
                last_turn = Some(ply);
            }
            position = position.play(step);
        }
        last_turn.map(|ply| self.seek(ply)).is_some()
    }

    /// Whether a move that was taken back is waiting to be played again.
    pub fn can_redo(&self) -> bool {
        self.now.ply < self.moves.len()
    }

    /// Plays one move that was taken back. Returns false if there is none.
    pub fn redo(&mut self) -> bool {
        let Some(&step) = self.moves.get(self.now.ply) else { return false };
        self.now.advance(step);
        self.update_result();
        true
    }

    /// Takes over the start and all the moves of `other`, with `ply` of them played. Only the rules end the copy.
    pub(crate) fn copy_line(&mut self, other: &Self, ply: usize) {
        self.start = other.start;
        self.moves.clear();
        other.moves.iter().for_each(|&step| self.moves.push(step));
        self.stop = (self.moves.len(), Concession::None);
        self.seek(ply);
    }

    pub(crate) fn seek(&mut self, ply: usize) {
        self.now = Replay::new(self.start);
        for &step in &self.moves[..ply] {
            self.now.advance(step);
        }
        self.update_result();
    }

    fn update_result(&mut self) {
        self.result = self.result_by_rules();
        if self.result.is_none() {
            self.result = self.concession().result();
        } else if self.now.ply == self.stop.0 {
            self.stop.1 = Concession::None;
        }
    }

    fn result_by_rules(&self) -> Option<GameResult> {
        self.position().result().or_else(|| G::draw(self).map(|ending| GameResult { winner: None, ending }))
    }

    /// The plies since the number of pieces on the board last changed.
    pub fn quiet_plies(&self) -> usize {
        self.now.quiet_plies
    }

    /// How often the position has stood in that time, counting now.
    pub fn occurrences(&self) -> usize {
        let mut earlier = self.now.quiet_start;
        let mut count = 1;
        for &step in &self.played()[self.now.ply - self.now.quiet_plies..] {
            count += usize::from(earlier == self.now.position);
            earlier = earlier.play(step);
        }
        count
    }
}
