//! What a frame from the far end does to this one. `None` means that it breaks the rules.

use super::frame::{Ask, Frame, answer};
use super::{News, PATIENCE_TICKS};
use crate::files::Stored;
use crate::record::Ending;
use crate::{Cell, Effects, Move, Name, Session, Side};

impl<G: Stored> Session<G> {
    #[inline(never)]
    pub(super) fn hear(&mut self, frame: Frame, effects: &mut Effects) -> Option<()> {
        let for_me = frame.receiver() == self.link.number;
        let stranger = frame.sender() != self.link.meeting.peer;
        // A stranger who has met this number has met an earlier run of the program.
        if frame.sender() == self.link.number || stranger && for_me && frame.answer() != answer::UNMET {
            self.meet_again();
            return Some(());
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
        // The question stays as it was put. A far end with anything else to offer takes a new number.
        if link.meeting.question == Ask::Join {
            return Some(());
        }

        if frame.round() == link.meeting.round.wrapping_add(1) {
            let ask = link.meeting.ask;
            // Nobody can grant what was not asked.
            (ask != Ask::Nothing).then_some(())?;
            if frame.answer() == answer::NO {
                link.news = Some(News::Refused);
            }
            if ask == Ask::Join && frame.answer() == answer::ANEW {
                self.open_anew();
                return Some(());
            }
            self.settle(if frame.answer() == answer::NO { Ask::Nothing } else { ask }, self.terms.player);
        }
        let (from, plies) = (usize::from(frame.from()), self.linked_moves().len());
        if frame.round() != self.link.meeting.round || from > plies {
            return Some(());
        }
        let agrees = frame.check() == self.check(from, self.terms.player.other());
        if self.link.meeting.ask == Ask::Join {
            if joining && from == plies.min(frame.plies().into()) {
                self.choose_game(frame, agrees)?;
            }
        } else if agrees {
            self.follow(frame, effects)?;
        } else {
            self.meet_again();
        }
        Some(())
    }

    /// Takes over the far end's moves and its resignation, and then listens to its request.
    #[inline(never)]
    fn follow(&mut self, frame: Frame, effects: &mut Effects) -> Option<()> {
        let (revision, player, meeting) = (self.revision(), self.terms.player, &self.link.meeting);
        let (offered_plies, offered_ending) = if meeting.copying { meeting.offered } else { (0, 0) };
        let known = self.linked_moves().len() - usize::from(frame.from());
        for &[from, to] in frame.cargo().as_chunks().0.get(..frame.count().into())?.get(known..).unwrap_or_default() {
            let in_turn = self.record.position().to_move() != player;
            (!self.is_settled() && (in_turn || self.linked_moves().len() < offered_plies.into())).then_some(())?;
            // A move that crossed this end's resignation counts, and may even end the game first.
            let ending = self.record.ending();
            self.record.end(Ending::None);
            *effects = self.play(Move { from: Cell(from), to: Cell(to) }, None);
            self.record.end(ending);
            effects.played?;
        }
        let level = usize::from(frame.plies()) == self.linked_moves().len();
        if level && frame.ending() > self.record.ending() as u8 {
            let ending = Ending::of(frame.ending())?;
            (frame.ending() == offered_ending || ending == Ending::resignation(player.other())).then_some(())?;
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
        let heeds = meeting.question == Ask::Nothing && (meeting.ask == Ask::Nothing || player == Side::Black);
        if heeds && frame.ask() != Ask::Nothing as u8 {
            link.rules = *G::RULES.get(usize::from(frame.rules()))?;
            let asked = [Ask::Undo, Ask::Draw, Ask::Rematch].get(usize::from(frame.ask().wrapping_sub(2))).copied();
            (meeting.ask, meeting.question) = (Ask::Nothing, asked?);
        }
        Some(())
    }
}
