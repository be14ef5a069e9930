//! The serial port behind a controller's link, and the boxes that its news goes in.

use crate::ids::IDD_LOAD;
use crate::state::{Shell, State};
use crate::{boxes, strings};
use boardgame::Event;
use boardgame::files::Stored;
use boardgame::link::{News, PARTING_TICKS, TICK_MILLISECONDS};
use picture::Art;
use texts::{Literal, TextId, label, notice, wording};
use win16::{Dialog, SerialError, SerialPort, Speaker, Ui, Window};

pub(crate) const LINK_TIMER: u16 = 2;
const SPEED: u16 = 9600;

fn port_notice(error: SerialError) -> TextId<Literal> {
    match error {
        SerialError::InUse => notice::PORT_IN_USE,
        SerialError::OutOfMemory => notice::PORT_NO_MEMORY,
        SerialError::Speed => notice::PORT_TOO_SLOW,
        _ => notice::PORT_MISSING,
    }
}

impl<A: Art<Game: Stored>> Shell<'_, A> {
    /// Opens a link on COM1 or COM2.
    #[inline(never)] // An entry into the games' segment LINK.
    pub(crate) fn call(&self, ui: &mut Ui, window: Window, number: u8) {
        if !self.confirm(ui, window, Event::Call) {
            return;
        }
        // Loading would hang up again.
        if let Some(dialog) = Dialog::find(IDD_LOAD.0) {
            dialog.close(ui, win16::CANCEL);
        }
        let state = self.state.get_mut(ui);
        state.port = None;
        let timed = window.set_timer(LINK_TIMER, TICK_MILLISECONDS).map_err(|_| SerialError::OutOfMemory);
        match timed.and_then(|()| SerialPort::open(number, SPEED)) {
            Ok(port) => {
                (state.port, state.port_number) = (Some(port), number);
                self.handle(ui, Event::Call);
            }
            Err(error) => boxes::tell(ui, Some(window), port_notice(error).with(&[b'C', b'O', b'M', b'0' + number])),
        }
    }

    /// Runs under boxes and dialogs too, so that the line stays up.
    #[inline(never)] // An entry into the games' segment LINK.
    pub(crate) fn tick(&self, ui: &mut Ui, window: Window) {
        let State { controller, port, .. } = self.state.get_mut(ui);
        let (Some(_), Some(open)) = (controller.line(), &mut *port) else {
            *port = None;
            return window.kill_timer(LINK_TIMER);
        };
        let mut buffer = [0; 128];
        let clock = win16::system::milliseconds() as u8;
        // A frame that finds no room is as good as lost, and is sent again.
        let effects = controller.exchange(open.read(&mut buffer), clock, &mut |bytes| _ = open.write(bytes));
        if effects.changed {
            self.follow_controller(ui, effects);
        }
    }

    /// Gives a result a moment to reach the far end, before the port is closed. It cannot wait for the timer, because
    /// Windows may be ending.
    #[inline(never)] // An entry into the games' segment LINK.
    pub(crate) fn deliver_result(&self, ui: &mut Ui, window: Window) {
        let now = || win16::system::milliseconds() as u16;
        for _ in 0..PARTING_TICKS {
            // The clock stands still while any program has the speaker.
            if !self.state.get(ui).controller.owes_result() || Speaker::open().is_err() {
                return;
            }
            self.tick(ui, window);
            // A move of the far player has just taken it.
            self.state.get_mut(ui).speaker = None;
            let start = now();
            while now().wrapping_sub(start) < TICK_MILLISECONDS {}
        }
    }

    pub(crate) fn hang_up(&self, ui: &mut Ui, window: Window) {
        self.deliver_result(ui, window);
        self.handle(ui, Event::HangUp);
    }

    #[inline(never)] // An entry into the games' segment LINK.
    pub(crate) fn tell_news(&self, ui: &mut Ui, window: Window, news: News) {
        let controller = &self.state.get(ui).controller;
        let (name, nameless) = (*controller.far_name(), strings::label(label::OTHER_PLAYER));
        let player = if name.as_bytes().is_empty() { nameless.to_bytes() } else { name.as_bytes() };
        let rules = (A::Game::file_spec().rules.len() > 1).then(|| A::rules_name(controller.proposed_rules()));
        let message = wording::of_news(news, player, controller.offer(), rules);
        if !news.is_question() {
            return boxes::tell(ui, Some(window), message);
        }
        let yes = boxes::ask(ui, window, message);
        if self.state.get(ui).controller.is_available(Event::Answer(yes)) {
            self.handle(ui, Event::Answer(yes));
        } else if yes {
            boxes::tell(ui, Some(window), notice::WITHDRAWN);
        }
    }
}
