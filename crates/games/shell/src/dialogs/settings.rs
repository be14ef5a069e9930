//! The dialog that has all the settings in one place.

use super::{show_name, typed_name};
use crate::commands;
use crate::ids::*;
use crate::picture::Art;
use crate::window::Shell;
use boardgame::files::Stored;
use boardgame::{Effects, Settings};
use win16::{Dialog, DialogMessage, OK, Ui};

/// Ticks or clears a control. Ticking a radio button clears the others of its group.
fn set_control(ui: &mut Ui, dialog: Dialog, id: u16, ticked: bool) {
    if ticked && id < IDM_SLIDE {
        let first = id - id % 10;
        dialog.check_radio(ui, first, first + 9, id);
    } else {
        dialog.set_checked(ui, id, ticked);
    }
}

impl<A: Art<Game: Stored>> Shell<A> {
    /// Returns whether the dialog is done.
    pub(super) fn settings(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) -> bool {
        match message {
            DialogMessage::Init => {
                let state = self.state.get_mut(ui);
                state.settings_shown.fill(false);
                let name = state.session.settings().name;
                show_name(ui, dialog, name.as_bytes(), Settings::NAME_LENGTH);
                self.update_settings_dialog(ui, dialog);
            }
            DialogMessage::Command(id @ IDM_COMPUTER..IDM_SLIDE) => set_control(ui, dialog, id, true),
            DialogMessage::Command(OK) => self.apply_settings(ui, dialog),
            _ => {}
        }
        message == DialogMessage::Command(OK)
    }

    /// Brings what the menus and keys have changed into the dialog. Other choices made in it stay.
    #[inline(never)]
    pub(crate) fn update_settings_dialog(&self, ui: &mut Ui, dialog: Dialog) {
        for &(id, event) in self.resources.events {
            let state = self.state.get_mut(ui);
            let in_force = state.session.is_in_force(event);
            let shown = state.settings_shown.get_mut(usize::from(id.wrapping_sub(commands::SETTINGS.start)));
            if shown.is_some_and(|shown| core::mem::replace(shown, in_force) != in_force) && dialog.item(id).exists() {
                set_control(ui, dialog, id, in_force);
            }
        }
    }

    fn apply_settings(&self, ui: &mut Ui, dialog: Dialog) {
        let name = typed_name(ui, dialog);
        self.state.get_mut(ui).session.set_name(name.as_bytes());
        for &(id, event) in self.resources.events {
            let in_force = self.state.get(ui).session.is_in_force(event);
            // Clearing a radio button is part of ticking another.
            let is_choice = id >= IDM_SLIDE || !in_force;
            if commands::SETTINGS.contains(&id)
                && dialog.item(id).exists()
                && is_choice
                && dialog.is_checked(ui, id) != in_force
            {
                self.handle(ui, event);
            }
        }
        self.show(ui, Effects::default());
    }
}
