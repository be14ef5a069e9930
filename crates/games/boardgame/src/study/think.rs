//! Shares the time between the analysis of the position and the review of the game.

use super::appraiser::Appraiser;
use super::candidates::Stage;
use super::{State, Study};
use crate::session::Session;
use crate::{Appraisal, Effects, Engine, Game, Oracle, Score, Value};

/// Analysis comes before the review until it has looked this many plies ahead.
const URGENT_PLIES: u8 = 3;

/// Whom an appraisal is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Client {
    Analysis,
    Review,
}

impl<G: Game> Study<G> {
    fn next_client(&self) -> Option<Client> {
        let analyses = self.analysing && self.candidates.stage != Stage::Finished && self.record.result().is_none();
        let reviews = self.findings.as_ref().is_some_and(|findings| !findings.is_complete());
        if analyses && (!reviews || self.candidates.plies < URGENT_PLIES) {
            Some(Client::Analysis)
        } else {
            reviews.then_some(Client::Review)
        }
    }

    /// Whether [`think`](Self::think) has work to do.
    pub(crate) fn is_thinking(&self) -> bool {
        self.state == State::Reviewing && self.next_client().is_some()
    }

    /// Works for one slice.
    #[inline(never)] // An entry into the games' segment STUDY.
    pub(crate) fn think(&mut self, session: &mut Session<G>, oracle: Option<Oracle<G>>) -> Effects {
        let Some(client) = self.next_client() else { return Effects::default() };
        // The table may have come or gone since the last slice.
        self.job.take_if(|(owner, job)| *owner != client || job.uses_engine() == oracle.is_some());
        let Some((_, job)) = &mut self.job else {
            let (position, depth, wants_move) = self.task(client, session);
            self.job =
                Some((client, Appraiser::new(position, depth, wants_move, session.computer.lend_engine(), oracle)));
            return Effects::default();
        };
        let Some(appraisal) = job.think(session.computer.lend_engine(), oracle) else { return Effects::default() };
        let position = *job.position();
        self.job = None;
        let changed = match client {
            Client::Analysis => {
                self.take_for_analysis(appraisal, &position, oracle.is_none().then(|| &*session.computer.lend_engine()))
            }
            Client::Review => self.take_for_review(appraisal, &position, session),
        };
        Effects { changed, ..Effects::default() }
    }

    /// The position that `client` needs appraised, the depth, and whether it needs the best move too.
    fn task(&mut self, client: Client, session: &Session<G>) -> (G, u8, bool) {
        let (Client::Review, Some(findings)) = (client, &self.findings) else {
            let (path, depth) = self.candidates.task();
            let position = path.iter().fold(*self.record.position(), |position, &step| position.play(step));
            return (position, depth, self.candidates.stage == Stage::Extending);
        };
        let (moves, (ply, position)) = (session.record.moves(), &mut self.reviewed);
        if *ply > findings.ply {
            (*ply, *position) = (0, *session.record.start());
        }
        while *ply < findings.ply {
            *position = position.play(moves[usize::from(*ply)]);
            *ply += 1;
        }
        match findings.task(G::spec().review_depth) {
            (true, depth) => (position.play(moves[usize::from(*ply)]), depth, false),
            (false, depth) => (*position, depth, true),
        }
    }

    /// `engine` is the one that has appraised `position`, unless the table has.
    fn take_for_analysis(&mut self, appraisal: Appraisal, position: &G, engine: Option<&G::Engine>) -> bool {
        let (candidates, root) = (&mut self.candidates, self.record.position());
        if candidates.stage == Stage::Listing {
            let shortlist = engine.and_then(Engine::shortlist);
            if let Some(best) = appraisal.best {
                candidates.offer(best);
            }
            for step in root.moves().filter(|step| shortlist.as_ref().is_none_or(|list| list.contains(step))) {
                candidates.offer(step);
            }
        }
        let score = appraisal.score.seen_by(position.to_move() != root.to_move(), 1);
        candidates.take(Appraisal { score, ..appraisal }, G::spec().max_depth)
    }

    fn take_for_review(&mut self, mut appraisal: Appraisal, position: &G, session: &Session<G>) -> bool {
        let Some(findings) = &mut self.findings else { return false };
        let (moves, mover) = (session.record.moves(), self.reviewed.1.to_move());
        let (ply, is_after) = (usize::from(findings.ply), findings.task(G::spec().review_depth).0);
        if self.is_drawn_by_history && ply + usize::from(is_after) == moves.len() {
            appraisal.score = Score::Solved(Value::Draw);
        }
        appraisal.score = appraisal.score.seen_by(position.to_move() != mover, is_after.into());
        findings.take(appraisal, mover, moves.get(ply).copied())
    }
}
