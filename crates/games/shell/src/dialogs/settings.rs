//! The dialog that has all the settings in one place. Each control has the id of the command that it stands for.

use super::{show_name, typed_name};
use crate::ids::{IDC_NAME, IDC_SECOND_NAME};
use crate::state::Shell;
use boardgame::files::Stored;
use boardgame::{Effects, Settings};
use commands::{BINDINGS, Binding};
use picture::Art;
use win16::{Dialog, DialogMessage, OK, Ui};

/// For each of the [`BINDINGS`], whether it was in force when the dialog last looked.
pub(crate) type ShownSettings = [bool; BINDINGS.len()];

/// Ticks or clears a control. Ticking a radio button clears the others of its group.
fn set_control(ui: &mut Ui, dialog: Dialog, control: Binding, ticked: bool) {
    if ticked {
        for other in BINDINGS.iter().filter(|it| it.id != control.id && it.command.shares_group_with(control.command)) {
            dialog.set_checked(ui, other.id, false);
        }
    }
    dialog.set_checked(ui, control.id, ticked);
}

/// A game may have laid out a dialog of its own.
fn has_second_name(dialog: Dialog) -> bool {
    dialog.item(IDC_SECOND_NAME.0).exists()
}

impl<A: Art<Game: Stored>> Shell<'_, A> {
    /// Returns whether the dialog is done.
    pub(super) fn settings_message(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) -> bool {
        match message {
            DialogMessage::Init => {
                let state = self.state.get_mut(ui);
                state.shown_settings.fill(false);
                let Settings { name, second_name, .. } = *state.controller.settings();
                if has_second_name(dialog) {
                    show_name(ui, dialog, IDC_SECOND_NAME, second_name.as_bytes(), Settings::NAME_LENGTH);
                }
                show_name(ui, dialog, IDC_NAME, name.as_bytes(), Settings::NAME_LENGTH);
                self.update_settings_dialog(ui, dialog);
            }
            DialogMessage::Command(OK) => self.apply_settings(ui, dialog),
            DialogMessage::Command(id) => {
                // A check box ticks itself, and a radio button does not.
                if let Some(&control) = BINDINGS.iter().find(|it| it.id == id && it.command.is_choice()) {
                    set_control(ui, dialog, control, true);
                }
            }
            _ => {}
        }
        message == DialogMessage::Command(OK)
    }

    /// Whether the setting behind `control` is in force. `None` if it is no setting, or this game's dialog lacks it.
    fn setting(&self, ui: &Ui, dialog: Dialog, control: Binding) -> Option<bool> {
        let is_shown = control.command.is_setting() && dialog.item(control.id).exists();
        let state = self.state.get(ui);
        control.command.is_ticked(&state.controller, state.port_number).filter(|_| is_shown)
    }

    /// Brings what the menus and keys have changed into the dialog. Other choices made in it stay.
    #[inline(never)] // An entry into the games' segment DIALOGS.
    pub(crate) fn update_settings_dialog(&self, ui: &mut Ui, dialog: Dialog) {
        for (index, &control) in BINDINGS.iter().enumerate() {
            if let Some(in_force) = self.setting(ui, dialog, control)
                && core::mem::replace(&mut self.state.get_mut(ui).shown_settings[index], in_force) != in_force
            {
                set_control(ui, dialog, control, in_force);
            }
        }
    }

    fn apply_settings(&self, ui: &mut Ui, dialog: Dialog) {
        let name = typed_name(ui, dialog, IDC_NAME);
        self.state.get_mut(ui).controller.set_name(name.as_bytes());
        if has_second_name(dialog) {
            let name = typed_name(ui, dialog, IDC_SECOND_NAME);
            self.state.get_mut(ui).controller.set_second_name(name.as_bytes());
        }
        for &control in &BINDINGS {
            let is_ticked = self.setting(ui, dialog, control).map(|_| dialog.is_checked(ui, control.id));
            let controller = &self.state.get(ui).controller;
            if let Some(event) = is_ticked.and_then(|is_ticked| control.command.event_to_tick(is_ticked, controller)) {
                self.handle(ui, event);
            }
        }
        self.follow_controller(ui, Effects::default());
    }
}
