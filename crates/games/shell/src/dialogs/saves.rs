//! The dialogs that list the saves, to save, load and delete.

use super::{show_name, typed_name};
use crate::disk::{self, SaveFolder};
use crate::ids::{DialogId, IDC_DELETE, IDC_LIST, IDC_NAME, IDD_LOAD, IDD_SAVE};
use crate::state::{Shell, State};
use crate::{boxes, strings};
use arrayvec::ArrayVec;
use boardgame::files::{self, Entry, Fault, Slot, Stored};
use boardgame::{Effects, Event, Name};
use picture::Art;
use texts::{Nested, TextId, notice, question, row, wording};
use win16::{CANCEL, Cursor, Dialog, DialogMessage, OK, Text, Ui, Window};

/// Where the name begins in a line of the list of saves.
const NAME_COLUMN: usize = 18;

type Line = Text<52>;

/// What is behind the open list of saves. The two dialogs share it, so only one is open at a time.
#[derive(Default)]
pub(crate) struct SaveList {
    /// The slot and stamp of each line.
    saves: ArrayVec<(Slot, u16), { files::MAX_SAVES }>,
    /// Why the list is not whole, until the player has been told.
    fault: Option<Fault>,
}

/// `1986-08-24 23:59  Name`, or what kind of save it is in place of the time. Dates are ISO in any language.
/// A file that the player has named follows in brackets.
fn describe(entry: &Entry) -> Line {
    let mut line = Line::new();
    if let Some([year, rest @ ..]) = entry.time {
        line.push_number(1980 + u16::from(year));
        for (part, &separator) in rest.iter().zip(b"-- :") {
            line.push_byte(separator).push_number((part / 10).into()).push_number((part % 10).into());
        }
    } else if entry.slot.is_renamed() {
        line.push_bytes(strings::compose(&row::UNUSABLE.into()).to_bytes());
    } else {
        line.push_bytes(
            strings::compose(&wording::undated_save(entry.fault).with(entry.slot.number().into())).to_bytes(),
        );
    }
    while line.len() < NAME_COLUMN {
        line.push_byte(b' ');
    }
    line.push_bytes(entry.name.as_bytes());
    if let Some(file) = &entry.file {
        let room = Name::MAX_LENGTH - file.as_bytes().len() - " ()".len();
        line.truncate(NAME_COLUMN + room).push(c" (").push_bytes(file.as_bytes()).push_byte(b')');
    }
    line
}

fn name_in(line: &Line) -> &[u8] {
    line.to_bytes().get(NAME_COLUMN..).unwrap_or_default()
}

