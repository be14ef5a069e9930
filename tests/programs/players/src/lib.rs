//! Games of an engine against itself, with a report on each move.
#![no_std]

use boardgame::files::Stored;
use boardgame::{Engine, Game, Level, Move, Progress, Random};

/// The file of [`Order`]s that the DOS program carries out.
pub const ORDERS: &core::ffi::CStr = c"ORDERS";

/// A game to play: [`Stored::NUMBER`], the number of the level, a seed, and the most moves to report on. The
/// first byte may have [`RULE_SET`] added, once for each rule set that comes before the wanted one.
pub type Order = [u8; 4];

/// The place value of the rule set in the first byte of an [`Order`].
pub const RULE_SET: u8 = 16;

/// How a move was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// Where it went.
    pub cell: u8,
    /// The positions that were searched.
    pub nodes: u32,
    /// The slices that it took.
    pub slices: u16,
    /// The time for all of them and for beginning, in the clock's unit.
    pub time: u32,
    /// The time for the longest.
    pub longest_slice: u32,
}

impl Report {
    /// The report as a clock that stands still would make it.
    #[must_use]
    pub fn untimed(self) -> Self {
        Self { time: 0, longest_slice: 0, ..self }
    }

    /// The report as the DOS program prints it.
    pub fn to_bytes(self) -> [[u8; 4]; 5] {
        [self.cell.into(), self.nodes, self.slices.into(), self.time, self.longest_slice].map(u32::to_le_bytes)
    }

    /// The reports in what the DOS program printed.
    pub fn all(output: &[u8]) -> impl Iterator<Item = Self> {
        output.as_chunks::<4>().0.as_chunks::<5>().0.iter().map(|fields| {
            let [cell, nodes, slices, time, longest_slice] = fields.map(u32::from_le_bytes);
            Self { cell: cell as u8, nodes, slices: slices as u16, time, longest_slice }
        })
    }
}

/// Plays the game of `order`, timed by `clock`.
pub fn play(order: Order, clock: fn() -> u32, report: &mut dyn FnMut(Report)) {
    if order[0] % RULE_SET == flip_core::Position::NUMBER {
        play_as::<flip_core::Position>(order, flip_core::Player::nodes, clock, report);
    } else {
        play_as::<gomoku_core::rules::Position>(order, gomoku_core::player::Player::nodes, clock, report);
    }
}

fn play_as<G: Stored>(order: Order, nodes: fn(&G::Engine) -> u32, clock: fn() -> u32, report: &mut dyn FnMut(Report)) {
    let [game, level, seed, moves] = order;
    let (mut engine, mut random) = (G::Engine::default(), Random::new(seed.into()));
    let mut position = opening::<G>(G::RULES[usize::from(game / RULE_SET)], &mut random, 4);
    for _ in 0..moves {
        let (start, mut slices, mut longest_slice) = (clock(), 0, 0);
        engine.begin(&position, Level::ALL[usize::from(level)]);
        let mut last = start;
        let choice = loop {
            let (progress, now) = (engine.think(&mut random), clock());
            (slices, longest_slice, last) = (slices + 1, longest_slice.max(now.wrapping_sub(last)), now);
            if let Progress::Done(choice) = progress {
                break choice;
            }
        };
        let Some(step) = choice else { return };
        report(Report {
            cell: step.to.0,
            nodes: nodes(&engine),
            slices,
            time: last.wrapping_sub(start),
            longest_slice,
        });
        position = position.play(step);
    }
}

/// A random move, no more than three rows or columns from the middle of the board.
pub fn random_move<G: Game>(position: &G, random: &mut Random) -> Option<Move> {
    let is_central = |line: u8| (2 * line + 1).abs_diff(G::SIZE) <= 7;
    let central = position.moves().filter(|step| is_central(step.to.column::<G>()) && is_central(step.to.row::<G>()));
    central.min_by_key(|_| random.below(1000))
}

fn opening<G: Game>(rules: G::Rules, random: &mut Random, plies: u8) -> G {
    let start = G::start(rules, true);
    (0..plies).fold(start, |position, _| random_move(&position, random).map_or(position, |step| position.play(step)))
}
