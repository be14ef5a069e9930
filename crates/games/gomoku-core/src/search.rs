//! One pass of negamax with alpha-beta, which can stop after any move.
//!
//! Depth is spent by how unlikely a move is: the block of a four costs nothing, and a free move
//! more the lower it ranks. Where it runs out, the search still follows fours and answers open threes.

use crate::board::{Board, Undo};
use crate::candidates::{Candidates, MAX_CANDIDATES};
use crate::lines::NOWHERE;
use crate::threes::Threes;
use boardgame::Step;
use bytemuck::Zeroable;

/// The score for having won already. Each ply on the way there takes one off.
pub const WIN: i16 = 20_000;
/// Scores beyond this are forced wins.
pub const FORCED: i16 = WIN - 100;
const INFINITY: i16 = WIN + 100;
const MAX_PLIES: usize = 32;
/// The depth that the most promising move costs.
pub const PLY: u8 = 4;
/// How many moves are tried in a position with a free choice, other than the root.
const WIDTH: u8 = 7;
/// What it is worth to be the side to move.
const INITIATIVE: i16 = 20;

/// What a position demands of the side to move.
#[derive(Clone, Copy, PartialEq, Zeroable)]
#[repr(u8)]
enum Need {
    /// Nothing.
    Free,
    /// Nothing, and the depth has run out.
    Quiesce,
    /// An answer to an open three.
    Defend,
    /// The block of a four.
    Block,
}

/// A position whose moves are being tried. Scores are for its side to move.
#[derive(Zeroable)]
struct Frame {
    points: [u8; MAX_CANDIDATES],
    count: u8,
    tried: u8,
    need: Need,
    depth: u8,
    alpha: i16,
    beta: i16,
    best_score: i16,
    undo: Undo,
}

impl Frame {
    #[inline(always)]
    fn point(&self) -> u8 {
        self.points[usize::from(self.tried).min(MAX_CANDIDATES - 1)]
    }

    /// The depth that the move in hand costs.
    #[inline(always)]
    fn depth_cost(&self) -> u8 {
        match self.need {
            Need::Block => 0,
            Need::Free => PLY + self.tried,
            Need::Defend | Need::Quiesce => PLY,
        }
    }
}

#[derive(Zeroable)]
pub struct Search {
    pub board: Board,
    frames: [Frame; MAX_PLIES],
    ply: u8,
    candidates: Candidates,
    pub own_threes: Threes,
    enemy_threes: Threes,
    /// By the hash of a position, the point that was best. It only orders moves, so a mix-up does no harm.
    best_points: [u8; 512],
    /// The best first move so far, and its score.
    pub best: u8,
    pub score: i16,
    /// Seeds the noise on the scores of the first moves.
    pub noise_seed: u8,
    /// Whether there is no such noise.
    pub is_noiseless: bool,
    pub nodes: u32,
    /// How many there were when the first move in hand was taken up.
    nodes_before_move: u32,
}

impl Search {
    /// Forgets the last search, so that a move depends on nothing but the position and chance.
    pub fn reset(&mut self) {
        self.board.clear();
        self.best_points.fill(NOWHERE);
        self.own_threes.unbar();
        self.enemy_threes.unbar();
        (self.ply, self.best, self.score, self.nodes) = (0, NOWHERE, 0, 0);
        self.is_noiseless = false;
    }

    /// Starts a pass in a position without a four. Returns false if there is no choice to make.
    pub fn begin_pass(&mut self, depth: u8) -> bool {
        self.open_root(depth, NOWHERE).is_none() && self.frames[0].count > 1
    }

    /// Starts a pass in which the opponent threatens to make five on `five`. Returns the score instead if that needs no
    /// search.
    pub fn open_root(&mut self, depth: u8, five: u8) -> Option<i16> {
        let root = &mut self.frames[0];
        (root.depth, root.alpha, root.beta) = (depth, -INFINITY, INFINITY);
        let score = self.open(five);
        self.best =
            if score.is_some() { self.point_without_search().unwrap_or(NOWHERE) } else { self.frames[0].points[0] };
        score
    }

