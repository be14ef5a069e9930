//! The dialogs: opening them, and acting on their answers. The script makes the elements of each [`Form`].

mod pages;
mod settings;
mod skins;

use crate::Event;
use crate::app::App;
use crate::catalogue::{page, to_latin_1};
use crate::folder::OneFile;
use crate::protocol::{Answer, ButtonId, Field, Form, Task};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use any_game::Position;
use boardgame::Name;
use boardgame::exchange::Transcript;
use boardgame::files::{Entry, Fault, Slot};
use commands::Dialog;
use texts::wording::cause_of;
use texts::{Message, Nested, TextId, dialog};

/// What an open dialog is for.
pub enum Purpose {
    /// It only has something to say.
    Reading,
    Question(Deed),
    Save(Vec<Entry>),
    Load(Vec<Entry>),
    Settings,
    Skins,
    Language,
    Statistics,
    Export,
}

/// What may have to wait for the player's Yes.
pub enum Deed {
    Send(Event),
    Save((Slot, Option<u16>), Name),
    Load(Entry),
    Open(OneFile, Entry),
    Delete(Entry),
    Import(Position, Box<Transcript>),
    ResetStatistics,
}

pub type Button = (ButtonId, TextId);

const OK: Button = (ButtonId::Ok, dialog::OK);
pub const CANCEL: Button = (ButtonId::Cancel, dialog::CANCEL);

impl App {
    /// The first of the `buttons` is the one that Enter presses.
    pub fn open(&mut self, purpose: Purpose, title: String, fields: Vec<Field>, buttons: &[Button]) -> &mut Form {
        self.dialog_count += 1;
        let buttons = buttons.iter().map(|&(id, label)| (id, self.words.say(label))).collect();
        let form = Form { serial: self.dialog_count, title, sign: None, fields, buttons };
        &mut self.dialogs.push_mut((purpose, form)).1
    }

    pub fn close(&mut self) {
        self.dialogs.pop();
    }

    fn open_box(&mut self, purpose: Purpose, sign: char, fields: Vec<Field>, buttons: &[Button]) {
        self.open(purpose, self.words.say(texts::game::TITLE), fields, buttons).sign = Some(sign);
    }

    pub fn tell_all(&mut self, fields: Vec<Field>) {
        self.open_box(Purpose::Reading, '!', fields, &[OK]);
    }

    pub fn tell<'a>(&mut self, notice: impl Into<Message<'a>>) {
        self.tell_all(vec![Field::Text(self.words.say(notice))]);
    }

    /// Tells of a failure, and returns what a success gave.
    pub fn report<T>(&mut self, notice: TextId<Nested>, result: Result<T, Fault>) -> Option<T> {
        result.inspect_err(|&fault| self.tell(notice.with(cause_of(fault)))).ok()
    }

    /// Every question can destroy something, and Enter also makes moves. So it answers No.
    pub fn ask<'a>(&mut self, question: impl Into<Message<'a>>, deed: Deed) {
        let buttons = [(ButtonId::Cancel, dialog::NO), (ButtonId::Ok, dialog::YES)];
        self.open_box(Purpose::Question(deed), '?', vec![Field::Text(self.words.say(question))], &buttons);
    }

    pub fn open_dialog(&mut self, dialog: Dialog) {
        match dialog {
            Dialog::Save => self.open_saves(true),
            Dialog::Load => self.open_saves(false),
            Dialog::Settings => self.open_settings(),
            Dialog::Skins => self.open_skins(),
            Dialog::Language => self.open_languages(),
            Dialog::Statistics => self.open_statistics(),
            Dialog::Help => self.open_help(),
            Dialog::About => self.open_about(),
        }
    }

    /// The names that were typed. If one cannot be stored, the player is told.
    pub fn typed_names(&mut self, answer: &Answer) -> Option<Vec<Name>> {
        let names: Option<_> = answer.texts.iter().map(|text| Some(Name::new(&to_latin_1(text)?))).collect();
        if names.is_none() {
            self.tell(page::LATIN_NAME);
        }
        names
    }

    /// Takes the answer of the uppermost dialog.
    pub fn answer(&mut self, answer: &Answer) {
        let Some((purpose, _)) = self.dialogs.last() else { return };
        let chosen = |entries: &[Entry]| entries.get(answer.selected?).copied();
        match (purpose, answer.button) {
            (_, ButtonId::File) => self.output.tasks.push(Task::ChooseFile),
            (Purpose::Question(_), ButtonId::Ok) => {
                if let Some((Purpose::Question(deed), _)) = self.dialogs.pop() {
                    self.carry_out(deed);
                }
            }
            (Purpose::Save(_), ButtonId::Ok) => self.propose_save(answer),
            (Purpose::Load(entries), ButtonId::Ok) => {
                if let Some(entry) = chosen(entries) {
                    self.replace_game(Deed::Load(entry));
                }
            }
            (Purpose::Save(entries) | Purpose::Load(entries), ButtonId::Delete) => {
                if let Some(entry) = chosen(entries) {
                    self.propose_delete(entry);
                }
            }
            (Purpose::Settings, ButtonId::Ok) => self.apply_settings(answer),
            (Purpose::Skins, ButtonId::Ok) => self.choose_listed_skin(answer.selected),
            (Purpose::Language, ButtonId::Ok) => self.choose_language(answer.selected),
            (Purpose::Statistics, ButtonId::Delete) => self.ask(texts::question::RESET, Deed::ResetStatistics),
            (Purpose::Export, ButtonId::Ok) => {
                self.close();
                self.export(answer.selected.unwrap_or(0));
            }
            _ => self.close(),
        }
    }

    /// Another game loses just what a new one would.
    pub fn replace_game(&mut self, deed: Deed) {
        self.confirm(Event::NewGame(Default::default()), deed);
    }

    pub fn carry_out(&mut self, deed: Deed) {
        match deed {
            Deed::Send(event) => self.send(event),
            Deed::Save(place, name) => self.save(place, &name),
            Deed::Load(entry) => self.load(&mut { self.folder }, &entry),
            Deed::Open(mut file, entry) => self.load(&mut file, &entry),
            Deed::Delete(entry) => self.delete(&entry),
            Deed::Import(start, transcript) => self.import(start, &transcript),
            Deed::ResetStatistics => self.reset_statistics(),
        }
    }
}
