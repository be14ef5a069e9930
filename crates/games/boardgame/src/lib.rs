//! Two-player board games, without a screen.
//!
//! A game implements [`Game`]. A front end keeps a [`Controller`], turns what the player does into [`Event`]s, carries
//! out the [`Effects`] that come back, and draws the [`Scene`]. Nothing here calls a system, reads a clock or allocates.
//!
//! The controller passes each event to one of five parts:
//!
//! | Module | Job |
//! |---|---|
//! | `session` | The game in progress: its moves, who plays which side, and the computer's replies |
//! | `input` | Turns clicks and keys into moves |
//! | `coach` | Hints, verdicts and puzzles |
//! | [`study`] | The move list, analysis, the review of a game, and setting up a position |
//! | `lesson` | Exercises, which borrow the board while the game waits |
//! | [`link`] | Play with another computer |
//!
//! The coach, the review and the link use the session, and the session uses none of them.
#![no_std]
#![forbid(unsafe_code)]

mod analysis;
mod coach;
mod compat;
mod controller;
mod deepening;
mod engine;
mod event;
pub mod exchange;
pub mod files;
mod game;
mod input;
mod lesson;
pub mod link;
pub mod notation;
mod random;
mod record;
mod scene;
mod score;
mod search;
mod session;
mod settings;
mod sound;
mod spec;
pub mod study;
mod value;

pub use analysis::Analysis;
pub use coach::{Grade, Puzzle, Verdict};
pub use compat::{Outcome, Reason, SLICE, Session};
pub use controller::Controller;
pub use deepening::{Deepening, Passes, Step};
pub use engine::{Engine, Progress, SLICES, Shortlist};
pub use event::{Effects, Event, Notice};
pub use game::{Cell, Direction, Ending, Foul, Game, GameResult, Move, Side};
pub use lesson::Exercise;
pub use random::Random;
pub use record::{IllegalMove, MAX_PLIES, Record};
pub use scene::{Choice, Hint, Look, Scene, Status, Trace};
pub use score::{Appraisal, Flaw, Score};
pub use search::{Evaluate, Search};
pub use settings::{AddedSkin, FirstMove, Level, Name, Opponent, Settings, Switch};
pub use sound::Sound;
pub use spec::{FileSpec, Spec};
pub use value::{Oracle, Value, Worth};
