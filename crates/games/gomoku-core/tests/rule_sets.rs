//! Exactly-five and Renju: what wins, what is legal, and how the computer plays by them.

use boardgame::files::Stored;
use boardgame::{Cell, Engine, Game, GameResult, Level, Move, Progress, Random, Side};
use gomoku_core::player::Player;
use gomoku_core::rules::Position;
use gomoku_core::rules::Rules::{self, ExactlyFive, FreeStyle, Renju};
use gomoku_core::{endings, fouls};

fn place(name: &str) -> Move {
    Move::placement(Cell(15 * (15 - name[1..].parse::<u8>().unwrap()) + (name.as_bytes()[0] - b'a')))
}

/// The position with these stones and `to_move`. The side that has too few gets more on the edge, out of the way.
fn arrange(rules: Rules, black: &str, white: &str, to_move: Side) -> Option<Position> {
    let mut spares = "a1 o15 a15 o1 a4 o12 d15 l1 a12 o4 l15 d1".split(' ');
    let [mut black, mut white] = [black, white].map(|names| Vec::from_iter(names.split_whitespace()));
    let lead = usize::from(to_move == Side::White);
    while black.len() != white.len() + lead {
        if black.len() < white.len() + lead { &mut black } else { &mut white }.push(spares.next().unwrap());
    }
    let mut cells = [0; 225];
    for (names, mark) in [(white, 1), (black, 2)] {
        names.iter().for_each(|name| cells[usize::from(place(name).to.0)] = mark);
    }
    Position::arrange(rules, to_move, &cells)
}

fn choose(position: &Position, level: Level, seed: u16) -> Move {
    let (mut player, mut random) = (Player::default(), Random::new(seed));
    player.begin(position, level);
    loop {
        if let Progress::Done(choice) = player.think(&mut random) {
            return choice.unwrap();
        }
    }
}

fn winner(position: &Position) -> Option<Side> {
    position.result().and_then(|result| result.winner)
}

const SIX_ON_G8: &str = "d8 e8 f8 h8 i8";

#[test]
fn six_in_a_row_win_or_are_idle_or_are_forbidden() {
    for (rules, side, is_legal, wins) in [
        (FreeStyle, Side::Black, true, true),
        (ExactlyFive, Side::Black, true, false),
        (ExactlyFive, Side::White, true, false),
        (Renju, Side::Black, false, false),
        (Renju, Side::White, true, true),
    ] {
        let (black, white) = if side == Side::Black { (SIX_ON_G8, "") } else { ("", SIX_ON_G8) };
        let (position, six) = (arrange(rules, black, white, side).unwrap(), place("g8"));
        assert_eq!([position.is_legal(six), position.moves().any(|step| step == six)], [is_legal; 2], "{rules:?}");
        assert_eq!(winner(&position.play(six)), wins.then_some(side), "{rules:?} {side:?}");
        for level in Level::ALL {
            assert_eq!(choose(&position, level, 1) == six, wins, "{rules:?} {side:?} {level:?}");
        }
    }
}

#[test]
fn a_five_wins_beside_an_overline_and_only_the_five_is_marked() {
    for rules in [ExactlyFive, Renju] {
        let before = arrange(rules, &format!("{SIX_ON_G8} g4 g5 g6 g7"), "", Side::Black).unwrap();
        assert!(before.is_legal(place("g8")));
        let end = before.play(place("g8"));
        let line = Cell::all::<Position>().filter(|&cell| end.is_in_winning_line(cell));
        assert!(line.eq(["g8", "g7", "g6", "g5", "g4"].map(|name| place(name).to)));
        assert_eq!(arrange(rules, &format!("{SIX_ON_G8} g4 g5 g6 g7 g8"), "", Side::White), Some(end));
    }
}

#[test]
fn a_file_may_hold_a_black_overline_only_where_one_can_be_played() {
    let result = |rules| arrange(rules, &format!("{SIX_ON_G8} g8"), "", Side::White).map(|position| winner(&position));
    assert_eq!([FreeStyle, ExactlyFive, Renju].map(result), [Some(Some(Side::Black)), Some(None), None]);
}

#[test]
fn only_black_has_fouls_and_only_in_renju() {
    let stones = "c13 d13 e12 e11  k13 l13 m13 n12 n11 n10  d6 e6 f6 h6 i6";
    let found = |rules, black, white, to_move| {
        let mut found = Vec::new();
        arrange(rules, black, white, to_move).unwrap().fouls(&mut |cell, foul| found.push((cell, foul)));
        found
    };
    let others = "b2 h2 n2 h15";
    for (name, foul) in [("e13", fouls::DOUBLE_THREE), ("n13", fouls::DOUBLE_FOUR), ("g6", fouls::OVERLINE)] {
        assert!(found(Renju, stones, others, Side::Black).contains(&(place(name).to, foul)), "{name}");
    }
    assert_eq!(found(Renju, others, stones, Side::White), []);
    assert_eq!(found(Renju, stones, others, Side::White), []);
    assert_eq!(found(ExactlyFive, stones, others, Side::Black), []);
}

