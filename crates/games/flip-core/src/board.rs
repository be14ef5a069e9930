//! The discs, a byte for each, with a wall round them so that a run needs no test for the edge.

use boardgame::{Cell, Move, Side};

pub const EMPTY: u8 = 0;
const WALL: u8 = 4;
/// One column of wall serves both sides of the board.
const WIDTH: u8 = 9;
const TOP_LEFT: u8 = WIDTH + 1;
pub const SQUARES: usize = 91;
/// The steps to the eight neighbours, modulo 256.
pub const STEPS: [u8; 8] = [1, 8, 9, 10, 255, 248, 247, 246];

/// The byte for a disc of `side`, as in files.
pub const fn disc(side: Side) -> u8 {
    side as u8 + 1
}

pub const fn square(cell: Cell) -> u8 {
    TOP_LEFT + cell.0 + cell.0 / 8
}

pub const fn placement(cell: Cell) -> Move {
    Move { from: cell, to: cell }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board([u8; SQUARES]);

impl Board {
    pub fn empty() -> Self {
        let mut board = Self([WALL; SQUARES]);
        (0..64).for_each(|cell| board.set(square(Cell(cell)), EMPTY));
        board
    }

    #[inline(always)]
    pub fn at(&self, square: u8) -> u8 {
        self.0.get(usize::from(square)).copied().unwrap_or(WALL)
    }

    #[inline(always)]
    pub fn set(&mut self, square: u8, content: u8) {
        if let Some(place) = self.0.get_mut(usize::from(square)) {
            *place = content;
        }
    }

    /// Whether a disc `own` on `square` would outflank any in the direction `step`.
    #[inline(always)]
    fn outflanks(&self, square: u8, step: u8, own: u8) -> bool {
        let first = square.wrapping_add(step);
        let mut next = first;
        while self.at(next) == own ^ 3 {
            next = next.wrapping_add(step);
        }
        next != first && self.at(next) == own
    }

    pub fn allows(&self, square: u8, own: u8) -> bool {
        self.at(square) == EMPTY && STEPS.iter().any(|&step| self.outflanks(square, step, own))
    }

    /// Puts a disc down, and returns how many it turned.
    pub fn put(&mut self, square: u8, own: u8) -> u8 {
        let mut turned = 0;
        for &step in &STEPS {
            if self.outflanks(square, step, own) {
                let mut next = square.wrapping_add(step);
                while self.at(next) != own {
                    self.set(next, own);
                    turned += 1;
                    next = next.wrapping_add(step);
                }
            }
        }
        self.set(square, own);
        turned
    }
}
