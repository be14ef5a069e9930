//! Two-player board games, without a screen.
//!
//! A game implements [`Game`]. A front end keeps a [`Session`], turns what the player does into [`Event`]s, carries out
//! the [`Effects`] that come back, and draws the [`Scene`]. Nothing here calls a system, reads a clock or allocates.
#![no_std]
#![forbid(unsafe_code)]

mod analysis;
mod engine;
pub mod files;
mod game;
pub mod link;
mod random;
mod record;
mod scene;
mod search;
mod session;
mod settings;
mod value;

pub use analysis::Analysis;
pub use engine::{Engine, Progress, SLICE, SLICES};
pub use game::{Cell, Direction, Game, Move, Outcome, Reason, Side};
pub use random::Random;
pub use record::{IllegalMove, Record};
pub use scene::{Choice, Hint, Look, Puzzle, Scene, Status, Trace, Verdict};
pub use search::{Evaluate, Search};
pub use session::{Effects, Event, Grade, Session, Switch};
pub use settings::{FirstMove, Level, Name, Opponent, Settings};
pub use value::{Oracle, Value, Worth};
