//! What a frame from the far end does to this one.

use super::frame::{Ask, Frame, LENGTH, VERSION, answer};
use super::send::game_hash;
use super::{Link, News, TIMEOUT_TICKS, linked_moves};
use crate::files::Stored;
use crate::record::Concession;
use crate::session::Session;
use crate::{Cell, Effects, Move, Name, Side};

/// The far end has done what the rules of the game or of the protocol forbid.
pub(super) struct Violation;

pub(super) type Checked<T = ()> = Result<T, Violation>;

fn require(condition: bool) -> Checked {
    if condition { Ok(()) } else { Err(Violation) }
}

pub(super) fn rules_of<G: Stored>(frame: Frame) -> Checked<G::Rules> {
    G::file_spec().rules.get(usize::from(frame.rules())).copied().ok_or(Violation)
}

impl<G: Stored> Link<G> {
    pub(super) fn receive_byte(&mut self, session: &mut Session<G>, byte: u8, effects: &mut Effects) {
        let Some(bytes @ &[version, game, ..]) = self.receiver.push(byte) else { return };
        if game != G::file_spec().number {
            self.report_fault(News::OtherGame);
        } else if version > VERSION {
            self.report_fault(News::Newer);
        } else if let Some(&frame) = bytes.first_chunk() {
            let far_rule_sets = bytes.get(LENGTH).copied().unwrap_or(G::file_spec().first_rule_sets);
            self.common_rules = G::file_spec().rules.get(..far_rule_sets.into());
            if self.receive(session, Frame(&frame), effects).is_err() {
                (session.online, self.news) = (false, Some(News::Illegal));
                *effects = session.begin_turn();
            }
        }
    }

    fn receive(&mut self, session: &mut Session<G>, frame: Frame, effects: &mut Effects) -> Checked {
        if !self.recognise_sender(session, frame) {
            return Ok(());
        }
        effects.changed |= self.take_name(frame);
        // The question stays as it was put. A far end with anything else to offer takes a new number.
        if self.connection.question == Ask::Join {
            return Ok(());
        }
        if frame.round() == self.connection.round.wrapping_add(1) {
            if self.connection.ask == Ask::Join && frame.answer() == answer::NEW_GAME {
                self.join_new_game(session);
                return Ok(());
            }
            self.take_answer(session, frame)?;
        }
        if frame.round() == self.connection.round { self.compare_games(session, frame, effects) } else { Ok(()) }
    }

    /// Keeps track of who is at the far end. Returns whether the frame is meant for this one.
    fn recognise_sender(&mut self, session: &mut Session<G>, frame: Frame) -> bool {
        let (for_me, stranger) = (frame.receiver() == self.number, frame.sender() != self.connection.peer);
        // A stranger who has met this number has met an earlier run of the program.
        if frame.sender() == self.number || stranger && for_me && frame.answer() != answer::NONE {
            self.reconnect(session);
            return false;
        }
        if stranger {
            self.connect(session, frame.sender());
        }
        self.connection.far_plies = frame.plies();
        if for_me {
            (self.connection.timeout, self.collisions, self.fault_reported) = (TIMEOUT_TICKS, 0, false);
            self.connection.answer = self.connection.answer.max(answer::NO);
        }
        for_me
    }

    /// Returns whether the far player's name has changed.
    fn take_name(&mut self, frame: Frame) -> bool {
        if frame.count() > 0 && !frame.is_join() {
            return false;
        }
        let name = Name::new(frame.payload());
        core::mem::replace(&mut self.far_name, name) != name
    }

    fn take_answer(&mut self, session: &mut Session<G>, frame: Frame) -> Checked {
        let mut granted = self.connection.ask;
        // Nobody can grant what was not asked.
        require(granted != Ask::Nothing)?;
        if frame.answer() == answer::NO {
            (granted, self.news) = (Ask::Nothing, Some(News::Refused));
        }
        self.end_round(session, granted, session.setup.player);
        Ok(())
    }

    fn compare_games(&mut self, session: &mut Session<G>, frame: Frame, effects: &mut Effects) -> Checked {
        let (from, plies) = (usize::from(frame.from()), linked_moves(session).len());
        if from > plies {
            return Ok(());
        }
        let agrees = frame.check() == game_hash(session, from, session.setup.player.other());
        if self.connection.ask == Ask::Join {
            if frame.is_join() && from == plies.min(frame.plies().into()) {
                self.choose_game(session, frame, agrees)?;
            }
        } else if agrees {
            self.catch_up(session, frame, effects)?;
        } else {
            self.reconnect(session);
        }
        Ok(())
    }

    /// Takes over the far end's moves and its resignation, and then listens to its request.
    fn catch_up(&mut self, session: &mut Session<G>, frame: Frame, effects: &mut Effects) -> Checked {
        let revision = session.revision();
        let (offered_plies, offered_concession) =
            if self.connection.copying { self.connection.offered } else { (0, 0) };
        take_moves(session, frame, offered_plies, effects)?;
        let has_all_moves = usize::from(frame.plies()) == linked_moves(session).len();
        if has_all_moves {
            take_concession(session, frame, offered_concession)?;
        }
        if session.revision() != revision && core::mem::take(&mut self.connection.ask) != Ask::Nothing {
            self.news = Some(News::Crossed);
        }
        if !has_all_moves || frame.concession() != session.record.concession() as u8 {
            return Ok(());
        }
        self.follow_session(session);
        (self.connection.copying, self.has_played) = (false, true);
        self.acknowledged = self.connection.ask == Ask::Nothing;
        self.take_request(frame, session.setup.player)
    }

    fn take_request(&mut self, frame: Frame, player: Side) -> Checked {
        let connection = &mut self.connection;
        // Of two requests that cross, White's stands.
        let listens = connection.question == Ask::Nothing && (connection.ask == Ask::Nothing || player == Side::Black);
        if listens && frame.ask() != Ask::Nothing as u8 {
            self.rules = rules_of::<G>(frame)?;
            (connection.ask, connection.question) = (Ask::Nothing, Ask::request(frame.ask()).ok_or(Violation)?);
        }
        Ok(())
    }
}

/// Plays the moves that this end lacks. Up to `offered_plies` they may be this player's own.
fn take_moves<G: Stored>(session: &mut Session<G>, frame: Frame, offered_plies: u16, effects: &mut Effects) -> Checked {
    let known = linked_moves(session).len() - usize::from(frame.from());
    for &[from, to] in frame.moves().ok_or(Violation)?.iter().skip(known) {
        let in_turn = session.record.position().to_move() != session.setup.player;
        require(!super::join::far_end_has_conceded(session))?;
        require(in_turn || linked_moves(session).len() < offered_plies.into())?;
        // A move that crossed this end's resignation counts, and may even end the game first.
        let concession = session.record.concession();
        session.record.stop_here(Concession::None);
        *effects = session.play(Move { from: Cell(from), to: Cell(to) }, None);
        session.record.stop_here(concession);
        require(effects.played.is_some())?;
    }
    Ok(())
}

/// Takes the far player's resignation, or the concession that was `offered` with the game.
fn take_concession<G: Stored>(session: &mut Session<G>, frame: Frame, offered: u8) -> Checked {
    if frame.concession() > session.record.concession() as u8 {
        let concession = Concession::from_number(frame.concession()).ok_or(Violation)?;
        require(frame.concession() == offered || concession == Concession::resignation(session.setup.player.other()))?;
        session.record.stop_here(concession);
        session.begin_turn();
    }
    Ok(())
}
