//! What the player at this end does with the link.

use super::frame::{Ask, answer};
use super::{Link, Offer, Request};
use crate::record::Concession;
use crate::session::{Mode, Session, Setup};
use crate::{Effects, Event, Game, Side, Switch};

impl<G: Game> Link<G> {
    /// Whether the link keeps this end's game as it is for now.
    fn is_busy(&self) -> bool {
        self.connection.ask != Ask::Nothing || self.connection.question != Ask::Nothing || self.connection.copying
    }

    /// Whether the link lets the player move. No move is made out of the far player's sight, so that what this end
    /// offers when they next meet is only what both have played.
    pub(crate) fn allows_move(&self, session: &Session<G>) -> bool {
        if session.online {
            !self.is_busy() && session.record.position().to_move() == session.setup.player
        } else {
            !session.setup.is_linked()
        }
    }

    /// Whether the link, open or not, leaves room for `event`.
    pub(crate) fn allows(&self, session: &Session<G>, event: Event<G::Rules>) -> bool {
        let open = session.online;
        let free = open && !self.is_busy();
        match event {
            Event::Call | Event::Redo | Event::Hint | Event::NewPuzzle(_) | Event::SetOpponent(_) => !open,
            Event::Toggle(Switch::Verdict) | Event::Lesson => !open,
            Event::HangUp => open,
            // The question may have lapsed while the player thought about it.
            Event::Answer(_) => open && self.connection.shown,
            Event::Withdraw => open && self.connection.ask.is_request(),
            Event::NewGame(_) | Event::Undo => !open || free,
            Event::Ask(Request::Undo | Request::Rematch) => free,
            Event::Ask(Request::Draw) => free && !session.is_over(),
            Event::Resign => (session.setup.is_linked() || !open) && !session.is_over(),
            _ => true,
        }
    }

    /// Handles `event` if it is the link's. It has to be [allowed](Self::allows).
    pub(crate) fn handle(&mut self, session: &mut Session<G>, event: Event<G::Rules>) -> Option<Effects> {
        let rules = session.record.start().rules();
        Some(match event {
            Event::Call => self.call(session),
            Event::Resign if session.setup.is_linked() => self.resign(session),
            _ if !session.online => return None,
            Event::HangUp => {
                session.online = false;
                session.begin_turn()
            }
            // A far end of any release drops the question of an end that has taken a new number.
            Event::Withdraw => self.reconnect(session),
            Event::Answer(yes) => self.reply(session, yes),
            Event::Undo | Event::Ask(Request::Undo) if session.can_undo() => self.request(session, Ask::Undo, rules),
            Event::Undo => Effects::default(),
            Event::Ask(Request::Draw) => self.request(session, Ask::Draw, rules),
            Event::Ask(Request::Rematch) => self.request(session, Ask::Rematch, rules),
            Event::NewGame(rules) => self.request(session, Ask::Rematch, rules),
            _ => return None,
        })
    }

    fn call(&mut self, session: &mut Session<G>) -> Effects {
        if session.setup.is_linked() {
            session.record.return_to_stop();
        }
        *self = Self::new(session.random.below(u16::MAX) | 1);
        session.online = true;
        self.connect(session, 0)
    }

    fn request(&mut self, session: &mut Session<G>, ask: Ask, rules: G::Rules) -> Effects {
        if self.check_rules(rules) {
            (self.connection.ask, self.rules) = (ask, rules);
        }
        session.begin_turn()
    }

    fn resign(&mut self, session: &mut Session<G>) -> Effects {
        session.record.return_to_stop();
        if self.connection.question.is_request() {
            self.reply(session, false);
        } else if self.is_busy() {
            self.reconnect(session);
        }
        if !session.is_over() {
            session.record.stop_here(Concession::resignation(session.setup.player));
        }
        session.begin_turn()
    }

    pub(super) fn reply(&mut self, session: &mut Session<G>, yes: bool) -> Effects {
        let connection = &mut self.connection;
        connection.answer = if yes { answer::YES } else { answer::NO };
        if connection.question == Ask::Join {
            (session.online, connection.answer, connection.copying) = (yes, connection.plan.answer, true);
            if yes && connection.offer == Some(Offer::OtherResult) {
                session.record.stop_here(Concession::None);
            }
        }
        let granted = if yes { connection.question } else { Ask::Nothing };
        self.end_round(session, granted, session.setup.player.other())
    }

    /// Ends the round by doing what has been `granted` to `asker`. Both ends do this to the same game.
    pub(super) fn end_round(&mut self, session: &mut Session<G>, granted: Ask, asker: Side) -> Effects {
        let connection = &mut self.connection;
        (connection.ask, connection.question, connection.shown) = (Ask::Nothing, Ask::Nothing, false);
        connection.round = connection.round.wrapping_add(1);
        let mut new_side = None;
        match granted {
            Ask::Nothing => {}
            Ask::Join => new_side = connection.plan.new_side,
            Ask::Undo => {
                session.record.undo(Some(asker));
                session.record.stop_here(Concession::None);
            }
            Ask::Draw => session.record.stop_here(Concession::Draw),
            Ask::Rematch => new_side = Some(session.setup.player.other()),
        }
        let Some(player) = new_side else { return session.begin_turn() };
        let start = G::start(self.rules, true);
        let player_opened = player == start.to_move();
        session.begin_game(start, Setup { mode: Mode::Linked, player, player_opened, rated: None })
    }
}
