//! The position as the engine holds it, and changes it as it searches.

use crate::grid::{EMPTY, Grid};
use crate::lines::Lines;
use crate::rules::{Position, Rules, stone};
use crate::threes::Threes;
use boardgame::{Cell, Game, Move, Side};
use bytemuck::Zeroable;

pub const CENTRE: u8 = 16 * 7 + 7;

pub fn to_move(point: u8) -> Move {
    Move::placement(Cell(point - point / 16))
}

pub fn to_point(cell: Cell) -> u8 {
    cell.0 + cell.row::<Position>()
}

/// The points within two rows and columns of a stone, and the others in the rectangle round them.
#[derive(Clone, Copy, Default, Zeroable)]
pub struct Area {
    pub left: u8,
    pub right: u8,
    pub top: u8,
    pub bottom: u8,
}

impl Area {
    const EMPTY: Self = Self { left: 14, right: 0, top: 14, bottom: 0 };

    #[inline(always)]
    fn include(&mut self, point: u8) {
        let (column, row) = ((point % 16).clamp(2, 12), (point / 16).clamp(2, 12));
        (self.left, self.right) = (self.left.min(column - 2), self.right.max(column + 2));
        (self.top, self.bottom) = (self.top.min(row - 2), self.bottom.max(row + 2));
    }
}

/// What it takes to undo a move, beside its point.
#[derive(Clone, Copy, Default, Zeroable)]
pub struct Undo {
    values: [i16; 2],
    pub threes: u8,
    area: Area,
}

#[derive(Zeroable)]
pub struct Board {
    sides: [Lines; 2],
    /// The second of the sides is to move.
    swapped: bool,
    pub area: Area,
    pub hash: u16,
    pub rules: Rules,
    /// Whether the first of the sides is Black.
    black_first: bool,
    /// It has the stones only if the board [is refereed](Self::is_refereed).
    pub grid: Grid,
}

impl Board {
    pub fn clear(&mut self) {
        self.sides.iter_mut().for_each(Lines::clear);
        (self.swapped, self.area, self.hash) = (false, Area::EMPTY, 0);
        self.grid.clear();
    }

    /// Sets up one row of `position`, and returns how many stones that took.
    pub fn copy_row(&mut self, position: &Position, row: u8, scratch: &mut Threes) -> u16 {
        (self.rules, self.black_first) = (position.rules(), position.to_move() == Side::Black);
        let mut stones = 0;
        for column in 0..15 {
            if let Some(side) = position.piece(Cell(15 * row + column)) {
                self.swapped = side != position.to_move();
                self.play(16 * row + column, &mut Undo::default());
                stones += 1;
            }
        }
        self.swapped = false;
        for lines in &mut self.sides {
            lines.live_threes(0, scratch);
            lines.threes.set(scratch);
        }
        stones
    }

    /// The side to move.
    pub fn mover(&self) -> Side {
        if self.black_first == self.swapped { Side::White } else { Side::Black }
    }

    /// The lines of the side to move, and those of its opponent.
    #[inline(always)]
    pub fn lines(&self) -> (&Lines, &Lines) {
        let [first, second] = &self.sides;
        if self.swapped { (second, first) } else { (first, second) }
    }

    #[inline(always)]
    fn lines_mut(&mut self) -> (&mut Lines, &mut Lines) {
        let [first, second] = &mut self.sides;
        if self.swapped { (second, first) } else { (first, second) }
    }

    #[inline(always)]
    fn toggle_in_hash(&mut self, point: u8) {
        let key = u16::from_le_bytes([point, self.swapped.into()]).wrapping_mul(0x9E37);
        self.hash ^= key.swap_bytes().wrapping_mul(0x6B43);
    }

    pub fn play(&mut self, point: u8, undo: &mut Undo) {
        undo.area = self.area;
        self.area.include(point);
        if self.is_refereed() {
            self.grid.set(point, stone(self.mover()));
        }
        self.toggle_in_hash(point);
        let (own, enemy) = self.lines_mut();
        (undo.values, undo.threes) = ([own.value, enemy.value], own.threes.len());
        own.put(enemy, point);
        self.swapped ^= true;
    }

    pub fn take_back(&mut self, point: u8, undo: &Undo) {
        self.swapped ^= true;
        self.area = undo.area;
        self.grid.set(point, EMPTY);
        self.toggle_in_hash(point);
        let (own, enemy) = self.lines_mut();
        [own.value, enemy.value] = undo.values;
        own.threes.truncate(undo.threes);
        own.remove(enemy, point);
    }
}
