//! Which variables are live at the ends of blocks, for any of the compiler's forms.

use crate::flow::{BlockId, Flow};

/// Each list is sorted.
pub struct Liveness {
    pub live_in: Vec<Vec<usize>>,
    pub live_out: Vec<Vec<usize>>,
}

/// Collects each block's reads and writes, in the order in which they happen.
pub struct Accesses {
    /// For each variable, the blocks that read it before they write it.
    exposed: Vec<Vec<BlockId>>,
    written: Vec<Vec<BlockId>>,
}

impl Accesses {
    pub fn new(variables: usize) -> Accesses {
        Accesses { exposed: vec![Vec::new(); variables], written: vec![Vec::new(); variables] }
    }

    pub fn read(&mut self, block: BlockId, variable: usize) {
        if self.written[variable].last() != Some(&block) && self.exposed[variable].last() != Some(&block) {
            self.exposed[variable].push(block);
        }
    }

    pub fn write(&mut self, block: BlockId, variable: usize) {
        if self.written[variable].last() != Some(&block) {
            self.written[variable].push(block);
        }
    }

    /// Walks up from each read, so the work is proportional to the answer.
    pub fn solve(self, flow: &Flow) -> Liveness {
        let blocks = flow.successors.len();
        let mut liveness = Liveness { live_in: vec![Vec::new(); blocks], live_out: vec![Vec::new(); blocks] };
        let mut writes = vec![usize::MAX; blocks];
        for (variable, (mut pending, written)) in self.exposed.into_iter().zip(self.written).enumerate() {
            written.into_iter().for_each(|block| writes[block] = variable);
            while let Some(block) = pending.pop() {
                if liveness.live_in[block].last() == Some(&variable) {
                    continue;
                }
                liveness.live_in[block].push(variable);
                for &from in &flow.predecessors[block] {
                    if liveness.live_out[from].last() != Some(&variable) {
                        liveness.live_out[from].push(variable);
                        pending.extend((writes[from] != variable).then_some(from));
                    }
                }
            }
        }
        liveness
    }
}

impl Liveness {
    pub fn is_live_in(&self, block: BlockId, variable: usize) -> bool {
        self.live_in[block].binary_search(&variable).is_ok()
    }
}
