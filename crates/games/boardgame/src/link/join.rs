//! How two ends that meet come to have one game, and when a player has to agree to that.

use super::frame::{Ask, Frame, answer};
use super::{Meeting, News};
use crate::files::Stored;
use crate::record::Ending;
use crate::{Effects, Game, Session, Side};

/// Two computers draw the same number by chance, but not this often in a row.
const ECHO_CLASHES: u8 = 12;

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

impl<G: Game> Session<G> {
    /// Forgets the last meeting, and offers this end's game to `peer`.
    #[inline(never)]
    pub(super) fn meet(&mut self, peer: u16) -> Effects {
        self.link.meeting = Meeting { peer, ask: Ask::Join, ..Meeting::default() };
        self.link.rules = self.record.start().rules();
        self.begin_turn()
    }

    /// Takes a new number, which has the far end begin again too.
    #[inline(never)]
    pub(super) fn meet_again(&mut self) -> Effects {
        let link = &mut self.link;
        link.number = link.number.wrapping_add(2 + 2 * u16::from(link.noise));
        link.clashes = link.clashes.wrapping_add(1);
        if link.clashes == ECHO_CLASHES {
            self.complain(News::Echo);
        }
        self.meet(0)
    }

    /// Whether the far player has resigned or agreed to a draw, and so can have no more moves on their way.
    #[inline(never)]
    pub(super) fn is_settled(&self) -> bool {
        let ending = self.record.ending();
        ending != Ending::None && ending != Ending::resignation(self.terms.player)
    }

    /// Whether another game would take the place of linked moves or a linked result. Any other game was given up when
    /// the link was opened.
    #[inline(never)]
    fn has_linked_play(&self) -> bool {
        self.terms.linked && (!self.record.played().is_empty() || self.record.outcome().is_some())
    }

    /// Joins as `plan` says: at once, or once the player has agreed to the `offer`.
    #[inline(never)]
    fn join(&mut self, plan: (u8, Option<Side>), offer: Option<Offer>) {
        let meeting = &mut self.link.meeting;
        (meeting.plan, meeting.offer, meeting.question) = (plan, offer, Ask::Join);
        if offer.is_none() {
            self.reply(true);
        }
    }

    /// Follows the far end into the new game that it has begun, which this end opens.
    pub(super) fn open_anew(&mut self) {
        let side = G::start(self.link.rules, true).to_move();
        self.join((answer::ANEW, Some(side)), self.has_linked_play().then_some(Offer::NewGame));
    }
}

impl<G: Stored> Session<G> {
    /// Both ends rank the two games alike, and the one with the lesser game answers. The check `agrees` if one is the
    /// beginning of the other.
    #[inline(never)]
    pub(super) fn choose_game(&mut self, frame: Frame, agrees: bool) -> Option<()> {
        let related = agrees && frame.from() > 0;
        let rank = |claim: u8, plies: u16, ending: u8, number: u16| {
            let game = u16::from(if related { 0 } else { claim }) << 13 | plies << 2 | u16::from(ending);
            u32::from(game) << 16 | u32::from(number)
        };
        let (plies, ending) = (self.linked_moves().len() as u16, self.record.ending() as u8);
        if rank(self.claim(), plies, ending, self.link.number)
            > rank(frame.claim(), frame.plies(), frame.ending(), frame.sender())
        {
            return Some(());
        }
        self.link.rules = *G::RULES.get(usize::from(frame.rules()))?;
        let opener = G::start(self.link.rules, true).to_move();
        let far_side = if frame.side() == 0 { Side::White } else { Side::Black };
        // A game without moves has only its rules and sides to be known by.
        let same =
            related || agrees && self.terms.linked && plies == 0 && (frame.claim() > 0 || frame.ending() == ending);
        if !same && frame.claim() == 0 {
            self.join((answer::ANEW, Some(opener.other())), self.has_linked_play().then_some(Offer::NewGame));
            return Some(());
        }

        // The moves come only after the answer, so only the first that is lacking can be known to be the far player's.
        let (known, mover) = if same { (plies, self.record.position().to_move()) } else { (0, opener) };
        let own_moves = frame.plies() > known + u16::from(mover == far_side);
        let other_ending = frame.ending() != ending;
        let own_ending =
            other_ending && ![Ending::None as u8, Ending::resignation(far_side) as u8].contains(&frame.ending());
        let offer = if !same && self.has_linked_play() {
            Some(if frame.plies() == 0 { Offer::NewGame } else { Offer::OtherGame })
        } else if same && self.is_settled() && (other_ending || frame.plies() != plies) {
            Some(Offer::OtherResult)
        } else {
            (own_moves || own_ending).then_some(Offer::OwnMoves)
        };
        self.link.meeting.offered = (frame.plies(), frame.ending());
        self.join((answer::YES, (!same).then_some(far_side.other())), offer);
        Some(())
    }
}
