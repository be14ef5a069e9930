//! The rules and the computer player of Gomoku (五子棋).
//!
//! The sides take turns to put a stone on any empty point of 15x15, Black first. Five in a row win, and a full board
//! is a draw. The [`Rules`] say whether a longer row wins too, and whether some moves are forbidden to Black.
//!
//! ```
//! use boardgame::{Cell, Game, Move, Side};
//! use gomoku_core::rules::{Position, Rules};
//!
//! let moves = [0, 15, 1, 16, 2, 17, 3, 18, 4].map(|cell| Move::placement(Cell(cell)));
//! let end = moves.iter().fold(Position::start(Rules::Renju, true), |position, &step| position.play(step));
//! assert_eq!(end.result().unwrap().winner, Some(Side::Black));
//! ```
#![no_std]
#![forbid(unsafe_code)]

mod appraisal;
mod baseline;
mod board;
mod candidates;
mod compat;
pub mod endings;
mod files;
mod formats;
pub mod fouls;
mod grid;
mod lines;
pub mod player;
mod referee;
pub mod rules;
mod search;
mod threes;

pub use compat::{Player, Position};
pub use rules::{Moves, Rules};
