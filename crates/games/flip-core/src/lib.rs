//! The rules and the computer player of Flip (Reversi, 黑白棋).
//!
//! A disc is put where it outflanks a run of enemy discs, which turn over. A side with no such move passes. When
//! neither side can move, the one with more discs has won.
//!
//! ```
//! use boardgame::{Game, Side};
//! use flip_core::Position;
//!
//! let start = Position::start((), true);
//! let after = start.play(start.moves().next().unwrap());
//! assert_eq!((after.count(Side::Black), after.count(Side::White)), (4, 1));
//! ```
#![no_std]
#![forbid(unsafe_code)]

/// Repeats a block for each value. In the search's inner loops, counting and indexing would be half the work.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),*] $body:block) => {
        $({ let $name: usize = $value; $body })*
    };
}

mod appraisal;
mod board;
mod compat;
mod endgame;
pub mod endings;
pub mod evaluation;
mod files;
mod ggf;
mod greedy;
mod order;
mod patterns;
mod player;
mod rules;
mod search;

pub use player::Player;
pub use rules::{Moves, Position};