#[test]
fn a_game_is_drawn_when_black_has_only_a_foul_left() {
    // A full board without a line, on which the last point is then given five black neighbours in its row.
    let mut cells: Vec<u8> = (0..225u8).map(|cell| 2 - (cell % 15 + cell / 15 * 2) / 2 % 2).collect();
    cells[..7].copy_from_slice(&[2, 2, 0, 2, 2, 2, 1]);
    let excess = cells.iter().filter(|&&mark| mark == 2).count() - 112;
    cells[210..].iter_mut().filter(|mark| **mark == 2).step_by(3).take(excess).for_each(|mark| *mark = 1);
    let stuck = Position::arrange(Renju, Side::Black, &cells).unwrap();
    assert_eq!(stuck.result(), Some(GameResult { winner: None, ending: endings::ONLY_FOULS }));
    assert_eq!(Position::arrange(ExactlyFive, Side::Black, &cells).unwrap().result(), None);
}

#[test]
fn white_wins_with_a_four_that_black_may_not_block() {
    // White's e8 makes a four that has to be blocked on h8, where Black would have two threes.
    let (black, white) = ("c8 h9 h10 i9 j10", "d8 f8 g8");
    let position = arrange(Renju, black, white, Side::White).unwrap();
    for level in [Level::Classic, Level::Hard, Level::Perfect] {
        assert_eq!(choose(&position, level, 1), place("e8"), "{level:?}");
    }
    let trapped = position.play(place("e8"));
    for level in Level::ALL {
        let reply = choose(&trapped, level, 1);
        assert!(trapped.is_legal(reply) && reply != place("h8"), "{level:?}");
        assert_eq!(choose(&trapped.play(reply), level, 1), place("h8"));
    }
}

/// The points on which the side to move wins at once.
fn fives(position: &Position) -> Vec<Move> {
    position.moves().filter(|&step| winner(&position.play(step)).is_some()).collect()
}

#[test]
fn every_level_plays_legally_takes_a_five_and_blocks_one_if_it_may() {
    let (mut with_fouls, mut urgent) = (0, 0);
    for (seed, rules) in (0..40).zip([Renju, Renju, Renju, ExactlyFive].into_iter().cycle()) {
        let (mut position, mut random) = (Position::start(rules, true), Random::new(seed));
        while position.result().is_none() {
            position.fouls(&mut |_, _| with_fouls += 1);
            let mut wanted = fives(&position);
            if let (true, Some(idle)) = (wanted.is_empty(), position.moves().next()) {
                wanted = fives(&position.play(idle));
                wanted.retain(|&block| position.is_legal(block));
            }
            urgent += wanted.len();
            for level in [Level::Easy, Level::Classic, Level::Hard] {
                let step = choose(&position, level, seed);
                assert!(position.moves().any(|legal| legal == step), "{level:?} in {position:?}");
                assert!(wanted.is_empty() || wanted.contains(&step), "{level:?} in {position:?}");
            }
            // Careless moves in the middle of the board make for long rows and many fouls.
            let is_central = |step: &Move| [step.to.0 / 15, step.to.0 % 15].iter().all(|line| (4..11).contains(line));
            let careless = position.moves().filter(is_central).min_by_key(|_| random.below(1000));
            position = position.play(careless.unwrap_or_else(|| choose(&position, Level::Easy, seed)));
        }
    }
    assert!(with_fouls > 200 && urgent > 200, "only {with_fouls} fouls and {urgent} fives");
}

#[test]
fn hard_beats_easy_under_each_rule_set_with_either_colour() {
    for (rules, side) in [ExactlyFive, Renju].into_iter().flat_map(|rules| [(rules, Side::Black), (rules, Side::White)])
    {
        let wins = (0..10).filter(|&seed| {
            let mut position = Position::start(rules, true);
            while position.result().is_none() {
                let level = if position.to_move() == side { Level::Hard } else { Level::Easy };
                let step = choose(&position, level, 100 * seed + u16::from(position.count(Side::Black)));
                assert!(position.is_legal(step), "{level:?} in {position:?}");
                position = position.play(step);
            }
            winner(&position) == Some(side)
        });
        let wins = wins.count();
        assert!(wins >= 8, "{side:?} wins {wins} of 10 under {rules:?}");
    }
}
