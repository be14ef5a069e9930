//! Control-flow analysis for any of the compiler's forms: order, dominators, loops and estimated frequencies.

use index_vec::{IndexVec, define_index_type, index_vec};
use smallvec::SmallVec;

define_index_type! {
    /// A block in any form. Each of LLVM's keeps its number in the word form.
    pub struct BlockId = u32;
    DISPLAY_FORMAT = "L{}";
}

impl BlockId {
    /// Where a function starts. No edge leads there.
    pub const ENTRY: BlockId = BlockId::from_raw_unchecked(0);
}

define_index_type! {
    pub struct LoopId = u32;
}

/// Something for each block of a function.
pub type PerBlock<T> = IndexVec<BlockId, T>;

/// The blocks at the other ends of one block's edges.
pub type Neighbours = SmallVec<[BlockId; 4]>;

/// How often a loop is guessed to repeat.
const LOOP_REPEATS: f32 = 8.0;
/// The share of a branch that goes to a block which can only panic.
const COLD_SHARE: f32 = 0.001;

pub struct Loop {
    pub header: BlockId,
    pub parent: Option<LoopId>,
    pub depth: usize,
    has_inner_loop: bool,
    /// In reverse postorder, with those of inner loops.
    pub blocks: Vec<BlockId>,
}

pub struct Flow {
    pub successors: PerBlock<Neighbours>,
    /// One entry for each edge from a reachable block.
    pub predecessors: PerBlock<Neighbours>,
    /// The reachable blocks in reverse postorder.
    pub order: Vec<BlockId>,
    /// Each block's place in `order`; `usize::MAX` if it is unreachable.
    pub rank: PerBlock<usize>,
    /// The entry, and a block that is unreachable, is its own.
    pub dominator: PerBlock<BlockId>,
    /// Natural loops, outer before inner.
    pub loops: IndexVec<LoopId, Loop>,
    pub innermost_loop: PerBlock<Option<LoopId>>,
    /// Each block's interval in a walk of the dominator tree.
    subtree: PerBlock<std::ops::Range<usize>>,
}

