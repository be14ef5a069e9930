//! The dialog of wins, draws and losses.

use crate::ids::*;
use crate::state::Shell;
use crate::{boxes, strings};
use boardgame::files::{Fault, Statistics, Stored};
use boardgame::{Level, Worth};
use picture::Art;
use texts::{notice, question};
use win16::{Dialog, DialogMessage, Text, Ui, Window};

/// The controls in the row of one level.
struct Row {
    level: Level,
    won: ControlId,
    helped: ControlId,
    drawn: ControlId,
    lost: ControlId,
    percent: ControlId,
}

const fn row(level: Level, [won, helped, drawn, lost, percent]: [ControlId; 5]) -> Row {
    Row { level, won, helped, drawn, lost, percent }
}

static ROWS: [Row; Level::ALL.len()] = [
    row(Level::Easy, [IDC_EASY_WON, IDC_EASY_HELPED, IDC_EASY_DRAWN, IDC_EASY_LOST, IDC_EASY_PERCENT]),
    row(
        Level::Classic,
        [IDC_CLASSIC_WON, IDC_CLASSIC_HELPED, IDC_CLASSIC_DRAWN, IDC_CLASSIC_LOST, IDC_CLASSIC_PERCENT],
    ),
    row(Level::Hard, [IDC_HARD_WON, IDC_HARD_HELPED, IDC_HARD_DRAWN, IDC_HARD_LOST, IDC_HARD_PERCENT]),
    row(Level::Perfect, [IDC_TOP_WON, IDC_TOP_HELPED, IDC_TOP_DRAWN, IDC_TOP_LOST, IDC_TOP_PERCENT]),
];

fn show_count(ui: &mut Ui, dialog: Dialog, control: ControlId, count: u16) {
    dialog.item(control.0).set_text(ui, Text::<6>::new().push_number(count));
}

fn fill(ui: &mut Ui, dialog: Dialog, statistics: &Statistics) {
    for row in &ROWS {
        show_count(ui, dialog, row.won, statistics.games(row.level, Worth::Winning));
        show_count(ui, dialog, row.helped, statistics.helped_wins(row.level));
        show_count(ui, dialog, row.drawn, statistics.games(row.level, Worth::Drawing));
        show_count(ui, dialog, row.lost, statistics.games(row.level, Worth::Losing));
        let percentage = statistics.win_percentage(row.level);
        let percent = percentage.map_or_else(Text::new, |it| strings::compose(&texts::row::PERCENT.with(it)));
        dialog.item(row.percent.0).set_text(ui, &percent);
    }
}

impl<A: Art<Game: Stored>> Shell<'_, A> {
    /// Opens nothing if the results could be read another time, since zeros would look as if they were lost.
    #[inline(never)] // Its frame must not lie under the other dialogs.
    pub(super) fn open_statistics(&self, ui: &mut Ui, window: Window) -> win16::Result<()> {
        let state = self.state.get(ui);
        let read = state.home_folder().and_then(|mut disk| state.storage.read_statistics::<A::Game>(&mut disk));
        boxes::report(ui, window, notice::CANNOT_READ_SETTINGS, read.err());
        let statistics = match read {
            Ok(statistics) => statistics,
            Err(Fault::Damaged | Fault::Impossible) => Statistics::default(),
            Err(_) => return Ok(()),
        };
        let opened = Dialog::modal(ui, IDD_STATISTICS.0, window, |ui, dialog, message| match message {
            DialogMessage::Init => {
                fill(ui, dialog, &statistics);
                self.dialog_message(ui, dialog, message);
            }
            DialogMessage::Command(id) if id == IDC_RESET.0 => self.reset_statistics(ui, dialog),
            _ => self.dialog_message(ui, dialog, message),
        });
        opened.map(drop)
    }

    fn reset_statistics(&self, ui: &mut Ui, dialog: Dialog) {
        if !self.state.get(ui).knows_home() {
            return boxes::tell(ui, Some(*dialog), notice::RESET_IN_FIRST_WINDOW);
        }
        if !boxes::ask(ui, *dialog, question::RESET) {
            return;
        }
        let state = self.state.get_mut(ui);
        let folder = state.home_folder();
        let written = folder
            .and_then(|mut disk| state.storage.reset_statistics::<A::Game>(&mut disk, state.controller.settings()));
        boxes::report(ui, *dialog, notice::CANNOT_WRITE_SETTINGS, written.err());
        if written.is_ok() {
            fill(ui, dialog, &Statistics::default());
        }
    }
}
