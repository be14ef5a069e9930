//! The Windows front end that the board games share.
//!
//! A game brings its rules ([`boardgame::Game`]), its [`Art`](picture::Art), its catalogue of texts, and a resource
//! script that includes `resources/shell.rc`, or `placement.rc` for a ready-made Settings dialog too. Its main function
//! calls [`play`]. The shell turns messages into [`boardgame::Event`]s, and repaints what each one changed.
#![no_std]
#![forbid(unsafe_code)]

mod autosave;
mod boxes;
mod compat;
mod dialogs;
mod disk;
mod exchange;
mod language;
mod link;
mod memory;
mod menu;
mod options;
mod screen;
mod skins;
mod sound;
mod start;
mod state;
mod strings;
mod tables;
mod view;
mod window;

/// The ids of `resources/shell.h`.
mod ids {
    include!(concat!(env!("OUT_DIR"), "/ids.rs"));
}

pub use compat::{Resources, events, picture, run};
pub use start::{Instance, play};