    /// The moves that the pass tries, from the most promising.
    pub fn first_moves(&self) -> &[u8] {
        &self.frames[0].points[..self.frames[0].count.into()]
    }

    /// The move in a position that is won or lost at a glance.
    fn point_without_search(&mut self) -> Option<u8> {
        let win = self.own_threes.fork(NOWHERE).or_else(|| self.board.trap(&self.own_threes));
        win.or_else(|| self.enemy_threes.fork(NOWHERE).filter(|&point| !self.board.forbids(point))).or_else(|| {
            self.candidates.clear(MAX_CANDIDATES as u8);
            self.candidates.offer_area(&self.board);
            self.candidates.drop_fouls(&mut self.board);
            (self.candidates.count > 0).then_some(self.candidates.points[0])
        })
    }

    /// Ends a pass before its time. If every move so far loses, one that has held out for a while is the better hope.
    pub fn abandon_pass(&mut self) {
        let root = &self.frames[0];
        if root.tried > 0 && root.alpha < -FORCED && self.nodes - self.nodes_before_move > 30 {
            self.best = root.point();
        }
    }

    /// Plays one move or takes one back.
    pub fn step(&mut self) -> Step {
        let [frame, child, ..] = &mut self.frames[usize::from(self.ply)..] else { return Step::Finished };
        if frame.tried == frame.count || frame.alpha >= frame.beta || frame.best_score > FORCED {
            if self.ply == 0 {
                return Step::Finished;
            }
            let score = frame.best_score;
            self.close(score);
            return Step::Visited(0);
        }
        let point = frame.point();
        let noise = if self.ply == 0 && !self.is_noiseless { noise(self.noise_seed, point) } else { 0 };
        (child.alpha, child.beta) = (noise - frame.beta, noise - frame.alpha);
        child.depth = frame.depth.saturating_sub(frame.depth_cost());
        if self.board.forbids(point) {
            self.report(-win_by_fork(self.ply));
            return Step::Visited(0);
        }
        let is_refereed = self.board.is_refereed();
        if is_refereed {
            self.board.lines().0.live_threes(0, &mut self.own_threes);
            self.board.drop_overlines(self.board.mover(), &mut self.own_threes);
        }
        let own = self.board.lines().0;
        let Some(five) = own.five_after(if is_refereed { &self.own_threes } else { &own.threes }, point) else {
            self.report(win_by_fork(self.ply));
            return Step::Visited(0);
        };
        self.board.play(point, &mut frame.undo);
        self.nodes += 1;
        self.ply += 1;
        // The referee takes half as long as the rest of a node.
        let work = 1 + u16::from(is_refereed && self.nodes.is_multiple_of(2));
        if let Some(score) = self.open(five) {
            self.close(score);
            return Step::Visited(work);
        }
        // Finding the defences to an open three takes as long as the rest of a node.
        Step::Visited(work + u16::from(self.frames[usize::from(self.ply)].need == Need::Defend))
    }

