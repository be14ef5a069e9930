//! The rules of Two Eat One (二吃一), a Chinese folk game on 4x4 points.
//!
//! A move takes a piece one step along a row or a column to an empty point. If the row or the column that it reaches
//! then holds exactly three pieces, side by side, in the order that the [`Rules`] name, the enemy among them is taken.
//! A side with fewer than two pieces, or with no move, has lost. The same position three times, or 200 plies without a
//! capture, is a draw.
//!
//! ```
//! use boardgame::Game;
//! use twoeat_core::{Position, Rules, parse_move};
//!
//! let position = Position::parse("bb../..b./w.../.ww. w", Rules::Normal)?;
//! let after = position.play(parse_move("b1-b2")?);
//! assert_eq!(after.to_string(), "bb../..b./ww../..w. b");
//! # Ok::<(), twoeat_core::NotationError>(())
//! ```
#![no_std]
#![forbid(unsafe_code)]

mod compat;
pub mod endings;
mod files;
mod lesson;
mod notation;
mod rules;
pub mod table;

pub use notation::{MoveName, NotationError, parse_move};
pub use rules::{Moves, Position, Rules, draw_by_history};
