//! The computer's moves, against searches that try everything.

mod common;

use boardgame::files::Stored;
use boardgame::{Cell, Engine, Game, Level, Move, Progress, Random, Side};
use common::{drawn_board, lines_of_five, place};
use gomoku_core::player::Player;
use gomoku_core::rules::Position;
use gomoku_core::rules::Rules::FreeStyle;
use std::collections::BTreeSet;
use std::sync::LazyLock;

static LINES: LazyLock<Vec<[u8; 5]>> = LazyLock::new(lines_of_five);
const SEARCHING: [Level; 3] = [Level::Classic, Level::Hard, Level::Perfect];

fn think(player: &mut Player, position: &Position, level: Level, seed: u16) -> Option<Move> {
    player.begin(position, level);
    let mut random = Random::new(seed);
    std::iter::repeat_with(|| player.think(&mut random))
        .find_map(|progress| if let Progress::Done(choice) = progress { Some(choice) } else { None })?
}

fn choose(position: &Position, level: Level) -> Move {
    think(&mut Player::default(), position, level, 1).unwrap()
}

/// Every position of a game in which Easy plays, but for one move in `one_in` that is random.
fn game(seed: u16, one_in: u16) -> Vec<Position> {
    let mut random = Random::new(seed);
    let next = |position: &Position| {
        let step = match random.below(one_in) {
            0 => position.moves().min_by_key(|_| random.below(1000)),
            _ => think(&mut Player::default(), position, Level::Easy, random.below(1000)),
        };
        step.map(|step| position.play(step))
    };
    std::iter::successors(Some(Position::start(FreeStyle, true)), next).collect()
}

/// The empty cells of the lines in which `side` has `stones`, and its opponent none.
fn gaps(position: &Position, side: Side, stones: usize) -> BTreeSet<u8> {
    let count = |line: &[u8; 5], side| line.iter().filter(|&&cell| position.piece(Cell(cell)) == Some(side)).count();
    let lines = LINES.iter().filter(|line| count(line, side) == stones && count(line, side.other()) == 0);
    lines.flatten().copied().filter(|&cell| position.piece(Cell(cell)).is_none()).collect()
}

/// Whether the side to move makes five after at most `fours` fours.
fn wins_by_fours(position: &Position, fours: u8) -> bool {
    let side = position.to_move();
    let four_wins = |cell| {
        let after = position.play(place(cell));
        let block = *gaps(&after, side, 4).first().unwrap();
        gaps(&after, side.other(), 4).is_empty() && wins_by_fours(&after.play(place(block)), fours - 1)
    };
    !gaps(position, side, 4).is_empty() || fours > 0 && gaps(position, side, 3).into_iter().any(four_wins)
}

/// Whether `level` wins from here within `moves` moves, against the top level.
fn converts(mut position: Position, level: Level, moves: u8) -> bool {
    let side = position.to_move();
    for _ in 0..2 * moves - 1 {
        position = position.play(choose(&position, if position.to_move() == side { level } else { Level::Perfect }));
        if let Some(result) = position.result() {
            return result.winner == Some(side);
        }
    }
    false
}

/// Points such as `h8`, played in turn.
fn after(moves: &str) -> Position {
    let cell = |name: &str| 15 * (name[1..].parse::<u8>().unwrap() - 1) + (name.as_bytes()[0] - b'a');
    moves.split(' ').fold(Position::start(FreeStyle, true), |position, name| position.play(place(cell(name))))
}

#[test]
fn every_level_plays_legally_makes_five_and_blocks_a_four() {
    let mut player = Player::default();
    for position in [(1, 1), (2, 1), (3, 2), (4, 3), (5, 9)].into_iter().flat_map(|(seed, one_in)| game(seed, one_in)) {
        let [own, enemy] = [position.to_move(), position.to_move().other()].map(|side| gaps(&position, side, 4));
        let urgent = if own.is_empty() { enemy } else { own };
        for level in Level::ALL {
            let choice = think(&mut player, &position, level, 1);
            assert_eq!(choice.is_none(), position.result().is_some());
            if let Some(step) = choice {
                assert!(position.moves().any(|legal| legal == step), "{level:?} in {position:?}");
                assert!(urgent.is_empty() || urgent.contains(&step.to.0), "{level:?} in {position:?}");
            }
        }
    }
}

