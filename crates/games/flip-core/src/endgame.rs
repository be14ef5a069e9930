//! The last few moves, which are solved by plain recursion within one slice.

use crate::board::{Board, Turned};
use crate::evaluation::{DISC, LIMIT};
use bytemuck::Zeroable;

/// The most empty cells that it is given: with one more, it could overrun a slice many times.
pub const EMPTIES: u8 = 4;

/// The score of a finished game. Any win is better than any estimate.
pub fn final_score(lead: i8) -> i16 {
    i16::from(lead) * DISC + i16::from(lead.signum()) * LIMIT
}

/// The lead whose score is `score`, rounded down.
fn lead_at_most(score: i16) -> i8 {
    (if score < 0 { ((score + LIMIT) >> 6).min(-1) } else { ((score - LIMIT) >> 6).max(0) }) as i8
}

#[derive(Zeroable)]
pub struct Endgame {
    /// The empty cells. Those that have been played on the way to a position are at the end.
    cells: [u8; 8],
    turned: Turned,
    /// The moves that the last solution played.
    pub nodes: u16,
}

impl Endgame {
    /// The score with best play if it lies between `alpha` and `beta`, and otherwise a bound beyond them.
    pub fn solve(&mut self, board: &Board, lead: i8, alpha: i16, beta: i16) -> i16 {
        let quarter = |cell: u8| if cell & 32 == 0 { 1u8 } else { 4 } << (cell >> 2 & 1);
        let (mut count, mut odd_quarters) = (0, 0);
        board.empty().for_each_cell(|cell| {
            self.cells[count % 8] = cell;
            count += 1;
            odd_quarters ^= quarter(cell);
        });
        // To move first in a quarter with an odd number of empty cells is often to move last there too.
        let mut front = 0;
        for at in 0..count {
            if odd_quarters & quarter(self.cells[at % 8]) != 0 {
                self.cells.swap(front % 8, at % 8);
                front += 1;
            }
        }
        self.nodes = 0;
        final_score(self.best_lead(board, count, lead, [lead_at_most(alpha), -lead_at_most(-beta)], false))
    }

    fn best_lead(&mut self, board: &Board, count: usize, lead: i8, [mut alpha, beta]: [i8; 2], passed: bool) -> i8 {
        let (mut best, mut next) = (i8::MIN, Board::default());
        for at in 0..count {
            let cell = self.cells[at % 8];
            board.outflank(cell, &mut self.turned);
            if self.turned.count == 0 {
                continue;
            }
            self.nodes += 1;
            let mut result = lead + 2 * self.turned.count as i8 + 1;
            if count > 1 {
                next.set_played(board, cell, &self.turned);
                let last = (count - 1) % 8;
                self.cells.swap(at % 8, last);
                result = -self.best_lead(&next, last, -result, [-beta, -alpha], false);
                self.cells.swap(at % 8, last);
            }
            if result >= beta {
                return result;
            }
            best = best.max(result);
            alpha = alpha.max(result);
        }
        match best {
            i8::MIN if passed => lead,
            i8::MIN => {
                next.set_swapped(board);
                -self.best_lead(&next, count, -lead, [-beta, -alpha], true)
            }
            _ => best,
        }
    }
}
