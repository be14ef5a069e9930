//! The moves of a position, and what the search has learnt about which to try first.

use crate::board::Board;
use bytemuck::Zeroable;

/// Moves with a rank each. Of more than 32, which hardly any position has, the rest are left out.
#[derive(Zeroable)]
pub struct Ranked {
    /// The rank above the six bits of the cell.
    entries: [i16; 32],
    count: u8,
}

impl Ranked {
    pub const TOP: i16 = 511;

    #[inline(always)]
    pub fn fill(&mut self, moves: &Board, rank: impl Fn(u8) -> i16) {
        let mut count = 0;
        moves.for_each_cell(|cell| {
            if count < 32 {
                self.entries[usize::from(count)] = rank(cell) * 64 + i16::from(cell);
                count += 1;
            }
        });
        self.count = count;
    }

    pub fn len(&self) -> u8 {
        self.count
    }

    #[inline(always)]
    pub fn cell(&self, at: u8) -> u8 {
        self.entries[usize::from(at % 32)] as u8 % 64
    }

    #[inline(always)]
    pub fn set_rank(&mut self, at: u8, rank: i16) {
        self.entries[usize::from(at % 32)] = rank.clamp(-Self::TOP, Self::TOP) * 64 + i16::from(self.cell(at));
    }

    /// Removes the move with the highest rank.
    pub fn take_best(&mut self) -> Option<u8> {
        let (last, rest) = self.entries.get_mut(..usize::from(self.count))?.split_last_mut()?;
        let mut best = *last;
        for entry in rest {
            if *entry > best {
                best = core::mem::replace(entry, best);
            }
        }
        self.count -= 1;
        Some(best as u8 % 64)
    }
}

/// How promising each cell of a quarter of the board is before anything is known.
const PROMISE: [[u8; 4]; 4] = [[60, 8, 28, 24], [8, 0, 14, 16], [28, 14, 24, 22], [24, 16, 22, 20]];

/// The moves that have proved best. They only order moves, so a position that is mistaken for another does no harm.
#[derive(Zeroable)]
pub struct MoveOrder {
    /// By the hash of a position: a cell, under two more bits of the hash.
    best_moves: [u8; 2048],
    /// For each cell, at even and at odd plies, how often it was best of late.
    history: [u8; 128],
}

impl MoveOrder {
    pub fn clear(&mut self) {
        self.best_moves.fill(0);
        let from_edge = |line: usize| (line % 8).min(7 - line % 8);
        for (at, score) in self.history.iter_mut().enumerate() {
            *score = PROMISE[from_edge(at / 8) % 4][from_edge(at) % 4];
        }
    }

    #[inline(always)]
    pub fn hash(board: &Board) -> u16 {
        let mut hash = 0u16;
        for row in 0..8 {
            hash = (hash ^ u16::from_le_bytes(board.0[row])).wrapping_mul(0x9E37).swap_bytes();
        }
        hash
    }

    #[inline(always)]
    fn tag(hash: u16) -> u8 {
        ((hash >> 8) as u8 & 0xC0).max(0x40)
    }

    /// The cell that was best in the position with this hash, or a number beyond the board.
    #[inline(always)]
    pub fn best_move(&self, hash: u16) -> u8 {
        self.best_moves[usize::from(hash % 2048)] ^ Self::tag(hash)
    }

    #[inline(always)]
    pub fn history(&self, ply: u8, cell: u8) -> i16 {
        self.history[usize::from((ply & 1) * 64 + cell % 64)].into()
    }

    #[inline(always)]
    pub fn note_best(&mut self, hash: u16, ply: u8, cell: u8) {
        self.best_moves[usize::from(hash % 2048)] = cell | Self::tag(hash);
        let score = &mut self.history[usize::from((ply & 1) * 64 + cell % 64)];
        *score += (255 - *score) / 4;
    }

    #[inline(always)]
    pub fn note_worse(&mut self, ply: u8, cell: u8) {
        let score = &mut self.history[usize::from((ply & 1) * 64 + cell % 64)];
        *score -= *score / 16;
    }
}
