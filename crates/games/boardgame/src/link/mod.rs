//! Play between two computers, over a line that may lose, repeat and damage bytes. `docs/link.md` has the protocol.
//!
//! A front end opens a port, sends [`Event::Call`](crate::Event::Call), and from then on calls [`Session::exchange`] at
//! every tick and shows what [`Session::take_news`] gives. Nothing is queued for sending: each end keeps saying where it
//! stands, with the moves that the other lacks, so each frame also acknowledges all that came before.

mod frame;
mod hear;
mod join;
mod requests;
mod wire;

pub use join::Offer;
pub use wire::{Packet, Receiver};

use crate::files::Stored;
use crate::{Effects, Game, Move, Name, Session, Side};
use frame::{Ask, CARGO, Fields, LENGTH};

/// The time from one [`Session::exchange`] to the next.
pub const TICK_MILLISECONDS: u16 = 110;
/// How long to wait while [`Session::owes_result`].
pub const PARTING_TICKS: u8 = 18;
/// The ticks from one frame to the next, while something is unacknowledged and while nothing is.
const REPEAT_TICKS: u8 = 3;
const IDLE_TICKS: u8 = 8;
/// The ticks for which a frame keeps the line up.
const PATIENCE_TICKS: u8 = 45;

/// What a player can ask of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Go back to the asker's last turn.
    Undo,
    /// Call the game a draw.
    Draw,
    /// Begin a new game, with the sides changed.
    Rematch,
}

/// How things stand with the far end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// The two ends have yet to agree on a game.
    Calling,
    /// Nothing has been heard for five seconds. The game goes on when something is.
    Down,
    /// A request is waiting for its answer.
    Asking,
    /// The game is on.
    Up,
}

/// What the player has to be told. The first four are questions, for [`Event::Answer`](crate::Event::Answer).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    /// To join the far end's game would change this one in the way that [`Session::offer`] gives. No hangs up.
    AsksToJoin,
    /// The far player asks for [`Request::Undo`].
    AsksToUndo,
    /// The far player asks for [`Request::Draw`].
    AsksForDraw,
    /// The far player asks for [`Request::Rematch`], under [`Session::proposed_rules`].
    AsksForRematch,
    /// The far player has refused the request.
    Refused,
    /// The far player moved or resigned before the request arrived, so it has lapsed.
    Crossed,
    /// The far end is a program for another game.
    OtherGame,
    /// The far end speaks a newer version of the protocol.
    Newer,
    /// What is sent comes back.
    Echo,
    /// The far end did what the rules forbid. It was ignored, and this end has hung up.
    Illegal,
}

impl News {
    /// Whether it has to be answered.
    pub fn is_question(self) -> bool {
        self as u8 <= Self::AsksForRematch as u8
    }
}

/// What an end knows of its present meeting with another.
#[derive(Default)]
struct Meeting {
    /// The far end's number, or 0.
    peer: u16,
    far_plies: u16,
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
    /// The answer that a `Join` will get, and the side to begin a game with unless this one is kept.
    plan: (u8, Option<Side>),
    /// What the `Join` would do to this end's game, if the player has to agree to it.
    offer: Option<Offer>,
    /// The plies and the ending of the game that was offered. Copying goes no further.
    offered: (u16, u8),
    /// The ticks until the line counts as down.
    patience: u8,
}

/// One end of a link.
#[derive(Default)]
// The small fields come first, as in `Session`.
#[repr(C)]
pub(crate) struct Link<R> {
    pub(crate) open: bool,
    /// Tells this end from the other, and from its own past. It is odd.
    number: u16,
    meeting: Meeting,
    /// The rules of the request or the question.
    rules: R,
    /// Whether the two ends have had the same game since the link was opened.
    has_played: bool,
    /// How often this end has had to take a new number, since it last met another.
    clashes: u8,
    /// Whether the player knows why there has been no meeting.
    told: bool,
    news: Option<News>,
    /// Whether the far end has shown that it has all that this end has.
    acknowledged: bool,
    /// The ticks until the next frame.
    wait: u8,
    /// Gathers chance from the timing of the line.
    noise: u8,
    far_name: Name,
    receiver: Receiver,
}

impl<R> Link<R> {
    /// Has the next tick send a frame.
    pub(crate) fn hurry(&mut self) {
        (self.wait, self.acknowledged) = (0, false);
    }
}

impl<G: Game> Session<G> {
    /// How things stand with the far end, while a link is open.
    #[inline(never)]
    pub fn line(&self) -> Option<Line> {
        let meeting = &self.link.meeting;
        self.link.open.then_some(match meeting.ask {
            Ask::Join => Line::Calling,
            _ if meeting.patience == 0 => Line::Down,
            _ if meeting.copying => Line::Calling,
            Ask::Nothing => Line::Up,
            _ => Line::Asking,
        })
    }

    /// The side of the far player, while a link is open and the game is one of its own.
    pub fn far_side(&self) -> Option<Side> {
        (self.link.open && self.terms.linked).then(|| self.terms.player.other())
    }

    /// The far player's name, which may be empty.
    pub fn far_name(&self) -> &Name {
        &self.link.far_name
    }

    /// The rules that go with the question.
    pub fn proposed_rules(&self) -> G::Rules {
        self.link.rules
    }

    /// What [`News::AsksToJoin`] is about.
    pub fn offer(&self) -> Option<Offer> {
        self.link.meeting.offer
    }

