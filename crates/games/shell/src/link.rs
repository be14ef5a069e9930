//! The serial port behind a session's link, and the boxes that its news goes in.

use crate::boxes;
use crate::ids::*;
use crate::picture::Art;
use crate::resources::string_id;
use crate::window::{Shell, State};
use boardgame::Event;
use boardgame::files::Stored;
use boardgame::link::{News, PARTING_TICKS, TICK_MILLISECONDS};
use win16::{Dialog, SerialError, SerialPort, Speaker, Ui, Window};

pub(crate) const LINK_TIMER: u16 = 2;
const SPEED: u16 = 9600;

impl<A: Art<Game: Stored>> Shell<A> {
    /// Opens a link on COM1 or COM2.
    #[inline(never)]
    pub(crate) fn call(&self, ui: &mut Ui, window: Window, number: u8) {
        if !self.may_send(ui, window, Event::Call) {
            return;
        }
        // Loading would hang up again.
        if let Some(dialog) = Dialog::find(IDD_LOAD) {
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
            Err(error) => {
                boxes::tell_about(ui, window, &[b'C', b'O', b'M', b'0' + number], IDS_PORT_FAULTS + error as u16);
            }
        }
    }

    /// Runs under boxes and dialogs too, so that the line stays up.
    #[inline(never)]
    pub(crate) fn tick(&self, ui: &mut Ui, window: Window) {
        let State { session, port, .. } = self.state.get_mut(ui);
        let (Some(_), Some(open)) = (session.line(), &mut *port) else {
            *port = None;
            return window.kill_timer(LINK_TIMER);
        };
        let mut buffer = [0; 128];
        let clock = win16::system::milliseconds() as u8;
        // A frame that finds no room is as good as lost, and is sent again.
        let effects = session.exchange(open.read(&mut buffer), clock, &mut |bytes| _ = open.write(bytes));
        if effects.changed {
            self.show(ui, effects);
        }
    }

    /// Gives a result a moment to reach the far end, before the port is closed. It cannot wait for the timer, because
    /// Windows may be ending.
    #[inline(never)]
    pub(crate) fn deliver_result(&self, ui: &mut Ui, window: Window) {
        let now = || win16::system::milliseconds() as u16;
        for _ in 0..PARTING_TICKS {
            // The clock stands still while any program has the speaker.
            if !self.state.get(ui).session.owes_result() || Speaker::open().is_err() {
                return;
            }
            self.tick(ui, window);
            // A capture by the far player has just taken it.
            self.state.get_mut(ui).speaker = None;
            let start = now();
            while now().wrapping_sub(start) < TICK_MILLISECONDS {}
        }
    }

    pub(crate) fn hang_up(&self, ui: &mut Ui, window: Window) {
        self.deliver_result(ui, window);
        self.handle(ui, Event::HangUp);
    }

    #[inline(never)]
    pub(crate) fn tell_news(&self, ui: &mut Ui, window: Window, news: News) {
        let session = &self.state.get(ui).session;
        let mut text = boxes::BoxText::new();
        if news as u8 <= News::Crossed as u8 && text.push_bytes(session.far_name().as_bytes()).is_empty() {
            text.push_resource(IDS_FAR_PLAYER);
        }
        text.push_resource(match session.offer() {
            Some(offer) if news == News::AsksToJoin => IDS_OFFERS + offer as u16,
            _ => IDS_NEWS + news as u16,
        });
        if A::Game::RULES.len() > 1 && news == News::AsksForRematch {
            text.push(c" (").push_resource(string_id(A::name(session.proposed_rules()))).push_byte(b')');
        }
        let asks = news.is_question();
        if asks {
            text.push_resource(IDS_ASK_ACCEPT);
        }
        let yes = boxes::open(ui, Some(window), &text, asks);
        if asks && self.state.get(ui).session.is_available(Event::Answer(yes)) {
            self.handle(ui, Event::Answer(yes));
        } else if yes {
            boxes::tell(ui, Some(window), IDS_LAPSED);
        }
    }
}
