//! What the player at this end does with the link.

use super::frame::{Ask, answer};
use super::{Link, Meeting, Request};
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

    /// Whether the link keeps the player from moving.
    pub(crate) fn waits_for_link(&self) -> bool {
        self.link.open && (self.is_held() || self.record.position().to_move() != self.terms.player)
    }

    /// Whether the link, open or not, leaves room for `event`.
    pub(crate) fn link_allows(&self, event: Event<G::Rules>) -> bool {
        let open = self.link.open;
        let free = open && !self.is_held();
        match event {
            Event::Call | Event::Redo | Event::Hint | Event::NewPuzzle(_) | Event::SetOpponent(_) => !open,
            Event::Toggle(Switch::Verdict) => !open,
            Event::HangUp | Event::Answer(_) => open,
            Event::NewGame(_) | Event::Undo => !open || free,
            Event::Ask(Request::Undo | Request::Rematch) => free,
            Event::Ask(Request::Draw) | Event::Resign => free && self.record.outcome().is_none(),
            _ => true,
        }
    }

    /// Handles `event` if it is the link's. It has to be allowed.
    pub(crate) fn act_on_link(&mut self, event: Event<G::Rules>) -> Option<Effects> {
        let mut rules = self.record.start().rules();
        let ask = match event {
            Event::Call => {
                self.link = Link { open: true, number: self.random.below(u16::MAX) | 1, ..Link::default() };
                return Some(self.meet(0));
            }
            _ if !self.link.open => return None,
            Event::HangUp => {
                self.link.open = false;
                return Some(self.begin_turn());
            }
            Event::Resign => return Some(self.end(Ending::resignation(self.terms.player))),
            // The question may have lapsed while the player thought about it.
            Event::Answer(yes) if self.link.meeting.shown => return Some(self.reply(yes)),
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

    /// Forgets the last meeting, and offers this end's game to `peer`.
    #[inline(never)]
    pub(super) fn meet(&mut self, peer: u16) -> Effects {
        self.link.meeting = Meeting { peer, ask: Ask::Join, ..Meeting::default() };
        self.link.rules = self.record.start().rules();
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
            Ask::Undo => _ = self.record.undo(Some(asker)),
            Ask::Draw => self.record.end(Ending::Agreed),
            Ask::Rematch => new_side = Some(self.terms.player.other()),
        }
        let Some(player) = new_side else { return self.begin_turn() };
        let start = G::start(self.link.rules, true);
        let player_opened = player == start.to_move();
        self.begin_game(start, Terms { player, player_opened, rated: None, puzzle_plies: 0, linked: true })
    }
}
