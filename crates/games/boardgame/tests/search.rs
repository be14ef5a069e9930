//! The sliced search, against plain minimax.

use boardgame::{Cell, Ending, Evaluate, Game, GameResult, Move, Progress, Random, Search, Side};
use std::collections::HashSet;
use twoeat_core::{Position, Rules};

fn best_move<G: Evaluate>(position: G, depth: u8, slice: u16, seed: u16) -> Option<Move> {
    let (mut search, mut random) = (Search::new(position, depth), Random::new(seed));
    loop {
        if let Progress::Done(step) = search.run(slice, &mut random) {
            return step;
        }
    }
}

/// The worth of `position` to `side`, with no pruning.
fn minimax<G: Evaluate>(position: G, side: Side, depth: u8) -> i32 {
    let sign = |who| if who == side { 1 } else { -1 };
    if let Some(result) = position.result() {
        return result.winner.map_or(0, |winner| sign(winner) * (100_000 + i32::from(depth)));
    }
    let mover = sign(position.to_move());
    if depth == 0 {
        return mover * i32::from(position.evaluate());
    }
    mover * position.moves().map(|step| mover * minimax(position.play(step), side, depth - 1)).max().unwrap()
}

fn assert_best<G: Evaluate + std::fmt::Debug>(position: G, depth: u8, seed: u16) {
    let step = best_move(position, depth, 1, seed).unwrap();
    let side = position.to_move();
    assert_eq!(minimax(position.play(step), side, depth - 1), minimax(position, side, depth), "{position:?} {depth}");
    assert_eq!(best_move(position, depth, u16::MAX, seed), Some(step), "slicing changed the answer");
}

#[test]
fn finds_a_minimax_move_however_it_is_sliced() {
    let mut random = Random::new(1);
    for rules in [Rules::Normal, Rules::Challenge] {
        let mut position = Position::start(rules, true);
        for seed in 0..400 {
            assert_best(position, 1 + (seed % 4) as u8, seed);
            let moves: Vec<_> = position.moves().collect();
            position = position.play(moves[usize::from(random.below(moves.len() as u16))]);
            if position.result().is_some() {
                assert_eq!(best_move(position, 3, 1, seed), None);
                position = Position::start(rules, false);
            }
        }
    }
}

#[test]
fn games_vary_with_the_seed() {
    let start = Position::start(Rules::Normal, true);
    let openings: HashSet<_> = (0..20).map(|seed| best_move(start, 3, 50, seed).unwrap().to.0).collect();
    assert!(openings.len() > 1);
}

#[test]
fn a_slice_stops_short() {
    let mut search = Search::new(Position::start(Rules::Normal, true), 9);
    assert_eq!(search.run(100, &mut Random::new(0)), Progress::Thinking);
}

/// Take one to three from a heap, and go again after taking two. Whoever takes the last wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Heap {
    left: u8,
    mover: Side,
    to_move: Side,
}

impl Game for Heap {
    const SIZE: u8 = 2;
    const ENDINGS: u8 = 1;
    type Engine = Search<Self>;
    type Rules = ();
    type Moves = std::iter::Map<std::ops::RangeInclusive<u8>, fn(u8) -> Move>;

    fn start((): (), _: bool) -> Self {
        Self { left: 0, mover: Side::Black, to_move: Side::White }
    }
    fn rules(&self) {}
    fn to_move(&self) -> Side {
        self.to_move
    }
    fn piece(&self, _: Cell) -> Option<Side> {
        None
    }
    fn count(&self, _: Side) -> u8 {
        self.left
    }
    fn moves(&self) -> Self::Moves {
        (1..=self.left.min(3)).map(|taken| Move { from: Cell(taken), to: Cell(taken) })
    }
    fn play(&self, step: Move) -> Self {
        let to_move = if step.to.0 == 2 { self.to_move } else { self.to_move.other() };
        Self { left: self.left - step.to.0, mover: self.to_move, to_move }
    }
    fn result(&self) -> Option<GameResult> {
        (self.left == 0).then_some(GameResult { winner: Some(self.mover), ending: Ending::Rule(0) })
    }
}

impl Evaluate for Heap {
    const DEPTHS: [u8; 4] = [1, 2, 3, 4];
    const NODES_PER_SLICE: u16 = 10;

    fn evaluate(&self) -> i16 {
        i16::from(self.left % 5) - 2
    }
}

#[test]
fn a_side_may_move_twice_running() {
    for left in 1..16 {
        for depth in 1..7 {
            assert_best(Heap { left, ..Heap::start((), true) }, depth, 7);
        }
    }
}
