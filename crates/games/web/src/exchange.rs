//! Games as text: on the clipboard, in files and in links.

use crate::app::App;
use crate::catalogue::{from_latin_1, page};
use crate::dialogs::{CANCEL, Deed, Purpose};
use crate::folder::source;
use crate::protocol::{ButtonId, Field, Task};
use crate::saves;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use any_game::Position;
use boardgame::Effects;
use boardgame::exchange::{self, Format, Transcript};
use boardgame::files::{Stored, crc};
use commands::Transfer;
use texts::{dialog, notice, wording};

fn formats() -> &'static [Format] {
    Position::file_spec().formats
}

fn file_name(format: &Format) -> String {
    format!("{}.{}", from_latin_1(Position::file_spec().stem), from_latin_1(format.extension))
}

/// What a link has before its text. A link that was cut short would otherwise pass for a shorter game.
fn link_prefix(text: &[u8]) -> String {
    format!("{:04x}.", crc(text))
}

impl App {
    fn text_in(&self, format: &Format) -> Vec<u8> {
        let (mut transcript, mut text) = (self.controller.blank_transcript(), Vec::new());
        self.controller.transcribe(&mut transcript);
        transcript.write(format, &mut |piece| text.extend(piece));
        text
    }

    pub fn transfer(&mut self, transfer: Transfer) {
        match transfer {
            Transfer::Copy => self.output.tasks.push(Task::Copy(from_latin_1(&self.text_in(&formats()[0])))),
            Transfer::Paste => self.output.tasks.push(Task::Paste),
            Transfer::Import => self.output.tasks.push(Task::ChooseFile),
            Transfer::Export if formats().len() == 1 => self.export(0),
            Transfer::Export => {
                let list = Field::List(formats().iter().map(|it| (String::new(), file_name(it))).collect(), Some(0));
                let buttons = [(ButtonId::Ok, dialog::EXPORT), CANCEL];
                self.open(Purpose::Export, self.words.say(dialog::EXPORT_TITLE), vec![list], &buttons);
            }
        }
    }

    pub fn export(&mut self, index: usize) {
        let task = formats().get(index).map(|format| Task::Download(file_name(format), self.text_in(format)));
        self.output.tasks.extend(task);
    }

    pub fn copy_link(&mut self) {
        let mut text = self.text_in(&formats()[0]).trim_ascii_end().to_vec();
        text.retain(|&byte| byte != b'\r');
        self.output.tasks.push(Task::CopyLink(link_prefix(&text) + &from_latin_1(&text)));
    }

    pub fn offer_to_copy(&mut self, text: String) {
        self.tell_all(vec![Field::Text(self.words.say(page::CANNOT_COPY)), Field::Quote(text)]);
    }

    /// A link that was written by hand has no checksum.
    pub fn take_link(&mut self, link: &[u8]) {
        match link.split_at_checked(5) {
            Some((prefix @ [digits @ .., b'.'], text)) if digits.iter().all(u8::is_ascii_hexdigit) => {
                if prefix == link_prefix(text).as_bytes() { self.take_text(text) } else { self.tell(page::BAD_LINK) }
            }
            _ => self.take_text(link),
        }
    }

    pub fn take_pasted(&mut self, text: &[u8]) {
        if text.is_empty() { self.tell(notice::CLIPBOARD_EMPTY) } else { self.take_text(text) }
    }

    /// Takes a file that the player has chosen or dropped: a save, skins, or a game as text.
    pub fn take_file(&mut self, name: &str, bytes: &[u8]) {
        let name = Vec::from_iter(name.chars().map(|it| u8::try_from(it).unwrap_or(b'?').max(b' ')));
        let ends_in = |extension: &[u8; 3]| name.last_chunk::<3>().is_some_and(|it| it.eq_ignore_ascii_case(extension));
        let is_ours = bytes.starts_with(saves::SIGNATURE) || ends_in(b"GAM");
        let is_foreign = Position::file_spec().foreign_saves.is_some_and(|foreign| ends_in(foreign.extension));
        if is_ours || is_foreign {
            self.open_save(bytes, !is_ours);
        } else if ends_in(b"SKN") || matches!(self.dialogs.last(), Some((Purpose::Skins, _))) {
            self.add_skins(&name, bytes);
        } else {
            self.take_text(bytes);
        }
    }

    fn take_text(&mut self, text: &[u8]) {
        let mut transcript = Box::new(self.controller.blank_transcript());
        match exchange::read::<Position>(&mut source(text), &mut transcript) {
            Ok(start) => self.replace_game(Deed::Import(start, transcript)),
            Err(problem) => self.tell(wording::of_problem(&problem)),
        }
    }

    pub fn import(&mut self, start: Position, transcript: &Transcript) {
        self.dialogs.retain(|open| matches!(open.0, Purpose::Reading));
        self.controller.import(start, transcript);
        self.follow(&Effects::default());
        if let Some(remark) = transcript.remark {
            self.tell(wording::of_remark(remark));
        }
    }
}
