//! A sample of what a table says, as text.
#![no_std]

use boardgame::files::Stored;
use boardgame::files::table::{self, Table};
use boardgame::{Game, Random, Value};
use core::fmt::{Result, Write};
use twoeat_core::{Position, Rules};

/// The positions in a sample.
pub const POSITIONS: usize = 300;

/// Checks `table`, and prints the value of each position of some random games.
pub fn print(table: &impl Table, rules: Rules, out: &mut dyn Write) -> Result {
    writeln!(out, "{:?}", table::check::<Position>(table, rules))?;
    let (start, mut random) = (Position::start(rules, true), Random::new(1));
    let mut position = start;
    for _ in 0..POSITIONS {
        position = position.moves().min_by_key(|_| random.below(99)).map_or(start, |step| position.play(step));
        writeln!(out, "{position} {}", Position::with_oracle(table, |oracle| Value::of(&position, oracle)))?;
    }
    Ok(())
}
