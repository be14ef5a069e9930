//! The games' front end for a browser. `docs/web.md` describes it.
//!
//! The script in `page` sends what the player does as an `Input`, and gets back an `Output`: the picture, the menus
//! and the dialogs as data, and what else to do. It makes elements of those, and decides nothing about the games.
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

mod app;
#[allow(unsafe_code)]
mod browser;
mod catalogue;
mod dialogs;
mod exchange;
mod folder;
mod menus;
mod protocol;
mod saves;
mod screen;
mod speech;
mod tables;

use any_game::{Position, RuleSet};

type Controller = boardgame::Controller<Position>;
type Event = boardgame::Event<RuleSet>;
type Scene = boardgame::Scene<Position>;
