//! The dialogs that list the saves, to save, load and delete.

use super::{show_name, typed_name};
use crate::boxes;
use crate::disk::{self, SaveFolder};
use crate::ids::*;
use crate::picture::Art;
use crate::window::{Shell, State};
use boardgame::files::{self, Entry, Fault, Stored};
use boardgame::{Effects, Event, Name};
use win16::{CANCEL, Cursor, Dialog, DialogMessage, OK, Text, Ui, Window};

/// Where the name begins in a line of the list of saves.
const NAME_COLUMN: usize = 18;

type Line = Text<52>;

/// `1986-08-24 23:59  Name`, or what kind of save it is in place of the time.
fn describe(entry: &Entry, line: &mut Line) {
    match (entry.time, entry.fault) {
        (Some([year, rest @ ..]), _) => {
            line.push_number(1980 + u16::from(year));
            for (part, &separator) in rest.iter().zip(b"-- :") {
                line.push_byte(separator).push_number((part / 10).into()).push_number((part % 10).into());
            }
        }
        (None, fault) => {
            let kind = match fault {
                None => IDS_ROW_FOREIGN,
                Some(Fault::Newer) => IDS_ROW_NEWER,
                Some(fault) if fault.is_of_drive() => IDS_ROW_UNREADABLE,
                Some(_) => IDS_ROW_DAMAGED,
            };
            line.push_resource(kind).push_number(entry.slot.number().into());
        }
    }
    while line.len() < NAME_COLUMN {
        line.push_byte(b' ');
    }
    line.push_bytes(entry.name.as_bytes());
}

impl<A: Art<Game: Stored>> Shell<A> {
    pub(super) fn open_saves(&self, ui: &mut Ui, window: Window, template: u16) -> win16::Result<()> {
        // The two lists share one record of their lines.
        if let Some(other) = Dialog::find(IDD_SAVE + IDD_LOAD - template) {
            other.close(ui, CANCEL);
        }
        let dialog = Dialog::modeless(ui, template, window)?;
        self.tell_list_fault(ui, dialog);
        Ok(())
    }

    pub(super) fn saves(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) {
        let (saving, list, owner) = (dialog.template() == IDD_SAVE, dialog.list_box(IDC_LIST), Some(*dialog));
        let index = list.selection(ui).unwrap_or(usize::MAX);
        let chosen = self.state.get(ui).listed.get(index).copied();
        let line: Line = list.item(ui, index).unwrap_or_default();
        let name = line.to_bytes().get(NAME_COLUMN..).unwrap_or_default();
        let (what, result) = match (message, chosen) {
            (DialogMessage::Init, _) => {
                show_name(ui, dialog, &[], Name::MAX_LENGTH);
                self.fill_list(ui, dialog);
                return;
            }
            (DialogMessage::SelectionChanged(_), _) => {
                show_name(ui, dialog, name, Name::MAX_LENGTH);
                return;
            }
            (DialogMessage::Command(OK) | DialogMessage::DoubleClick(_), _) if saving => {
                match self.save(ui, dialog).transpose() {
                    Some(result) => (IDS_CANNOT_SAVE, result),
                    None => return,
                }
            }
            (DialogMessage::Command(OK) | DialogMessage::DoubleClick(_), Some((slot, stamp))) => {
                // Loading loses just what a new game would.
                if !self.may_send(ui, *dialog, Event::NewGame(Default::default())) {
                    return;
                }
                let State { keeper, session, .. } = self.state.get_mut(ui);
                (IDS_CANNOT_LOAD, keeper.load(&mut SaveFolder, slot, stamp, session))
            }
            (DialogMessage::Command(IDC_DELETE), Some((slot, stamp))) => {
                let called = if name.is_empty() { line.to_bytes().trim_ascii_end() } else { name };
                if !slot.is_foreign() && !boxes::ask_about(ui, *dialog, IDS_ASK_DELETE, called) {
                    return;
                }
                let deleted = files::delete::<A::Game>(&mut SaveFolder, slot, stamp);
                if deleted.is_ok() {
                    self.check_saved(ui);
                }
                (IDS_CANNOT_DELETE, deleted)
            }
            _ => return,
        };
        if boxes::check(ui, owner, what, result) && what != IDS_CANNOT_DELETE {
            // Closed first, so that the board is not painted around it. Hiding it would make Windows leak.
            dialog.close(ui, OK);
            self.show(ui, Effects::default());
        } else if result != Err(Fault::NotReady) {
            self.fill_list(ui, dialog);
            self.tell_list_fault(ui, dialog);
        }
    }

    /// Returns `None` if the player thought better of it.
    fn save(&self, ui: &mut Ui, dialog: Dialog) -> Result<Option<()>, Fault> {
        let name = typed_name(ui, dialog);
        if name.as_bytes().is_empty() {
            boxes::tell(ui, Some(*dialog), IDS_NEEDS_NAME);
            return Ok(None);
        }
        let place = Cursor::wait().show_during(|| files::place_for::<A::Game>(&mut SaveFolder, Some(&name)))?;
        if place.1.is_some() && !boxes::ask_about(ui, *dialog, IDS_ASK_REPLACE, name.as_bytes()) {
            return Ok(None);
        }
        let session = &mut self.state.get_mut(ui).session;
        Cursor::wait().show_during(|| files::save(&mut SaveFolder, place, session, &name, &disk::now())).map(Some)
    }

    fn fill_list(&self, ui: &mut Ui, dialog: Dialog) {
        let list = dialog.list_box(IDC_LIST);
        list.clear(ui);
        self.state.get_mut(ui).listed.clear();
        let mut complete = Ok(());
        let mut add = |entry: &Entry| {
            let mut line = Line::new();
            describe(entry, &mut line);
            match list.push(ui, &line) {
                Ok(_) => self.state.get_mut(ui).listed.push((entry.slot, entry.stamp)),
                Err(_) => complete = Err(Fault::NoMemory),
            }
        };
        let listed = Cursor::wait().show_during(|| files::list::<A::Game>(&mut SaveFolder, &mut add));
        if dialog.template() == IDD_LOAD {
            list.select(ui, Some(0));
        }
        self.state.get_mut(ui).list_fault = listed.and(complete).err();
    }

    /// Apart from filling the list, which happens before the dialog shows and can own a box.
    fn tell_list_fault(&self, ui: &mut Ui, dialog: Dialog) {
        let fault = self.state.get_mut(ui).list_fault.take();
        boxes::check(ui, Some(*dialog), IDS_CANNOT_LIST, fault.map_or(Ok(()), Err));
    }
}
