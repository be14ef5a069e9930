//! The shared menus as the page has them: without the link, and with a few items that only a browser needs.

use crate::app::App;
use crate::catalogue::page;
use crate::protocol;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use any_game::Position;
use boardgame::files::Stored;
use boardgame::study::Action;
use boardgame::{Direction, Event, Game};
use commands::{BINDINGS, Command, Dialog, Item, Key, MENUS, Transfer};
use texts::{TextId, menu};

/// The ids of the page's own commands.
const DOWNLOAD: u16 = 1000;
const OPEN: u16 = 1001;
const COPY_LINK: u16 = 1002;
pub const FLOPPY: u16 = 1003;

/// Each follows the item of a shared command.
const OWN_ITEMS: [(Command, u16, TextId); 3] = [
    (Command::Open(Dialog::Load), DOWNLOAD, page::DOWNLOAD),
    (Command::Open(Dialog::Load), OPEN, page::OPEN),
    (Command::Exchange(Transfer::Paste), COPY_LINK, page::COPY_LINK),
];

fn is_offered(item: &&Item) -> bool {
    use Command::*;
    item.games.include::<Position>() && !matches!(item.binding.command, Link(_) | HangUp | Ask(_) | Withdraw | Exit)
}

pub fn items() -> impl Iterator<Item = &'static Item> {
    MENUS.iter().flat_map(|menu| menu.groups).copied().flatten().filter(is_offered)
}

pub fn item_of(command: Command) -> &'static Item {
    items().find(|item| item.binding.command == command).expect("every game has it")
}

/// What a browser calls `key`.
fn key_name(key: Key) -> String {
    match key {
        Key::Letter(character) | Key::Character(character) => character.into(),
        Key::Function(number) => format!("F{number}"),
        Key::Home => "Home".into(),
        Key::End => "End".into(),
        Key::PageUp => "PageUp".into(),
        Key::PageDown => "PageDown".into(),
        Key::Delete => "Delete".into(),
        Key::Insert => "Insert".into(),
    }
}

impl App {
    pub fn show_item(&self, item: &Item) -> protocol::Item {
        let command = item.binding.command;
        protocol::Item {
            id: item.binding.id,
            label: self.words.say(item.label),
            key: item.keys.first().copied().map(key_name),
            is_choice: command.is_choice() || matches!(command, Command::NewGame(_)),
            is_ticked: command.is_ticked(&self.controller, 0),
            is_enabled: command.is_enabled(&self.controller),
        }
    }

    pub fn plain_item(id: u16, label: String) -> protocol::Item {
        protocol::Item { id, label, key: None, is_choice: false, is_ticked: None, is_enabled: true }
    }

    fn show_group(&self, group: &[Item]) -> Vec<protocol::Item> {
        let mut shown = Vec::new();
        for item in group.iter().filter(is_offered) {
            shown.push(self.show_item(item));
            let own = OWN_ITEMS.iter().filter(|own| own.0 == item.binding.command);
            shown.extend(own.map(|&(_, id, label)| Self::plain_item(id, self.words.say(label))));
        }
        shown
    }

    pub fn menus(&self) -> Vec<(String, Vec<Vec<protocol::Item>>)> {
        let menus = MENUS.iter().map(|menu| {
            let groups = menu.groups.iter().map(|group| self.show_group(group)).filter(|group| !group.is_empty());
            (self.words.say(menu.title), Vec::from_iter(groups))
        });
        menus.filter(|(_, groups)| !groups.is_empty()).collect()
    }

    /// The buttons under the board, for those who have no keys.
    pub fn tools(&self) -> Vec<protocol::Item> {
        let tool = |command| self.show_item(item_of(command));
        if self.controller.is_studying() && !self.controller.is_in_force(Event::Study(Action::SetUp)) {
            return [Action::Back, Action::Forward, Action::MoveList].map(|it| tool(Command::Study(it))).into();
        }
        let again = tool(Command::NewGame(Position::number(self.controller.record().position().rules())));
        vec![tool(Command::Undo), tool(Command::Hint), Self::plain_item(again.id, self.words.say(menu::NEW_GAME))]
    }

    pub fn command(&mut self, id: u16) {
        match (id, BINDINGS.iter().find(|binding| binding.id == id).map(|binding| binding.command)) {
            (DOWNLOAD, _) => self.download(),
            (OPEN, _) => self.transfer(Transfer::Import),
            (COPY_LINK, _) => self.copy_link(),
            (FLOPPY, _) => self.offer_floppy(),
            (_, Some(command)) if !command.is_enabled(&self.controller) => {}
            (_, Some(Command::Open(dialog))) => self.open_dialog(dialog),
            (_, Some(Command::Exchange(transfer))) => self.transfer(transfer),
            (_, Some(command @ (Command::NextSkin | Command::PreviousSkin))) => {
                self.step_skin(command == Command::NextSkin);
            }
            (_, command) => {
                if let Some(event) = command.and_then(Command::event::<Position>) {
                    self.propose(event);
                }
            }
        }
    }

    /// Returns whether the key means anything here.
    pub fn key(&mut self, name: &str) -> bool {
        let event = match name {
            "ArrowLeft" => Event::Arrow(Direction::Left),
            "ArrowUp" => Event::Arrow(Direction::Up),
            "ArrowRight" => Event::Arrow(Direction::Right),
            "ArrowDown" => Event::Arrow(Direction::Down),
            " " | "Enter" => Event::Choose,
            "Escape" => self.controller.escape(),
            _ => {
                let item = items().find(|item| item.keys.iter().any(|&key| key_name(key).eq_ignore_ascii_case(name)));
                return item.map(|item| self.command(item.binding.id)).is_some();
            }
        };
        self.board_event(event);
        true
    }
}