#[test]
fn every_level_fills_a_board_on_which_nothing_can_be_won() {
    for level in Level::ALL {
        let mut cells = drawn_board();
        [0, 2, 223, 221, 112].into_iter().for_each(|cell| cells[cell] = 0);
        let mut position = Position::arrange(FreeStyle, Side::Black, &cells).unwrap();
        while position.result().is_none() {
            let step = choose(&position, level);
            assert_eq!(position.piece(step.to), None);
            position = position.play(step);
        }
        assert_eq!(position.count(Side::Black), 113);
    }
}

#[test]
fn wins_by_up_to_three_fours_are_found_and_carried_out() {
    let positions = (0..80).flat_map(|seed| game(seed, 12)).filter(|position| position.result().is_none());
    let won: Vec<_> = positions.filter(|position| !wins_by_fours(position, 1) && wins_by_fours(position, 3)).collect();
    assert!(won.len() > 15, "only {} positions", won.len());
    for position in won {
        for level in [Level::Hard, Level::Perfect] {
            assert!(converts(position, level, 15), "{level:?} in {position:?}");
        }
    }
}

#[test]
fn a_win_by_two_fours_is_prevented_whenever_a_quiet_move_can_prevent_it() {
    let mut threatened = 0;
    for position in (0..40).flat_map(|seed| game(seed, 12)).filter(|position| position.result().is_none()) {
        let is_quiet = |next: &Position| next.result().is_none() && gaps(next, position.to_move(), 4).is_empty();
        let is_safe = |step| !wins_by_fours(&position.play(step), 2);
        let stops = |cell| is_quiet(&position.play(place(cell))) && is_safe(place(cell));
        let enemy = position.to_move().other();
        if !is_safe(position.moves().next().unwrap()) && gaps(&position, enemy, 3).into_iter().any(stops) {
            threatened += 1;
            for level in SEARCHING {
                let step = choose(&position, level);
                assert!(is_safe(step), "{level:?} plays {step:?} in {position:?}");
            }
        }
    }
    assert!(threatened > 20, "only {threatened} positions");
}

#[test]
fn two_open_threes_at_once_are_made_and_prevented() {
    let double_three_on_h8 = "f8 a1 g8 o1 h6 a15 h7";
    for level in SEARCHING {
        assert!(converts(after(&format!("{double_three_on_h8} o15")), level, 3), "{level:?}");
    }
    // Black's pairs are hemmed in so far that only both together are a danger.
    let danger = after("f8 d8 g8 h4 h6 g7 h7 a1 o15");
    let black_wins_after = |step| converts(danger.play(step), Level::Perfect, 3);
    assert!(black_wins_after(place(14)));
    for level in SEARCHING {
        assert!(!black_wins_after(choose(&danger, level)), "{level:?}");
    }
}

#[test]
fn easy_takes_a_point_with_the_most_attack_and_defence() {
    for position in game(7, 6).into_iter().filter(|position| position.result().is_none()) {
        let mut scores = [0; 225];
        for line in LINES.iter() {
            let stones: Vec<_> = line.iter().filter_map(|&cell| position.piece(Cell(cell))).collect();
            let weight = match stones.iter().filter(|&&side| side == position.to_move()).count() {
                own if own == stones.len() => [1, 12, 150, 3_000, 2_000_000][own],
                0 => [0, 8, 100, 1_000, 80_000][stones.len()],
                _ => 0,
            };
            line.iter().for_each(|&cell| scores[usize::from(cell)] += weight);
        }
        let score = |step: Move| scores[usize::from(step.to.0)];
        assert_eq!(Some(score(choose(&position, Level::Easy))), position.moves().map(score).max());
    }
}

#[test]
fn replies_vary_with_the_seed_and_not_with_what_came_before() {
    let (mut used, opened, busy) = (Player::default(), after("h8"), after("h8 i9 h10 g9"));
    for level in Level::ALL {
        let fresh: Vec<_> = (0..8).map(|seed| think(&mut Player::default(), &opened, level, seed)).collect();
        assert!(fresh.iter().any(|&step| step != fresh[0]), "{level:?}");
        for (seed, expected) in (0..).zip(fresh) {
            used.begin(&busy, Level::Perfect);
            (0..9).for_each(|_| assert_eq!(used.think(&mut Random::new(1)), Progress::Thinking));
            assert_eq!(think(&mut used, &opened, level, seed), expected);
        }
    }
}

#[test]
fn the_player_takes_at_most_6_kb() {
    assert!(size_of::<Player>() <= 6 * 1024, "{}", size_of::<Player>());
}
