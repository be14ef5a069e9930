//! Alpha-beta search that can stop after any node and go on later.

use crate::{Appraisal, Engine, Game, Level, Move, Progress, Random, Score, Side};
use arrayvec::ArrayVec;

const MAX_DEPTH: usize = 12;
/// Enough to see the opponent's reply.
const HURRIED_DEPTH: u8 = 2;
/// The score for having won already. Each ply on the way there takes one off, so quicker wins score higher.
const WIN: i16 = 30_000;
const INFINITY: i16 = 31_000;

/// A game that [`Search`] can play. It sets both constants: their defaults serve only games of the first release.
pub trait Evaluate: Game {
    /// How many plies each [`Level`] looks ahead. In a solved game, Perfect searches only when it has no table.
    const DEPTHS: [u8; 4] = crate::compat::depths::<Self>();

    /// How many positions an XT visits in a tenth of a second. Windows stands still meanwhile.
    const NODES_PER_SLICE: u16 = crate::compat::nodes_per_slice::<Self>();

    /// How good an unfinished position is for the side to move, between -20,000 and 20,000. Analysis shows it as
    /// it is, and takes 6 for a clear lead and 24 for a decisive one.
    fn evaluate(&self) -> i16;
}

/// A position whose moves are being tried. Scores are for its side to move.
struct Frame<G: Game> {
    position: G,
    untried: G::Moves,
    alpha: i16,
    beta: i16,
}

/// A search to a fixed depth. Among equally good moves it picks one at random.
pub struct Search<G: Game> {
    frames: ArrayVec<Frame<G>, MAX_DEPTH>,
    depth: usize,
    /// The move from the root that is being scored.
    candidate: Option<Move>,
    best: Option<Move>,
    best_score: i16,
    ties: u16,
}

impl<G: Game> Default for Search<G> {
    fn default() -> Self {
        Self { frames: ArrayVec::new(), depth: 1, candidate: None, best: None, best_score: -INFINITY, ties: 0 }
    }
}

impl<G: Evaluate> Engine<G> for Search<G> {
    const MAX_DEPTH: u8 = MAX_DEPTH as u8;

    fn begin(&mut self, position: &G, level: Level) {
        *self = Self::new(*position, G::DEPTHS[level as usize]);
    }

    fn think(&mut self, random: &mut Random) -> Progress {
        self.run(G::NODES_PER_SLICE, random)
    }

    /// Begins again with less depth, since the few moves that have been scored so far may all be blunders.
    fn hurry(&mut self) {
        if let Some(root) = self.frames.first().filter(|_| self.depth > HURRIED_DEPTH.into()) {
            *self = Self::new(root.position, HURRIED_DEPTH);
        }
    }

    fn begin_appraisal(&mut self, position: &G, depth: u8) {
        *self = Self::new(*position, depth);
        if let Some(result) = position.result() {
            self.best_score = result.winner.map_or(0, |winner| if winner == position.to_move() { WIN } else { -WIN });
        }
    }

    fn appraise(&mut self) -> Option<Appraisal> {
        let Progress::Done(best) = self.think(&mut Random::new(0)) else { return None };
        let score = match u8::try_from(WIN - self.best_score.abs()) {
            Ok(plies) => Score::forced(self.best_score > 0, plies),
            Err(_) => Score::Estimate(self.best_score.saturating_mul(Score::POINT)),
        };
        Some(Appraisal { score, best })
    }
}

impl<G: Evaluate> Search<G> {
    /// Prepares to look `depth` plies ahead of `position`: at least 1 and at most 12.
    pub fn new(position: G, depth: u8) -> Self {
        let mut search = Self { depth: usize::from(depth).clamp(1, MAX_DEPTH), ..Self::default() };
        if position.result().is_none() {
            search.enter(position, -INFINITY, INFINITY);
        }
        search
    }

    /// Goes on for at most `nodes` positions. The answer does not depend on how the work is sliced.
    pub fn run(&mut self, nodes: u16, random: &mut Random) -> Progress {
        for _ in 0..nodes {
            let ply = self.frames.len();
            let Some(frame) = self.frames.last_mut() else { return Progress::Done(self.best) };
            let next = if frame.alpha < frame.beta { frame.untried.next() } else { None };
            let Some(step) = next else {
                let (score, side) = (frame.alpha, frame.position.to_move());
                self.frames.pop();
                self.report(score, side, random);
                continue;
            };
            if ply == 1 {
                self.candidate = Some(step);
            }
            let child = frame.position.play(step);
            let side = child.to_move();
            if let Some(result) = child.result() {
                let win = WIN - ply as i16;
                self.report(result.winner.map_or(0, |winner| if winner == side { win } else { -win }), side, random);
            } else if ply == self.depth {
                self.report(child.evaluate(), side, random);
            } else {
                let same_side = side == frame.position.to_move();
                let (alpha, beta) = if same_side { (frame.alpha, frame.beta) } else { (-frame.beta, -frame.alpha) };
                self.enter(child, alpha, beta);
            }
        }
        Progress::Thinking
    }

    fn enter(&mut self, position: G, alpha: i16, beta: i16) {
        self.frames.push(Frame { untried: position.moves(), position, alpha, beta });
    }

    /// Hands the score of a position, as `side` sees it, to the frame that led there.
    fn report(&mut self, score: i16, side: Side, random: &mut Random) {
        let at_root = self.frames.len() == 1;
        let Some(frame) = self.frames.last_mut() else { return };
        let score = if side == frame.position.to_move() { score } else { -score };
        if !at_root {
            frame.alpha = frame.alpha.max(score);
            return;
        }
        if score > self.best_score {
            self.best_score = score;
            self.ties = 0;
            // One less than the best, so that a move that scores the same is known to be as good, not merely no better.
            frame.alpha = score - 1;
        }
        if score == self.best_score {
            self.ties += 1;
            if random.below(self.ties) == 0 {
                self.best = self.candidate;
            }
        }
    }
}
