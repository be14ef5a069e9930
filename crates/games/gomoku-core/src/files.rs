//! The game's files.

use crate::formats;
use crate::rules::{POINTS, Position, Rules, stone};
use boardgame::exchange::Format;
use boardgame::files::Stored;
use boardgame::{Cell, Game, Move, Side};

impl Stored for Position {
    const STEM: &'static [u8] = b"GOMOKU";
    const NUMBER: u8 = 3;
    const RULES: &'static [Rules] = &[Rules::FreeStyle, Rules::ExactlyFive, Rules::Renju];
    const FIRST_RULE_SETS: u8 = 1;
    const RULE_NAMES: &'static [&'static [u8]] = formats::RULE_NAMES;
    const FORMATS: &'static [Format] = formats::FORMATS;

    /// The sides must have taken turns, and every winning line or forbidden overline must have been made by one last
    /// move, which won.
    fn arrange(rules: Rules, to_move: Side, cells: &[u8]) -> Option<Self> {
        let mut position = Self::start(rules, true);
        let mut counts = [0u8; 3];
        for (cell, &mark) in Cell::all::<Self>().zip(cells.first_chunk::<{ POINTS as usize }>()?) {
            *counts.get_mut(usize::from(mark))? += 1;
            position.set_mark(cell, mark);
        }
        position.stones = POINTS - counts[0];
        if position.to_move() != to_move || position.count(Side::White) != counts[1] {
            return None;
        }
        if !position.has_line() {
            return Some(position);
        }
        position.stones -= 1;
        Cell::all::<Self>().find_map(|last| {
            let mut before = position;
            before.set_mark(last, 0);
            let ended_it = position.mark(last) == stone(to_move.other()) && position.is_in_line(last);
            (ended_it && !before.has_line()).then(|| before.play(Move::placement(last))).filter(|end| end.won)
        })
    }
}

impl Position {
    /// Whether the stone on `cell` is in a row that play cannot have gone on from. Only exactly-five has other long rows.
    fn is_in_line(&self, cell: Cell) -> bool {
        let mut found = false;
        self.rows_through(cell, &|length| length == 5 || self.rules() != Rules::ExactlyFive, &mut |_| found = true);
        found
    }

    fn has_line(&self) -> bool {
        Cell::all::<Self>().any(|cell| self.mark(cell) != 0 && self.is_in_line(cell))
    }
}
