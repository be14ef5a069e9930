//! The main window: messages become events, and effects become calls.

use crate::autosave::{AUTOSAVE_TIMER, Autosave};
use crate::ids::*;
use crate::link::LINK_TIMER;
use crate::options::Options;
use crate::picture::{Art, RulesOf};
use crate::screen::Screen;
use crate::tables::Tables;
use crate::view::View;
use crate::{Resources, boxes, commands, disk, memory};
use arrayvec::ArrayVec;
use boardgame::files::{Fault, Keeper, Slot, Stored};
use boardgame::{Direction, Effects, Event, Game, Level, Session, Switch};
use core::cell::Cell;
use win16::gdi::WindowDc;
use win16::{
    App, Button, Class, CloseReason, Dc, Dialog, DialogMessage, Key, Message, Rect, SerialPort, Shared, SizeKind,
    Speaker, Text, Ui, Window,
};

const PAUSE_TIMER: u16 = 1;
/// The least time between the player's move and the computer's, so that each can be seen. A player who has turned the
/// slide off is in a hurry.
const PAUSE_MILLISECONDS: [u16; 2] = [110, 330];
/// Two falling notes and a rest, each a 32nd.
const CAPTURE_NOTES: [u8; 3] = [44, 37, 0];

pub(crate) struct State<A: Art> {
    pub(crate) keeper: Keeper,
    pub(crate) autosave: Autosave,
    pub(crate) tables: Tables,
    pub(crate) speaker: Option<Speaker>,
    pub(crate) port: Option<SerialPort>,
    pub(crate) port_number: u8,
    /// The slot and stamp of each line in the open list of saves.
    pub(crate) listed: ArrayVec<(Slot, u16), 120>,
    /// Why that list is not whole, until the player has been told.
    pub(crate) list_fault: Option<Fault>,
    /// For each of [`commands::SETTINGS`], whether it was in force when the Settings dialog last looked.
    pub(crate) settings_shown: [bool; (commands::SETTINGS.end - commands::SETTINGS.start) as usize],
    pub(crate) session: Session<A::Game>,
    pub(crate) view: View<A>,
}

impl<A: Art> State<A> {
    fn event_for(&self, message: Message) -> Option<Event<RulesOf<A>>> {
        Some(match message {
            Message::MouseDown(mouse) => match (mouse.button, self.view.cell_at(mouse.position)) {
                (Some(Button::Left), Some(cell)) => Event::Press(cell),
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
            Message::KeyDown(Key::ESCAPE) => Event::Cancel,
            _ => return None,
        })
    }

    /// Stays silent if another program has the speaker.
    fn sound_capture(&mut self) {
        if let Ok(mut speaker) = Speaker::open() {
            for pitch in CAPTURE_NOTES {
                _ = speaker.note(pitch, 32);
            }
            speaker.play();
            self.speaker = Some(speaker);
        }
    }
}

pub(crate) struct Shell<A: Art> {
    pub(crate) window: Cell<Option<Window>>,
    /// The port that the command line names, until it has been tried.
    first_port: Cell<u8>,
    /// Whether code is still to be loaded from a floppy.
    must_keep_code: Cell<bool>,
    pub(crate) resources: &'static Resources<RulesOf<A>>,
    pub(crate) state: Shared<State<A>>,
}

impl<A: Art<Game: Stored>> Shell<A> {
    /// Its parts take their room on the stack twice, so it stands apart and does not call Windows.
    #[inline(never)]
    fn new(resources: &'static Resources<RulesOf<A>>, screen: Screen, seed: u16, port: u8) -> Self {
        Self {
            window: Cell::new(None),
            first_port: Cell::new(port),
            must_keep_code: Cell::new(false),
            resources,
            state: Shared::new(State {
                keeper: Keeper::default(),
                autosave: Autosave::default(),
                tables: Tables::default(),
                speaker: None,
                port: None,
                port_number: 0,
                listed: ArrayVec::new(),
                list_fault: None,
                settings_shown: [false; _],
                session: Session::new(seed),
                view: View::new(screen),
            }),
        }
    }

