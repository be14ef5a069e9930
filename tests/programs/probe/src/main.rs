//! Prints a sample of each table beside it.
#![no_std]
#![no_main]

use boardgame::files::Stored;
use boardgame::files::table::Table;
use core::cell::RefCell;
use dos::file::{File, SeekFrom};
use twoeat_core::Position;

/// A table does not fit beside the program in its one data segment.
struct OnDisk(RefCell<File>);

impl Table for OnDisk {
    fn length(&self) -> u16 {
        self.0.borrow_mut().size().expect("the file is open") as u16
    }

    fn byte(&self, offset: u16) -> u8 {
        self.word(offset) as u8
    }

    fn word(&self, offset: u16) -> u16 {
        let (mut file, mut bytes) = (self.0.borrow_mut(), [0; 2]);
        file.seek(SeekFrom::Start(offset.into())).and_then(|_| file.read(&mut bytes)).expect("the file is open");
        u16::from_le_bytes(bytes)
    }
}

dos::entry!(main);

fn main() {
    for &rules in Position::RULES {
        let file = Position::table_name(rules).and_then(|name| File::open(name).ok()).expect("the table is here");
        probe_sample::print(&OnDisk(file.into()), rules, &mut dos::console::Console).expect("the console takes all");
    }
}
