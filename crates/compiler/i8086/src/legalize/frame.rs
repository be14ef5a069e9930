//! Gives each local variable an offset. Variables whose lifetimes never meet share bytes.

use std::collections::BTreeSet;

use index_vec::index_vec;
use llvm_text::{Callee, Function, Instruction, LocalId, Module, Operation, Value, ValueKind};

use super::Result;
use crate::error::Unsupported;
use crate::flow::{Flow, PerBlock};
use crate::memory::Overlaps;

pub struct Slot {
    pub local: LocalId,
    pub size: u16,
    pub align: u16,
    /// From the end of the locals, so negative. With an alignment above 2, the variable starts at the next multiple.
    pub offset: u16,
}

pub struct Frame {
    pub slots: Vec<Slot>,
    pub size: u16,
}

pub fn lay_out(
    function: &Function,
    flow: &Flow,
    module: &Module,
    overlaps: &Overlaps,
    is_in_memory: impl Fn(LocalId) -> bool,
) -> Result<Frame> {
    let copies = function.parameters.iter().enumerate();
    let copies = copies.filter_map(|(local, it)| it.attributes.by_value.as_ref().map(|ty| (local, ty.size(), 2)));
    let instructions = function.blocks.iter().flat_map(|block| &block.instructions);
    let allocas = instructions.filter_map(|instruction| match instruction.operation {
        Operation::Alloca { size, align } => Some((instruction.result.filter(|&it| is_in_memory(it))?, size, align)),
        _ => None,
    });
    let mut variables: Vec<(LocalId, u32, u32)> = copies.chain(allocas).collect();
    // Small variables go near BP, where a displacement takes one byte.
    variables.sort_by_key(|&(_, size, _)| size);

    let mut lifetimes = Lifetimes::find(function, flow, module);
    lifetimes.overlaps.extend(overlaps);
    let mut placed: Vec<(LocalId, u32, u32)> = Vec::new();
    let mut frame = Frame { slots: Vec::new(), size: 0 };
    for (local, size, align) in variables {
        let room = size.max(1).saturating_add(align.saturating_sub(2));
        let bottom_from = |top: u32| top.saturating_add(room).min(1 << 30).next_multiple_of(align.min(2));
        let mut bottom = bottom_from(0);
        for &(_, other_top, other_bottom) in placed.iter().filter(|(other, ..)| lifetimes.meet(local, *other)) {
            if bottom > other_top {
                bottom = bottom.max(bottom_from(other_bottom));
            }
        }
        if bottom > 0xF000 {
            return Err(Unsupported::new(format!("{bottom} or more bytes of local variables")));
        }
        placed.insert(placed.partition_point(|&(_, top, _)| top < bottom - room), (local, bottom - room, bottom));
        frame.size = frame.size.max(bottom.next_multiple_of(2) as u16);
        frame.slots.push(Slot {
            local,
            size: size as u16,
            align: align as u16,
            offset: (bottom as u16).wrapping_neg(),
        });
    }
    Ok(frame)
}

struct Lifetimes {
    /// A variable with no `llvm.lifetime.start` lives throughout.
    marked: BTreeSet<LocalId>,
    overlaps: BTreeSet<(LocalId, LocalId)>,
}

impl Lifetimes {
    fn find(function: &Function, flow: &Flow, module: &Module) -> Lifetimes {
        let markers: PerBlock<Vec<(LocalId, Marker)>> = (function.blocks.iter())
            .map(|block| block.instructions.iter().filter_map(|instruction| marker(instruction, module)).collect())
            .collect();
        let mut lifetimes = Lifetimes { marked: BTreeSet::new(), overlaps: BTreeSet::new() };
        let mut live_out: PerBlock<_> = index_vec![BTreeSet::new(); function.blocks.len()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &flow.order {
                let mut live: BTreeSet<LocalId> =
                    flow.predecessors[block].iter().flat_map(|&from| &live_out[from]).copied().collect();
                for &(local, marker) in &markers[block] {
                    if marker == Marker::End {
                        live.remove(&local);
                        continue;
                    }
                    lifetimes.overlaps.extend(live.iter().map(|&other| (local, other)));
                    if marker == Marker::Start {
                        lifetimes.marked.insert(local);
                        live.insert(local);
                    }
                }
                changed |= live != live_out[block];
                live_out[block] = live;
            }
        }
        lifetimes
    }

    fn meet(&self, a: LocalId, b: LocalId) -> bool {
        !self.marked.contains(&a)
            || !self.marked.contains(&b)
            || [(a, b), (b, a)].iter().any(|it| self.overlaps.contains(it))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Marker {
    Start,
    End,
    /// A store that `memory` has placed. It may run on a path where its variable is dead, and another lives.
    Store,
}

/// The variable, and what happens to it here.
fn marker(instruction: &Instruction, module: &Module) -> Option<(LocalId, Marker)> {
    if let Operation::Store { address: Value { kind: ValueKind::Expression(sum), .. }, .. } = &instruction.operation
        && let Operation::Offset { base: Value { kind: ValueKind::Local(local), .. }, .. } = **sum
    {
        return Some((local, Marker::Store));
    }
    let Operation::Call { callee: Callee::Value(Value { kind: ValueKind::Symbol(callee), .. }), arguments, .. } =
        &instruction.operation
    else {
        return None;
    };
    let starts = module.symbols[*callee].name.strip_prefix("llvm.lifetime.")?.starts_with("start");
    let ValueKind::Local(local) = arguments.last()?.value.kind else { return None };
    Some((local, if starts { Marker::Start } else { Marker::End }))
}
