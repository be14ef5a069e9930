//! What a running game holds, and how an event changes it.

use crate::autosave::Autosave;
use crate::dialogs::{SaveList, ShownSettings};
use crate::ids::IDD_SETTINGS;
use crate::menu::Menus;
use crate::screen::Screen;
use crate::tables::Tables;
use crate::view::View;
use crate::{boxes, sound};
use boardgame::files::{Storage, Stored};
use boardgame::{Controller, Effects, Event};
use commands::Binding;
use core::cell::Cell;
use picture::{Art, RulesOf};
use win16::{Dialog, SerialPort, Shared, Speaker, Ui, Window};

pub(crate) const PAUSE_TIMER: u16 = 1;

/// What the handlers change.
pub(crate) struct State<A: Art> {
    pub(crate) storage: Storage,
    pub(crate) autosave: Autosave,
    pub(crate) tables: Tables,
    pub(crate) speaker: Option<Speaker>,
    pub(crate) port: Option<SerialPort>,
    pub(crate) port_number: u8,
    pub(crate) save_list: SaveList,
    pub(crate) shown_settings: ShownSettings,
    pub(crate) menus: Menus,
    pub(crate) controller: Controller<A::Game>,
    pub(crate) view: View<A>,
}

impl<A: Art<Game: Stored>> State<A> {
    /// Shows the game as it is now, with the slide and the sound of a move.
    fn present(&mut self, window: Window, effects: &Effects, is_covered: bool) {
        if effects.played.is_some() {
            self.speaker = None;
        }
        self.view.show(window, &self.controller, effects.played);
        match self.controller.sound(effects) {
            // Under a box or a modal dialog nothing would give the speaker back, and all timers would stay held up.
            Some(_) if is_covered => win16::beep(),
            Some(sound) => self.speaker = sound::play(sound),
            None => {}
        }
    }

    /// Counts a result, and has whatever the disk lacks written soon.
    fn keep_for_next_run(&mut self, window: Window, effects: &Effects) {
        self.storage.note(&self.controller, effects);
        self.schedule_autosave(window);
    }

    /// Windows has only 16 timers. Without one the computer simply answers at once.
    fn start_pause(&mut self, window: Window) {
        if window.set_timer(PAUSE_TIMER, self.controller.settings().pause_milliseconds()).is_err() {
            self.controller.handle(Event::PauseOver);
        }
    }
}

/// What a game starts from.
pub(crate) struct Setup {
    pub(crate) screen: Screen,
    pub(crate) seed: u16,
    /// The serial port that the command line names.
    pub(crate) port: Option<u8>,
}

/// How far the work has got that waits for the first picture. It is done in steps, so that a click can come between.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    LacksIcon,
    LacksSound,
    LacksTexts,
    LacksDialogs,
    Done,
}

/// The running program.
pub(crate) struct Shell<'a, A: Art> {
    pub(crate) window: Cell<Option<Window>>,
    /// The port that the command line names, until it has been tried.
    pub(crate) first_port: Cell<Option<u8>>,
    pub(crate) start: Cell<Start>,
    /// The ids of the menu items.
    pub(crate) bindings: &'a [Binding],
    pub(crate) state: Shared<State<A>>,
}

impl<'a, A: Art<Game: Stored>> Shell<'a, A> {
    pub(crate) fn new(Setup { screen, seed, port }: Setup, bindings: &'a [Binding]) -> Self {
        Self {
            window: Cell::new(None),
            first_port: Cell::new(port),
            start: Cell::new(Start::LacksIcon),
            bindings,
            state: Shared::new(State {
                storage: Storage::default(),
                autosave: Autosave::default(),
                tables: Tables::default(),
                speaker: None,
                port: None,
                port_number: 0,
                save_list: SaveList::default(),
                shown_settings: [false; _],
                menus: Menus::EMPTY,
                controller: Controller::new(seed),
                view: View::new(screen),
            }),
        }
    }

    pub(crate) fn handle(&self, ui: &mut Ui, event: Event<RulesOf<A>>) {
        let State { controller, tables, .. } = self.state.get_mut(ui);
        if commands::asks_for_table(&event) {
            tables.forget_failures();
        }
        let effects = controller.handle(event);
        if effects.changed {
            self.follow_controller(ui, effects);
        }
        if let Some(notice) = effects.notice {
            self.state.get_mut(ui).speaker = None;
            boxes::tell(ui, self.window.get(), picture::notice::<A>(notice));
        }
    }

    /// Brings the window, the timers and the Settings dialog up to date with the controller, which has reported `effects`.
    pub(crate) fn follow_controller(&self, ui: &mut Ui, effects: Effects) {
        let is_covered = boxes::is_open(ui) || Dialog::any_open();
        let (Some(window), state) = (self.window.get(), self.state.get_mut(ui)) else { return };
        state.present(window, &effects, is_covered);
        if effects.pause {
            state.start_pause(window);
        }
        state.keep_for_next_run(window, &effects);
        if let Some(dialog) = Dialog::find(IDD_SETTINGS.0) {
            self.update_settings_dialog(ui, dialog);
        }
    }

    /// Asks first if `event` would lose or resign the game, and returns whether to go ahead.
    pub(crate) fn confirm(&self, ui: &mut Ui, owner: Window, event: Event<RulesOf<A>>) -> bool {
        if commands::replaces_game(&self.state.get(ui).controller, event) {
            self.check_saved(ui);
        }
        let question = commands::question_before(&self.state.get(ui).controller, event);
        question.is_none_or(|question| boxes::ask(ui, owner, question))
    }
}
