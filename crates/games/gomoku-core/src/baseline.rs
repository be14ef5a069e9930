//! The baseline player, which scores each point by the lines of five through it.

use crate::board::Board;
use crate::lines::STEPS;
use boardgame::Random;
use bytemuck::Zeroable;

/// What a line that only one side has entered is worth, by the stones in it.
static ATTACK: [u32; 5] = [1, 12, 150, 3_000, 2_000_000];
static DEFENCE: [u32; 5] = [0, 8, 100, 1_000, 80_000];

/// Adds attack to defence, and takes the best point.
#[derive(Default, Zeroable)]
pub struct Baseline {
    pub best: u8,
    best_score: u32,
}

impl Baseline {
    pub fn consider_row(&mut self, board: &mut Board, row: u8, random: &mut Random) {
        for point in 16 * row..16 * row + 15 {
            if board.lines().0.is_empty(point) {
                // The low bits settle ties by chance.
                let score = score(board, point) << 6 | u32::from(random.below(64));
                if score >= self.best_score && !board.forbids(point) {
                    (self.best, self.best_score) = (point, score);
                }
            }
        }
    }
}

fn score(board: &Board, point: u8) -> u32 {
    let ((own, enemy), mut score) = (board.lines(), 0);
    let (is_refereed, mover) = (board.is_refereed(), board.mover());
    for (direction, &step) in STEPS.iter().enumerate() {
        for back in 0..5 {
            let first = point.wrapping_sub(back * step);
            let counts = |side| !is_refereed || board.can_win_with(side, first, step);
            score += match (own.stones(direction, first), enemy.stones(direction, first)) {
                (stones, 0) if counts(mover) => ATTACK[usize::from(stones)],
                (0, stones) if counts(mover.other()) => DEFENCE[usize::from(stones)],
                _ => 0,
            };
        }
    }
    score
}
