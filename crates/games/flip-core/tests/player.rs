//! The computer's moves.

use boardgame::{Engine, Game, Level, Move, Progress, Random};
use flip_core::evaluation::DISC;
use flip_core::{Player, Position};

fn choose(player: &mut Player, position: &Position, level: Level, seed: u16) -> Option<Move> {
    let mut random = Random::new(seed);
    player.begin(position, level);
    loop {
        if let Progress::Done(choice) = player.think(&mut random) {
            return choice;
        }
    }
}

/// Every position of a random game, the last included.
fn random_game(seed: u16) -> Vec<Position> {
    let mut random = Random::new(seed);
    let next =
        |position: &Position| position.moves().min_by_key(|_| random.below(1000)).map(|step| position.play(step));
    std::iter::successors(Some(Position::start((), true)), next).collect()
}

/// The mover's final lead after `step` with best play, by trying everything.
fn lead_after(position: &Position, step: Move) -> i16 {
    let (next, mover) = (position.play(step), position.to_move());
    match next.moves().map(|reply| lead_after(&next, reply)).max() {
        Some(lead) if next.to_move() == mover => lead,
        Some(lead) => -lead,
        None => i16::from(next.count(mover)) - i16::from(next.count(mover.other())),
    }
}

#[test]
fn every_level_answers_with_a_legal_move_until_the_game_is_over() {
    let mut player = Player::default();
    for (level, games) in Level::ALL.into_iter().zip([20, 20, 4, 2]) {
        for seed in 0..games {
            for position in random_game(seed) {
                match choose(&mut player, &position, level, seed) {
                    Some(step) => assert!(position.moves().any(|legal| legal == step), "{level:?} in {position:?}"),
                    None => assert!(position.result().is_some(), "{level:?} in {position:?}"),
                }
            }
        }
    }
}

#[test]
fn the_last_moves_are_solved_exactly() {
    let mut player = Player::default();
    for (level, empties) in [(Level::Classic, 3), (Level::Classic, 6), (Level::Hard, 8), (Level::Perfect, 9)] {
        let positions = (0..40).filter_map(|seed| random_game(seed).get(60 - empties).copied());
        let positions: Vec<_> = positions.filter(|position| position.moves().count() > 1).collect();
        assert!(positions.len() > 20);
        for position in positions {
            let best = position.moves().map(|step| lead_after(&position, step)).max().unwrap();
            let step = choose(&mut player, &position, level, 1).unwrap();
            assert_eq!(lead_after(&position, step), best, "{level:?} in {position:?}");
            assert_eq!(player.score(), Some((best + 64 * best.signum()) * DISC), "{level:?} in {position:?}");
        }
    }
}

#[test]
fn easy_takes_a_corner_shuns_its_neighbours_and_is_otherwise_greedy() {
    let (mut player, mut corners, mut shunned) = (Player::default(), 0, 0);
    for position in (0..20).flat_map(random_game).filter(|position| position.result().is_none()) {
        let mover = position.to_move();
        let merit = |step: Move| {
            let next = position.play(step);
            let replies = if next.to_move() == mover { 0 } else { next.moves().count() as i16 };
            let beside_corner = [1, 6, 8, 9, 14, 15, 48, 49, 54, 55, 57, 62].contains(&step.to.0);
            let turned = i16::from(next.count(mover) - position.count(mover) - 1);
            ([0, 7, 56, 63].contains(&step.to.0), !beside_corner, 50 * turned - 100 * replies)
        };
        let chosen = merit(choose(&mut player, &position, Level::Easy, 1).unwrap());
        assert_eq!(Some(chosen), position.moves().map(merit).max());
        corners += u32::from(chosen.0);
        shunned += u32::from(position.moves().any(|step| merit(step).2 > chosen.2));
    }
    assert!(corners > 0 && shunned > 0);
}

#[test]
fn a_move_depends_on_the_seed_and_not_on_earlier_work() {
    let (mut used, game) = (Player::default(), random_game(3));
    for level in Level::ALL {
        let openings: Vec<_> = (0..8).map(|seed| choose(&mut used, &game[0], level, seed)).collect();
        assert!(openings.iter().any(|&step| step != openings[0]), "{level:?}");
        for position in game.iter().step_by(7) {
            used.begin(&game[20], Level::Perfect);
            assert_eq!(used.think(&mut Random::new(1)), Progress::Thinking);
            assert_eq!(choose(&mut used, position, level, 5), choose(&mut Player::default(), position, level, 5));
        }
    }
}

#[test]
fn classic_beats_easy_with_either_colour() {
    let mut player = Player::default();
    let wins = (0..20).filter(|&seed| {
        let mut position = random_game(seed)[4 + usize::from(seed % 2)];
        let classic = position.to_move();
        while position.result().is_none() {
            let level = if position.to_move() == classic { Level::Classic } else { Level::Easy };
            position = position.play(choose(&mut player, &position, level, seed).unwrap());
        }
        position.result().unwrap().winner == Some(classic)
    });
    assert!(wins.count() >= 18);
}

#[test]
fn the_player_fits_on_a_small_stack() {
    assert!(size_of::<Player>() <= 6 * 1024);
}
