//! Games of the engine against itself, as examples to learn from.

use boardgame::{Game, Progress, Random};
use flip_core::evaluation::{DISC, Weights};
use flip_core::{Player, Position};

/// How much of a position's value comes from the rest of its game, rather than from its own search.
const HINDSIGHT: f32 = 0.85;
/// With fewer empty cells than this the search hardly ever asks for an estimate.
const FEWEST_EMPTIES: u8 = 4;

/// A position, and the final lead to expect of its side to move, in discs.
pub struct Example {
    pub position: Position,
    pub lead: f32,
}

/// Plays a game in which some moves are random, so that the examples include the bad positions that a search meets.
pub fn play(weights: &Weights, slices: u16, random: &mut Random, examples: &mut Vec<Example>) {
    let (mut position, mut player, mut turns) = (Position::start((), true), Player::default(), Vec::new());
    let random_opening = 2 + usize::from(random.below(10));
    while position.result().is_none() {
        player.begin_with(&position, slices);
        let best = loop {
            if let Progress::Done(best) = player.think_with(weights, random) {
                break best;
            }
        };
        let strays = turns.len() < random_opening || random.below(12) == 0;
        let step = if strays { position.moves().min_by_key(|_| random.below(1000)) } else { best };
        turns.push((position, player.score().map(in_discs), step == best));
        position = position.play(step.expect("the game is not over"));
    }
    let mut side = position.to_move();
    let mut lead = f32::from(position.count(side)) - f32::from(position.count(side.other()));
    for (position, searched, played_best) in turns.into_iter().rev() {
        if position.to_move() != side {
            (side, lead) = (side.other(), -lead);
        }
        if let Some(searched) = searched {
            lead = if played_best { searched + HINDSIGHT * (lead - searched) } else { searched };
        }
        if position.count(side) + position.count(side.other()) <= 64 - FEWEST_EMPTIES {
            examples.push(Example { position, lead });
        }
    }
}

/// A proven result has a whole board added to it.
fn in_discs(score: i16) -> f32 {
    let discs = f32::from(score) / f32::from(DISC);
    if discs.abs() > 64.0 { discs - 64f32.copysign(discs) } else { discs }
}
