//! Carries out the commands of the menus and keys, and shows their states.

use crate::compat::MOST_BINDINGS;
use crate::ids::{IDM_ABOUT, IDR_MENU};
use crate::state::{Shell, State};
use boardgame::files::Stored;
use commands::{Binding, Command};
use picture::Art;
use win16::{Ui, Window};

/// How a menu item looks.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ItemState {
    is_ticked: bool,
    is_enabled: bool,
}

impl ItemState {
    /// As the resource has every item.
    const AT_FIRST: Self = Self { is_ticked: false, is_enabled: true };
}

/// What the menus hold. An XT takes 0.4 s to give them their items, so that waits until the board shows.
pub(crate) struct Menus {
    /// The position of the first popup that is still empty.
    empty: Option<u8>,
    /// What Windows was last told of the item of each binding.
    shown: [ItemState; MOST_BINDINGS],
}

impl Menus {
    pub(crate) const EMPTY: Self = Self { empty: Some(0), shown: [ItemState::AT_FIRST; _] };

    /// Fills the next popup of `window`, and returns false if none was left.
    fn fill_next(&mut self, window: Window) -> bool {
        self.empty = self.empty.filter(|&position| window.menu().load_items(IDR_MENU.0, position)).map(|it| it + 1);
        self.empty.is_some()
    }
}

impl<A: Art<Game: Stored>> Shell<'_, A> {
    /// Does what the menu item `id` stands for.
    pub(crate) fn command(&self, ui: &mut Ui, window: Window, id: u16) {
        let Some(binding) = self.bindings.iter().find(|binding| binding.id == id) else { return };
        // Windows holds back a key only once its item is in the menus. About is in an icon's menu too.
        if !binding.command.is_enabled(&self.state.get(ui).controller) || window.is_icon() && id != IDM_ABOUT.0 {
            return;
        }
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

    /// Gives the window the titles of its menus, and its caption if that needs glyphs, in the current language.
    pub(crate) fn load_menus(&self, ui: &mut Ui, window: Window) {
        if win16::language::is_selected() {
            window.use_glyphs(ui, None);
        }
        // If Windows has no memory for new menus, the old ones stay, and have their items.
        if window.load_menu_titles(ui, IDR_MENU.0) {
            self.state.get_mut(ui).menus = Menus::EMPTY;
        }
    }

    /// Does a part of the work on new menus, and returns whether more is left.
    pub(crate) fn complete_menus(&self, ui: &mut Ui, window: Window) -> bool {
        let menus = &mut self.state.get_mut(ui).menus;
        if menus.empty.is_some() && !menus.fill_next(window) {
            // This spares the first key the wait.
            self.update_menu(ui, window);
        }
        self.state.get(ui).menus.empty.is_some()
    }

    /// Ticks and greys the items of a menu that is about to open. Windows also asks for this before each of the menus'
    /// keys, and takes an XT 4 ms to find an item, so it is told only what has changed.
    pub(crate) fn update_menu(&self, ui: &mut Ui, window: Window) {
        let (menu, State { controller, port_number, menus, .. }) = (window.menu(), self.state.get_mut(ui));
        while menus.fill_next(window) {}
        for (&Binding { id, command }, shown) in self.bindings.iter().zip(&mut menus.shown) {
            let is_ticked = command.is_ticked(controller, *port_number) == Some(true);
            let is_enabled = command.is_enabled(controller);
            let old = core::mem::replace(shown, ItemState { is_ticked, is_enabled });
            if old.is_ticked != is_ticked {
                menu.check(id, is_ticked);
            }
            if old.is_enabled != is_enabled {
                menu.enable(id, is_enabled);
            }
        }
    }
}
