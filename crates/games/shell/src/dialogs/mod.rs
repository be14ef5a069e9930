//! The dialogs: opening them, and handing each its messages.

mod saves;
mod settings;
mod statistics;

use crate::boxes;
use crate::ids::*;
use crate::picture::Art;
use crate::window::Shell;
use boardgame::Name;
use boardgame::files::Stored;
use win16::{CANCEL, Dialog, DialogMessage, OK, Text, Ui, Window};

fn typed_name(ui: &mut Ui, dialog: Dialog) -> Name {
    Name::new(dialog.item(IDC_NAME).text::<52>(ui).to_bytes())
}

fn show_name(ui: &mut Ui, dialog: Dialog, name: &[u8], limit: usize) {
    let edit = dialog.edit(IDC_NAME);
    edit.limit(ui, limit as u16);
    edit.set_text(ui, Text::<52>::new().push_bytes(name));
    edit.select_all(ui);
}

impl<A: Art<Game: Stored>> Shell<A> {
    #[inline(never)]
    pub(crate) fn open_dialog(&self, ui: &mut Ui, window: Window, template: u16) {
        let opened = match template {
            _ if !self.make_room(ui) => Err(win16::Error::OutOfMemory),
            IDD_SAVE | IDD_LOAD => self.open_saves(ui, window, template),
            IDD_SETTINGS => Dialog::modeless(ui, template, window).map(drop),
            IDD_STATISTICS => self.open_statistics(ui, window),
            _ => Dialog::modal(ui, template, window, |ui, dialog, message| self.dialog_message(ui, dialog, message))
                .map(drop),
        };
        if opened.is_err() {
            boxes::tell(ui, Some(window), IDS_CANNOT_OPEN);
        }
    }

    /// Handles every dialog of the program but the boxes.
    #[inline(never)]
    pub(crate) fn dialog_message(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) {
        if boxes::is_open(ui) {
            return;
        }
        if message == DialogMessage::Init {
            dialog.center(ui);
        }
        let done = match dialog.template() {
            IDD_SAVE | IDD_LOAD => {
                self.saves(ui, dialog, message);
                false
            }
            IDD_SETTINGS => self.settings(ui, dialog, message),
            _ => message == DialogMessage::Command(OK),
        };
        if done || message == DialogMessage::Command(CANCEL) {
            dialog.close(ui, OK);
        }
    }
}
