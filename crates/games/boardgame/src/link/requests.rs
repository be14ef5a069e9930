//! What the player at this end does with the link.

use super::frame::{Ask, answer};
use super::{Link, Offer, Request};
use crate::record::Ending;
use crate::session::Terms;
use crate::{Effects, Event, Game, Session, Side, Switch};

impl<G: Game> Session<G> {
    /// Whether the link keeps this end's game as it is for now.
    #[inline(never)]
    fn is_held(&self) -> bool {
        let meeting = &self.link.meeting;
        meeting.ask != Ask::Nothing || meeting.question != Ask::Nothing || meeting.copying
    }

    /// Whether the link keeps the player from moving. No move is made out of the far player's sight, so that what this
    /// end offers at the next meeting is only what both have played.
    pub(crate) fn waits_for_link(&self) -> bool {
        if self.link.open {
            self.is_held() || self.record.position().to_move() != self.terms.player
        } else {
            self.terms.linked
        }
    }

    /// Whether the link, open or not, leaves room for `event`.
    pub(crate) fn link_allows(&self, event: Event<G::Rules>) -> bool {
        let open = self.link.open;
        let free = open && !self.is_held();
        match event {
            Event::Call | Event::Redo | Event::Hint | Event::NewPuzzle(_) | Event::SetOpponent(_) => !open,
            Event::Toggle(Switch::Verdict) => !open,
            Event::HangUp => open,
            // The question may have lapsed while the player thought about it.
            Event::Answer(_) => open && self.link.meeting.shown,
            Event::Withdraw => open && self.link.meeting.ask.is_request(),
            Event::NewGame(_) | Event::Undo => !open || free,
            Event::Ask(Request::Undo | Request::Rematch) => free,
            Event::Ask(Request::Draw) => free && self.record.outcome().is_none(),
            Event::Resign => self.terms.linked && self.record.outcome().is_none(),
            _ => true,
        }
    }

    /// Handles `event` if it is the link's. It has to be allowed.
    pub(crate) fn act_on_link(&mut self, event: Event<G::Rules>) -> Option<Effects> {
        let mut rules = self.record.start().rules();
        let ask = match event {
            Event::Call => {
                if self.terms.linked {
                    self.record.return_to_stop();
                }
                self.link = Link { open: true, number: self.random.below(u16::MAX) | 1, ..Link::default() };
                return Some(self.meet(0));
            }
            Event::Resign => return Some(self.resign()),
            _ if !self.link.open => return None,
            Event::HangUp => {
                self.link.open = false;
                return Some(self.begin_turn());
            }
            // A far end of any release drops the question of an end that has taken a new number.
            Event::Withdraw => return Some(self.meet_again()),
            Event::Answer(yes) => return Some(self.reply(yes)),
            Event::Undo | Event::Ask(Request::Undo) if self.can_undo() => Ask::Undo,
            Event::Undo => return Some(Effects::default()),
            Event::Ask(Request::Draw) => Ask::Draw,
            Event::Ask(Request::Rematch) => Ask::Rematch,
            Event::NewGame(chosen) => {
                rules = chosen;
                Ask::Rematch
            }
            _ => return None,
        };
        (self.link.meeting.ask, self.link.rules) = (ask, rules);
        Some(self.begin_turn())
    }

    fn resign(&mut self) -> Effects {
        self.record.return_to_stop();
        if self.link.meeting.question.is_request() {
            self.reply(false);
        } else if self.is_held() {
            self.meet_again();
        }
        if self.record.outcome().is_none() {
            self.record.end(Ending::resignation(self.terms.player));
        }
        self.begin_turn()
    }

    #[inline(never)]
    pub(super) fn end(&mut self, ending: Ending) -> Effects {
        self.record.end(ending);
        self.begin_turn()
    }

    #[inline(never)]
    pub(super) fn reply(&mut self, yes: bool) -> Effects {
        let Link { open, meeting, .. } = &mut self.link;
        meeting.answer = if yes { answer::YES } else { answer::NO };
        if meeting.question == Ask::Join {
            (*open, meeting.answer, meeting.copying) = (yes, meeting.plan.0, true);
            if yes && meeting.offer == Some(Offer::OtherResult) {
                self.record.end(Ending::None);
            }
        }
        let granted = if yes { meeting.question } else { Ask::Nothing };
        self.settle(granted, self.terms.player.other())
    }

    /// Ends the round by doing what has been `granted` to `asker`. Both ends do this to the same game.
    #[inline(never)]
    pub(super) fn settle(&mut self, granted: Ask, asker: Side) -> Effects {
        let meeting = &mut self.link.meeting;
        (meeting.ask, meeting.question, meeting.shown) = (Ask::Nothing, Ask::Nothing, false);
        meeting.round = meeting.round.wrapping_add(1);
        let mut new_side = None;
        match granted {
            Ask::Nothing => {}
            Ask::Join => new_side = meeting.plan.1,
            Ask::Undo => {
                self.record.undo(Some(asker));
                self.record.end(Ending::None);
            }
            Ask::Draw => self.record.end(Ending::Agreed),
            Ask::Rematch => new_side = Some(self.terms.player.other()),
        }
        let Some(player) = new_side else { return self.begin_turn() };
        let start = G::start(self.link.rules, true);
        let player_opened = player == start.to_move();
        self.begin_game(start, Terms { player, player_opened, rated: None, puzzle_plies: 0, linked: true })
    }
}
