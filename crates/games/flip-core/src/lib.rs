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

mod board;
mod files;
mod greedy;
mod rules;

pub use greedy::Greedy as Player;
pub use rules::{Moves, Position};
