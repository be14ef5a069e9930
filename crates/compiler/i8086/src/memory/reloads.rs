//! Repeats a load, or a cheap step from one value, where its result is needed, if that is far from where it stood.

use llvm_text::{Cast, Function, Instruction, LocalId, Module, Operation};

use super::Overlaps;
use super::aliases::{Aliases, Object, Place, Span, Way};
use crate::flow::{BlockId, Flow, PerBlock};

/// A value is likely to keep its register over so many of LLVM's instructions, if none is a call.
const NEAR: usize = 8;
/// A value with more uses is left alone, which bounds the work.
const MAX_USES: usize = 16;

/// An instruction, and where it is to stand. Of several at one place, the latest made comes first.
struct Node {
    place: Place,
    instruction: Option<Instruction>,
}

/// A node that names a value, and where it needs it. A phi needs it at the end of another block.
#[derive(Clone, Copy, PartialEq)]
struct Use {
    node: usize,
    place: Place,
}

struct Mover<'a> {
    aliases: Aliases<'a>,
    flow: &'a Flow,
    time_counts: bool,
    nodes: Vec<Node>,
    uses: Vec<Vec<Use>>,
}

/// A repetition, and the uses that it serves.
type Group = (Place, Vec<Use>);

pub fn run(function: &mut Function, flow: &Flow, module: &Module, overlaps: &mut Overlaps) {
    let (aliases, uses) = (Aliases::find(function, flow, module), vec![Vec::new(); function.local_count]);
    let mut this = Mover { aliases, flow, time_counts: function.time_counts(), nodes: Vec::new(), uses };
    let ends: PerBlock<usize> =
        function.blocks.iter().map(|block| block.instructions.len().saturating_sub(1)).collect();
    for &id in &flow.order {
        for (index, instruction) in
            std::mem::take(&mut function.blocks[id.index()].instructions).into_iter().enumerate()
        {
            if let Operation::Phi(_, incoming) = &instruction.operation {
                let incoming = incoming.iter().map(|(value, from)| (value, BlockId::new(*from)));
                for (value, from) in incoming.filter(|&(_, from)| flow.is_reachable(from)) {
                    let needed = Use { node: this.nodes.len(), place: (from, ends[from]) };
                    value.for_each_local(&mut |local| this.uses[local].push(needed));
                }
            }
            this.add((id, index), instruction);
        }
    }
    // Users first, so that what they need can follow them.
    for node in (0..this.nodes.len()).rev() {
        if let Some((groups, started)) = this.plan(node) {
            overlaps.extend(started);
            this.repeat(node, groups);
        }
    }
    function.local_count = this.uses.len();
    this.nodes.reverse();
    this.nodes.sort_by_key(|node| node.place);
    this.nodes.into_iter().for_each(|node| function.blocks[node.place.0.index()].instructions.extend(node.instruction));
}

impl Mover<'_> {
    fn add(&mut self, place: Place, instruction: Instruction) {
        let needed = Use { node: self.nodes.len(), place };
        if !matches!(instruction.operation, Operation::Phi(..)) {
            instruction.operation.for_each_local(&mut |local| self.uses[local].push(needed));
        }
        self.nodes.push(Node { place, instruction: Some(instruction) });
    }

    /// What the operation reads, and how many repetitions are cheaper than a spill slot.
    fn allowance(&self, operation: &Operation) -> Option<(Option<Span>, usize)> {
        match operation {
            Operation::Load { ty, address, volatile: false } => {
                let span = self.aliases.span(address, ty.size());
                let times = match self.aliases.object(span) {
                    _ if span.offset.is_none() || ty.bits().is_none() => return None,
                    Object::Variable => 6,
                    Object::Unknown => 0,
                    _ => 3,
                };
                Some((Some(span), times))
            }
            Operation::Offset { base, scaled, .. } if scaled.is_empty() => {
                let span = self.aliases.span(base, 0);
                (span.offset.is_some() && self.aliases.object(span) != Object::Unknown).then_some((None, 4))
            }
            Operation::Cast(Cast::Narrow, ..) => Some((None, 4)),
            Operation::Cast(Cast::Resize | Cast::SignExtend, ..) => Some((None, 1)),
            Operation::Compare(_, _, right) | Operation::Binary(_, _, right) if right.as_u64().is_some() => {
                Some((None, 1))
            }
            _ => None,
        }
    }

    fn plan(&mut self, node: usize) -> Option<(Vec<Group>, Overlaps)> {
        let Instruction { result, operation, .. } = self.nodes[node].instruction.as_ref()?;
        let (read, allowance) = self.allowance(operation)?;
        let (block, index) = self.nodes[node].place;
        let mut uses = self.uses[(*result)?].clone();
        uses.retain(|it| self.nodes[it.node].instruction.is_some());
        uses.sort_by_key(|it| (self.flow.rank[it.place.0], it.place.1, it.node));
        uses.dedup();
        if uses.len() > MAX_USES || allowance == 0 {
            return None;
        }
        let span = read.unwrap_or(Span { root: None, offset: None, length: 0 });
        let is_near = |way: &Way| !way.has_call && way.instructions <= NEAR;
        let (mut groups, mut overlaps): (Vec<Group>, Overlaps) = Default::default();
        for &needed in &uses {
            let way = self.aliases.way((block, index + 1), needed.place, span);
            if is_near(&way) {
                continue;
            }
            let serves = |(place, _): &&mut Group| {
                self.flow.dominates(place.0, needed.place.0) && is_near(&self.aliases.way(*place, needed.place, span))
            };
            if let Some((_, served)) = groups.iter_mut().rfind(serves) {
                served.push(needed);
                continue;
            }
            let target = needed.place.0;
            let runs_oftener = self.flow.innermost_loop[target].is_some_and(|it| !self.flow.is_in_loop(block, it));
            let is_hot = self.time_counts || self.flow.is_in_innermost_loop(target) && !way.has_call;
            if groups.len() == allowance || read.is_some() && way.is_written || runs_oftener && is_hot {
                return None;
            }
            overlaps.extend(self.aliases.overlaps(span, &way));
            groups.push((needed.place, vec![needed]));
        }
        Some((groups, overlaps))
    }

    fn repeat(&mut self, node: usize, groups: Vec<Group>) {
        let Some(Instruction { result: Some(old), operation, position }) = self.nodes[node].instruction.clone() else {
            return;
        };
        for (place, served) in groups {
            let new: LocalId = self.uses.len();
            self.uses.push(Vec::new());
            self.uses[old].retain(|it| !served.contains(it));
            for needed in served {
                match self.nodes[needed.node].instruction.as_mut().map(|user| &mut user.operation) {
                    Some(Operation::Phi(_, incoming)) => {
                        let own = incoming.iter_mut().filter(|(_, from)| *from == needed.place.0);
                        own.for_each(|(value, _)| value.rename(old, new));
                    }
                    Some(user) => user.for_each_operand_mut(&mut |value| value.rename(old, new)),
                    None => {}
                }
            }
            self.add(place, Instruction { result: Some(new), operation: operation.clone(), position });
        }
        if self.uses[old].iter().all(|it| self.nodes[it.node].instruction.is_none()) {
            self.nodes[node].instruction = None;
        }
    }
}
