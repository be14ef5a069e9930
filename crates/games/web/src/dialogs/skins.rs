//! The skins of `MORE.SKN`, and those of the one file that the player may add.

use super::{CANCEL, OK, Purpose};
use crate::Event;
use crate::app::App;
use crate::catalogue::{from_latin_1, page};
use crate::folder::source;
use crate::protocol::{ButtonId, Field};
use alloc::string::String;
use alloc::vec;
use boardgame::Effects;
use boardgame::files::{Disk, Fault};
use picture::{MAX_SKIN_FILE_BYTES, SkinChoice, SkinError, SkinList};
use texts::{dialog, notice};

const ADDED_FILE: &[u8] = b"ADDED.SKN";

fn shipped_skins() -> SkinList {
    let mut list = SkinList::default();
    list.read(&mut source(SkinList::SHIPPED.as_bytes())).expect("picture's tests read them");
    list
}

/// The shipped skins and those of `file`.
fn skins_with(file: &[u8]) -> Result<SkinList, SkinError> {
    if file.len() > MAX_SKIN_FILE_BYTES.into() {
        return Err(SkinError::TooLong);
    }
    let mut list = shipped_skins();
    let shipped = list.names().count();
    list.read(&mut source(file))?;
    // An empty file would only erase the skins that were added before.
    if list.names().count() == shipped { Err(SkinError::Fault(Fault::Damaged)) } else { Ok(list) }
}

impl App {
    /// The added file was checked before it was stored.
    fn skins(&self) -> SkinList {
        let added = self.folder.read_all(ADDED_FILE).ok();
        added.and_then(|file| skins_with(&file).ok()).unwrap_or_else(shipped_skins)
    }

    pub(super) fn open_skins(&mut self) {
        self.list_skins(&self.skins());
    }

    fn list_skins(&mut self, skins: &SkinList) {
        let names = skins.names().map(|name| (String::new(), from_latin_1(name))).collect();
        let list = Field::List(names, skins.position(self.controller.settings()).or(Some(0)));
        let buttons = [OK, (ButtonId::File, page::ADD_SKINS), CANCEL];
        self.open(Purpose::Skins, self.words.say(dialog::SKIN), vec![list], &buttons);
    }

    pub fn add_skins(&mut self, name: &[u8], file: &[u8]) {
        let skins = match skins_with(file) {
            Ok(skins) => skins,
            Err(error) => return self.tell(error.message(name)),
        };
        let written = self.folder.write(ADDED_FILE, file);
        if self.report(notice::CANNOT_WRITE_SETTINGS, written).is_some() {
            self.dialogs.clear();
            self.list_skins(&skins);
        }
    }

    pub(super) fn choose_listed_skin(&mut self, index: Option<usize>) {
        self.close();
        let skins = self.skins();
        if let Some(skin) = index.and_then(|index| skins.get(index)) {
            self.choose_skin(SkinChoice::Added(skin));
        }
    }

    pub fn step_skin(&mut self, forwards: bool) {
        self.choose_skin(self.skins().step(self.controller.settings(), forwards));
    }

    fn choose_skin(&mut self, choice: SkinChoice) {
        match choice {
            SkinChoice::BuiltIn(number) => self.send(Event::SetSkin(number)),
            SkinChoice::Added(skin) => {
                self.controller.set_added_skin(skin);
                self.follow(&Effects::default());
            }
        }
    }
}
