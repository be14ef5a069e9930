//! What a frame from the far end does to this one. `None` means that it breaks the rules.

use super::frame::{Ask, Frame, answer};
use super::{News, PATIENCE_TICKS};
use crate::files::Stored;
use crate::record::Ending;
use crate::{Cell, Effects, Move, Name, Session, Side};

/// Two computers draw the same number by chance, but not this often in a row.
const ECHO_CLASHES: u8 = 12;

impl<G: Stored> Session<G> {
    #[inline(never)]
    pub(super) fn hear(&mut self, frame: Frame, effects: &mut Effects) -> Option<()> {
        let for_me = frame.receiver() == self.link.number;
        let stranger = frame.sender() != self.link.meeting.peer;
        // A stranger who has met this number has met an earlier run of the program.
        if frame.sender() == self.link.number || stranger && for_me && frame.answer() != answer::UNMET {
            return self.meet_again();
        }
        if stranger {
            self.meet(frame.sender());
        }
        let link = &mut self.link;
        link.meeting.far_plies = frame.plies();
        if !for_me {
            return Some(());
        }
        (link.meeting.patience, link.clashes, link.told) = (PATIENCE_TICKS, 0, false);
        link.meeting.answer = link.meeting.answer.max(answer::NO);
        let joining = frame.ask() == Ask::Join as u8;
        if frame.count() == 0 || joining {
            let name = Name::new(frame.cargo());
            effects.changed |= name != link.far_name;
            link.far_name = name;
        }

        if frame.round() == link.meeting.round.wrapping_add(1) {
            let ask = link.meeting.ask;
            // Nobody can grant what was not asked.
            (ask != Ask::Nothing).then_some(())?;
            if frame.answer() == answer::NO {
                link.news = Some(News::Refused);
            }
            link.meeting.plan.1 = (frame.answer() == answer::ANEW).then_some(G::start(link.rules, true).to_move());
            self.settle(if frame.answer() == answer::NO { Ask::Nothing } else { ask }, self.terms.player);
        }
        let (from, plies) = (usize::from(frame.from()), self.linked_moves().len());
        if frame.round() != self.link.meeting.round || from > plies {
            return Some(());
        }
        let agrees = frame.check() == self.check(from, self.terms.player.other());
        if self.link.meeting.ask != Ask::Join {
            if agrees { self.follow(frame, effects) } else { self.meet_again() }
        } else if joining && from == plies.min(frame.plies().into()) {
            self.choose_game(frame, agrees && from > 0)
        } else {
            Some(())
        }
    }

    /// Takes a new number, which has the far end begin again too.
    fn meet_again(&mut self) -> Option<()> {
        let link = &mut self.link;
        link.number = link.number.wrapping_add(2 + 2 * u16::from(link.noise));
        link.clashes = link.clashes.wrapping_add(1);
        if link.clashes == ECHO_CLASHES {
            self.complain(News::Echo);
        }
        self.meet(0);
        Some(())
    }

    /// Both ends rank the two games alike, and the one with the lesser game answers. Games are `related` if one is the
    /// beginning of the other.
    #[inline(never)]
    fn choose_game(&mut self, frame: Frame, related: bool) -> Option<()> {
        let rank = |claim: u8, plies: u16, ending: u8, number: u16| {
            let game = u16::from(if related { 0 } else { claim }) << 13 | plies << 2 | u16::from(ending);
            u32::from(game) << 16 | u32::from(number)
        };
        let own = rank(self.claim(), self.linked_moves().len() as u16, self.record.ending() as u8, self.link.number);
        if own > rank(frame.claim(), frame.plies(), frame.ending(), frame.sender()) {
            return Some(());
        }
        let rules = *G::RULES.get(usize::from(frame.rules()))?;
        let plan = match (related, frame.claim()) {
            (true, _) => (answer::YES, None),
            (false, 0) => (answer::ANEW, Some(G::start(rules, true).to_move().other())),
            (false, _) => (answer::YES, Some(if frame.side() == 0 { Side::Black } else { Side::White })),
        };
        (self.link.rules, self.link.meeting.plan, self.link.meeting.question) = (rules, plan, Ask::Join);
        // Any other game was given up when the link was opened.
        if related || !self.terms.linked || !self.is_at_stake() {
            self.reply(true);
        }
        Some(())
    }

    /// Takes over the far end's moves and its resignation, and then listens to its request.
    #[inline(never)]
    fn follow(&mut self, frame: Frame, effects: &mut Effects) -> Option<()> {
        let (revision, copying, player) = (self.revision(), self.link.meeting.copying, self.terms.player);
        let known = self.linked_moves().len() - usize::from(frame.from());
        for &[from, to] in frame.cargo().as_chunks().0.get(..frame.count().into())?.get(known..).unwrap_or_default() {
            // A move that crossed this end's resignation counts, and may even end the game first.
            let ending = self.record.ending();
            self.record.end(Ending::None);
            let in_turn = copying || self.record.position().to_move() != player;
            effects.played = None;
            if in_turn {
                *effects = self.play(Move { from: Cell(from), to: Cell(to) }, None);
            }
            if !copying {
                self.record.end(ending);
            }
            effects.played?;
        }
        let level = usize::from(frame.plies()) == self.linked_moves().len();
        if level && frame.ending() > self.record.ending() as u8 {
            let ending = Ending::of(frame.ending())?;
            (copying || ending == Ending::resignation(player.other())).then_some(())?;
            self.end(ending);
        }
        let (changed, link) = (self.revision() != revision, &mut self.link);
        if changed && core::mem::take(&mut link.meeting.ask) != Ask::Nothing {
            link.news = Some(News::Crossed);
        }
        if !level || frame.ending() != self.record.ending() as u8 {
            return Some(());
        }
        let meeting = &mut link.meeting;
        (meeting.copying, link.has_played, link.acknowledged) = (false, true, meeting.ask == Ask::Nothing);
        // Of two requests that cross, White's stands.
        if frame.ask() != Ask::Nothing as u8 && (meeting.ask == Ask::Nothing || player == Side::Black) {
            link.rules = *G::RULES.get(usize::from(frame.rules()))?;
            let asked = [Ask::Undo, Ask::Draw, Ask::Rematch].get(usize::from(frame.ask().wrapping_sub(2))).copied();
            (meeting.ask, meeting.question) = (Ask::Nothing, asked?);
        }
        Some(())
    }
}
