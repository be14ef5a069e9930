//! A solved game that is not Two Eat One: it has many moves, and puzzles of its own lengths.

use boardgame::{Analysis, Cell, Controller, Ending, Evaluate, Event, Game, GameResult, Grade, Move, Progress, Puzzle};
use boardgame::{Random, Search, Side, Value};
use std::ops::RangeInclusive;

const MOST_TAKEN: u8 = 50;

/// Take 1 to 50 from a heap of 120. Whoever takes the last wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Heap {
    left: u8,
    to_move: Side,
}

impl Game for Heap {
    const SIZE: u8 = 8;
    const ENDINGS: u8 = 1;
    const SOLVED: bool = true;
    /// No win is long.
    const PUZZLE_PLIES: [RangeInclusive<u8>; 3] = [1..=1, 3..=3, 99..=99];
    const TRAP_REPLIES: u16 = 0;
    type Engine = Search<Self>;
    type Rules = ();
    type Moves = std::iter::Map<RangeInclusive<u8>, fn(u8) -> Move>;

    fn start((): (), _: bool) -> Self {
        Self { left: 120, to_move: Side::White }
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
        (1..=self.left.min(MOST_TAKEN)).map(|taken| Move::placement(Cell(taken)))
    }
    fn play(&self, step: Move) -> Self {
        Self { left: self.left - step.to.0, to_move: self.to_move.other() }
    }
    fn result(&self) -> Option<GameResult> {
        (self.left == 0).then_some(GameResult { winner: Some(self.to_move.other()), ending: Ending::Rule(0) })
    }
}

impl Evaluate for Heap {
    const DEPTHS: [u8; 4] = [1; 4];
    const NODES_PER_SLICE: u16 = 10;

    fn evaluate(&self) -> i16 {
        0
    }
}

fn oracle(heap: &Heap) -> Option<u8> {
    heap.left.is_multiple_of(MOST_TAKEN + 1).then_some(heap.left / (MOST_TAKEN + 1) * 2)
}

#[test]
fn the_only_winning_move_is_found_among_fifty() {
    for taken in 1..=MOST_TAKEN {
        let mut analysis = Analysis::new(Heap { left: MOST_TAKEN + 1 + taken, to_move: Side::White });
        let choice = loop {
            if let Progress::Done(choice) = analysis.think(&oracle, &mut Random::new(1)) {
                break choice;
            }
        };
        assert_eq!((choice, analysis.value()), (Some(Move::placement(Cell(taken))), Some(Value::Win(3))));
    }
}

#[test]
fn puzzles_have_the_games_own_lengths_and_the_search_for_one_that_does_not_exist_ends() {
    let puzzles = [Grade::Short, Grade::Medium, Grade::Long].map(|grade| {
        let mut controller = Controller::<Heap>::new(1);
        controller.handle(Event::NewPuzzle(grade));
        for _ in 0..10_000 {
            controller.think(Some(&oracle));
        }
        assert!(!controller.is_thinking(), "{grade:?}");
        controller.puzzle()
    });
    assert_eq!(puzzles, [Some(Puzzle::WinIn(1)), Some(Puzzle::WinIn(2)), None]);
}
