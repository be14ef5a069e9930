//! Saves: those in the browser's storage, and those that come and go as files.

use crate::app::App;
use crate::catalogue::{from_latin_1, page};
use crate::dialogs::{CANCEL, Deed, Purpose};
use crate::folder::OneFile;
use crate::protocol::{Answer, ButtonId, Field, Task};
use crate::{Controller, browser};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use any_game::Position;
use boardgame::files::{self, Disk, Entry, Fault, Slot, Stored};
use boardgame::{Effects, Name};
use texts::{Nested, TextId, dialog, notice, question, row, wording};

/// How every save of ours begins. The sixth byte is the number of its game.
pub const SIGNATURE: &[u8] = b"BGS\x1A";

fn list(disk: &mut impl Disk) -> Vec<Entry> {
    let mut entries = Vec::new();
    // Neither of our folders can fail to be listed.
    _ = files::list::<Position>(disk, &mut |entry| entries.push(*entry));
    entries
}

impl App {
    /// The time of a save or what kind it is, and its name.
    fn describe(&self, entry: &Entry) -> (String, String) {
        let mut when = match entry.time {
            Some([year, month, day, hour, minute]) => {
                format!("{}-{month:02}-{day:02} {hour:02}:{minute:02}", 1980 + u16::from(year))
            }
            None if entry.slot.is_renamed() => self.words.say(row::UNUSABLE),
            None => self.words.say(wording::undated_save(entry.fault).with(entry.slot.number().into())),
        };
        when.extend(entry.file.map(|file| format!(" ({})", from_latin_1(file.as_bytes()))));
        (when, from_latin_1(entry.name.as_bytes()))
    }

    pub fn open_saves(&mut self, is_saving: bool) {
        let entries = list(&mut self.folder);
        let lines = Vec::from_iter(entries.iter().map(|entry| self.describe(entry)));
        let delete = (ButtonId::Delete, dialog::DELETE);
        if is_saving {
            let name = Field::Name(self.words.say(dialog::NAME), String::new(), Name::MAX_LENGTH);
            let (title, buttons) = (self.words.say(dialog::SAVE_TITLE), [(ButtonId::Ok, dialog::SAVE), delete, CANCEL]);
            self.open(Purpose::Save(entries), title, vec![name, Field::List(lines, None)], &buttons);
        } else {
            let buttons = [(ButtonId::Ok, dialog::LOAD), delete, (ButtonId::File, page::OPEN), CANCEL];
            let title = self.words.say(dialog::LOAD_TITLE);
            self.open(Purpose::Load(entries), title, vec![Field::List(lines, Some(0))], &buttons);
        }
    }

    pub fn propose_save(&mut self, answer: &Answer) {
        let Some(&[name]) = self.typed_names(answer).as_deref() else { return };
        if name.as_bytes().is_empty() {
            return self.tell(notice::NEEDS_NAME);
        }
        let place = files::place_for::<Position>(&mut self.folder, Some(&name));
        match self.report(notice::CANNOT_SAVE, place) {
            Some(place @ (_, Some(_))) => self.ask(question::REPLACE.with(name.as_bytes()), Deed::Save(place, name)),
            Some(place) => self.save(place, &name),
            None => {}
        }
    }

    pub fn save(&mut self, place: (Slot, Option<u16>), name: &Name) {
        let saved = files::save(&mut self.folder, place, &mut self.controller, name, &browser::local_time());
        self.finish(notice::CANNOT_SAVE, saved);
    }

    pub fn load(&mut self, disk: &mut impl Disk, entry: &Entry) {
        let loaded = self.storage.load(disk, entry.slot, entry.stamp, &mut self.controller);
        self.check_saves();
        self.finish(notice::CANNOT_LOAD, loaded);
    }

    pub fn propose_delete(&mut self, entry: Entry) {
        let name = Some(entry.name).filter(|name| !name.as_bytes().is_empty()).or(entry.file).unwrap_or_default();
        self.ask(question::DELETE.with(name.as_bytes()), Deed::Delete(entry));
    }

    pub fn delete(&mut self, entry: &Entry) {
        let deleted = files::delete::<Position>(&mut self.folder, entry.slot, entry.stamp);
        self.check_saves();
        self.follow(&Effects::default());
        self.list_again();
        self.report(notice::CANNOT_DELETE, deleted);
    }

    fn list_again(&mut self) {
        if let Some((purpose, _)) = self.dialogs.pop_if(|open| matches!(open.0, Purpose::Save(_) | Purpose::Load(_))) {
            self.open_saves(matches!(purpose, Purpose::Save(_)));
        }
    }

    fn finish(&mut self, notice: TextId<Nested>, result: Result<(), Fault>) {
        if result.is_ok() {
            self.dialogs.clear();
            self.follow(&Effects::default());
        } else {
            self.list_again();
            self.report(notice, result);
        }
    }

    /// Hands the game over as a save. Its file has no number, so it replaces none on a floppy.
    pub fn download(&mut self) {
        let (mut file, stem) = (OneFile::default(), Position::file_spec().stem);
        // The browser may yet refuse the file, so the game must not rely on it.
        let saved = files::place_for::<Position>(&mut file, None).and_then(|place| {
            files::save_copy(&mut file, place, &mut self.controller, &Name::new(b"Browser"), &browser::local_time())
        });
        self.follow(&Effects::default());
        if self.report(notice::CANNOT_SAVE, saved).is_some() {
            self.output.tasks.push(Task::Download(format!("{}.GAM", from_latin_1(stem)), file.bytes));
        }
    }

    /// Takes a save of ours, or else one of the game's foreign saves.
    pub fn open_save(&mut self, bytes: &[u8], is_foreign: bool) {
        let spec = Position::file_spec();
        let name = match spec.foreign_saves.filter(|_| is_foreign) {
            Some(foreign) => [foreign.stem, b"01.", foreign.extension].concat(),
            None => [spec.stem, b"01.GAM"].concat(),
        };
        if bytes.starts_with(SIGNATURE) && bytes.get(5).is_some_and(|&game| game != spec.number) {
            return self.tell(page::OTHER_GAME);
        }
        // It is tried out first, so that the player is not asked to give up a game for nothing.
        let (mut file, mut trial) = (OneFile { name, bytes: bytes.to_vec() }, Box::new(Controller::new(0)));
        let entry = list(&mut file).pop().ok_or(Fault::Damaged);
        let entry = entry.and_then(|entry| files::load(&mut file, entry.slot, None, &mut trial).map(|()| entry));
        if let Some(entry) = self.report(notice::CANNOT_LOAD, entry) {
            self.replace_game(Deed::Open(file, entry));
        }
    }
}