impl<A: Art<Game: Stored>> Shell<'_, A> {
    pub(super) fn open_saves(&self, ui: &mut Ui, window: Window, template: DialogId) -> win16::Result<()> {
        let other = if template == IDD_SAVE { IDD_LOAD } else { IDD_SAVE };
        if let Some(other) = Dialog::find(other.0) {
            other.close(ui, CANCEL);
        }
        let dialog = Dialog::modeless(ui, template.0, window)?;
        self.tell_list_fault(ui, dialog);
        Ok(())
    }

    pub(super) fn saves_message(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) {
        let list = dialog.list_box(IDC_LIST.0);
        let index = list.selection(ui).unwrap_or(usize::MAX);
        let chosen = self.state.get(ui).save_list.saves.get(index).copied();
        let line: Line = list.item(ui, index).unwrap_or_default();
        let is_accepted = matches!(message, DialogMessage::Command(OK) | DialogMessage::DoubleClick(_));
        match (message, chosen) {
            (DialogMessage::Init, _) => {
                show_name(ui, dialog, IDC_NAME, &[], Name::MAX_LENGTH);
                self.fill_list(ui, dialog);
            }
            (DialogMessage::SelectionChanged(_), _) => {
                show_name(ui, dialog, IDC_NAME, name_in(&line), Name::MAX_LENGTH)
            }
            _ if is_accepted && dialog.template() == IDD_SAVE.0 => self.save(ui, dialog),
            (_, Some(save)) if is_accepted => self.load(ui, dialog, save),
            (DialogMessage::Command(id), Some(save)) if id == IDC_DELETE.0 => self.delete(ui, dialog, save, &line),
            _ => {}
        }
    }

    fn save(&self, ui: &mut Ui, dialog: Dialog) {
        let name = typed_name(ui, dialog, IDC_NAME);
        if name.as_bytes().is_empty() {
            return boxes::tell(ui, Some(*dialog), notice::NEEDS_NAME);
        }
        let place = Cursor::wait().show_during(|| files::place_for::<A::Game>(&mut SaveFolder, Some(&name)));
        let is_taken = matches!(place, Ok((_, Some(_))));
        if is_taken && !boxes::ask(ui, *dialog, question::REPLACE.with(name.as_bytes())) {
            return;
        }
        let controller = &mut self.state.get_mut(ui).controller;
        let saved =
            Cursor::wait().show_during(|| files::save(&mut SaveFolder, place?, controller, &name, &disk::now()));
        self.close_or_report(ui, dialog, notice::CANNOT_SAVE, saved.err());
    }

    fn load(&self, ui: &mut Ui, dialog: Dialog, (slot, stamp): (Slot, u16)) {
        // Loading loses just what a new game would.
        if self.confirm(ui, *dialog, Event::NewGame(Default::default())) {
            let State { storage, controller, .. } = self.state.get_mut(ui);
            let loaded = storage.load(&mut SaveFolder, slot, stamp, controller);
            self.close_or_report(ui, dialog, notice::CANNOT_LOAD, loaded.err());
        }
    }

    fn delete(&self, ui: &mut Ui, dialog: Dialog, (slot, stamp): (Slot, u16), line: &Line) {
        let name = Some(name_in(line)).filter(|name| !name.is_empty()).unwrap_or(line.to_bytes().trim_ascii_end());
        // The original game's saves cannot be deleted, so there is nothing to ask.
        if slot.is_foreign() || boxes::ask(ui, *dialog, question::DELETE.with(name)) {
            let deleted = files::delete::<A::Game>(&mut SaveFolder, slot, stamp);
            if deleted.is_ok() {
                self.check_saved(ui);
            }
            self.report_and_list_again(ui, dialog, notice::CANNOT_DELETE, deleted.err());
        }
    }

    fn close_or_report(&self, ui: &mut Ui, dialog: Dialog, notice: TextId<Nested>, fault: Option<Fault>) {
        if fault.is_some() {
            return self.report_and_list_again(ui, dialog, notice, fault);
        }
        // Closed first, so that the board is not painted around it. Hiding it would make Windows leak.
        dialog.close(ui, OK);
        self.follow_controller(ui, Effects::default());
    }

    fn report_and_list_again(&self, ui: &mut Ui, dialog: Dialog, notice: TextId<Nested>, fault: Option<Fault>) {
        boxes::report(ui, *dialog, notice, fault);
        if fault != Some(Fault::NotReady) {
            self.fill_list(ui, dialog);
            self.tell_list_fault(ui, dialog);
        }
    }

    fn fill_list(&self, ui: &mut Ui, dialog: Dialog) {
        let list = dialog.list_box(IDC_LIST.0);
        list.clear(ui);
        self.state.get_mut(ui).save_list.saves.clear();
        let mut complete = Ok(());
        let mut add = |entry: &Entry| match list.push(ui, &describe(entry)) {
            Ok(_) => self.state.get_mut(ui).save_list.saves.push((entry.slot, entry.stamp)),
            Err(_) => complete = Err(Fault::NoMemory),
        };
        let listed = Cursor::wait().show_during(|| files::list::<A::Game>(&mut SaveFolder, &mut add));
        if dialog.template() == IDD_LOAD.0 {
            list.select(ui, Some(0));
        }
        self.state.get_mut(ui).save_list.fault = listed.and(complete).err();
    }

    /// Apart from filling the list, which happens before the dialog shows and can own a box.
    fn tell_list_fault(&self, ui: &mut Ui, dialog: Dialog) {
        let fault = self.state.get_mut(ui).save_list.fault.take();
        boxes::report(ui, *dialog, notice::CANNOT_LIST, fault);
    }
}
