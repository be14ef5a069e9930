//! The dialog of wins, draws and losses.

use crate::boxes;
use crate::ids::*;
use crate::picture::Art;
use crate::window::Shell;
use boardgame::Level;
use boardgame::files::{Fault, Statistics, Stored};
use win16::{Dialog, DialogMessage, Text, Ui, Window};

fn fill(ui: &mut Ui, dialog: Dialog, statistics: &Statistics) {
    for (id, &games) in (IDC_COUNTS..).zip(statistics.counts()) {
        dialog.item(id).set_text(ui, Text::<6>::new().push_number(games));
    }
    for (row, &level) in (0..).zip(&Level::ALL) {
        dialog.item(IDC_HELPED + row).set_text(ui, Text::<6>::new().push_number(statistics.helped_wins(level)));
        let mut text = Text::<6>::new();
        if let Some(percentage) = statistics.win_percentage(level) {
            text.push_number(percentage).push_byte(b'%');
        }
        dialog.item(IDC_PERCENTAGES + row).set_text(ui, &text);
    }
}

impl<A: Art<Game: Stored>> Shell<A> {
    /// Opens nothing if the results could be read another time, since zeros would look as if they were lost.
    pub(super) fn open_statistics(&self, ui: &mut Ui, window: Window) -> win16::Result<()> {
        let state = self.state.get(ui);
        let read = state.home_folder().and_then(|mut disk| state.keeper.read_statistics::<A::Game>(&mut disk));
        boxes::check(ui, Some(window), IDS_CANNOT_READ, read.map(drop));
        let statistics = match read {
            Ok(statistics) => statistics,
            Err(Fault::Damaged | Fault::Impossible) => Statistics::default(),
            Err(_) => return Ok(()),
        };
        let opened = Dialog::modal(ui, IDD_STATISTICS, window, |ui, dialog, message| match message {
            DialogMessage::Init => {
                fill(ui, dialog, &statistics);
                self.dialog_message(ui, dialog, message);
            }
            DialogMessage::Command(IDC_RESET) if !self.state.get(ui).knows_home() => {
                boxes::tell(ui, Some(*dialog), IDS_RESET_IN_FIRST);
            }
            DialogMessage::Command(IDC_RESET) => {
                if boxes::ask(ui, *dialog, IDS_ASK_RESET) && self.reset_statistics(ui, dialog) {
                    fill(ui, dialog, &Statistics::default());
                }
            }
            _ => self.dialog_message(ui, dialog, message),
        });
        opened.map(drop)
    }

    fn reset_statistics(&self, ui: &mut Ui, dialog: Dialog) -> bool {
        let state = self.state.get_mut(ui);
        let folder = state.home_folder();
        let written = folder
            .and_then(|mut disk| state.keeper.write_profile::<A::Game>(&mut disk, state.session.settings(), true));
        boxes::check(ui, Some(*dialog), IDS_CANNOT_WRITE, written)
    }
}
