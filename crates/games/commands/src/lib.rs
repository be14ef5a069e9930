//! What a player can ask of a board game, for any front end.
//!
//! [`MENUS`] lists every command once, with its label, its keys and the games that have it. [`Command`] says what each
//! one does, and when it is ticked or greyed.
#![no_std]
#![forbid(unsafe_code)]

mod before;
mod command;
mod item;
mod menus;

pub use before::{asks_for_table, question_before, replaces_game};
pub use command::{Command, Dialog, Transfer};
pub use item::{BINDINGS, Binding, Games, Item, Key, Menu};
pub use menus::MENUS;
