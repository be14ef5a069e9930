//! Carries out the commands of the menus and keys, and shows their states.

use crate::state::Shell;
use boardgame::files::Stored;
use commands::{Binding, Command};
use picture::Art;
use win16::{Ui, Window};

impl<A: Art<Game: Stored>> Shell<'_, A> {
    /// Does what the menu item `id` stands for.
    pub(crate) fn command(&self, ui: &mut Ui, window: Window, id: u16) {
        let Some(binding) = self.bindings.iter().find(|binding| binding.id == id) else { return };
        match binding.command {
            Command::Open(dialog) => self.open_dialog(ui, window, dialog),
            Command::Exchange(transfer) => self.transfer(ui, window, transfer),
            Command::Link(port) => self.call(ui, window, port),
            Command::HangUp => self.hang_up(ui, window),
            Command::Exit => window.close(),
            command => {
                if let Some(event) = command.event::<A::Game>()
                    && self.confirm(ui, window, event)
                {
                    self.handle(ui, event);
                }
            }
        }
    }

    /// Ticks and greys the items of a menu that is about to open.
    pub(crate) fn update_menu(&self, ui: &Ui, window: Window) {
        let (menu, state) = (window.menu(), self.state.get(ui));
        for &Binding { id, command } in self.bindings {
            if let Some(ticked) = command.is_ticked(&state.controller, state.port_number) {
                menu.check(id, ticked);
            }
            menu.enable(id, command.is_enabled(&state.controller));
        }
    }
}
