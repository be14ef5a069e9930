//! The main window: messages become events, and effects become calls.

use crate::picture::{Art, RulesOf};
use crate::view::View;
use crate::{Command, Resources, options};
use boardgame::{Direction, Event, Session};
use win16::{
    App, Button, Class, Dc, Dialog, DialogMessage, Key, Message, MessageBox, Rect, Shared, SizeKind, Text, Ui, Window,
};

const PAUSE_TIMER: u16 = 1;
/// The least time between the player's move and the computer's, so that each can be seen.
const PAUSE_MILLISECONDS: u16 = 330;

struct State<A: Art> {
    session: Session<A::Game>,
    view: View<A>,
}

impl<A: Art> State<A> {
    fn handle(&mut self, window: Window, event: Event<RulesOf<A>>) {
        let effects = self.session.handle(event);
        if event != Event::Think || effects.played.is_some() {
            self.view.show(window, &self.session, effects.played);
        }
        // Windows has only 16 timers. Without one the computer simply answers at once.
        if effects.pause && window.set_timer(PAUSE_TIMER, PAUSE_MILLISECONDS).is_err() {
            self.session.handle(Event::PauseOver);
        }
    }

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
}

fn centred_notice(ui: &mut Ui, dialog: Dialog, message: DialogMessage) {
    if message == DialogMessage::Init {
        dialog.center(ui);
    }
    dialog.close_on_ok_or_cancel(ui, message);
}

struct Shell<A: Art> {
    resources: &'static Resources<RulesOf<A>>,
    state: Shared<State<A>>,
}

impl<A: Art> Shell<A> {
    fn command(&self, ui: &mut Ui, window: Window, id: u16) {
        match self.resources.commands.iter().find(|(known, _)| *known == id) {
            Some(&(_, Command::Play(event))) => self.state.get_mut(ui).handle(window, event),
            Some(&(_, Command::Show(dialog))) => {
                if let Err(error) = Dialog::modal(ui, dialog, window, centred_notice) {
                    MessageBox::new(&Text::<32>::load(self.resources.title), error.message()).owner(window).show(ui);
                }
            }
            Some((_, Command::Exit)) => window.close(),
            None => {}
        }
    }

    fn update_menu(&self, window: Window, session: &Session<A::Game>) {
        let menu = window.menu();
        for &(id, command) in self.resources.commands {
            if let Command::Play(event) = command {
                menu.check(id, session.is_in_force(event));
                menu.enable(id, session.is_available(event));
            }
        }
    }
}

impl<A: Art> App for Shell<A> {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        let state = self.state.get_mut(ui);
        match message {
            Message::Create => {
                let (menu, label) = (window.system_menu(), Text::<32>::load(self.resources.about_label));
                // About is in the Help menu as well, so the game can do without this.
                _ = menu.append_separator().and_then(|()| menu.append(self.resources.about_command, &label));
            }
            Message::Size(size, SizeKind::Normal | SizeKind::Zoomed) => state.view.resize(size),
            Message::InitMenu => self.update_menu(window, &state.session),
            Message::Command(id) => self.command(ui, window, id),
            Message::Timer(PAUSE_TIMER) => {
                window.kill_timer(PAUSE_TIMER);
                state.handle(window, Event::PauseOver);
            }
            // An icon gets keys too, but nobody can see what they would do.
            _ => {
                if let Some(event) = state.event_for(message).filter(|_| !window.is_icon()) {
                    state.handle(window, event);
                }
            }
        }
    }

    fn paint(&self, ui: &mut Ui, _: Window, dc: &Dc, area: Rect) {
        self.state.get_mut(ui).view.paint(dc, area);
    }

    fn idle(&self, ui: &mut Ui, window: Window) -> bool {
        let state = self.state.get_mut(ui);
        if state.session.is_thinking() {
            state.handle(window, Event::Think);
        }
        state.session.is_thinking()
    }
}

/// Opens the window of the game that `A` draws, and plays until it is closed.
///
/// # Errors
/// If memory is short, or a resource is missing.
pub fn run<A: Art>(ui: &mut Ui, resources: &'static Resources<RulesOf<A>>) -> win16::Result<()> {
    let title = Text::<32>::load(resources.title);
    let Ok(seed) = options::seed(win16::system::command_line::<128>().to_bytes()) else {
        MessageBox::new(&title, &Text::<128>::load(resources.usage)).show(ui);
        return Ok(());
    };
    let session = Session::new(seed.unwrap_or_else(|| win16::system::milliseconds() as u16));
    let view = View::new(&session, resources.phrase)?;
    let shell = Shell::<A> { resources, state: Shared::new(State { session, view }) };
    Class::new(resources.class)
        .icon(resources.icon)
        .menu(resources.menu)
        .accelerators(resources.accelerators)
        .own_background()
        .run(ui, &title, &shell)
}
