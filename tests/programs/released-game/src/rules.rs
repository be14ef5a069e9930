//! The rules, the files and the computer player.

use boardgame::files::Stored;
use boardgame::{Cell, Engine, Evaluate, Game, Level, Move, Outcome, Progress, Random, Reason, Search, Side};
use boardgame::{SLICE, SLICES};

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421];
const BOARD: u16 = 0o777;
const CENTRE: u16 = 0o020;

/// The stones of each [`Side`], with bit `n` for `Cell(n)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position([u16; 2]);

impl Position {
    fn line(&self, side: Side) -> Option<u16> {
        LINES.iter().copied().find(|&line| self.0[side as usize] & line == line)
    }

    fn empty(&self) -> u16 {
        BOARD & !(self.0[0] | self.0[1])
    }
}

/// The empty squares of a [`Position`].
pub struct Moves(u16);

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let cell = (self.0 != 0).then(|| Cell(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(Move { from: cell, to: cell })
    }
}

impl Game for Position {
    const SIZE: u8 = 3;
    const RANKS_FROM_TOP: bool = true;
    type Engine = Player;
    type Rules = ();
    type Moves = Moves;

    fn start((): (), _player_opens: bool) -> Self {
        Self([0; 2])
    }

    fn rules(&self) {}

    fn to_move(&self) -> Side {
        if self.count(Side::Black) == self.count(Side::White) { Side::Black } else { Side::White }
    }

    fn piece(&self, cell: Cell) -> Option<Side> {
        [Side::White, Side::Black].into_iter().find(|&side| self.0[side as usize] >> cell.0 & 1 != 0)
    }

    fn count(&self, side: Side) -> u8 {
        self.0[side as usize].count_ones() as u8
    }

    fn moves(&self) -> Moves {
        Moves(if self.outcome().is_some() { 0 } else { self.empty() })
    }

    fn play(&self, step: Move) -> Self {
        let mut next = *self;
        next.0[self.to_move() as usize] |= 1 << step.to.0;
        next
    }

    fn outcome(&self) -> Option<Outcome> {
        let last = self.to_move().other();
        if self.line(last).is_some() {
            Some(Outcome { winner: Some(last), reason: Reason::Line })
        } else {
            (self.empty() == 0).then_some(Outcome { winner: None, reason: Reason::FullBoard })
        }
    }

    fn is_in_winning_line(&self, cell: Cell) -> bool {
        self.line(self.to_move().other()).is_some_and(|line| line >> cell.0 & 1 != 0)
    }
}

impl Stored for Position {
    const STEM: &'static [u8] = b"NOUGHT";
    const NUMBER: u8 = 200;
    const RULES: &'static [()] = &[()];

    fn arrange((): (), to_move: Side, cells: &[u8]) -> Option<Self> {
        (to_move == Side::Black && cells == [0; 9]).then(|| Self::start((), true))
    }
}

impl Evaluate for Position {
    fn evaluate(&self) -> i16 {
        let has_centre = |side: Side| i16::from(self.0[side as usize] & CENTRE != 0);
        has_centre(self.to_move()) - has_centre(self.to_move().other())
    }
}

/// An engine of the game's own, which puts the library's search to work in each way that it offers.
#[derive(Default)]
pub struct Player(Search<Position>);

impl Engine<Position> for Player {
    fn begin(&mut self, position: &Position, level: Level) {
        if SLICES[level as usize] == 0 { self.0 = Search::new(*position, 1) } else { self.0.begin(position, level) }
    }

    fn think(&mut self, random: &mut Random) -> Progress {
        match self.0.run(SLICE / 2000, random) {
            Progress::Thinking => self.0.think(random),
            done @ Progress::Done(_) => done,
        }
    }
}