    pub(crate) fn handle(&self, ui: &mut Ui, event: Event<RulesOf<A>>) {
        let State { session, tables, .. } = self.state.get_mut(ui);
        if matches!(event, Event::NewPuzzle(_) | Event::SetLevel(Level::Perfect) | Event::Toggle(Switch::Verdict)) {
            tables.forget_failures();
        }
        let effects = session.handle(event);
        if effects.changed {
            self.show(ui, effects);
        }
    }

    /// Shows the session as it is now, and carries out `effects`.
    pub(crate) fn show(&self, ui: &mut Ui, effects: Effects) {
        let (Some(window), state) = (self.window.get(), self.state.get_mut(ui)) else { return };
        if effects.played.is_some() {
            state.speaker = None;
        }
        state.view.show(window, &state.session, effects.played);
        if A::Game::PIECES_MOVE && effects.captured && state.session.settings().sound {
            state.sound_capture();
        }
        // Windows has only 16 timers. Without one the computer simply answers at once.
        let pause = PAUSE_MILLISECONDS[usize::from(state.session.settings().slide)];
        if effects.pause && window.set_timer(PAUSE_TIMER, pause).is_err() {
            state.session.handle(Event::PauseOver);
        }
        state.keeper.note(&state.session, &effects);
        state.schedule_autosave(window);
        if let Some(dialog) = Dialog::find(IDD_SETTINGS) {
            self.update_settings_dialog(ui, dialog);
        }
    }

    /// Asks first if `event` would lose or resign the game.
    pub(crate) fn may_send(&self, ui: &mut Ui, owner: Window, event: Event<RulesOf<A>>) -> bool {
        if matches!(event, Event::NewGame(_) | Event::NewPuzzle(_) | Event::Call) {
            self.check_saved(ui);
        }
        let question = match event {
            Event::Resign => IDS_ASK_RESIGN,
            _ if self.state.get(ui).session.would_abandon(event) => IDS_ASK_ABANDON,
            _ => return true,
        };
        boxes::ask(ui, owner, question)
    }

    fn command(&self, ui: &mut Ui, window: Window, id: u16) {
        let template = match id {
            IDM_SAVE => IDD_SAVE,
            IDM_LOAD => IDD_LOAD,
            IDM_SETTINGS => IDD_SETTINGS,
            IDM_STATISTICS => IDD_STATISTICS,
            IDM_HELP => IDD_HELP,
            IDM_ABOUT => IDD_ABOUT,
            IDM_COM1 | IDM_COM2 => return self.call(ui, window, (id - IDM_COM1 + 1) as u8),
            IDM_HANG_UP => return self.hang_up(ui, window),
            IDM_WITHDRAW => return self.handle(ui, Event::Withdraw),
            IDM_EXIT => return window.close(),
            _ => {
                for items in [self.resources.new_game, self.resources.events] {
                    if let Some(&(_, event)) = items.iter().find(|(known, _)| *known == id)
                        && self.may_send(ui, window, event)
                    {
                        self.handle(ui, event);
                    }
                }
                return;
            }
        };
        self.open_dialog(ui, window, template);
    }

    fn update_menu(&self, window: Window, state: &State<A>) {
        let (menu, session) = (window.menu(), &state.session);
        let linked = session.line().is_some();
        for id in [IDM_COM1, IDM_COM2, IDM_LOAD] {
            menu.check(id, linked && id == IDM_COM1 - 1 + u16::from(state.port_number));
            menu.enable(id, !linked);
        }
        menu.enable(IDM_WITHDRAW, session.is_available(Event::Withdraw));
        for items in [self.resources.new_game, self.resources.events] {
            for &(id, event) in items {
                // With one rule set, "New game" is no choice.
                let is_choice = A::Game::RULES.len() > 1 || !matches!(event, Event::NewGame(_));
                menu.check(id, is_choice && session.is_in_force(event));
                menu.enable(id, session.is_available(event));
            }
        }
    }
}

impl<A: Art<Game: Stored>> App for Shell<A> {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        let waiting = boxes::is_open(ui);
        let state = self.state.get_mut(ui);
        let event = match message {
            Message::Create => {
                self.window.set(Some(window));
                let (menu, label) = (window.system_menu(), Text::<32>::load(IDS_ABOUT));
                // About is in the Help menu as well, so the game can do without this.
                _ = menu.append_separator().and_then(|()| menu.append(IDM_ABOUT, &label));
                return;
            }
            Message::Size(size, SizeKind::Normal | SizeKind::Zoomed) => return state.view.resize(size),
            Message::InitMenu => return self.update_menu(window, state),
            Message::MenuWanted => return self.save_before_menu(ui, window),
            Message::Timer(LINK_TIMER) => return self.tick(ui, window),
            Message::Timer(AUTOSAVE_TIMER) => return self.autosave(ui, window),
            Message::EndSession => {
                state.port = None;
                // The computer may have moved while another program was being asked.
                _ = state.write_all();
                return;
            }
            Message::Timer(PAUSE_TIMER) => {
                window.kill_timer(PAUSE_TIMER);
                Some(Event::PauseOver)
            }
            _ if waiting => None,
            Message::Command(id) => {
                // A modal dialog would keep the speaker, and with it every program's timers.
                state.speaker = None;
                return self.command(ui, window, id);
            }
            // An icon gets keys too, but nobody can see what they would do.
            _ => state.event_for(message).filter(|_| !window.is_icon()),
        };
        match event {
            Some(Event::Press(_) | Event::Choose) if state.session.is_adjourned() => {
                boxes::tell(ui, Some(window), IDS_ADJOURNED);
            }
            Some(event) => self.handle(ui, event),
            None => {}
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
        if self.state.get(ui).session.owes_result() {
            self.deliver_result(ui, window);
        }
        self.save_before_closing(ui, window)
    }

