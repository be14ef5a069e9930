//! Play between two computers, over a line that may lose, repeat and damage bytes. `docs/link.md` has the protocol.
//!
//! A front end opens a port and sends [`Event::Call`](crate::Event::Call). From then on it calls
//! [`exchange`](crate::Controller::exchange) at every tick, and shows what
//! [`take_news`](crate::Controller::take_news) gives. Nothing is queued for sending: each end keeps saying where it
//! stands, with the moves that the other lacks, so each frame also acknowledges all that came before.

mod frame;
mod join;
mod news;
mod receive;
mod requests;
mod send;
mod wire;

pub use join::Offer;
pub use news::{Line, News, Request};
pub use wire::{Packet, Receiver};

use crate::files::Stored;
use crate::record::Concession;
use crate::session::Session;
use crate::{Effects, Game, Move, Name, Notice};
use frame::Ask;
use join::Plan;

/// The time from one [`exchange`](crate::Controller::exchange) to the next.
pub const TICK_MILLISECONDS: u16 = 110;
/// How long to wait while this end [owes a result](crate::Controller::owes_result).
pub const PARTING_TICKS: u8 = 18;
/// The ticks for which a frame keeps the line up.
const TIMEOUT_TICKS: u8 = 45;

/// What an end knows of its present connection with another.
#[derive(Default)]
struct Connection {
    /// The far end's number, or 0.
    peer: u16,
    far_plies: u16,
    /// Whether the far end lacks the rules of the game that this end had when they met.
    lacks_rules: bool,
    /// How many requests have been answered, by either end.
    round: u8,
    answer: u8,
    /// This end's request, and the far end's. While there is either, this end's game stands still.
    ask: Ask,
    question: Ask,
    /// Whether the player has been shown the question.
    shown: bool,
    /// Whether this end is still copying the game that it has joined.
    copying: bool,
    plan: Plan,
    /// What the `Join` would do to this end's game, if the player has to agree to it.
    offer: Option<Offer>,
    /// The plies and the concession of the game that was offered. Copying goes no further.
    offered: (u16, u8),
    /// The ticks until the line counts as down.
    timeout: u8,
}

/// One end of a link. It is open while its session is [online](Session::online).
pub(crate) struct Link<G: Game> {
    /// Tells this end from the other, and from its own past. It is odd.
    number: u16,
    connection: Connection,
    /// The rules of the request or the question.
    rules: G::Rules,
    /// The rule sets that both ends have, or `None` for all of them.
    common_rules: Option<&'static [G::Rules]>,
    /// Whether the two ends have had the same game since the link was opened.
    has_played: bool,
    /// How often this end has had to take a new number, since it last met another.
    collisions: u8,
    /// Whether the player knows why there is no connection.
    fault_reported: bool,
    news: Option<News>,
    notice: Option<Notice>,
    /// The session's turn that the next two fields are about.
    turn_number: u16,
    /// Whether the far end has shown that it has all that this end has.
    acknowledged: bool,
    /// The ticks until the next frame.
    wait: u8,
    /// Gathered from the timing of the line.
    entropy: u8,
    far_name: Name,
    receiver: Receiver,
}

impl<G: Game> Link<G> {
    pub(crate) fn new(number: u16) -> Self {
        Self {
            number,
            connection: Connection::default(),
            rules: G::Rules::default(),
            common_rules: None,
            has_played: false,
            collisions: 0,
            fault_reported: false,
            news: None,
            notice: None,
            turn_number: 0,
            acknowledged: false,
            wait: 0,
            entropy: 0,
            far_name: Name::default(),
            receiver: Receiver::default(),
        }
    }

    /// Has the next tick send a frame, if the game has changed.
    pub(crate) fn follow_session(&mut self, session: &Session<G>) {
        if self.turn_number != session.turn_number() {
            (self.turn_number, self.wait, self.acknowledged) = (session.turn_number(), 0, false);
        }
    }

    pub(crate) fn line(&self, session: &Session<G>) -> Option<Line> {
        session.online.then_some(match self.connection.ask {
            Ask::Join => Line::Calling,
            _ if self.connection.timeout == 0 => Line::Down,
            _ if self.connection.copying => Line::Calling,
            Ask::Nothing => Line::Up,
            _ => Line::Asking,
        })
    }

    pub(crate) fn far_name(&self) -> &Name {
        &self.far_name
    }

    pub(crate) fn proposed_rules(&self) -> G::Rules {
        self.rules
    }

    pub(crate) fn offer(&self) -> Option<Offer> {
        self.connection.offer
    }

    pub(crate) fn owes_result(&self, session: &Session<G>) -> bool {
        session.online && self.has_played && !self.acknowledged && session.is_over()
    }

    pub(crate) fn take_news(&mut self, session: &Session<G>) -> Option<News> {
        self.news.take().or_else(|| if session.online { self.take_question() } else { None })
    }

    pub(crate) fn take_notice(&mut self) -> Option<Notice> {
        self.notice.take()
    }

    fn take_question(&mut self) -> Option<News> {
        let question = match self.connection.question {
            Ask::Nothing => return None,
            Ask::Join => News::AsksToJoin,
            Ask::Undo => News::AsksToUndo,
            Ask::Draw => News::AsksForDraw,
            Ask::Rematch => News::AsksForRematch,
        };
        (!core::mem::replace(&mut self.connection.shown, true)).then_some(question)
    }

    /// Whether the far end has `rules`. If not, the player is told.
    fn check_rules(&mut self, rules: G::Rules) -> bool {
        let known = self.common_rules.is_none_or(|common| common.contains(&rules));
        if !known {
            self.notice = Some(Notice::LacksRules);
        }
        known
    }

    /// Tells the player once. The link stays open, so that the far player finds out too.
    fn report_fault(&mut self, news: News) {
        if !core::mem::replace(&mut self.fault_reported, true) {
            self.news = Some(news);
        }
    }
}

impl<G: Stored> Link<G> {
    pub(crate) fn exchange(
        &mut self,
        session: &mut Session<G>,
        received: &[u8],
        clock: u8,
        send: &mut dyn FnMut(&[u8]),
    ) -> Effects {
        let (revision, line) = (session.revision(), self.line(session));
        self.entropy = self.entropy.wrapping_mul(5).wrapping_add(clock).wrapping_add(received.len() as u8);
        self.connection.timeout = self.connection.timeout.saturating_sub(1);
        let mut effects = Effects::default();
        for &byte in received {
            if session.online {
                self.receive_byte(session, byte, &mut effects);
            }
        }
        if session.online {
            self.send_if_due(session, send);
        }
        let changes = session.revision().wrapping_sub(revision);
        effects.changed |= changes > 0 || line != self.line(session);
        // Only a move that is all that has happened can be shown on its way.
        effects.played = effects.played.filter(|_| changes == 1);
        effects
    }
}

/// The moves of the game, as far as the link is concerned.
fn linked_moves<G: Game>(session: &Session<G>) -> &[Move] {
    if session.setup.is_linked() { session.record.played() } else { &[] }
}

/// The number of the concession that has ended the game, as far as the link is concerned.
fn linked_concession<G: Game>(session: &Session<G>) -> u8 {
    (if session.setup.is_linked() { session.record.concession() } else { Concession::None }) as u8
}
