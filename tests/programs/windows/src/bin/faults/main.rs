//! What each file call says when the drive fails. A scenario works the drive, and the keys work this program.
//!
//! | Key | |
//! |---|---|
//! | F | From now on calls fail without a box of Windows' |
//! | A | Makes every call, more often than DOS has file handles |
//! | 1 to 8 | Makes one of them |
//! | W | Writes the outcomes since the last W to RESULT.TXT |
//!
//! The caption shows the outcomes too.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use core::fmt::Write;

use win16::file::{self, File};
use win16::{App, Class, Message, Shared, Text, Ui, Window, system};

win16::entry!(main);

const ROUNDS: u8 = 25;
/// The scenario provides SAVE\OLD.
const CALLS: [fn() -> file::Result<()>; 8] = [
    || File::open(c"SAVE\\OLD")?.read_exact(&mut [0; 4]),
    || file::find(c"SAVE\\*.*").try_for_each(|entry| entry.map(drop)),
    || file::free_space(c"A:").map(drop),
    || File::create_new(c"SAVE\\NEW")?.close(),
    || File::open_read_write(c"SAVE\\OLD").and_then(|mut file| file.write_all(b"lost").and(file.close())),
    || file::create_dir(c"SAVE\\FOLDER"),
    || file::rename(c"SAVE\\OLD", c"SAVE\\RENAMED"),
    || file::remove_file(c"SAVE\\OLD"),
];

struct Faults {
    outcomes: Shared<Text<400>>,
}

fn note(outcomes: &mut Text<400>, outcome: file::Result<()>) {
    match outcome {
        Ok(()) => write!(outcomes, "Ok "),
        Err(error) => write!(outcomes, "{error:?} "),
    }
    .unwrap();
}

impl App for Faults {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        let outcomes = self.outcomes.get_mut(ui);
        match message {
            Message::Char(b'f') => system::fail_on_drive_faults(),
            Message::Char(b'a') => {
                for call in CALLS {
                    let first = call();
                    note(outcomes, (1..ROUNDS).map(|_| call()).find(|later| *later != first).unwrap_or(first));
                }
            }
            Message::Char(digit @ b'1'..=b'8') => note(outcomes, CALLS[usize::from(digit - b'1')]()),
            Message::Char(b'w') => {
                File::create(c"RESULT.TXT").unwrap().write_all(outcomes.to_bytes().trim_ascii()).unwrap();
                outcomes.clear();
            }
            _ => return,
        }
        let caption = *outcomes;
        window.set_text(ui, &caption);
    }
}

fn main(ui: &mut Ui) -> win16::Result<()> {
    Class::new(c"Faults").run(ui, c"Faults", &Faults { outcomes: Shared::default() })
}
