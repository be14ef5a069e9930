//! The baseline player, which scores each point by the lines of five through it.

use crate::Position;
use crate::rules::{DIRECTIONS, stone};
use boardgame::{Cell, Engine, Game, Level, Progress, Random};

/// What a line that only one side has entered is worth, by the stones in it.
const ATTACK: [u32; 5] = [1, 12, 150, 3_000, 2_000_000];
const DEFENCE: [u32; 5] = [0, 8, 100, 1_000, 80_000];

/// Adds attack to defence, and takes the best point.
#[derive(Default)]
pub struct Baseline(Option<Position>);

impl Engine<Position> for Baseline {
    fn begin(&mut self, position: &Position, _level: Level) {
        self.0 = Some(*position);
    }

    fn think(&mut self, random: &mut Random) -> Progress {
        let Some(position) = &self.0 else { return Progress::Done(None) };
        let mut scores = [0u32; 256];
        for first in Cell::all::<Position>() {
            for &(right, down) in &DIRECTIONS {
                let column = first.column::<Position>().wrapping_add(right.wrapping_mul(4));
                if Cell::at::<Position>(column, first.row::<Position>() + 4 * down).is_some() {
                    let step = (down * Position::SIZE).wrapping_add(right);
                    let line = (0..5).map(|index| Cell(first.0 + index * step));
                    let count = |side| line.clone().filter(|&cell| position.mark(cell) == stone(side)).count().min(4);
                    let worth = match (count(position.to_move()), count(position.to_move().other())) {
                        (own, 0) => ATTACK[own],
                        (0, enemy) => DEFENCE[enemy],
                        _ => 0,
                    };
                    line.for_each(|cell| scores[usize::from(cell.0)] += worth);
                }
            }
        }
        let rank = |cell: Cell| scores[usize::from(cell.0)] << 6 | u32::from(random.below(64));
        let mut rank = rank;
        Progress::Done(position.moves().max_by_key(|step| rank(step.to)))
    }
}