    fn dialog(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) {
        self.dialog_message(ui, dialog, message);
    }

    fn idle(&self, ui: &mut Ui, window: Window) -> bool {
        if self.must_keep_code.take() {
            self.keep_code(ui);
        }
        self.tell_start_faults(ui, window);
        if self.state.get(ui).autosave.waits_for_idle() {
            self.autosave(ui, window);
        }
        if let number @ 1.. = self.first_port.take() {
            self.call(ui, window, number);
        }
        let State { session, tables, speaker, view, .. } = self.state.get_mut(ui);
        // Timers are held up while the speaker is in use, so one cannot serve to give it back.
        speaker.take_if(|speaker| speaker.notes_left() == 0);
        if speaker.is_some() || Dialog::any_open() {
            return speaker.is_some();
        }
        if let Some(news) = session.take_news() {
            self.tell_news(ui, window, news);
            return true;
        }
        let rules = session.record().position().rules();
        let fetched = if session.wants_table() { tables.fetch(rules, view) } else { Ok(()) };
        let thinking = session.is_thinking();
        // With nothing to think about, this only lets the session know whether it has its table.
        let effects = if thinking || session.wants_table() { tables.think(session) } else { Effects::default() };
        if effects.changed {
            self.show(ui, effects);
        }
        if let Err((name, fault)) = fetched {
            boxes::tell_of_table(ui, window, name.to_bytes(), fault);
        }
        thinking || fetched.is_err() || self.state.get(ui).autosave.waits_for_idle()
    }
}

/// Opens the window of the game that `A` draws, and plays until it is closed.
///
/// # Errors
/// If a resource is missing, or Windows refuses the window.
pub fn run<A: Art<Game: Stored>>(ui: &mut Ui, resources: &'static Resources<RulesOf<A>>) -> win16::Result<()> {
    let Some(options) = Options::parse(win16::system::command_line::<128>().to_bytes()) else {
        boxes::tell(ui, None, IDS_USAGE);
        return Ok(());
    };
    (IDD_HELP..=IDD_LONG_QUESTION).for_each(Dialog::keep_template);
    let buffer = Screen::bytes(&*WindowDc::screen()?);
    if let Some(lacking) = memory::lacking(buffer) {
        boxes::tell_of_memory(ui, lacking);
        return Ok(());
    }
    let screen = Screen::new(&*WindowDc::screen()?)?;
    let seed = options.seed.unwrap_or_else(|| win16::system::milliseconds() as u16);
    let shell = &Shell::<A>::new(resources, screen, seed, options.port);
    win16::system::fail_on_drive_faults();
    shell.resume(ui);
    shell.must_keep_code.set(disk::is_floppy());
    let state = shell.state.get_mut(ui);
    state.view.begin(&state.session);
    let class = Class::new(resources.class).icon(IDI_GAME).menu(IDR_MENU).accelerators(IDR_KEYS).own_background();
    class.run(ui, &Text::<32>::load(IDS_TITLE), shell)
}
