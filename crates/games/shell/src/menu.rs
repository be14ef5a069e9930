//! Carries out the commands of the menus and keys, and shows their states.

use crate::compat::MOST_BINDINGS;
use crate::state::{Shell, State};
use boardgame::files::Stored;
use commands::{Binding, Command};
use picture::Art;
use win16::{Ui, Window};

/// How a menu item looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ItemState {
    is_ticked: bool,
    is_enabled: bool,
}

impl ItemState {
    /// As the resource has every item.
    pub(crate) const AT_FIRST: Self = Self { is_ticked: false, is_enabled: true };
}

/// What Windows was last told of the item of each binding.
pub(crate) type ShownItems = [Option<ItemState>; MOST_BINDINGS];

impl<A: Art<Game: Stored>> Shell<'_, A> {
    /// Does what the menu item `id` stands for.
    pub(crate) fn command(&self, ui: &mut Ui, window: Window, id: u16) {
        let Some(binding) = self.bindings.iter().find(|binding| binding.id == id) else { return };
        match binding.command {
            Command::Open(dialog) => self.open_dialog(ui, window, dialog),
            Command::Exchange(transfer) => self.transfer(ui, window, transfer),
            Command::Link(port) => self.call(ui, window, port),
            Command::HangUp => self.hang_up(ui, window),
            Command::NextSkin => self.step_skin(ui, window, true),
            Command::PreviousSkin => self.step_skin(ui, window, false),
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

    /// Ticks and greys the items of a menu that is about to open. Windows also asks for this before each of the menus'
    /// keys, and takes an XT 4 ms to find an item, so it is told only what has changed.
    pub(crate) fn update_menu(&self, ui: &mut Ui, window: Window) {
        let (menu, State { controller, port_number, shown_items, .. }) = (window.menu(), self.state.get_mut(ui));
        for (&Binding { id, command }, shown) in self.bindings.iter().zip(shown_items) {
            let is_ticked = command.is_ticked(controller, *port_number) == Some(true);
            let is_enabled = command.is_enabled(controller);
            let old = shown.replace(ItemState { is_ticked, is_enabled });
            if old.is_none_or(|old| old.is_ticked != is_ticked) {
                menu.check(id, is_ticked);
            }
            if old.is_none_or(|old| old.is_enabled != is_enabled) {
                menu.enable(id, is_enabled);
            }
        }
    }
}
