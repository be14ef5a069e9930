//! The main window: its messages become events and commands, and its idle time goes to the computer.

use crate::autosave::AUTOSAVE_TIMER;
use crate::ids::{IDI_GAME, IDM_ABOUT};
use crate::link::LINK_TIMER;
use crate::state::{PAUSE_TIMER, Shell, Start, State};
use crate::{boxes, dialogs, disk, language, sound, strings};
use boardgame::files::Stored;
use boardgame::study::Action;
use boardgame::{Direction, Effects, Event, Game};
use picture::{Art, RulesOf};
use texts::wording::cause_of;
use texts::{label, notice, question};
use win16::{App, Button, CloseReason, Dc, Dialog, DialogMessage, Icon, Key, Message, Rect, SizeKind, Ui, Window};

impl<A: Art> State<A> {
    /// What a click or a key does on the board.
    fn event_for(&self, message: Message) -> Option<Event<RulesOf<A>>> {
        Some(match message {
            Message::MouseDown(mouse) => match (mouse.button, self.view.cell_at(mouse.position)) {
                (Some(Button::Left), Some(cell)) => Event::Press(cell),
                (Some(Button::Left), None) => self.view.action_at(mouse.position).map_or(Event::Cancel, Event::Study),
                (Some(Button::Right), Some(cell)) if self.controller.is_in_force(Event::Study(Action::SetUp)) => {
                    Event::Study(Action::ChangeBack(cell))
                }
                _ => Event::Cancel,
            },
            Message::MouseUp(mouse) if mouse.button == Some(Button::Left) => {
                Event::Release(self.view.cell_at(mouse.position)?)
            }
            Message::KeyDown(Key::LEFT) => Event::Arrow(Direction::Left),
            Message::KeyDown(Key::UP) => Event::Arrow(Direction::Up),
            Message::KeyDown(Key::RIGHT) => Event::Arrow(Direction::Right),
            Message::KeyDown(Key::DOWN) => Event::Arrow(Direction::Down),
            Message::KeyDown(Key::SPACE | Key::ENTER) => Event::Choose,
            Message::KeyDown(Key::ESCAPE) => self.controller.escape(),
            _ => return None,
        })
    }
}

/// Whether `message` takes up the offer to zoom. A click counts when it ends, so that no part of it falls on the board.
fn accepts_offer(message: Message) -> bool {
    match message {
        Message::MouseUp(mouse) => mouse.button == Some(Button::Left),
        _ => matches!(message, Message::KeyDown(Key::SPACE | Key::ENTER)),
    }
}

/// About is in the Help menu as well, so the game can do without this.
fn add_about_to_system_menu(window: Window) {
    let (menu, about) = (window.system_menu(), strings::in_english(|| strings::label(label::ABOUT)));
    _ = menu.append_separator().and_then(|()| menu.append(IDM_ABOUT.0, &about));
}

impl<A: Art<Game: Stored>> Shell<'_, A> {
    fn board_input(&self, ui: &mut Ui, window: Window, message: Message) {
        let state = self.state.get(ui);
        if state.view.is_too_small() {
            if accepts_offer(message) && !window.is_icon() {
                window.toggle_zoom(ui);
            }
            return;
        }
        // An icon gets keys too, but nobody can see what they would do.
        match state.event_for(message).filter(|_| !window.is_icon()) {
            Some(Event::Press(_) | Event::Choose) if state.controller.is_adjourned() => {
                boxes::tell(ui, Some(window), notice::ADJOURNED);
            }
            Some(event) if self.confirm(ui, window, event) => self.handle(ui, event),
            _ => {}
        }
    }

    /// Takes the next step of the start, and returns false if there is none.
    fn continue_starting(&self, ui: &mut Ui, window: Window) -> bool {
        match self.start.replace(Start::Done) {
            Start::LacksIcon => {
                self.start.set(Start::LacksSound);
                // Wine cannot read the icon, and the game can do without it.
                _ = Icon::load(IDI_GAME.0).map(|icon| window.set_class_icon(icon));
                add_about_to_system_menu(window);
            }
            Start::LacksSound => {
                self.start.set(Start::LacksTexts);
                sound::load_driver();
            }
            Start::LacksTexts => {
                self.start.set(Start::LacksDialogs);
                win16::keep_strings(texts::READ_LATER);
            }
            Start::LacksDialogs => {
                dialogs::keep_templates();
                if disk::is_floppy() {
                    self.keep_code(ui);
                }
            }
            Start::Done => return false,
        }
        true
    }

    /// Tells, once, what went wrong at the start, and opens the port that the command line names.
    fn finish_starting(&self, ui: &mut Ui, window: Window) {
        language::tell_failure(ui, window);
        self.tell_start_faults(ui, window);
        if let Some(port) = self.first_port.take() {
            self.call(ui, window, port);
        }
    }

    /// Gives the computer a slice of time, and its table if it wants that. Returns whether it needs more.
    fn think(&self, ui: &mut Ui, window: Window) -> bool {
        let State { controller, tables, view, .. } = self.state.get_mut(ui);
        let rules = controller.record().position().rules();
        let fetched = if controller.wants_table() { tables.fetch(rules, view) } else { Ok(()) };
        let thinking = controller.is_thinking();
        // With nothing to think about, this only lets the controller know whether it has its table.
        let effects = if thinking || controller.wants_table() { tables.think(controller) } else { Effects::default() };
        if effects.changed {
            self.follow_controller(ui, effects);
        }
        if let Err((file, fault)) = fetched {
            boxes::tell(ui, Some(window), notice::COACH_CANNOT_USE_TABLE.with(file.to_bytes(), cause_of(fault)));
        }
        thinking || fetched.is_err() || self.state.get(ui).controller.is_pondering()
    }
}

