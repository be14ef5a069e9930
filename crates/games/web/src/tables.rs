//! The tables of a solved game. The script fetches each one when it is first wanted.

use crate::Controller;
use crate::app::App;
use crate::catalogue::from_latin_1;
use crate::protocol::Task;
use alloc::vec::Vec;
use any_game::{Position, RuleSet};
use boardgame::files::{Fault, Stored, table};
use boardgame::{Effects, Game};
use texts::notice;
use texts::wording::cause_of;

#[derive(Default, PartialEq, Eq)]
enum Table {
    #[default]
    Unasked,
    Coming,
    Here(Vec<u8>),
    Failed,
}

#[derive(Default)]
pub struct Tables([Table; 2]);

fn file_name(rules: RuleSet) -> Option<&'static [u8]> {
    Position::table_name(rules).map(|name| name.to_bytes())
}

impl Tables {
    fn of(&mut self, rules: RuleSet) -> &mut Table {
        &mut self.0[usize::from(Position::number(rules) != 0)]
    }

    pub fn forget_failures(&mut self) {
        self.0.iter_mut().filter(|table| **table == Table::Failed).for_each(|table| *table = Table::Unasked);
    }

    /// Whether `controller` can think now. If it must wait for its table, that is asked for.
    pub fn are_ready(&mut self, controller: &Controller, tasks: &mut Vec<Task>) -> bool {
        let rules = controller.record().position().rules();
        let Some(name) = file_name(rules).filter(|_| controller.wants_table()) else { return true };
        if *self.of(rules) == Table::Unasked {
            *self.of(rules) = Table::Coming;
            tasks.push(Task::FetchTable(from_latin_1(name)));
        }
        *self.of(rules) != Table::Coming
    }

    pub fn think(&mut self, controller: &mut Controller) -> Effects {
        match self.of(controller.record().position().rules()) {
            Table::Here(bytes) => Position::with_oracle(&bytes.as_slice(), |oracle| controller.think(Some(oracle))),
            _ => controller.think(None),
        }
    }
}

impl App {
    /// `status` is that of HTTP, or 0 if there was no answer.
    pub fn take_table(&mut self, name: &[u8], status: u16, bytes: &[u8]) {
        let Some(&rules) = Position::file_spec().rules.iter().find(|&&it| file_name(it) == Some(name)) else { return };
        let checked = match status {
            200 => table::check::<Position>(&bytes, rules),
            0 => Err(Fault::NotReady),
            404 => Err(Fault::Missing),
            _ => Err(Fault::Drive),
        };
        *self.tables.of(rules) = if checked.is_ok() { Table::Here(bytes.to_vec()) } else { Table::Failed };
        if let Err(fault) = checked {
            self.tell(notice::COACH_CANNOT_USE_TABLE.with(name, cause_of(fault)));
        }
    }
}
