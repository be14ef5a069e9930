//! Groups of cells whose contents, read as a number in balanced ternary, index a table of weights.
//!
//! A disc is the digit 1 or -1, so swapping the colours negates an index, and a table needs only its positive half.

use bytemuck::Zeroable;

/// The cells of each kind of pattern, and the symmetries of the board that give its copies.
const KINDS: [(&[u8], &[u8]); 3] = [
    (&[0, 1, 2, 3, 4, 5, 6, 7], &[0, 3, 5, 6]),
    (&[0, 1, 2, 8, 9, 10], &[0, 1, 2, 3, 4, 5, 6, 7]),
    (&[0, 9, 18, 27, 10, 17], &[0, 1, 2, 3]),
];

/// How many kinds of pattern there are.
pub const TABLES: usize = KINDS.len();

/// For each kind, and after the last: its first copy among the indexes, and its first weight.
pub const STARTS: [(usize, usize); TABLES + 1] = {
    let (mut starts, mut kind) = ([(0, 0); TABLES + 1], 0);
    while kind < TABLES {
        let (cells, copies) = KINDS[kind];
        starts[kind + 1] = (starts[kind].0 + copies.len(), starts[kind].1 + 3usize.pow(cells.len() as u32).div_ceil(2));
        kind += 1;
    }
    starts
};

/// How many patterns lie on the board.
pub const COPIES: usize = STARTS[TABLES].0;

const DIGITS: usize = {
    let (mut digits, mut kind) = (0, 0);
    while kind < TABLES {
        digits += KINDS[kind].0.len() * KINDS[kind].1.len();
        kind += 1;
    }
    digits
};

/// The digits that each cell stands for, cell after cell.
struct Digits {
    starts: [u8; 65],
    /// The pattern, and the power of three.
    digits: [(u8, i16); DIGITS],
}

/// `cell`, mirrored left to right, top to bottom and along the diagonal, as the three bits of `symmetry` say.
const fn mirrored(cell: u8, symmetry: u8) -> u8 {
    let cell = cell ^ ((symmetry & 1) * 7) ^ ((symmetry >> 1 & 1) * 56);
    if symmetry & 4 == 0 { cell } else { cell / 8 + cell % 8 * 8 }
}

static BY_CELL: Digits = {
    let mut digits = Digits { starts: [0; 65], digits: [(0, 0); DIGITS] };
    let (mut cell, mut found) = (0, 0);
    while cell < 64 {
        let (mut kind, mut copy) = (0, 0);
        while copy < COPIES {
            kind += (copy == STARTS[kind + 1].0) as usize;
            let ((cells, symmetries), mut digit) = (KINDS[kind], 0);
            while digit < cells.len() {
                if mirrored(cells[digit], symmetries[copy - STARTS[kind].0]) == cell {
                    digits.digits[found] = (copy as u8, 3i16.pow(digit as u32));
                    found += 1;
                }
                digit += 1;
            }
            copy += 1;
        }
        cell += 1;
        digits.starts[cell as usize] = found as u8;
    }
    digits
};

/// The index of each pattern on the board.
#[derive(Clone, Copy, Default, Zeroable)]
pub struct Indexes(pub [i16; COPIES]);

impl Indexes {
    /// Adds `change` to the digit of `cell` in every pattern that holds it.
    pub fn change(&mut self, cell: u8, change: i16) {
        let cell = usize::from(cell % 64);
        for &(copy, power) in &BY_CELL.digits[BY_CELL.starts[cell].into()..BY_CELL.starts[cell + 1].into()] {
            self.0[usize::from(copy) % COPIES] += power * change;
        }
    }
}