impl Flow {
    pub fn new(successors: PerBlock<Neighbours>) -> Self {
        let count = successors.len();
        let order = reverse_postorder(count, |id| successors[id].iter().copied());
        let mut rank = index_vec![usize::MAX; count];
        let mut predecessors = index_vec![Neighbours::new(); count];
        let mut has_cycle = false;
        for (place, &block) in order.iter().enumerate() {
            rank[block] = place;
            for &next in &successors[block] {
                has_cycle |= rank[next] <= place;
                predecessors[next].push(block);
            }
        }
        let mut flow = Flow {
            successors,
            predecessors,
            order,
            rank,
            dominator: (0..count).map(BlockId::from_usize).collect(),
            loops: IndexVec::new(),
            innermost_loop: index_vec![None; count],
            subtree: index_vec![0..0; count],
        };
        flow.find_dominators(has_cycle);
        if has_cycle {
            flow.find_loops();
        }
        flow
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.rank[block] != usize::MAX
    }

    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        self.subtree[above].contains(&self.subtree[below].start)
    }

    pub fn common_dominator(&self, mut a: BlockId, mut b: BlockId) -> BlockId {
        while a != b {
            if self.rank[a] > self.rank[b] { a = self.dominator[a] } else { b = self.dominator[b] }
        }
        a
    }

    /// The loops around a block, innermost first.
    pub fn loops_around(&self, block: BlockId) -> impl Iterator<Item = LoopId> {
        std::iter::successors(self.innermost_loop[block], |&inner| self.loops[inner].parent)
    }

    pub fn is_in_loop(&self, block: BlockId, index: LoopId) -> bool {
        self.loops_around(block).any(|around| around == index)
    }

    pub fn loop_depth(&self, block: BlockId) -> usize {
        self.innermost_loop[block].map_or(0, |index| self.loops[index].depth)
    }

    /// Whether the block is in a loop that has no other loop in it.
    pub fn is_in_innermost_loop(&self, block: BlockId) -> bool {
        self.innermost_loop[block].is_some_and(|index| !self.loops[index].has_inner_loop)
    }

    /// Whether the edge leaves the innermost loop of `from`.
    pub fn is_exit(&self, from: BlockId, to: BlockId) -> bool {
        self.innermost_loop[from].is_some_and(|index| !self.is_in_loop(to, index))
    }

    /// Marks the blocks from which every path ends in a block that `is_dead_end`.
    pub fn cold_blocks(&self, is_dead_end: impl Fn(BlockId) -> bool) -> PerBlock<bool> {
        let mut cold: PerBlock<bool> = index_vec![false; self.successors.len()];
        for &block in self.order.iter().rev() {
            let next = &self.successors[block];
            cold[block] = if next.is_empty() { is_dead_end(block) } else { next.iter().all(|&next| cold[next]) };
        }
        cold
    }

    /// How likely an edge is, beside the others that leave its block.
    pub fn odds(&self, from: BlockId, to: BlockId, cold: &PerBlock<bool>) -> f32 {
        match () {
            _ if cold[to] && !cold[from] => COLD_SHARE,
            _ if self.is_exit(from, to) => 1.0 / LOOP_REPEATS,
            _ => 1.0,
        }
    }

    /// Guesses how often each block runs for one call of the function.
    pub fn frequencies(&self, cold: &PerBlock<bool>) -> PerBlock<f32> {
        let mut frequency: PerBlock<f32> = index_vec![0.0; self.successors.len()];
        frequency[BlockId::ENTRY] = 1.0;
        let mut entries: IndexVec<LoopId, f32> = index_vec![0.0; self.loops.len()];
        let exit_counts: IndexVec<LoopId, usize> = self
            .loops
            .indices()
            .map(|index| {
                let targets = self.loops[index].blocks.iter().flat_map(|&block| &self.successors[block]);
                targets.filter(|&&next| !cold[next] && !self.is_in_loop(next, index)).count()
            })
            .collect();
        for &block in &self.order {
            if let Some(index) = self.innermost_loop[block].filter(|&index| self.loops[index].header == block) {
                entries[index] = frequency[block];
                frequency[block] = (frequency[block] * LOOP_REPEATS).min(1e9);
            }
            let share = |next: BlockId| self.odds(block, next, cold);
            let total: f32 = self.successors[block].iter().map(|&next| share(next)).sum();
            for &next in self.successors[block].iter().filter(|&&next| self.rank[next] > self.rank[block]) {
                // What enters a loop leaves it again, however many tests stand before the exit.
                let left = self.loops_around(block).take_while(|&index| !self.is_in_loop(next, index)).last();
                frequency[next] += match left {
                    Some(index) if !cold[next] => entries[index] / exit_counts[index] as f32,
                    _ => frequency[block] * share(next) / total,
                };
            }
        }
        frequency
    }

    /// Cooper, Harvey and Kennedy's iteration. Without a cycle, its first round is right.
    fn find_dominators(&mut self, has_cycle: bool) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &self.order[1..] {
                let is_known = |&from: &BlockId| from == BlockId::ENTRY || self.dominator[from] != from;
                let known = self.predecessors[block].iter().copied().filter(is_known);
                let dominator = known.reduce(|a, b| self.common_dominator(a, b)).expect("an earlier block leads here");
                changed |= std::mem::replace(&mut self.dominator[block], dominator) != dominator && has_cycle;
            }
        }
        let mut size: PerBlock<usize> = index_vec![1; self.successors.len()];
        for &block in self.order[1..].iter().rev() {
            let below = size[block];
            size[self.dominator[block]] += below;
        }
        let mut next_child: PerBlock<usize> = index_vec![1; size.len()];
        self.subtree[BlockId::ENTRY] = 0..size[BlockId::ENTRY];
        for &block in &self.order[1..] {
            let start = next_child[self.dominator[block]];
            next_child[self.dominator[block]] += size[block];
            self.subtree[block] = start..start + size[block];
            next_child[block] = start + 1;
        }
    }

    fn find_loops(&mut self) {
        for &header in &self.order {
            let mut pending: Vec<BlockId> =
                self.predecessors[header].iter().copied().filter(|&from| self.dominates(header, from)).collect();
            if pending.is_empty() {
                continue;
            }
            let index = Some(self.loops.next_idx());
            let parent = std::mem::replace(&mut self.innermost_loop[header], index);
            let mut blocks = vec![header];
            while let Some(block) = pending.pop() {
                if std::mem::replace(&mut self.innermost_loop[block], index) != index {
                    blocks.push(block);
                    pending.extend(&self.predecessors[block]);
                }
            }
            blocks.sort_by_key(|&block| self.rank[block]);
            let depth = parent.map_or(0, |parent| self.loops[parent].depth) + 1;
            parent.into_iter().for_each(|parent| self.loops[parent].has_inner_loop = true);
            self.loops.push(Loop { header, parent, depth, has_inner_loop: false, blocks });
        }
    }
}

/// The reachable blocks, for a pass that needs no more of a [`Flow`] than its order. Of two successors, the first comes
/// first where the graph allows it.
pub fn reverse_postorder<I>(count: usize, successors: impl Fn(BlockId) -> I) -> Vec<BlockId>
where
    I: DoubleEndedIterator<Item = BlockId>,
{
    let mut seen: PerBlock<bool> = index_vec![false; count];
    seen[BlockId::ENTRY] = true;
    let (mut order, mut path) = (Vec::with_capacity(count), Vec::with_capacity(count));
    path.push((BlockId::ENTRY, successors(BlockId::ENTRY)));
    while let Some((block, rest)) = path.last_mut() {
        match rest.next_back() {
            Some(next) if !std::mem::replace(&mut seen[next], true) => path.push((next, successors(next))),
            Some(_) => {}
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}
