//! The baseline player, which looks one move ahead.

use crate::Position;
use crate::board::{disc, square};
use boardgame::{Cell, Engine, Game, Level, Move, Progress, Random};

const PER_DISC: i16 = 50;
const PER_REPLY: i16 = -100;
/// More than discs and replies can make up for.
const DECISIVE: i16 = 10_000;

/// Turns many discs and leaves few replies. It takes any corner, and keeps off the squares beside one while it can.
#[derive(Default)]
pub struct Greedy(Option<Position>);

impl Engine<Position> for Greedy {
    fn begin(&mut self, position: &Position, _level: Level) {
        self.0 = Some(*position);
    }

    fn think(&mut self, random: &mut Random) -> Progress {
        let (mut best, mut best_score, mut ties) = (None, i16::MIN, 0);
        if let Some(position) = &self.0 {
            for step in position.moves() {
                let score = score(position, step);
                if score > best_score {
                    (best_score, ties) = (score, 0);
                }
                if score == best_score {
                    ties += 1;
                    if random.below(ties) == 0 {
                        best = Some(step);
                    }
                }
            }
        }
        Progress::Done(best)
    }
}

fn score(position: &Position, step: Move) -> i16 {
    let (mut board, own) = (position.board, disc(position.to_move));
    let turned = board.put(square(step.to), own);
    let replies = Cell::all::<Position>().filter(|&cell| board.allows(square(cell), own ^ 3)).count();
    let from_edge = |line: u8| line.min(7 - line);
    let place = match from_edge(step.to.column::<Position>()).max(from_edge(step.to.row::<Position>())) {
        0 => DECISIVE,
        1 => -DECISIVE,
        _ => 0,
    };
    place + PER_DISC * i16::from(turned) + PER_REPLY * replies as i16
}
