//! The discs as bits, in the sizes that an 8086 handles at once: a byte for a side's row, and a word for both sides'.

use boardgame::Cell;
use bytemuck::Zeroable;

/// The bit of each column.
const BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
/// The columns that can be outflanked along a row or a diagonal. Masking with it also keeps a word's bytes apart.
const INNER: u16 = 0x7E7E;

/// For each row, some cells of the side to move and some of its opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable)]
pub struct Board(pub [[u8; 2]; 8]);

/// The discs that a move turns.
#[derive(Default, Zeroable)]
pub struct Turned {
    cells: [u8; 32],
    pub count: u8,
}

impl Turned {
    #[inline(always)]
    pub fn cells(&self) -> &[u8] {
        &self.cells[..usize::from(self.count % 32)]
    }

    /// Adds the `length` cells that follow `from`, `step` apart.
    fn add_run(&mut self, mut from: u8, step: i8, length: u8) {
        for _ in 0..length {
            from = from.wrapping_add_signed(step);
            self.cells[usize::from(self.count % 32)] = from;
            self.count += 1;
        }
    }
}

#[inline(always)]
fn place(cell: u8) -> (usize, u8) {
    (usize::from(cell / 8 % 8), BITS[usize::from(cell % 8)])
}

#[inline(always)]
fn shifted(bits: u8, right: i8) -> u8 {
    match right {
        1 => bits << 1,
        -1 => bits >> 1,
        _ => bits,
    }
}

