//! One pass of negamax with alpha-beta, which can stop after any step.

use crate::board::{Board, Turned};
use crate::endgame::{self, Endgame, final_score};
use crate::evaluation::{DISC, Node, Weights};
use crate::order::{MoveOrder, Ranked};
use boardgame::{Cell, Step};
use bytemuck::Zeroable;

/// The deepest pass.
pub const MAX_DEPTH: u8 = 14;
/// Beyond any score.
pub const INFINITY: i16 = 10_000;
/// From this depth, or in a solving pass this many empty cells, a good order is worth an estimate of each move.
const RANKING_DEPTH: u8 = 5;
const RANKING_EMPTIES: u8 = 8;
/// The endgame needs no patterns or estimates, so this many of its nodes take as long as one of the search.
const ENDGAME_NODES_PER_NODE: u16 = 5;

/// A position whose moves are being tried. Scores are for its side to move.
#[derive(Zeroable)]
struct Frame {
    node: Node,
    untried: Ranked,
    /// How many of the untried moves have yet to be ranked by the position that they lead to.
    unranked: u8,
    /// The move that was best before is still to be tried. The others need no rank unless it disappoints.
    awaits_hash_move: bool,
    hash: u16,
    depth: u8,
    /// The side to move is not the one that the frame above expects.
    passed: bool,
    alpha: i16,
    beta: i16,
    best_score: i16,
    /// The move in hand.
    cell: u8,
    /// It is searched only for whether it beats the best so far.
    null_window: bool,
    /// It did, so it has to be searched again for its score.
    re_search: bool,
}

#[derive(Zeroable)]
pub struct Search {
    frames: [Frame; MAX_DEPTH as usize + 1],
    ply: u8,
    /// Whether the pass goes to the end of the game, and takes no short cuts.
    solving: bool,
    order: MoveOrder,
    endgame: Endgame,
    turned: Turned,
    /// Seeds the noise on the scores of the first moves. With 0 there is none.
    pub noise_seed: u8,
    /// The best first move so far, and its score.
    pub best: u8,
    pub score: i16,
    /// The nodes of the step in hand. The endgame's quicker ones count for a share each.
    visited: u16,
    pub nodes: u32,
}

impl Search {
    pub fn reset(&mut self, board: &Board) {
        self.frames[0].node = Node::new(board);
        self.order.clear();
        (self.best, self.score, self.nodes, self.noise_seed) = (0, -INFINITY, 0, 0);
    }

    pub fn root(&self) -> &Node {
        &self.frames[0].node
    }

    /// Starts a pass that looks for a score between `-window` and `window`. The side to move must have a move.
    pub fn begin_pass(&mut self, depth: u8, window: i16) {
        let root = &mut self.frames[0];
        (self.ply, self.solving) = (0, depth >= root.node.empties);
        (root.depth, root.alpha, root.beta) = (depth, -window, window);
        if self.score > -INFINITY {
            self.order.note_best(MoveOrder::hash(&root.node.board), 0, self.best);
        }
        root.open(&root.node.board.moves(), &self.order, 0, self.solving);
    }

    /// Looks at one more position, or leaves one.
    pub fn step(&mut self, weights: &Weights) -> Step {
        self.visited = 0;
        if self.advance(weights) { Step::Finished } else { Step::Visited(self.visited) }
    }

    /// Returns whether the pass is over.
    fn advance(&mut self, weights: &Weights) -> bool {
        let frame = &mut self.frames[usize::from(self.ply)];
        if frame.alpha >= frame.beta {
            return self.close();
        }
        if !core::mem::take(&mut frame.re_search) {
            if frame.unranked > 0 && !frame.awaits_hash_move {
                self.rank_move(weights);
                return false;
            }
            let Some(cell) = frame.untried.take_best() else { return self.close() };
            (frame.cell, frame.awaits_hash_move) = (cell, false);
            frame.null_window = frame.best_score > -INFINITY && frame.depth > 1;
        }
        if let Some(score) = self.try_move(weights) {
            self.report(score);
        }
        false
    }

    /// Ranks one more untried move, by the position that it leads to.
    fn rank_move(&mut self, weights: &Weights) {
        let [frame, child, ..] = &mut self.frames[usize::from(self.ply)..] else { return };
        frame.unranked -= 1;
        let cell = frame.untried.cell(frame.unranked);
        child.node.set_played(&frame.node, cell, &mut self.turned);
        child.node.update_patterns(&frame.node, cell, &self.turned);
        let moves = child.node.board.moves().counts();
        // A move that leaves few replies is quick to prove.
        let replies_penalty = if self.solving { i16::from(moves[0]) * 2 * DISC } else { 0 };
        frame.untried.set_rank(frame.unranked, -(child.node.evaluate(moves, weights) + replies_penalty) >> 3);
        (self.nodes, self.visited) = (self.nodes + 1, 1);
    }

