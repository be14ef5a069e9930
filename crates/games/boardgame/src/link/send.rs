//! What this end tells the other, and when.

use super::frame::{Ask, Fields, LENGTH, PAYLOAD};
use super::{Link, Packet, linked_concession, linked_moves};
use crate::Side;
use crate::files::Stored;
use crate::session::Session;

/// The ticks from one frame to the next, while something is unacknowledged and while nothing is.
const REPEAT_TICKS: u8 = 3;
const IDLE_TICKS: u8 = 8;

/// Stands for the game up to `plies`, and so for its position, as the player of `side` has it.
pub(super) fn game_hash<G: Stored>(session: &Session<G>, plies: usize, side: Side) -> u32 {
    let mut hash = u32::from(G::number(session.record.start().rules()) * 2 + side as u8 + 1);
    for step in linked_moves(session).iter().take(plies) {
        hash = (hash ^ u32::from(u16::from_le_bytes([step.from.0, step.to.0]))).wrapping_mul(0x9E37_79B1);
    }
    hash
}

impl<G: Stored> Link<G> {
    pub(super) fn send_if_due(&mut self, session: &Session<G>, send: &mut dyn FnMut(&[u8])) {
        self.follow_session(session);
        self.wait = self.wait.saturating_sub(1);
        if self.wait == 0 {
            self.wait = if self.acknowledged || self.connection.timeout == 0 { IDLE_TICKS } else { REPEAT_TICKS };
            let mut bytes = [G::file_spec().rules.len() as u8; LENGTH + 1];
            bytes[..LENGTH].copy_from_slice(&self.frame(session));
            let has_gained_rules = G::file_spec().rules.len() > G::file_spec().first_rule_sets.into();
            send(Packet::new(&bytes[..LENGTH + usize::from(has_gained_rules)]).as_bytes());
        }
    }

    /// How much this end's game deserves to be the one that goes on.
    pub(super) fn priority(&self, session: &Session<G>) -> u8 {
        let cannot_go_on = session.is_over() || self.connection.ask == Ask::Join && self.connection.lacks_rules;
        if session.setup.is_linked() && !cannot_go_on { 1 + u8::from(self.has_played) } else { 0 }
    }

    fn frame(&self, session: &Session<G>) -> [u8; LENGTH] {
        let (connection, moves) = (&self.connection, linked_moves(session));
        let from = moves.len().min(connection.far_plies.into());
        let lacking = &moves[from..];
        let fields = Fields {
            sender: self.number,
            receiver: connection.peer,
            round: connection.round,
            answer: connection.answer,
            ask: connection.ask as u8,
            rules: G::number(self.rules),
            side: session.setup.player as u8,
            priority: self.priority(session),
            concession: linked_concession(session),
            count: lacking.len().min(PAYLOAD / 2) as u8,
            plies: moves.len() as u16,
            from: from as u16,
            check: game_hash(session, from, session.setup.player),
        };
        let mut bytes = fields.encode(G::file_spec().number);
        let payload = &mut bytes[LENGTH - PAYLOAD..];
        if lacking.is_empty() || connection.ask == Ask::Join {
            payload.copy_from_slice(&session.settings.name.padded()[..PAYLOAD]);
        } else {
            for (place, step) in payload.as_chunks_mut().0.iter_mut().zip(lacking) {
                *place = [step.from.0, step.to.0];
            }
        }
        bytes
    }
}
