//! The dialogs that are for reading: Help, About, the floppy and the statistics.

use super::{OK, Purpose};
use crate::app::App;
use crate::catalogue::page;
use crate::menus;
use crate::protocol::{ButtonId, Field};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use any_game::Position;
use boardgame::files::{Fault, Statistics};
use boardgame::{Level, Worth};
use commands::Command;
use texts::{dialog, notice, row};

const ORIGINAL: &str = "https://github.com/wlnklove/TwoEatOne-Windows1.03-game-";

impl App {
    /// The game's `dialog-help` texts, in their order. `dialog-help-move` has `dialog-move` as its heading, and one
    /// that has no such text may follow its heading in the catalogue, or else goes on under the last.
    pub(super) fn open_help(&mut self) {
        let (words, mut topics) = (&self.words, Vec::<(String, String)>::new());
        for [before, entry] in words.entries.array_windows() {
            let Some(topic) = entry.key.strip_prefix("dialog-help-").filter(|&it| it != "title") else { continue };
            let named = words.by_key(&format!("dialog-{}", if topic == "cursor" { "keys" } else { topic }));
            let heading = named.or_else(|| (!before.key.starts_with("dialog-help-")).then(|| before.text.into()));
            let heading = heading.filter(|heading| topics.iter().all(|topic| topic.0 != *heading));
            topics.push((heading.unwrap_or_default(), entry.text.into()));
        }
        let title = words.by_key("dialog-help-title").unwrap_or_default();
        self.open(Purpose::Reading, title, vec![Field::Topics(topics)], &[OK]);
    }

    pub(super) fn open_about(&mut self) {
        let words = &self.words;
        let fields = vec![
            Field::Text(words.by_key("dialog-about-subtitle").unwrap_or_default()),
            Field::Text(words.say(dialog::WRITTEN_IN)),
            Field::Link(words.say(page::CREDIT), ORIGINAL),
            Field::Text(words.say(dialog::LICENCE)),
            Field::Link("FONT.TXT".into(), "FONT.TXT"),
        ];
        self.open(Purpose::Reading, words.say(texts::game::TITLE), fields, &[OK]);
    }

    pub fn offer_floppy(&mut self) {
        let words = &self.words;
        let fields = vec![
            Field::Link("TWOEAT.IMG (360K)".into(), "TWOEAT.IMG"),
            Field::Steps(
                [page::FLOPPY_STEP_1, page::FLOPPY_STEP_2, page::FLOPPY_STEP_3].map(|it| words.say(it)).into(),
            ),
            Field::Text(words.say(page::FLOPPY_SAVES)),
        ];
        self.open(Purpose::Reading, words.say(page::FLOPPY), fields, &[OK]);
    }

    pub(super) fn open_statistics(&mut self) {
        let read = self.storage.read_statistics::<Position>(&mut self.folder);
        if matches!(read, Ok(_) | Err(Fault::Damaged | Fault::Impossible)) {
            let fields = vec![self.table(&read.unwrap_or_default()), Field::Text(self.words.say(dialog::HELPED_NOTE))];
            let buttons = [OK, (ButtonId::Delete, dialog::RESET)];
            self.open(Purpose::Statistics, self.words.say(dialog::STATISTICS_TITLE), fields, &buttons);
        }
        self.report(notice::CANNOT_READ_SETTINGS, read);
    }

    fn table(&self, statistics: &Statistics) -> Field {
        let headings = [dialog::LEVEL, dialog::WON, dialog::HELPED, dialog::DRAWN, dialog::LOST, dialog::PERCENT_WON];
        let mut rows = vec![headings.map(|heading| self.words.say(heading)).to_vec()];
        rows.extend(Level::ALL.map(|level| {
            let games = |result| statistics.games(level, result).to_string();
            let percent = statistics.win_percentage(level).map(|it| self.words.say(row::PERCENT.with(it)));
            vec![
                self.words.say(menus::item_of(Command::SetLevel(level)).label),
                games(Worth::Winning),
                statistics.helped_wins(level).to_string(),
                games(Worth::Drawing),
                games(Worth::Losing),
                percent.unwrap_or_default(),
            ]
        }));
        Field::Table(rows)
    }

    pub(super) fn reset_statistics(&mut self) {
        let written = self.storage.reset_statistics::<Position>(&mut self.folder, self.controller.settings());
        if self.report(notice::CANNOT_WRITE_SETTINGS, written).is_some() {
            self.close();
            self.open_statistics();
        }
    }
}