    /// Plays the move in hand. Returns its score, unless that takes a frame of its own.
    #[inline(always)]
    fn try_move(&mut self, weights: &Weights) -> Option<i16> {
        let noise = self.noise();
        let [frame, child, ..] = &mut self.frames[usize::from(self.ply)..] else { return None };
        child.node.set_played(&frame.node, frame.cell, &mut self.turned);
        child.depth = frame.depth - 1;
        child.alpha = noise - if frame.null_window { frame.alpha + 1 } else { frame.beta };
        child.beta = noise - frame.alpha;
        (self.nodes, self.visited) = (self.nodes + 1, 1);
        if self.solving && child.node.empties <= endgame::EMPTIES {
            let score = self.endgame.solve(&child.node.board, child.node.lead, child.alpha, child.beta);
            self.visited += self.endgame.nodes / ENDGAME_NODES_PER_NODE;
            return Some(-score);
        }
        child.node.update_patterns(&frame.node, frame.cell, &self.turned);
        let mut moves = child.node.board.moves();
        let mut counts = moves.counts();
        child.passed = counts[0] == 0;
        if child.passed {
            child.node.pass();
            (child.alpha, child.beta) = (-child.beta, -child.alpha);
            moves.set_swapped(&{ moves });
            counts = [counts[1], 0];
        }
        if counts[0] == 0 {
            return Some(child.for_frame_above(final_score(child.node.lead)));
        }
        if !self.solving {
            let estimate = child.node.evaluate(counts, weights);
            if child.is_settled_by(estimate) {
                return Some(child.for_frame_above(estimate));
            }
        }
        self.ply += 1;
        child.open(&moves, &self.order, self.ply, self.solving);
        None
    }

    /// What is added to the score of the move in hand, so that games differ: at the root, up to a disc.
    #[inline(always)]
    fn noise(&self) -> i16 {
        if self.ply > 0 || self.noise_seed == 0 {
            0
        } else {
            ((self.frames[0].cell ^ self.noise_seed).wrapping_mul(157) / 4).into()
        }
    }

    /// Leaves the frame in hand. Returns whether it was the root.
    fn close(&mut self) -> bool {
        let frame = &self.frames[usize::from(self.ply)];
        let Some(above) = self.ply.checked_sub(1) else { return true };
        self.ply = above;
        self.report(frame.for_frame_above(frame.best_score));
        false
    }

    /// Takes the score of the move in hand.
    fn report(&mut self, score: i16) {
        let score = score + self.noise();
        let frame = &mut self.frames[usize::from(self.ply)];
        if score > frame.alpha {
            if self.ply == 0 {
                (self.best, self.score) = (frame.cell, score);
            }
            if frame.null_window && score < frame.beta {
                (frame.re_search, frame.null_window) = (true, false);
                return;
            }
            frame.alpha = score;
            self.order.note_best(frame.hash, self.ply, frame.cell);
        } else {
            self.order.note_worse(self.ply, frame.cell);
        }
        frame.best_score = frame.best_score.max(score);
    }
}

impl Frame {
    #[inline(always)]
    fn for_frame_above(&self, score: i16) -> i16 {
        if self.passed { score } else { -score }
    }

    /// Whether the search ends here, or is unlikely to bring `estimate` back between alpha and beta.
    #[inline(always)]
    fn is_settled_by(&self, estimate: i16) -> bool {
        let margin = (3 + i16::from(self.depth)) * DISC;
        self.depth == 0 || estimate - margin >= self.beta || estimate + margin <= self.alpha
    }

    fn open(&mut self, moves: &Board, order: &MoveOrder, ply: u8, solving: bool) {
        self.hash = MoveOrder::hash(&self.node.board);
        let hash_move = order.best_move(self.hash);
        self.awaits_hash_move = hash_move < 64 && moves.at(Cell(hash_move))[0];
        self.untried.fill(moves, |cell| if cell == hash_move { Ranked::TOP } else { order.history(ply, cell) });
        let worth_ranking = self.depth >= if solving { RANKING_EMPTIES } else { RANKING_DEPTH };
        let others = self.untried.len() - u8::from(self.awaits_hash_move);
        self.unranked = if worth_ranking && others > 1 { others } else { 0 };
        (self.best_score, self.re_search) = (-INFINITY, false);
    }
}
