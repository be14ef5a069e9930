//! The three games as one type, for the 360K floppy.
//!
//! Most of a game's program is generic over the game, so three programs have three copies of it. Here that code is
//! compiled once, for [`Position`] and [`AnyArt`], which pass every call on to the game that the program has
//! [chosen](choose). They do so through a trait object. So only one program reaches a game's own code, and when the three
//! are built together, that code stays out of their library.
#![no_std]
#![forbid(unsafe_code)]
// A method that was left to its default would not reach the chosen game.
#![warn(clippy::missing_trait_methods)]

mod chosen;
mod forward;
mod variants;

pub use chosen::choose;
pub use forward::AnyArt;
pub use variants::{Engine, Moves, Position, RuleSet, Variant};

/// Opens the window of the chosen game, and plays until it is closed.
///
/// # Errors
/// As for [`shell::play`].
#[cfg(feature = "guest")]
#[inline(never)] // Each program would get a copy.
pub fn play(ui: &mut win16::Ui, class: &core::ffi::CStr) -> win16::Result<()> {
    static INSTANCE: shell::Instance<AnyArt> = shell::Instance::new();
    shell::play(ui, class, &INSTANCE)
}