#[inline(always)]
fn ones(bits: u8) -> u8 {
    static ONES: [u8; 256] = {
        let (mut ones, mut byte) = ([0; 256], 0);
        while byte < 256 {
            ones[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        ones
    };
    ONES[usize::from(bits)]
}

/// Where runs of enemy discs with an own disc behind them arrive, in a sweep up or down the board.
#[derive(Default)]
struct Runs {
    left: u16,
    straight: u16,
    right: u16,
}

impl Runs {
    /// Takes the runs through `row`, and returns where they reach the next one.
    #[inline(always)]
    fn advance(&mut self, behind: [u8; 2], row: [u8; 2]) -> u16 {
        let (own, enemy) = (u16::from_le_bytes(behind), u16::from_be_bytes(row));
        self.straight = (self.straight | own) & enemy;
        self.left = ((self.left | own >> 1) & enemy & INNER) >> 1;
        self.right = ((self.right | own << 1) & enemy & INNER) << 1;
        self.left | self.straight | self.right
    }
}

/// The moves in a row, given where runs from other rows have `reached` it.
#[inline(always)]
fn moves_in_row(own: u16, reached: u16) -> u16 {
    let enemy = own.swap_bytes();
    let inner = enemy & INNER;
    // A carry runs through the discs that lie one way. The other way takes a loop.
    let mut ends = reached | (own << 1 & inner).wrapping_add(inner);
    let mut run = own >> 1 & inner;
    while run != 0 {
        run >>= 1;
        ends |= run;
        run &= inner;
    }
    ends & !(own | enemy)
}

impl Board {
    /// Whether the side to move has `cell`, and whether its opponent has.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> [bool; 2] {
        let (row, bit) = place(cell.0);
        [self.0[row][0] & bit != 0, self.0[row][1] & bit != 0]
    }

    /// Gives an empty `cell` to the side to move (0) or to its opponent (1).
    #[inline(always)]
    pub fn put(&mut self, cell: u8, side: usize) {
        let (row, bit) = place(cell);
        self.0[row][side] |= bit;
    }

    /// Becomes `other` as its opponent sees it.
    pub fn set_swapped(&mut self, other: &Self) {
        unrolled!(row in [0, 1, 2, 3, 4, 5, 6, 7] {
            self.0[row] = u16::from_be_bytes(other.0[row]).to_le_bytes();
        });
    }

    /// Finds what a disc of the side to move on `cell` would turn.
    pub fn outflank(&self, cell: u8, turned: &mut Turned) {
        turned.count = 0;
        let (row, bit) = place(cell);
        self.follow::<0, 1>(cell, row, bit, turned);
        self.follow::<0, -1>(cell, row, bit, turned);
        if row < 6 {
            self.follow::<1, -1>(cell, row, bit, turned);
            self.follow::<1, 0>(cell, row, bit, turned);
            self.follow::<1, 1>(cell, row, bit, turned);
        }
        if row > 1 {
            self.follow::<-1, -1>(cell, row, bit, turned);
            self.follow::<-1, 0>(cell, row, bit, turned);
            self.follow::<-1, 1>(cell, row, bit, turned);
        }
    }

    #[inline(always)]
    fn follow<const DOWN: i8, const RIGHT: i8>(&self, cell: u8, row: usize, bit: u8, turned: &mut Turned) {
        let (mut row, mut bit) = (row.wrapping_add_signed(DOWN.into()), shifted(bit, RIGHT));
        if self.0[row][1] & bit == 0 {
            return;
        }
        let mut length = 0;
        loop {
            length += 1;
            (row, bit) = (row.wrapping_add_signed(DOWN.into()), shifted(bit, RIGHT));
            match self.0.get(row) {
                Some([_, enemy]) if enemy & bit != 0 => {}
                Some([own, _]) if own & bit != 0 => return turned.add_run(cell, 8 * DOWN + RIGHT, length),
                _ => return,
            }
        }
    }

    /// Becomes the board after a move in `before`, as the opponent sees it.
    pub fn set_played(&mut self, before: &Self, cell: u8, turned: &Turned) {
        self.set_swapped(before);
        self.put(cell, 1);
        for &cell in turned.cells() {
            let (row, bit) = place(cell);
            self.0[row][0] ^= bit;
            self.0[row][1] ^= bit;
        }
    }

    /// The legal moves of both sides.
    pub fn moves(&self) -> Self {
        let mut reached = [0u16; 8];
        let mut runs = Runs::default();
        unrolled!(row in [1, 2, 3, 4, 5, 6] {
            reached[row + 1] = runs.advance(self.0[row - 1], self.0[row]);
        });
        runs = Runs::default();
        unrolled!(row in [6, 5, 4, 3, 2, 1] {
            reached[row - 1] |= runs.advance(self.0[row + 1], self.0[row]);
        });
        let mut moves = Self::default();
        unrolled!(row in [0, 1, 2, 3, 4, 5, 6, 7] {
            moves.0[row] = moves_in_row(u16::from_le_bytes(self.0[row]), reached[row]).to_le_bytes();
        });
        moves
    }

    #[inline(always)]
    fn taken(&self, row: usize) -> u8 {
        if row < 8 { self.0[row][0] | self.0[row][1] } else { u8::MAX }
    }

    /// How many of each side's discs touch an empty cell.
    pub fn frontier(&self) -> [u8; 2] {
        let mut counts = [0, 0];
        unrolled!(row in [0, 1, 2, 3, 4, 5, 6, 7] {
            let empty = !(self.taken(row.wrapping_sub(1)) & self.taken(row) & self.taken(row + 1));
            let near = empty | empty << 1 | empty >> 1;
            counts[0] += ones(self.0[row][0] & near);
            counts[1] += ones(self.0[row][1] & near);
        });
        counts
    }

    /// How many cells each side has.
    pub fn counts(&self) -> [u8; 2] {
        let mut counts = [0, 0];
        unrolled!(row in [0, 1, 2, 3, 4, 5, 6, 7] {
            counts[0] += ones(self.0[row][0]);
            counts[1] += ones(self.0[row][1]);
        });
        counts
    }

    /// Reports the cells of the side to move, faster than [`cells`](Self::cells) yields them.
    #[inline(always)]
    pub fn for_each_cell(&self, mut found: impl FnMut(u8)) {
        for row in 0..8 {
            let (mut bits, mut cell) = (self.0[row][0], 8 * row as u8);
            while bits != 0 {
                if bits & 1 != 0 {
                    found(cell);
                }
                bits >>= 1;
                cell += 1;
            }
        }
    }

    /// The empty cells, as those of the side to move.
    pub fn empty(&self) -> Self {
        let mut empty = *self;
        empty.0.iter_mut().for_each(|row| *row = [!(row[0] | row[1]), 0]);
        empty
    }

    /// The cells of the side to move, row by row.
    #[inline(always)]
    pub fn cells(self) -> Cells {
        Cells { board: self, row: 0, cell: 0, bits: 0 }
    }
}

#[derive(Clone, Debug)]
pub struct Cells {
    board: Board,
    /// The row after the one that `bits` is the rest of.
    row: u8,
    /// The cell of the lowest of `bits`.
    cell: u8,
    bits: u8,
}

impl Iterator for Cells {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        while self.bits == 0 {
            self.bits = self.board.0.get(usize::from(self.row))?[0];
            self.cell = self.row * 8;
            self.row += 1;
        }
        while self.bits & 1 == 0 {
            self.bits >>= 1;
            self.cell += 1;
        }
        self.bits ^= 1;
        Some(self.cell)
    }
}
