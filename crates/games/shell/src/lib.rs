//! The Windows front end that the board games share.
//!
//! A game brings its rules ([`boardgame::Game`]), its [`Art`](picture::Art) and a resource script that includes
//! `resources/shell.rc`, or `placement.rc` for ready-made menus too. Its main function fills in [`Resources`] and calls [`run`]. The shell turns messages
//! into [`boardgame::Event`]s, and repaints what each one changed.
#![no_std]
#![forbid(unsafe_code)]

mod autosave;
mod boxes;
mod commands;
mod dialogs;
mod disk;
mod ids;
mod link;
mod memory;
mod options;
pub mod picture;
mod resources;
mod screen;
mod tables;
mod view;
mod window;

pub use commands::events;
pub use resources::Resources;
pub use window::run;
