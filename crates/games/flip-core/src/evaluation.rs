//! What a position is worth to the side to move: an estimate of its final lead, in 64ths of a disc.

use crate::Position;
use crate::board::{Board, Turned};
use crate::patterns::Indexes;
pub use crate::patterns::{COPIES, STARTS, TABLES};
use bytemuck::Zeroable;
use core::num::Wrapping;

/// The score for a lead of one disc.
pub const DISC: i16 = 64;
/// How many things are counted beside the patterns.
pub const COUNTS: usize = 6;
/// The stages of a game, each with an odd and an even number of empty cells.
pub const PHASES: usize = 16;
/// No estimate goes beyond this.
pub(crate) const LIMIT: i16 = 64 * DISC;

/// About four times the square root of a number of moves: the tenth matters less than the second.
const FREEDOM: [u8; 16] = [0, 4, 7, 10, 12, 14, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26];

/// The numbers that `flip-trainer` fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// The tables of the patterns, one after another.
    pub patterns: [i8; STARTS[TABLES].1],
    /// For each phase, what to multiply by: the sum from each table, and then each count.
    pub factors: [[i8; TABLES + COUNTS]; PHASES],
}

impl Weights {
    /// Reads the two fields, one after the other.
    const fn from_bytes(bytes: &[u8; size_of::<Self>()]) -> Self {
        let mut weights = Self { patterns: [0; _], factors: [[0; _]; _] };
        let mut at = 0;
        while at < bytes.len() {
            match at.checked_sub(weights.patterns.len()) {
                None => weights.patterns[at] = bytes[at] as i8,
                Some(rest) => weights.factors[rest / (TABLES + COUNTS)][rest % (TABLES + COUNTS)] = bytes[at] as i8,
            }
            at += 1;
        }
        weights
    }
}

/// The weights that the game plays with.
pub static WEIGHTS: Weights = Weights::from_bytes(include_bytes!("weights.bin"));

/// What the weights are applied to.
pub struct Features {
    /// The row of [`Weights::factors`].
    pub phase: usize,
    /// The index of each pattern, with the discs of the side to move as 1.
    pub indexes: [i16; COPIES],
    /// For each side its moves and its discs beside an empty cell, then the lead in discs, and a constant.
    pub counts: [i8; COUNTS],
}

impl Features {
    /// The features of `position`.
    pub fn of(position: &Position) -> Self {
        let node = Node::new(&position.board);
        Self { phase: node.phase(), indexes: node.indexes.0, counts: node.counts(node.board.moves().counts()) }
    }
}

/// A board, with what the search keeps up to date from move to move.
#[derive(Clone, Copy, Zeroable)]
pub(crate) struct Node {
    pub board: Board,
    indexes: Indexes,
    /// The digit of the side to move in the indexes.
    digit: i8,
    pub lead: i8,
    pub empties: u8,
}

impl Node {
    pub fn new(board: &Board) -> Self {
        let [own, enemy] = board.counts();
        let (lead, empties) = (own as i8 - enemy as i8, 64 - own - enemy);
        let mut node = Self { board: *board, indexes: Indexes::default(), digit: 1, lead, empties };
        for cell in 0..64 {
            let [own, enemy] = board.at(boardgame::Cell(cell));
            node.indexes.change(cell, i16::from(own) - i16::from(enemy));
        }
        node
    }

    /// Becomes the node after a move in `before`. It cannot be evaluated until `update_patterns` has followed.
    #[inline(always)]
    pub fn set_played(&mut self, before: &Self, cell: u8, turned: &mut Turned) {
        before.board.outflank(cell, turned);
        self.board.set_played(&before.board, cell, turned);
        (self.lead, self.empties) = (-before.lead - 2 * turned.count as i8 - 1, before.empties - 1);
    }

    pub fn update_patterns(&mut self, before: &Self, cell: u8, turned: &Turned) {
        (self.indexes, self.digit) = (before.indexes, -before.digit);
        self.indexes.change(cell, before.digit.into());
        for &cell in turned.cells() {
            self.indexes.change(cell, 2 * i16::from(before.digit));
        }
    }

    pub fn pass(&mut self) {
        let before = self.board;
        self.board.set_swapped(&before);
        (self.lead, self.digit) = (-self.lead, -self.digit);
    }

    #[inline(always)]
    fn phase(&self) -> usize {
        usize::from(((self.empties / 4) & 14) | (self.empties & 1))
    }

    #[inline(always)]
    fn counts(&self, [own_moves, enemy_moves]: [u8; 2]) -> [i8; COUNTS] {
        let freedom = |moves: u8| FREEDOM[usize::from(moves.min(15))] as i8;
        let [own, enemy] = self.board.frontier();
        [freedom(own_moves), freedom(enemy_moves), own as i8, enemy as i8, self.lead, 16]
    }

    /// The estimate, given how many moves each side has.
    pub fn evaluate(&self, moves: [u8; 2], weights: &Weights) -> i16 {
        let factors = &weights.factors[self.phase()];
        // It would take an estimate of 256 discs to wrap round.
        let mut score = Wrapping(0i16);
        const { assert!(TABLES == 3 && COUNTS == 6) };
        unrolled!(kind in [0, 1, 2] {
            let ((first, table), (last, end)) = (STARTS[kind], STARTS[kind + 1]);
            score += i16::from(factors[kind]).wrapping_mul(sum(&self.indexes.0[first..last], &weights.patterns[table..end]));
        });
        let mut score = Wrapping((score.0 >> 1) * i16::from(self.digit));
        let counts = self.counts(moves);
        unrolled!(at in [0, 1, 2, 3, 4, 5] {
            score += i16::from(factors[TABLES + at]) * i16::from(counts[at]);
        });
        score.0.clamp(-LIMIT, LIMIT)
    }
}

#[inline(always)]
fn sum(indexes: &[i16], table: &[i8]) -> i16 {
    let mut sum = 0;
    for &index in indexes {
        if index < 0 {
            sum -= i16::from(table[-index as usize]);
        } else {
            sum += i16::from(table[index as usize]);
        }
    }
    sum
}
