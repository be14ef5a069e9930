//! Every text that the board games share. `docs/texts.md` says how to add or change one.
//!
//! The build turns each entry of `en.ftl` into a [`TextId`]: `question-delete` becomes [`question::DELETE`]. Its type
//! says which values its placeholders take, and giving them makes a [`Message`]. A front end looks up the message's
//! template, and has [`Message::fill`] put the values in.
//!
//! ```
//! let message = texts::question::DELETE.with(b"Monday");
//! let mut shown = Vec::new();
//! message.fill(message.text().english(), &mut |piece| {
//!     if let texts::Piece::Byte(byte) = piece {
//!         shown.push(byte);
//!     }
//! });
//! assert_eq!(shown, b"Delete the save 'Monday'?");
//! ```
//!
//! A text that the catalogue lacks does not compile:
//!
//! ```compile_fail,E0425
//! let message = texts::question::ERASE.with(b"Monday");
//! ```
//!
//! Nor does a value of the wrong kind, or a placeholder that is left without one:
//!
//! ```compile_fail,E0308
//! let message = texts::question::DELETE.with(7_u16);
//! ```
//!
//! ```compile_fail,E0277
//! let message = texts::Message::from(texts::question::DELETE);
//! ```
#![no_std]
#![forbid(unsafe_code)]

extern crate self as texts;

mod message;
pub mod wording;

pub use message::{Digits, Literal, Message, Nested, Number, Piece, TextId, decimal};

/// The numbers of the texts that a game's first picture seldom needs, in whole string tables of 16. Under Windows they are
/// read once that shows.
pub const READ_LATER: core::ops::Range<u16> = 32..192;

/// Declares the texts of a game's `en.ftl`, which its build script has compiled: one module for each place.
///
/// The argument is the type that implements `boardgame::Game`. It is checked against the game's resource script.
#[macro_export]
macro_rules! include_catalogue {
    ($game:ty) => {
        type ThisGame = $game;
        include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));
    };
}

include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));
