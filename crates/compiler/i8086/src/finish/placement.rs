//! Improves an order of blocks by what its jumps would cost, in bytes and in time.
//!
//! A *chain* is a run of blocks that fall into each other. For each jump in turn, this tries moving the chain at either
//! end next to the other end, and keeps a move that lowers the cost. That lets jumps fall through, and brings the targets
//! of conditional jumps within their reach of 127 bytes.

use std::ops::Range;

use index_vec::index_vec;

use crate::encode;
use crate::flow::{BlockId, Flow, PerBlock};
use crate::machine::{Block, Exit, Function};

const REACH: usize = 124;
/// The outliner has yet to shorten code that is built for size.
const REACH_BEFORE_OUTLINING: usize = 136;
/// An 8088 fetches this many bytes in the time that a conditional jump takes longer if it is taken.
const TAKEN_TIME: f32 = 2.0;
/// One more jump costs so many times that.
const WHOLE_JUMP: f32 = 3.0;
/// The work for one function, in blocks that are looked at.
const MOST_WORK: usize = 600_000;
const ROUNDS: usize = 3;

struct Model<'a> {
    function: &'a Function,
    bytes: PerBlock<usize>,
    /// What it costs in time to jump along each of a block's first two edges.
    times: PerBlock<[f32; 2]>,
    reach: usize,
    offsets: PerBlock<usize>,
    /// Where the latest long jump to each block is. Others can borrow it.
    lenders: PerBlock<Option<usize>>,
    work: usize,
}

fn code_bytes(block: &Block) -> usize {
    block.instructions.iter().map(encode::length).sum()
}

/// The jumps that a block needs if `next` follows it: the index of each one's edge, and whether it is conditional.
fn jumps(exit: &Exit, next: Option<BlockId>) -> &'static [(usize, bool)] {
    match *exit {
        Exit::Jump(target) if Some(target) != next => &[(0, false)],
        Exit::Branch(_, [taken, _]) if Some(taken) == next => &[(1, true)],
        Exit::Branch(_, [_, other]) if Some(other) == next => &[(0, true)],
        Exit::Branch(..) => &[(0, true), (1, false)],
        _ => &[],
    }
}

impl<'a> Model<'a> {
    fn new(function: &'a Function, flow: &Flow) -> Self {
        let cold = function.cold_blocks(flow);
        let frequency = flow.frequencies(&cold);
        let times = |id: BlockId| {
            let odds = [0, 1].map(|side| flow.successors[id].get(side).map_or(0.0, |&next| flow.odds(id, next, &cold)));
            let share = if function.optimizes_for_size(flow, id) { 0.01 } else { function.time_share().max(0.1) };
            odds.map(|own| {
                TAKEN_TIME * share / (1.0 - share) * frequency[id] * own / (odds[0] + odds[1]).max(f32::MIN_POSITIVE)
            })
        };
        let is_outlined = function.optimizes_for_size(flow, BlockId::ENTRY);
        Model {
            function,
            bytes: function.blocks.iter().map(code_bytes).collect(),
            times: function.blocks.indices().map(times).collect(),
            reach: if is_outlined { REACH_BEFORE_OUTLINING } else { REACH },
            offsets: index_vec![0; function.blocks.len()],
            lenders: index_vec![None; function.blocks.len()],
            work: 0,
        }
    }