    /// Whether the game takes no moves, because it was begun over a link that is closed now.
    pub fn is_adjourned(&self) -> bool {
        self.terms.linked && !self.link.open && self.record.outcome().is_none()
    }

    /// Whether the game has a result that the far end has yet to confirm. A front end should go on with
    /// [`exchange`](Self::exchange) for up to [`PARTING_TICKS`] before it hangs up or closes.
    pub fn owes_result(&self) -> bool {
        self.link.open && self.link.has_played && !self.link.acknowledged && self.record.outcome().is_some()
    }

    /// The next thing to tell the player. A question is given once, and is answered before the next call.
    pub fn take_news(&mut self) -> Option<News> {
        let Link { open, news, meeting, .. } = &mut self.link;
        news.take().or_else(|| {
            let question = match meeting.question {
                _ if !*open => return None,
                Ask::Nothing => return None,
                Ask::Join => News::AsksToJoin,
                Ask::Undo => News::AsksToUndo,
                Ask::Draw => News::AsksForDraw,
                Ask::Rematch => News::AsksForRematch,
            };
            (!core::mem::replace(&mut meeting.shown, true)).then_some(question)
        })
    }

    /// Tells the player once. The link stays open, so that the far player finds out too.
    #[inline(never)]
    fn complain(&mut self, news: News) {
        if !core::mem::replace(&mut self.link.told, true) {
            self.link.news = Some(news);
        }
    }

    /// The moves of the game, as far as the link is concerned.
    #[inline(never)]
    fn linked_moves(&self) -> &[Move] {
        if self.terms.linked { self.record.played() } else { &[] }
    }
}

impl<G: Stored> Session<G> {
    /// One tick of an open link: takes the bytes `received` since the last, and may `send` some.
    ///
    /// `clock` is anything that differs from one computer to another. It only parts two ends that drew the same number.
    pub fn exchange(&mut self, received: &[u8], clock: u8, send: &mut dyn FnMut(&[u8])) -> Effects {
        let (revision, line) = (self.revision(), self.line());
        let mut effects = Effects::default();
        let link = &mut self.link;
        link.noise = link.noise.wrapping_mul(5).wrapping_add(clock).wrapping_add(received.len() as u8);
        link.meeting.patience = link.meeting.patience.saturating_sub(1);
        for &byte in received {
            if self.link.open
                && let Some(bytes @ &[version, game, ..]) = self.link.receiver.push(byte)
            {
                match bytes.first_chunk().copied() {
                    _ if game != G::NUMBER => self.complain(News::OtherGame),
                    _ if version > frame::VERSION => self.complain(News::Newer),
                    Some(frame) if self.hear(frame::Frame(&frame), &mut effects).is_none() => {
                        (self.link.open, self.link.news) = (false, Some(News::Illegal));
                        effects = self.begin_turn();
                    }
                    _ => {}
                }
            }
        }
        let link = &mut self.link;
        link.wait = link.wait.saturating_sub(1);
        if link.open && link.wait == 0 {
            link.wait = if link.acknowledged || link.meeting.patience == 0 { IDLE_TICKS } else { REPEAT_TICKS };
            send(Packet::new(&self.frame()).as_bytes());
        }
        let changes = self.revision().wrapping_sub(revision);
        effects.changed |= changes > 0 || line != self.line();
        // Only a move that is all that has happened can be shown on its way.
        effects.played = effects.played.filter(|_| changes == 1);
        effects
    }

    /// Stands for the game up to `plies`, and so for its position, as the player of `side` has it.
    #[inline(never)]
    fn check(&self, plies: usize, side: Side) -> u32 {
        let mut check = u32::from(G::number(self.record.start().rules()) * 2 + side as u8 + 1);
        for step in self.linked_moves().iter().take(plies) {
            check = (check ^ u32::from(u16::from_le_bytes([step.from.0, step.to.0]))).wrapping_mul(0x9E37_79B1);
        }
        check
    }

    /// How much this end's game deserves to be the one that goes on.
    #[inline(never)]
    fn claim(&self) -> u8 {
        if self.terms.linked && self.record.outcome().is_none() { 1 + u8::from(self.link.has_played) } else { 0 }
    }

    #[inline(never)]
    fn frame(&self) -> [u8; LENGTH] {
        let (link, meeting, moves) = (&self.link, &self.link.meeting, self.linked_moves());
        let from = moves.len().min(meeting.far_plies.into());
        let lacking = moves.get(from..).unwrap_or_default();
        let fields = Fields {
            sender: link.number,
            receiver: meeting.peer,
            round: meeting.round,
            answer: meeting.answer,
            ask: meeting.ask as u8,
            rules: G::number(link.rules),
            side: self.terms.player as u8,
            claim: self.claim(),
            ending: self.record.ending() as u8,
            count: lacking.len().min(CARGO / 2) as u8,
            plies: moves.len() as u16,
            from: from as u16,
            check: self.check(from, self.terms.player),
        };
        let mut bytes = fields.encode(G::NUMBER);
        let cargo = &mut bytes[LENGTH - CARGO..];
        if lacking.is_empty() || meeting.ask == Ask::Join {
            cargo.copy_from_slice(&self.settings().name.padded()[..CARGO]);
        } else {
            for (place, step) in cargo.as_chunks_mut().0.iter_mut().zip(lacking) {
                *place = [step.from.0, step.to.0];
            }
        }
        bytes
    }
}
