//! Writes a file for each letter that is typed, for the scenarios that test the machine's drive.
//!
//! The window shows `+` or `-` for each write, after the contents of the file `A` as it was at the start.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use win16::file::{self, File};
use win16::{App, Class, Dc, Message, Point, Rect, Shared, Text, Ui, Window};

win16::entry!(main);

struct Scribe(Shared<Text<40>>);

fn main(ui: &mut Ui) -> win16::Result<()> {
    let (mut shown, mut found) = (Text::new(), [0]);
    if File::open(c"A").and_then(|mut file| file.read_exact(&mut found)).is_ok() {
        shown.push_byte(found[0]);
    }
    Class::new(c"Scribe").run(ui, c"Scribe", &Scribe(Shared::new(shown)))
}

fn write(letter: u8) -> file::Result<()> {
    let mut name = Text::<2>::new();
    name.push_byte(letter);
    let mut file = File::create(&name)?;
    file.write_all(&[letter])?;
    file.close()
}

impl App for Scribe {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        if let Message::Char(letter @ b'a'..=b'z') = message {
            let outcome = if write(letter).is_ok() { b'+' } else { b'-' };
            self.0.get_mut(ui).push_byte(outcome);
            window.invalidate_all();
        }
    }

    fn paint(&self, ui: &mut Ui, _: Window, dc: &Dc, _: Rect) {
        dc.text(Point::new(8, 8), self.0.get(ui));
    }
}
