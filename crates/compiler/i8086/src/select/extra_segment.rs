//! Loads ES only where its value changes, and before a loop if it never changes there.
//!
//! This comes before registers are allocated, so that a segment which stays in ES needs no other place.

use index_vec::index_vec;

use crate::flow::{BlockId, Flow, LoopId, PerBlock};
use crate::machine::{Exit, Function, Instruction, Opcode, Operand, Segment};

/// `may_speculate` allows a load of ES that the program might never have made.
pub fn run(function: &mut Function, may_speculate: bool) {
    // A program with near pointers makes only single, volatile accesses to other segments.
    if function.instructions().flat_map(Instruction::accesses).any(|(memory, ..)| memory.far && !memory.volatile) {
        let flow = function.flow();
        flow.loops.indices().for_each(|index| hoist(function, &flow, index, may_speculate));
        drop_repeated_loads(function, &flow);
    }
}

/// What the instruction puts in ES.
fn loaded(instruction: &Instruction) -> Option<Operand> {
    (instruction.opcode == Opcode::Mov && instruction.operands[0] == Segment::Extra.into())
        .then_some(instruction.operands[1])
}

fn writes(instruction: &Instruction, operand: Operand) -> bool {
    instruction.writes().any(|register| operand == register.into())
}

/// Adds a load before the loop, which makes those in it repeats.
fn hoist(function: &mut Function, flow: &Flow, index: LoopId, may_speculate: bool) {
    let (region, cold) = (&flow.loops[index], function.cold_blocks(flow));
    let code = |id: BlockId| function.blocks[id].instructions.iter();
    let all = || region.blocks.iter().flat_map(|&id| code(id));
    let Some((home, segment)) = region.blocks.iter().find_map(|&id| Some((id, code(id).find_map(loaded)?))) else {
        return;
    };
    let keeps = |it: &Instruction| !writes(it, segment) && (!it.writes_es() || loaded(it) == Some(segment));
    let leaves = |id: BlockId| flow.successors[id].iter().any(|&next| !flow.is_in_loop(next, index) && !cold[next]);
    let ends_round = |id: BlockId| leaves(id) || flow.successors[id].contains(&region.header);
    let is_certain = region.blocks.iter().all(|&id| !ends_round(id) || flow.dominates(home, id));
    let entries = Vec::from_iter(flow.predecessors[region.header].iter().filter(|&&id| !flow.is_in_loop(id, index)));
    if let [&entry] = entries[..]
        && matches!(function.blocks[entry].exit, Exit::Jump(_))
        && (may_speculate || is_certain)
        && all().all(keeps)
    {
        let load = *all().find(|it| loaded(it).is_some()).expect("one was found above");
        function.blocks[entry].instructions.push(load);
    }
}

/// What ES holds after the instruction, if that is known.
fn step(held: Option<Operand>, instruction: &Instruction) -> Option<Operand> {
    loaded(instruction).or(held.filter(|&segment| !instruction.writes_es() && !writes(instruction, segment)))
}

fn drop_repeated_loads(function: &mut Function, flow: &Flow) {
    // The outer `None` is for a block that no path has reached yet.
    let mut at_start: PerBlock<Option<Option<Operand>>> = index_vec![None; function.blocks.len()];
    at_start[BlockId::ENTRY] = Some(None);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &id in &flow.order {
            let at_end = function.blocks[id].instructions.iter().fold(at_start[id].flatten(), step);
            for &next in &flow.successors[id] {
                let agreed = Some(at_start[next].map_or(at_end, |held| held.filter(|_| held == at_end)));
                changed |= std::mem::replace(&mut at_start[next], agreed) != agreed;
            }
        }
    }
    for (block, held) in function.blocks.iter_mut().zip(at_start) {
        let mut held = held.flatten();
        block.instructions.retain(|instruction| {
            let is_repeat = held.is_some() && loaded(instruction) == held;
            held = step(held, instruction);
            !is_repeat
        });
    }
}
