//! How two ends that meet come to have one game, and when a player has to agree to that.

use super::frame::{Ask, Frame, answer};
use super::receive::{Checked, rules_of};
use super::{Connection, Link, News, linked_concession, linked_moves};
use crate::files::Stored;
use crate::record::Concession;
use crate::session::Session;
use crate::{Effects, Game, Side};

/// Two computers draw the same number by chance, but not this often in a row.
const ECHO_COLLISIONS: u8 = 12;

/// What joining the far end would do to the game at this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Offer {
    /// It would gain moves of this player, or a resignation or draw in this player's name.
    OwnMoves,
    /// It would lose its result, and go on or end as the far end's copy does.
    OtherResult,
    /// It would give way to a game that has been begun.
    OtherGame,
    /// It would give way to a game without moves.
    NewGame,
}

/// How this end will join, if its player lets it.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    /// The answer that the far end's `Join` will get.
    pub answer: u8,
    /// The side to begin a game with, or `None` to keep this end's game.
    pub new_side: Option<Side>,
}

impl<G: Game> Link<G> {
    /// Forgets the last connection, and offers this end's game to `peer`.
    pub(super) fn connect(&mut self, session: &mut Session<G>, peer: u16) -> Effects {
        self.connection = Connection { peer, ask: Ask::Join, ..Connection::default() };
        self.rules = session.record.start().rules();
        if peer != 0 && !self.check_rules(self.rules) {
            (self.rules, self.connection.lacks_rules) = (G::Rules::default(), true);
        }
        session.begin_turn()
    }

    /// Takes a new number, which has the far end begin again too.
    pub(super) fn reconnect(&mut self, session: &mut Session<G>) -> Effects {
        self.number = self.number.wrapping_add(2 + 2 * u16::from(self.entropy));
        self.collisions = self.collisions.wrapping_add(1);
        if self.collisions == ECHO_COLLISIONS {
            self.report_fault(News::Echo);
        }
        self.connect(session, 0)
    }

    /// Follows the far end into the new game that it has begun, which this end opens.
    pub(super) fn join_new_game(&mut self, session: &mut Session<G>) {
        self.begin_new_game_as(session, self.opener());
    }

    fn begin_new_game_as(&mut self, session: &mut Session<G>, side: Side) {
        let offer = has_linked_play(session).then_some(Offer::NewGame);
        self.join(session, Plan { answer: answer::NEW_GAME, new_side: Some(side) }, offer);
    }

    /// Joins as `plan` says: at once, or once the player has agreed to the `offer`.
    fn join(&mut self, session: &mut Session<G>, plan: Plan, offer: Option<Offer>) {
        (self.connection.plan, self.connection.offer, self.connection.question) = (plan, offer, Ask::Join);
        if offer.is_none() {
            self.reply(session, true);
        }
    }

    fn opener(&self) -> Side {
        G::start(self.rules, true).to_move()
    }
}

impl<G: Stored> Link<G> {
    /// Both ends rank the two games alike, and the one with the lesser game answers. The check `agrees` if one is the
    /// beginning of the other.
    pub(super) fn choose_game(&mut self, session: &mut Session<G>, frame: Frame, agrees: bool) -> Checked {
        let related = agrees && frame.from() > 0;
        if self.outranks(session, frame, related) {
            return Ok(());
        }
        self.rules = rules_of::<G>(frame)?;
        let same = related || agrees && is_same_empty_game(session, frame);
        if !same && frame.priority() == 0 {
            self.begin_new_game_as(session, self.opener().other());
        } else {
            let plan = Plan { answer: answer::YES, new_side: (!same).then_some(far_side(frame).other()) };
            self.connection.offered = (frame.plies(), frame.concession());
            self.join(session, plan, self.offer_in(session, frame, same));
        }
        Ok(())
    }

    fn outranks(&self, session: &Session<G>, frame: Frame, related: bool) -> bool {
        let rank = |priority: u8, plies: u16, concession: u8, number: u16| {
            let game = u16::from(if related { 0 } else { priority }) << 13 | plies << 2 | u16::from(concession);
            u32::from(game) << 16 | u32::from(number)
        };
        rank(self.priority(session), linked_moves(session).len() as u16, linked_concession(session), self.number)
            > rank(frame.priority(), frame.plies(), frame.concession(), frame.sender())
    }

    /// What the player has to agree to before this end copies the far end's game, which may be the `same` as its own.
    fn offer_in(&self, session: &Session<G>, frame: Frame, same: bool) -> Option<Offer> {
        let plies = linked_moves(session).len() as u16;
        let other_concession = frame.concession() != linked_concession(session);
        if !same && has_linked_play(session) {
            return Some(if frame.plies() == 0 { Offer::NewGame } else { Offer::OtherGame });
        }
        if same && far_end_has_conceded(session) && (other_concession || frame.plies() != plies) {
            return Some(Offer::OtherResult);
        }
        // The moves come only after the answer, so only the first that is lacking can be known to be the far player's.
        let (known, mover) = if same { (plies, session.record.position().to_move()) } else { (0, self.opener()) };
        let own_moves = frame.plies() > known + u16::from(mover == far_side(frame));
        let harmless = [Concession::None as u8, Concession::resignation(far_side(frame)) as u8];
        (own_moves || other_concession && !harmless.contains(&frame.concession())).then_some(Offer::OwnMoves)
    }
}

fn far_side(frame: Frame) -> Side {
    if frame.side() == 0 { Side::White } else { Side::Black }
}

/// A game without moves has only its rules and sides to be known by, and the check has covered those.
fn is_same_empty_game<G: Game>(session: &Session<G>, frame: Frame) -> bool {
    let same_end = frame.priority() > 0 || frame.concession() == linked_concession(session);
    session.setup.is_linked() && session.record.played().is_empty() && same_end
}

/// Whether the far player has resigned or agreed to a draw, and so can have no more moves on their way.
pub(super) fn far_end_has_conceded<G: Game>(session: &Session<G>) -> bool {
    let concession = session.record.concession();
    concession != Concession::None && concession != Concession::resignation(session.setup.player)
}

/// Whether another game would take the place of linked moves or a linked result. Any other game was given up when the
/// link was opened.
fn has_linked_play<G: Game>(session: &Session<G>) -> bool {
    session.setup.is_linked() && (!session.record.played().is_empty() || session.is_over())
}