impl<A: Art<Game: Stored>> App for Shell<'_, A> {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        match message {
            Message::Create => {
                self.window.set(Some(window));
                self.load_menus(ui, window);
            }
            Message::Size(_, SizeKind::Icon) if self.start.get() == Start::LacksIcon => {
                self.continue_starting(ui, window);
            }
            Message::Size(size, SizeKind::Normal | SizeKind::Zoomed) => self.state.get_mut(ui).view.resize(size),
            Message::InitMenu => self.update_menu(ui, window),
            Message::MenuWanted => self.save_before_menu(ui, window),
            Message::Timer(LINK_TIMER) => self.tick(ui, window),
            Message::Timer(AUTOSAVE_TIMER) => self.autosave(ui, window),
            Message::Timer(PAUSE_TIMER) => {
                window.kill_timer(PAUSE_TIMER);
                self.handle(ui, Event::PauseOver);
            }
            Message::EndSession => {
                let state = self.state.get_mut(ui);
                state.port = None;
                // The computer may have moved while another program was being asked.
                _ = state.write_all();
            }
            _ if boxes::is_open(ui) => {}
            Message::Command(id) => {
                // A modal dialog would keep the speaker, and with it every program's timers.
                self.state.get_mut(ui).speaker = None;
                self.command(ui, window, id);
            }
            _ => self.board_input(ui, window, message),
        }
    }

    fn paint(&self, ui: &mut Ui, _: Window, dc: &Dc, area: Rect) {
        self.state.get_mut(ui).view.paint(dc, area);
    }

    fn may_close(&self, ui: &mut Ui, window: Window, reason: CloseReason) -> bool {
        if boxes::is_open(ui) {
            if reason == CloseReason::EndSession {
                boxes::tell_of_open_box(ui);
            }
            return false;
        }
        self.state.get_mut(ui).speaker = None;
        // Closing loses a position that is being set up, just as Cancel does.
        if self.state.get(ui).controller.would_drop_board(Event::Study(Action::SetUp))
            && !boxes::ask(ui, window, question::DROP_BOARD)
        {
            return false;
        }
        if self.state.get(ui).controller.owes_result() {
            self.deliver_result(ui, window);
        }
        self.save_before_closing(ui, window)
    }

    fn dialog(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) {
        self.dialog_message(ui, dialog, message);
    }

    fn idle(&self, ui: &mut Ui, window: Window) -> bool {
        if self.state.get_mut(ui).view.preload_marks() || self.continue_starting(ui, window) {
            return true;
        }
        self.finish_starting(ui, window);
        let has_more = self.complete_menus(ui, window);
        if self.state.get(ui).autosave.waits_for_idle() {
            self.autosave(ui, window);
        }
        let State { controller, speaker, .. } = self.state.get_mut(ui);
        // Timers are held up while the speaker is in use, so one cannot serve to give it back.
        speaker.take_if(|speaker| speaker.notes_left() == 0);
        if speaker.is_some() || Dialog::any_open() {
            return speaker.is_some() || has_more;
        }
        if let Some(notice) = controller.take_link_notice() {
            boxes::tell(ui, Some(window), picture::notice::<A>(notice));
            return true;
        }
        if let Some(news) = controller.take_news() {
            self.tell_news(ui, window, news);
            return true;
        }
        self.think(ui, window) || has_more || self.state.get(ui).autosave.waits_for_idle()
    }
}
