//! The dialogs: opening them, and handing each its messages.

mod languages;
mod saves;
mod settings;
mod statistics;

pub(crate) use saves::SaveList;
pub(crate) use settings::ShownSettings;

use crate::boxes;
use crate::ids::*;
use crate::state::Shell;
use boardgame::Name;
use boardgame::files::Stored;
use picture::Art;
use win16::{CANCEL, Dialog, DialogMessage, OK, Text, Ui, Window};

/// About what [`keep_templates`] takes.
pub(crate) const TEMPLATE_BYTES: u32 = 4 * 1024;

/// Keeps every dialog's template in memory, so that it opens while the floppy is out.
pub(crate) fn keep_templates() {
    const TEMPLATES: &[DialogId] = &[
        IDD_HELP,
        IDD_ABOUT,
        IDD_SAVE,
        IDD_LOAD,
        IDD_IMPORT,
        IDD_EXPORT,
        IDD_SETTINGS,
        IDD_SKINS,
        IDD_STATISTICS,
        IDD_LANGUAGE,
        IDD_LONG_NOTICE,
        IDD_LONG_QUESTION,
    ];
    TEMPLATES.iter().for_each(|template| Dialog::keep_template(template.0));
}

fn typed_name(ui: &mut Ui, dialog: Dialog, control: ControlId) -> Name {
    Name::new(dialog.item(control.0).text::<52>(ui).to_bytes())
}

fn show_name(ui: &mut Ui, dialog: Dialog, control: ControlId, name: &[u8], limit: usize) {
    let edit = dialog.edit(control.0);
    edit.limit(ui, limit as u16);
    edit.set_text(ui, Text::<52>::new().push_bytes(name));
    edit.select_all(ui);
}

impl<A: Art<Game: Stored>> Shell<'_, A> {
    #[inline(never)] // An entry into the games' segment DIALOGS.
    pub(crate) fn open_dialog(&self, ui: &mut Ui, window: Window, which: commands::Dialog) {
        use commands::Dialog::*;
        let opened = match which {
            _ if !self.make_room(ui) => Err(win16::Error::OutOfMemory),
            Save => self.open_saves(ui, window, IDD_SAVE),
            Load => self.open_saves(ui, window, IDD_LOAD),
            Settings => Dialog::modeless(ui, IDD_SETTINGS.0, window).map(drop),
            Skins => self.open_skins(ui, window),
            Language => self.open_languages(ui, window),
            Statistics => self.open_statistics(ui, window),
            Help => self.open_page(ui, window, IDD_HELP),
            About => self.open_page(ui, window, IDD_ABOUT),
        };
        if opened.is_err() {
            boxes::tell(ui, Some(window), texts::notice::NO_MEMORY);
        }
    }

    /// Shows a dialog that has only text and an Ok button.
    fn open_page(&self, ui: &mut Ui, window: Window, template: DialogId) -> win16::Result<()> {
        Dialog::modal(ui, template.0, window, |ui, dialog, message| self.dialog_message(ui, dialog, message)).map(drop)
    }

    /// Handles every dialog of the program but the boxes.
    #[inline(never)] // An entry into the games' segment DIALOGS.
    pub(crate) fn dialog_message(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) {
        if boxes::is_open(ui) {
            return;
        }
        if message == DialogMessage::Init {
            dialog.center(ui);
        }
        let done = match DialogId(dialog.template()) {
            IDD_SAVE | IDD_LOAD => {
                self.saves_message(ui, dialog, message);
                false
            }
            IDD_SETTINGS => self.settings_message(ui, dialog, message),
            _ => message == DialogMessage::Command(OK),
        };
        if done || message == DialogMessage::Command(CANCEL) {
            dialog.close(ui, OK);
        }
    }
}
