//! Finds the loads that a lucky choice of registers would make needless.
//!
//! Walking back from a load of a slot, an address or a constant, every path may meet a variable that had the same
//! value. If all those get the load's register, and nothing written on the way does, the pass `copies` drops the load.
//! This only guides the choice of registers, so no mistake here can make the code wrong.

use rustc_hash::FxHashMap;

use crate::flow::{BlockId, Flow, PerBlock};
use crate::machine::{Function, Instruction, Opcode, Operand, Register, RegisterSet};
use crate::word::Size;

/// How many instructions are looked at for one load.
const REACH: usize = 120;

pub struct Reload {
    /// The variables that have the value.
    pub holders: Vec<Register>,
    /// The variables that are written on the way.
    pub written: Vec<Register>,
    /// What is left of the real registers.
    pub choices: RegisterSet,
    /// What the load costs, in weighted moves.
    pub cost: f32,
}

type Source = (Opcode, Size, Operand);

/// The register that has a fixed place's value, or a constant, after this instruction.
fn holder(instruction: &Instruction) -> Option<(Register, Source)> {
    let (register, source) = match (instruction.opcode, instruction.operands) {
        (Opcode::Mov | Opcode::Lea, [Operand::Register(register), source, _])
        | (Opcode::Mov, [source, Operand::Register(register), _]) => (register, source),
        _ => return None,
    };
    let is_fixed = match source {
        Operand::Memory(memory) => !memory.has_registers() && !memory.far && !memory.volatile,
        other => matches!(other, Operand::Immediate(_)),
    };
    is_fixed.then_some((register, (instruction.opcode, instruction.size, source)))
}

/// In groups that load the same thing, the costliest group first.
pub fn find(function: &Function, flow: &Flow, weights: &PerBlock<f32>) -> Vec<Vec<Reload>> {
    let mut places: FxHashMap<Source, usize> = FxHashMap::default();
    let mut groups: Vec<Vec<(BlockId, usize)>> = Vec::new();
    for &id in &flow.order {
        for (at, instruction) in function.blocks[id].instructions.iter().enumerate() {
            let Some((_, source)) = holder(instruction) else { continue };
            // The first has no other before it.
            let group = *places.entry(source).or_insert(groups.len());
            match groups.get_mut(group) {
                Some(loads) => loads.extend(instruction.operands[0].register().map(|_| (id, at))),
                None => groups.push(Vec::new()),
            }
        }
    }
    let follow = |loads: Vec<(BlockId, usize)>| {
        Vec::from_iter(loads.into_iter().filter_map(|(id, at)| walk_back(function, flow, (id, at), weights[id])))
    };
    let mut groups = Vec::from_iter(groups.into_iter().map(follow).filter(|group| !group.is_empty()));
    let cost = |group: &[Reload]| group.iter().map(|reload| reload.cost).sum::<f32>();
    groups.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
    groups
}

fn walk_back(function: &Function, flow: &Flow, start: (BlockId, usize), weight: f32) -> Option<Reload> {
    let (first, source @ (opcode, size, place)) = holder(&function.blocks[start.0].instructions[start.1])?;
    let memory = place.memory().filter(|_| opcode == Opcode::Mov);
    let (mut holders, mut writes) = (vec![first], Vec::new());
    let (mut pending, mut seen, mut steps) = (vec![start], Vec::new(), 0);
    'paths: while let Some((id, end)) = pending.pop() {
        for instruction in function.blocks[id].instructions[..end].iter().rev() {
            if let Some((register, _)) = holder(instruction).filter(|&(_, other)| other == source) {
                holders.push(register);
                continue 'paths;
            }
            if instruction.opcode == Opcode::Mov && instruction.operands[0] == instruction.operands[1] {
                continue;
            }
            steps += 1;
            if steps > REACH || memory.is_some_and(|memory| instruction.disturbs(memory, size, false)) {
                return None;
            }
            writes.extend(instruction.writes().map(|it| (it, instruction.as_copy().map(|(_, from)| from))));
        }
        if id == BlockId::ENTRY {
            return None;
        }
        for &from in &flow.predecessors[id] {
            if !seen.contains(&from) {
                seen.push(from);
                pending.push((from, function.blocks[from].instructions.len()));
            }
        }
    }
    let (mut written, mut choices) = (Vec::new(), RegisterSet::all(size));
    for (register, _) in writes.into_iter().filter(|(_, copied)| copied.is_none_or(|it| !holders.contains(&it))) {
        match register.is_virtual() {
            true if holders.contains(&register) => return None,
            true => written.push(register),
            false => choices = choices - register.overlapping(),
        }
    }
    for &real in holders.iter().filter(|holder| !holder.is_virtual()) {
        choices = choices & RegisterSet::of(&[real]);
    }
    holders.retain(|holder| holder.is_virtual());
    written.sort_unstable();
    written.dedup();
    let is_short = place.as_number().is_some_and(|number| number == 0 || size == Size::Byte);
    (!choices.is_empty()).then_some(Reload {
        holders,
        written,
        choices,
        cost: weight * if is_short { 1.0 } else { 1.5 },
    })
}
