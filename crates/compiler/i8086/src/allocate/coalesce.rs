//! Merges the two sides of copies, the most frequent first, where their lives do not conflict.

use super::graph::{Graph, Node};
use crate::flow::{Flow, PerBlock};
use crate::machine::{Function, PerRegister, Register, RegisterSet};

pub fn run(function: &mut Function, flow: &Flow, weights: &PerBlock<f32>) {
    // Merging shows that some conflicts were between two names of one value, so a second round finds more.
    for _ in 0..2 {
        let mut copies: Vec<(f32, Register, Register)> = Vec::new();
        for &id in &flow.order {
            let own = function.blocks[id].instructions.iter().filter_map(|instruction| instruction.as_copy());
            copies.extend(
                own.filter(|(to, from)| to.is_virtual() && from.is_virtual()).map(|(to, from)| {
                    (weights[id] * if function.variables[to].is_merge { 1.5 } else { 1.0 }, to, from)
                }),
            );
        }
        copies.retain(|(_, to, from)| to != from);
        if copies.is_empty() {
            return;
        }
        copies.sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut nodes = Graph::of_conflicts(function, flow, weights).nodes;
        let mut leaders = Leaders(nodes.indices().collect());
        for (_, to, from) in copies {
            let (mut kept, mut gone) = (leaders.find(to), leaders.find(from));
            if nodes[gone].neighbours.len() > nodes[kept].neighbours.len() {
                (kept, gone) = (gone, kept);
            }
            let is_merge = function.variables[to].is_merge;
            if kept == gone
                || !suit_each_other(&nodes[kept], &nodes[gone], is_merge)
                || nodes[gone].neighbours.iter().any(|&neighbour| leaders.find(neighbour) == kept)
            {
                continue;
            }
            leaders.0[gone] = kept;
            let Node { neighbours, class, taken, .. } = std::mem::take(&mut nodes[gone]);
            let node = &mut nodes[kept];
            node.neighbours.extend(neighbours);
            (node.class, node.taken) = (node.class & class, node.taken | taken);
            let gone = function.variables[gone];
            let kept = &mut function.variables[kept];
            (kept.home, kept.is_merge) = (kept.home.or(gone.home), kept.is_merge || gone.is_merge);
            kept.wish = kept.wish.or(gone.wish);
        }
        for register in function.instructions_mut().flat_map(|instruction| instruction.registers_mut()) {
            *register = leaders.find(*register);
        }
    }
}

/// A merge must not take the last register from either side. Paths that meet are merged even so: in the frame they
/// then share a slot, where otherwise each would need a load and a store.
fn suit_each_other(a: &Node, b: &Node, is_merge: bool) -> bool {
    let shared: RegisterSet = a.available() & b.available();
    let either_is_homeless = a.available().is_empty() || b.available().is_empty();
    !shared.is_empty() || is_merge && (either_is_homeless || a.class.intersects(b.class))
}

struct Leaders(PerRegister<Register>);

impl Leaders {
    fn find(&mut self, mut register: Register) -> Register {
        while self.0[register] != register {
            self.0[register] = self.0[self.0[register]];
            register = self.0[register];
        }
        register
    }
}
