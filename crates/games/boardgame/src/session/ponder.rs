//! Works out perfect replies while the player is still choosing a move.
//!
//! Each reply is found with a copy of the session's random numbers. So it is the very move that thinking afterwards would
//! give, and a seed gives the same game however long the player takes.

use crate::{Analysis, Game, Move, Oracle, Progress, Random};
use arrayvec::ArrayVec;

/// For how many of the player's moves a reply is kept.
const MAX_REPLIES: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Reply {
    to: Move,
    pub(super) step: Move,
    /// What the random numbers are once it has been chosen.
    pub(super) random: Random,
}

pub(super) struct Ponder<G: Game> {
    position: G,
    random: Random,
    untried: G::Moves,
    /// The player's move whose reply is being sought.
    in_hand: Option<(Move, Analysis<G>, Random)>,
    replies: ArrayVec<Reply, MAX_REPLIES>,
    is_done: bool,
}

impl<G: Game> Ponder<G> {
    pub(super) fn new(position: &G, random: Random) -> Self {
        let (untried, replies) = (position.moves(), ArrayVec::new());
        Self { position: *position, random, untried, in_hand: None, replies, is_done: false }
    }

    /// Whether it began from these.
    pub(super) fn is_for(&self, position: &G, random: Random) -> bool {
        self.position == *position && self.random == random
    }

    pub(super) fn is_done(&self) -> bool {
        self.is_done
    }

    pub(super) fn reply_to(&self, step: Move) -> Option<Reply> {
        self.replies.iter().find(|reply| reply.to == step).copied()
    }

    /// Works for so short a time that a click need not wait.
    pub(super) fn think(&mut self, oracle: Oracle<G>) {
        if let Some((to, analysis, random)) = &mut self.in_hand {
            if let Progress::Done(choice) = analysis.step(oracle, random) {
                self.replies.extend(choice.map(|step| Reply { to: *to, step, random: *random }));
                self.in_hand = None;
            }
        } else if let Some(step) = self.untried.next().filter(|_| !self.replies.is_full()) {
            self.in_hand = Some((step, Analysis::new(self.position.play(step)), self.random));
        } else {
            self.is_done = true;
        }
    }
}
