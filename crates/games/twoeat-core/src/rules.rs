//! Moves and captures on bitboards: bit `n` stands for `Cell(n)`.

use crate::{compat, endings, lesson};
use boardgame::files::Stored;
use boardgame::study::Objection;
use boardgame::{Cell, Direction, Ending, Evaluate, Game, GameResult, MAX_PLIES, Move, Record, Search, Side};

const TOP_ROW: u16 = 0x000F;
const BOTTOM_ROW: u16 = 0xF000;
const LEFT_COLUMN: u16 = 0x1111;
const RIGHT_COLUMN: u16 = 0x8888;
const CENTRE: u16 = 0x0660;

/// A position that stands this often draws the game.
const DRAWING_OCCURRENCES: usize = 3;
/// The plies without a capture that draw a game.
const DRAWING_QUIET_PLIES: usize = 200;
// A game ends by its fifth capture, so even the longest fits a record.
const _: () = assert!(5 * DRAWING_QUIET_PLIES <= MAX_PLIES);

/// The order in which three pieces capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    /// Own, own, enemy, in either direction.
    #[default]
    Normal,
    /// Own, enemy, own.
    Challenge,
}

/// The pieces, the side to move and the rules in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) own: u16,
    pub(crate) enemy: u16,
    to_move: Side,
    rules: Rules,
}

impl Position {
    /// The position with these bitboards, unless they overlap or a side has more than four pieces.
    pub fn new(white: u16, black: u16, to_move: Side, rules: Rules) -> Option<Self> {
        let (own, enemy) = if to_move == Side::White { (white, black) } else { (black, white) };
        let possible = white & black == 0 && white.count_ones() <= 4 && black.count_ones() <= 4;
        possible.then_some(Self { own, enemy, to_move, rules })
    }

    /// The bitboard of `side`: bit `n` is set if it has a piece on `Cell(n)`.
    pub fn pieces(&self, side: Side) -> u16 {
        if side == self.to_move { self.own } else { self.enemy }
    }

    fn empty(&self) -> u16 {
        !(self.own | self.enemy)
    }
}

fn bit(cell: Cell) -> u16 {
    1 << cell.0
}

fn shifted(pieces: u16, direction: Direction) -> u16 {
    match direction {
        Direction::Left => (pieces & !LEFT_COLUMN) >> 1,
        Direction::Up => pieces >> 4,
        Direction::Right => (pieces & !RIGHT_COLUMN) << 1,
        Direction::Down => pieces << 4,
    }
}

/// The points next to any of `pieces`.
fn around(pieces: u16) -> u16 {
    use Direction::{Down, Left, Right, Up};
    shifted(pieces, Left) | shifted(pieces, Up) | shifted(pieces, Right) | shifted(pieces, Down)
}

fn fewer_than_two(pieces: u16) -> bool {
    pieces & pieces.wrapping_sub(1) == 0
}

/// What `own` captures in `line`, which has a point every `stride` bits.
#[inline(always)]
fn capture(rules: Rules, own: u16, enemy: u16, line: u16, stride: u8) -> u16 {
    // Most lines lack the pieces for a capture, and that is quick to see.
    if enemy & line == 0 || fewer_than_two(own & line) { 0 } else { victim(rules, own, enemy, line, stride) }
}

/// The enemy in `line`, if the pieces there stand in the order that takes it.
fn victim(rules: Rules, own: u16, enemy: u16, line: u16, stride: u8) -> u16 {
    let first = line & line.wrapping_neg();
    let [a, b, c, d] = [first, first << stride, first << (2 * stride), first << (3 * stride)];
    let (one_end, middle, other_end) = match (own | enemy) & line {
        three if three == a | b | c => (a, b, c),
        three if three == b | c | d => (b, c, d),
        _ => return 0,
    };
    let victim = enemy & line;
    let taken = match rules {
        Rules::Normal => victim == one_end || victim == other_end,
        Rules::Challenge => victim == middle,
    };
    if taken { victim } else { 0 }
}

/// The legal moves of a [`Position`], one direction after another.
#[derive(Clone, Debug)]
pub struct Moves {
    own: u16,
    empty: u16,
    direction: Direction,
    /// The points still to be reached in that direction.
    targets: u16,
}

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        while self.targets == 0 {
            self.direction = match self.direction {
                Direction::Up => Direction::Down,
                Direction::Down => Direction::Left,
                Direction::Left => Direction::Right,
                Direction::Right => return None,
            };
            self.targets = shifted(self.own, self.direction) & self.empty;
        }
        let to = self.targets.trailing_zeros() as u8;
        self.targets &= self.targets - 1;
        let from = match self.direction {
            Direction::Left => to + 1,
            Direction::Up => to + 4,
            Direction::Right => to - 1,
            Direction::Down => to - 4,
        };
        Some(Move { from: Cell(from), to: Cell(to) })
    }
}

