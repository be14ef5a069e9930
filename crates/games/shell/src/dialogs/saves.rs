//! The dialogs for saves, settings and statistics.

use crate::disk::{self, SaveFolder};
use crate::ids::*;
use crate::picture::Art;
use crate::window::Shell;
use crate::{boxes, commands};
use boardgame::files::{self, Entry, Fault, Stored};
use boardgame::{Effects, Level, Name, Settings};
use win16::{Dialog, DialogMessage, OK, Text, Ui};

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

fn typed_name(ui: &mut Ui, dialog: Dialog) -> Name {
    Name::new(dialog.item(IDC_NAME).text::<52>(ui).to_bytes())
}

fn show_name(ui: &mut Ui, dialog: Dialog, name: &[u8], limit: usize) {
    let edit = dialog.edit(IDC_NAME);
    edit.limit(ui, limit as u16);
    edit.set_text(ui, Line::new().push_bytes(name));
    edit.select_all(ui);
}

impl<A: Art<Game: Stored>> Shell<A> {
    /// Handles every dialog of the program.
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
            IDD_STATISTICS => self.statistics(ui, dialog, message),
            _ => message == DialogMessage::Command(OK),
        };
        if done || message == DialogMessage::Command(win16::CANCEL) {
            dialog.close(ui, OK);
        }
    }

    fn saves(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) {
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
                if !self.may_abandon(ui, *dialog) {
                    return;
                }
                let session = &mut self.state.get_mut(ui).session;
                (IDS_CANNOT_LOAD, files::load(&mut SaveFolder, slot, Some(stamp), session))
            }
            (DialogMessage::Command(IDC_DELETE), Some((slot, stamp))) => {
                let called = if name.is_empty() { line.to_bytes().trim_ascii_end() } else { name };
                if !slot.is_foreign() && !boxes::ask_about(ui, *dialog, IDS_ASK_DELETE, called) {
                    return;
                }
                (IDS_CANNOT_DELETE, files::delete::<A::Game>(&mut SaveFolder, slot, stamp))
            }
            _ => return,
        };
        if boxes::check(ui, owner, what, result) && what != IDS_CANNOT_DELETE {
            // Closed first, so that the board is not painted around it. Hiding it would make Windows leak.
            dialog.close(ui, OK);
            self.show(ui, Effects::default());
        } else {
            self.fill_list(ui, dialog);
        }
    }

    /// Returns `None` if the player thought better of it.
    fn save(&self, ui: &mut Ui, dialog: Dialog) -> Result<Option<()>, Fault> {
        let name = typed_name(ui, dialog);
        if name.as_bytes().is_empty() {
            boxes::tell(ui, Some(*dialog), IDS_NEEDS_NAME);
            return Ok(None);
        }
        let place = files::place_for::<A::Game>(&mut SaveFolder, Some(&name))?;
        if place.1.is_some() && !boxes::ask_about(ui, *dialog, IDS_ASK_REPLACE, name.as_bytes()) {
            return Ok(None);
        }
        files::save(&mut SaveFolder, place, &mut self.state.get_mut(ui).session, &name, &disk::now()).map(Some)
    }

    #[inline(never)]
    fn fill_list(&self, ui: &mut Ui, dialog: Dialog) {
        let list = dialog.list_box(IDC_LIST);
        list.clear(ui);
        self.state.get_mut(ui).listed.clear();
        let mut complete = Ok(());
        let listed = files::list::<A::Game>(&mut SaveFolder, &mut |entry| {
            let mut line = Line::new();
            describe(entry, &mut line);
            match list.push(ui, &line) {
                Ok(_) => self.state.get_mut(ui).listed.push((entry.slot, entry.stamp)),
                Err(_) => complete = Err(Fault::NoMemory),
            }
        });
        if dialog.template() == IDD_LOAD {
            list.select(ui, Some(0));
        }
        boxes::check(ui, Some(*dialog), IDS_CANNOT_LIST, listed.and(complete));
    }

    fn settings(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) -> bool {
        let done = message == DialogMessage::Command(OK);
        match message {
            DialogMessage::Init => {
                let name = self.state.get(ui).session.settings().name;
                show_name(ui, dialog, name.as_bytes(), Settings::NAME_LENGTH);
            }
            DialogMessage::Command(id @ IDM_COMPUTER..IDM_SLIDE) => {
                let first = id - id % 10;
                dialog.check_radio(ui, first, first + 9, id);
                return false;
            }
            DialogMessage::Command(OK) => {
                let name = typed_name(ui, dialog);
                self.state.get_mut(ui).session.set_name(name.as_bytes());
            }
            _ => return false,
        }
        for &(id, event) in self.resources.events {
            let in_force = self.state.get(ui).session.is_in_force(event);
            if !commands::SETTINGS.contains(&id) || !dialog.item(id).exists() {
            } else if !done {
                dialog.set_checked(ui, id, in_force);
            } else if dialog.is_checked(ui, id) != in_force {
                self.handle(ui, event);
            }
        }
        if done {
            self.show(ui, Effects::default());
            self.write_profile(ui, *dialog, false);
        }
        done
    }

    fn statistics(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) -> bool {
        let reset = message == DialogMessage::Command(IDC_RESET) && boxes::ask(ui, *dialog, IDS_ASK_RESET);
        if reset {
            self.write_profile(ui, *dialog, true);
        }
        if reset || message == DialogMessage::Init {
            let statistics = self.state.get(ui).keeper.statistics::<A::Game>(&mut SaveFolder);
            for (id, &games) in (IDC_COUNTS..).zip(statistics.counts()) {
                dialog.item(id).set_text(ui, Text::<6>::new().push_number(games));
            }
            for (id, &level) in (IDC_PERCENTAGES..).zip(&Level::ALL) {
                let mut text = Text::<6>::new();
                if let Some(percentage) = statistics.win_percentage(level) {
                    text.push_number(percentage).push_byte(b'%');
                }
                dialog.item(id).set_text(ui, &text);
            }
        }
        message == DialogMessage::Command(OK)
    }
}
