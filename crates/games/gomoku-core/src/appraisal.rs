//! Scores a position for analysis, by passes of the search up to a given depth.

use crate::board::{CENTRE, Undo, to_move};
use crate::lines::NOWHERE;
use crate::player::{NODES_PER_SCAN, NODES_PER_SLICE};
use crate::rules::Position;
use crate::search::{FORCED, PLY, Search, WIN, estimate};
use boardgame::{Appraisal, Game, Score, Shortlist, Step, Value};
use bytemuck::Zeroable;

/// The search's score for one point of an estimate.
const POINT: i16 = 12;
/// An appraisal may visit this many positions, and twice as many for each ply of its depth. Runs of fours have no other
/// limit, and can take hours.
const NODES: u32 = 40;

/// How far an appraisal has come.
#[derive(Zeroable)]
pub struct Appraiser {
    /// The rows that have been put on the engine's board.
    rows: u8,
    /// The number of the pass in hand, or 0 before the first.
    pass: u8,
    last_pass: u8,
    /// Where the opponent threatens to make five.
    threat: u8,
    /// The scores of the last two whole passes, the later one first. Before the first pass they are those at a glance.
    scores: [i16; 2],
    /// Whether the position has moves that were searched.
    has_searched: bool,
}

impl Appraiser {
    pub fn new(search: &mut Search, depth: u8) -> Self {
        search.reset();
        search.is_noiseless = true;
        Self { last_pass: depth, ..Self::zeroed() }
    }

    /// Works for one slice.
    pub fn think(&mut self, search: &mut Search, position: &Position) -> Option<Appraisal> {
        if let (0, Some(result)) = (self.rows, position.result()) {
            return Some(Appraisal { score: Score::of_result(result, position.to_move()), best: None });
        }
        let mut nodes = 0;
        let score = loop {
            if nodes >= NODES_PER_SLICE {
                return None;
            } else if self.rows < Position::ROWS {
                nodes += search.board.copy_row(position, self.rows, &mut search.own_threes).max(1);
                self.rows += 1;
            } else if self.pass == 0 {
                nodes += NODES_PER_SCAN;
                self.scores = [estimate(&search.board); 2];
                if let Some(score) = self.glance(search, position).or_else(|| self.begin_pass(search)) {
                    break score;
                }
            } else if search.nodes > NODES << self.last_pass {
                break self.score();
            } else if let Step::Visited(visited) = search.step() {
                nodes += visited;
            } else {
                self.scores = [search.score, self.scores[0]];
                if self.pass == self.last_pass || search.score.abs() > FORCED {
                    break self.score();
                }
                self.begin_pass(search);
            }
        };
        let best = (search.best != NOWHERE).then(|| to_move(search.best)).filter(|&step| position.is_legal(step));
        Some(Appraisal { score, best: best.or_else(|| position.moves().next()) })
    }

    /// The score of an empty board, of a five that can be made, or of one that cannot be stopped.
    fn glance(&mut self, search: &mut Search, position: &Position) -> Option<Score> {
        let (board, side) = (&mut search.board, position.to_move());
        if position.stones == 0 {
            search.best = CENTRE;
            return Some(Score::Estimate(0));
        }
        if let Some(five) = board.five(side) {
            search.best = five;
            return Some(Score::Solved(Value::Win(1)));
        }
        self.threat = board.five(side.other()).unwrap_or(NOWHERE);
        if self.threat == NOWHERE {
            return None;
        }
        search.best = self.threat;
        let (is_forbidden, undo) = (board.forbids(self.threat), &mut Undo::default());
        board.play(self.threat, undo);
        let is_lost = is_forbidden || board.five(side.other()).is_some();
        board.take_back(self.threat, undo);
        is_lost.then_some(Score::Solved(Value::Loss(2)))
    }

    /// Returns the score instead, if that needs no search.
    fn begin_pass(&mut self, search: &mut Search) -> Option<Score> {
        self.pass += 1;
        let score = search.open_root(self.pass * PLY, self.threat);
        self.has_searched = score.is_none();
        self.scores = [score?; 2];
        Some(self.score())
    }

    /// An estimate favours whoever moved last within the horizon, so it is the mean of two passes.
    fn score(&self) -> Score {
        let [last, earlier] = self.scores;
        if last.abs() > FORCED {
            return Score::forced(last > 0, (WIN - last.abs()) as u8);
        }
        Score::Estimate((last + earlier).saturating_mul(Score::POINT / 2) / POINT)
    }

    /// The most promising of the moves that were searched.
    pub fn shortlist(&self, search: &Search) -> Shortlist {
        let mut list = Shortlist::new();
        for &point in if self.has_searched { search.first_moves() } else { &[] } {
            _ = list.try_push(to_move(point));
        }
        list
    }
}