    /// Lists the moves of the position in hand, in which the opponent threatens to make five on `five`. Returns its
    /// score instead if that needs no search.
    fn open(&mut self, five: u8) -> Option<i16> {
        let Self { board, candidates, own_threes, enemy_threes, ply, .. } = self;
        let (own, estimate) = (board.lines().0, estimate(board));
        let Some((above, [frame, _, ..])) = self.frames.split_at_mut_checked((*ply).into()) else {
            return Some(estimate);
        };
        (frame.tried, frame.best_score) = (0, -win_by_fork(*ply + 1));
        if five != NOWHERE {
            (frame.need, frame.points[0], frame.count, frame.best_score) = (Need::Block, five, 1, -INFINITY);
            return None;
        }
        own.live_threes(0, own_threes);
        if board.is_refereed() {
            board.judge_threes(board.mover(), own_threes);
        }
        if own_threes.fork(NOWHERE).is_some() || board.is_refereed() && board.trap(own_threes).is_some() {
            return Some(win_by_fork(*ply));
        }
        board.lines().1.live_threes(0, enemy_threes);
        if board.is_refereed() {
            board.judge_threes(board.mover().other(), enemy_threes);
        }
        let threatened = enemy_threes.fork(NOWHERE).is_some();
        // Far from the root, a run of fours has to begin with a promising one.
        let least_threes = if matches!(above, [] | [_] | [.., Frame { need: Need::Block, .. }]) { 1 } else { 2 };
        if threatened {
            frame.need = Need::Defend;
            candidates.clear(MAX_CANDIDATES as u8);
            candidates.offer_defences(board, own_threes, enemy_threes);
            candidates.offer_fours(board, own_threes, least_threes);
        } else if frame.depth > 0 {
            frame.need = Need::Free;
            candidates.clear(if *ply == 0 { MAX_CANDIDATES as u8 } else { WIDTH });
            candidates.offer_area(board);
            if candidates.count == 0 {
                return Some(0);
            }
        } else {
            if estimate >= frame.beta {
                return Some(estimate);
            }
            (frame.need, frame.best_score, frame.alpha) = (Need::Quiesce, estimate, frame.alpha.max(estimate));
            // Going on only with the threes that the last four made spares trying the same fours in every order.
            if let [.., Frame { need: Need::Quiesce, undo, .. }, _] = above {
                board.lines().0.live_threes(undo.threes, own_threes);
                if board.is_refereed() {
                    board.drop_overlines(board.mover(), own_threes);
                }
            }
            candidates.clear(WIDTH);
            candidates.offer_fours(board, own_threes, least_threes);
        }
        // Further down, a foul is found out only if its turn comes, and then loses.
        if *ply == 0 {
            candidates.drop_fouls(board);
        }
        if candidates.count == 0 {
            return Some(frame.best_score);
        }
        candidates.prefer(if *ply == 0 { self.best } else { self.best_points[usize::from(board.hash % 512)] });
        (frame.points, frame.count) = (candidates.points, candidates.count);
        None
    }

    /// Leaves the position in hand, which is worth `score` to its side to move.
    fn close(&mut self, score: i16) {
        self.ply -= 1;
        let frame = &self.frames[usize::from(self.ply)];
        self.board.take_back(frame.point(), &frame.undo);
        self.report(-score);
    }

    /// Takes the score of the move in hand.
    fn report(&mut self, mut score: i16) {
        let frame = &mut self.frames[usize::from(self.ply)];
        let point = frame.point();
        if self.ply == 0 && !self.is_noiseless && score.abs() < FORCED {
            score += noise(self.noise_seed, point);
        }
        if score > frame.alpha {
            frame.alpha = score;
            self.best_points[usize::from(self.board.hash % 512)] = point;
            if self.ply == 0 {
                self.score = score;
                // When every move loses, the one that the last pass could not refute holds out longest.
                if score > -FORCED || frame.depth == PLY {
                    self.best = point;
                }
            }
        }
        if self.ply == 0 {
            self.nodes_before_move = self.nodes;
        }
        frame.best_score = frame.best_score.max(score);
        frame.tried += 1;
    }
}

/// The score at a glance. The side to move can use its lines first, so they count for more.
#[inline(always)]
pub fn estimate(board: &Board) -> i16 {
    let (own, enemy) = board.lines();
    own.value + (own.value >> 1) - enemy.value + INITIATIVE
}

/// The score of a side that takes a fork at `ply`.
#[inline(always)]
fn win_by_fork(ply: u8) -> i16 {
    WIN - 3 - i16::from(ply)
}

/// What is added to the score of a first move, so that games differ.
#[inline(always)]
fn noise(noise_seed: u8, point: u8) -> i16 {
    i16::from((point ^ noise_seed).wrapping_mul(157) >> 4)
}
