//! The dialog that has all the settings, and the list of languages.

use super::{CANCEL, OK, Purpose};
use crate::app::App;
use crate::catalogue::{self, Catalogue, from_latin_1};
use crate::menus;
use crate::protocol::{Answer, Field};
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use boardgame::{Effects, Name, Settings};
use commands::Command;
use texts::{TextId, dialog, label, menu};

/// The heading that a setting comes under.
fn heading(command: Command) -> TextId {
    match command {
        Command::SetLevel(_) => dialog::LEVEL,
        Command::SetOpponent(_) => dialog::OPPONENT,
        Command::SetFirstMove(_) => dialog::FIRST_MOVE,
        Command::SetSkin(_) => dialog::SKIN,
        _ => menu::OPTIONS,
    }
}

fn settings() -> impl Iterator<Item = &'static commands::Item> {
    menus::items().filter(|item| item.binding.command.is_setting())
}

impl App {
    pub(super) fn open_settings(&mut self) {
        let (words, Settings { name, second_name, .. }) = (&self.words, self.controller.settings());
        let field =
            |label, it: &Name| Field::Name(words.say(label), from_latin_1(it.as_bytes()), Settings::NAME_LENGTH);
        let mut fields = vec![field(dialog::YOUR_NAME, name), field(dialog::SECOND_PLAYER, second_name)];
        for group in [dialog::OPPONENT, dialog::FIRST_MOVE, dialog::LEVEL, menu::OPTIONS, dialog::SKIN] {
            let items = settings().filter(|item| heading(item.binding.command) == group);
            fields.push(Field::Group(words.say(group), items.map(|item| self.show_item(item)).collect()));
        }
        self.open(Purpose::Settings, words.say(dialog::SETTINGS_TITLE), fields, &[OK, CANCEL]);
    }

    pub(super) fn apply_settings(&mut self, answer: &Answer) {
        let Some(&[name, second_name]) = self.typed_names(answer).as_deref() else { return };
        self.close();
        self.controller.set_name(name.as_bytes());
        self.controller.set_second_name(second_name.as_bytes());
        for binding in settings().map(|item| item.binding) {
            if let Some(event) = binding.command.event_to_tick(answer.ticked.contains(&binding.id), &self.controller) {
                self.send(event);
            }
        }
        self.follow(&Effects::default());
    }

    pub(super) fn open_languages(&mut self) {
        let names = catalogue::tags().map(|tag| (String::new(), Catalogue::new(tag, "").say(label::LANGUAGE)));
        let list = Field::List(Vec::from_iter(names), catalogue::tags().position(|tag| tag == self.words.tag));
        self.open(Purpose::Language, self.words.say(dialog::LANGUAGE_TITLE), vec![list], &[OK, CANCEL]);
    }

    pub(super) fn choose_language(&mut self, index: Option<usize>) {
        self.close();
        if let Some(tag) = index.and_then(|index| catalogue::tags().nth(index)) {
            self.set_language(tag);
        }
    }
}
