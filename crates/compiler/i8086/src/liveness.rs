//! Which variables are live at the ends of blocks, for any of the compiler's forms.

use index_vec::{Idx, IndexVec, index_vec};
use smallvec::SmallVec;

use crate::flow::{BlockId, Flow, PerBlock};

/// Each list is sorted.
pub struct Liveness<V> {
    pub live_in: PerBlock<Vec<V>>,
    pub live_out: PerBlock<Vec<V>>,
}

/// Collects each block's reads and writes, in the order in which they happen.
pub struct Accesses<V: Idx> {
    /// For each variable, the blocks that read it before they write it.
    exposed: IndexVec<V, SmallVec<[BlockId; 4]>>,
    written: IndexVec<V, SmallVec<[BlockId; 4]>>,
}

impl<V: Idx> Accesses<V> {
    pub fn new(variables: usize) -> Self {
        Accesses { exposed: index_vec![SmallVec::new(); variables], written: index_vec![SmallVec::new(); variables] }
    }

    pub fn read(&mut self, block: BlockId, variable: V) {
        if self.written[variable].last() != Some(&block) && self.exposed[variable].last() != Some(&block) {
            self.exposed[variable].push(block);
        }
    }

    pub fn write(&mut self, block: BlockId, variable: V) {
        if self.written[variable].last() != Some(&block) {
            self.written[variable].push(block);
        }
    }

    /// Walks up from each read, so the work is proportional to the answer.
    pub fn solve(self, flow: &Flow) -> Liveness<V> {
        let blocks = flow.successors.len();
        let mut liveness =
            Liveness { live_in: index_vec![Vec::new(); blocks], live_out: index_vec![Vec::new(); blocks] };
        let mut writes: PerBlock<Option<V>> = index_vec![None; blocks];
        for ((variable, mut pending), written) in self.exposed.into_iter_enumerated().zip(self.written) {
            written.into_iter().for_each(|block| writes[block] = Some(variable));
            while let Some(block) = pending.pop() {
                if liveness.live_in[block].last() == Some(&variable) {
                    continue;
                }
                liveness.live_in[block].push(variable);
                for &from in &flow.predecessors[block] {
                    if liveness.live_out[from].last() != Some(&variable) {
                        liveness.live_out[from].push(variable);
                        pending.extend((writes[from] != Some(variable)).then_some(from));
                    }
                }
            }
        }
        liveness
    }
}

impl<V: Idx> Liveness<V> {
    pub fn is_live_in(&self, block: BlockId, variable: V) -> bool {
        self.live_in[block].binary_search(&variable).is_ok()
    }
}
