//! Free-style as the first release had it, through that release's names.

use boardgame::{Engine, Game, Level, Progress, Random};
use gomoku_core::{Player, Position};

/// Stands for every move of a game of `level` against itself, and for the positions searched to find each.
fn fingerprint(level: Level, seed: u16) -> u32 {
    let (mut position, mut player, mut random) = (Position::start((), true), Player::default(), Random::new(seed));
    let mut hash = 0u32;
    player.begin(&position, level);
    loop {
        match player.think(&mut random) {
            Progress::Thinking => {}
            Progress::Done(None) => return hash,
            Progress::Done(Some(step)) => {
                hash = (hash ^ player.nodes() << 8 ^ u32::from(step.to.0)).wrapping_mul(0x9E37_79B1);
                position = position.play(step);
                player.begin(&position, level);
            }
        }
    }
}

#[test]
fn a_seed_gives_the_games_that_it_gave_before_there_were_other_rule_sets() {
    let games = Level::ALL.map(|level| (0..12).fold(0, |all: u32, seed| all.rotate_left(1) ^ fingerprint(level, seed)));
    assert_eq!(games, [1_237_364_985, 688_665_453, 1_483_967_078, 3_487_044_947]);
}