impl Game for Position {
    const SIZE: u8 = 4;
    const ENDINGS: u8 = endings::COUNT;
    const REASONS: &[boardgame::Reason] = compat::REASONS;
    const SOLVED: bool = true;
    const PUZZLE_PLIES: [core::ops::RangeInclusive<u8>; 3] = [3..=5, 7..=11, 13..=23];
    const TRAP_REPLIES: u16 = 12;
    const PIECES_MOVE: bool = true;
    const EXERCISES: u8 = lesson::COUNT;
    const CAN_BE_SET_UP: bool = true;
    type Engine = Search<Self>;
    type Rules = Rules;
    type Moves = Moves;

    /// The player is always White, at the bottom.
    fn start(rules: Rules, player_opens: bool) -> Self {
        if player_opens {
            Self { own: BOTTOM_ROW, enemy: TOP_ROW, to_move: Side::White, rules }
        } else {
            Self { own: TOP_ROW, enemy: BOTTOM_ROW, to_move: Side::Black, rules }
        }
    }

    fn set_up(rules: Rules, to_move: Side, cells: &[u8]) -> Result<Self, Objection> {
        let count = |side: Side| cells.iter().filter(|&&content| content == side as u8 + 1).count();
        match (count(Side::White), count(Side::Black)) {
            (5.., _) | (_, 5..) => Err(Objection::TooManyPieces),
            (..2, _) | (_, ..2) => Err(Objection::TooFewPieces),
            _ => Self::arrange(rules, to_move, cells).ok_or(Objection::Impossible),
        }
    }

    fn rules(&self) -> Rules {
        self.rules
    }

    fn to_move(&self) -> Side {
        self.to_move
    }

    fn piece(&self, cell: Cell) -> Option<Side> {
        match bit(cell) {
            point if self.own & point != 0 => Some(self.to_move),
            point if self.enemy & point != 0 => Some(self.to_move.other()),
            _ => None,
        }
    }

    fn count(&self, side: Side) -> u8 {
        self.pieces(side).count_ones() as u8
    }

    fn moves(&self) -> Moves {
        let empty = if fewer_than_two(self.own) || fewer_than_two(self.enemy) { 0 } else { self.empty() };
        Moves { own: self.own, empty, direction: Direction::Up, targets: shifted(self.own, Direction::Up) & empty }
    }

    fn exercise(number: u8) -> Option<(Self, Move)> {
        lesson::numbered(number)
    }

    fn play(&self, step: Move) -> Self {
        let own = self.own ^ bit(step.from) ^ bit(step.to);
        let in_row = capture(self.rules, own, self.enemy, TOP_ROW << (step.to.0 & !3), 1);
        let in_column = capture(self.rules, own, self.enemy, LEFT_COLUMN << (step.to.0 & 3), 4);
        Self { own: self.enemy & !(in_row | in_column), enemy: own, to_move: self.to_move.other(), rules: self.rules }
    }

    fn result(&self) -> Option<GameResult> {
        let (loser, ending) = if fewer_than_two(self.own) {
            (self.to_move, endings::TOO_FEW_PIECES)
        } else if fewer_than_two(self.enemy) {
            (self.to_move.other(), endings::TOO_FEW_PIECES)
        } else if around(self.own) & self.empty() == 0 {
            (self.to_move, endings::NO_MOVE)
        } else {
            return None;
        };
        Some(GameResult { winner: Some(loser.other()), ending })
    }

    fn draw(record: &Record<Self>) -> Option<Ending> {
        draw_by_history(record)
    }
}

/// [`Game::draw`] of Two Eat One, for a record whose positions may be wrapped in another type.
pub fn draw_by_history(record: &Record<impl Game>) -> Option<Ending> {
    if record.occurrences() >= DRAWING_OCCURRENCES {
        Some(endings::REPETITION)
    } else {
        (record.quiet_plies() >= DRAWING_QUIET_PLIES).then_some(endings::NO_CAPTURE)
    }
}

impl Evaluate for Position {
    const DEPTHS: [u8; 4] = [1, 3, 6, 6];
    const NODES_PER_SLICE: u16 = 32;

    /// Pieces first. Between equals, the middle of the board, from where a piece has most moves.
    fn evaluate(&self) -> i16 {
        let worth = |pieces: u16| 16 * pieces.count_ones() as i16 + i16::from(pieces & CENTRE != 0);
        worth(self.own) - worth(self.enemy)
    }
}