    fn jumps(&self, order: &[BlockId], at: usize) -> &'static [(usize, bool)] {
        jumps(&self.function.blocks[order[at]].exit, order.get(at + 1).copied())
    }

    fn cost(&mut self, order: &[BlockId]) -> f32 {
        self.work += order.len();
        let mut end = 0;
        for (at, &id) in order.iter().enumerate() {
            (self.offsets[id], self.lenders[id]) = (end, None);
            end += self.bytes[id] + 2 * self.jumps(order, at).len();
        }
        let mut cost = 0.0;
        for (at, &id) in order.iter().enumerate() {
            let (here, targets) = (self.offsets[id] + self.bytes[id], self.function.blocks[id].exit.targets());
            for &(side, is_conditional) in self.jumps(order, at) {
                let (target, taken) = (targets[side], self.times[id][side]);
                let whole = WHOLE_JUMP * taken;
                cost += if self.offsets[target].abs_diff(here) <= self.reach {
                    2.0 + if is_conditional { taken } else { whole }
                } else if is_conditional && self.lenders[target].is_some_and(|lender| here - lender <= self.reach) {
                    2.0 + taken + whole
                } else {
                    self.lenders[target] = Some(here);
                    // The other edge hops over the long jump.
                    whole + if is_conditional { 5.0 + self.times[id][1 - side] } else { 3.0 }
                };
            }
        }
        cost
    }

    fn falls_through(&self, order: &[BlockId], at: usize) -> bool {
        let exit = &self.function.blocks[order[at]].exit;
        !matches!(exit, Exit::Table(_)) && order.get(at + 1).is_some_and(|next| exit.targets().contains(next))
    }

    fn chain(&self, order: &[BlockId], at: usize) -> Range<usize> {
        let start = (0..at).rfind(|&before| !self.falls_through(order, before)).map_or(0, |before| before + 1);
        start..(at..order.len()).find(|&last| !self.falls_through(order, last)).map_or(order.len(), |last| last + 1)
    }

    /// The blocks that might move for the sake of this jump, each with the place that they would go to.
    fn moves(&self, order: &[BlockId], from: usize, to: usize) -> Vec<(Range<usize>, usize)> {
        let (source, target) = (self.chain(order, from), self.chain(order, to));
        let mut moves = vec![
            (to..target.end, from + 1),
            (source.start..from + 1, to),
            (to..to + 1, from + 1),
            (from..from + 1, to),
            (from + 1..source.end, target.end),
        ];
        if self.offsets[order[from]].abs_diff(self.offsets[order[to]]) > self.reach / 2 {
            moves.extend([source.start, source.end].map(|place| (target.clone(), place)));
            moves.extend([target.start, target.end].map(|place| (source.clone(), place)));
            moves.extend([(to..target.end, source.end), (from + 1..to, target.end)]);
        }
        // The entry stays first.
        moves.retain(|(run, place)| {
            run.start > 0 && *place > 0 && !run.is_empty() && !(run.start..=run.end).contains(place)
        });
        moves
    }
}

pub fn improve(function: &Function, flow: &Flow, order: &mut Vec<BlockId>) {
    if order.len() < 3 {
        return;
    }
    let mut model = Model::new(function, flow);
    let (mut lowest, mut trial) = (model.cost(order), order.clone());
    for _ in 0..ROUNDS {
        let before = lowest;
        for from in 0..order.len() {
            let targets = function.blocks[order[from]].exit.targets();
            let places = model
                .jumps(order, from)
                .iter()
                .filter_map(|&(side, _)| order.iter().position(|&id| id == targets[side]));
            for (run, place) in Vec::from_iter(places.flat_map(|to| model.moves(order, from, to))) {
                if model.work > MOST_WORK {
                    return;
                }
                trial.clone_from(order);
                match place < run.start {
                    true => trial[place..run.end].rotate_right(run.len()),
                    false => trial[run.start..place].rotate_left(run.len()),
                }
                let cost = model.cost(&trial);
                if cost < lowest - 0.1 {
                    std::mem::swap(order, &mut trial);
                    lowest = cost;
                    break;
                }
            }
        }
        if lowest == before {
            break;
        }
    }
}

/// Copies a distant trap to a gap between chains, near a check in a loop. The check then falls through if it passes.
pub fn add_islands(function: &mut Function) {
    if function.blocks.iter().all(|block| block.exit != Exit::End || block.returns()) {
        return;
    }
    let (flow, mut order) = (function.flow(), Vec::from_iter(function.blocks.indices()));
    let mut model = Model::new(function, &flow);
    model.cost(&order);
    let end = |id: BlockId| model.offsets[id] + model.bytes[id];
    let gaps = Vec::from_iter(function.blocks.indices().filter(|id| !model.falls_through(&order, id.index())));
    // The block that each island follows, the trap, and the checks that use it.
    let mut islands: Vec<(BlockId, BlockId, Vec<BlockId>)> = Vec::new();
    for id in function.blocks.indices().filter(|&id| !function.optimizes_for_size(&flow, id)) {
        let Exit::Branch(_, targets) = function.blocks[id].exit else { continue };
        let is_near = |offset: usize| offset.abs_diff(end(id)) < REACH - 8;
        let is_distant_trap = |&target: &BlockId| {
            let block = &function.blocks[target];
            block.exit == Exit::End
                && !block.returns()
                && block.instructions.len() == 1
                && model.offsets[target].abs_diff(end(id)) > REACH
        };
        let Some(trap) = targets.into_iter().find(is_distant_trap) else { continue };
        match islands.iter_mut().find(|(gap, own, _)| *own == trap && is_near(end(*gap))) {
            Some((.., checks)) => checks.push(id),
            None => islands.extend(gaps.iter().rfind(|&&gap| is_near(end(gap))).map(|&gap| (gap, trap, vec![id]))),
        }
    }
    for (gap, trap, checks) in islands {
        let island = function.blocks.push(function.blocks[trap].clone());
        order.insert(order.iter().position(|&id| id == gap).expect("every block is there") + 1, island);
        for check in checks {
            function.blocks[check].exit.targets_mut().iter_mut().filter(|it| **it == trap).for_each(|it| *it = island);
        }
    }
    function.reorder(&order);
    function.drop_unreachable_blocks();
}
