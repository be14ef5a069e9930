//! Changes to the control-flow graph of machine code.

use index_vec::index_vec;
use llvm_text::Goal;

use super::{live, slots};
use crate::flow::BlockId;
use crate::machine::{Block, Exit, Function, Instruction, Operand};
use crate::word::Base;

/// Skips empty blocks, joins chains and drops what cannot be reached.
pub fn simplify(function: &mut Function) {
    for id in function.blocks.indices() {
        let mut exit = function.blocks[id].exit.clone();
        exit.targets_mut().iter_mut().for_each(|target| *target = destination(function, *target));
        function.blocks[id].exit = match exit {
            Exit::Branch(_, [taken, other]) if taken == other => Exit::Jump(taken),
            exit => exit,
        };
    }
    let (order, mut entries) = (function.order(), index_vec![0; function.blocks.len()]);
    order.iter().flat_map(|&id| function.blocks[id].exit.targets()).for_each(|&next| entries[next] += 1);
    for id in order {
        while let Exit::Jump(next) = function.blocks[id].exit
            && entries[next] == 1
        {
            let mut next = std::mem::take(&mut function.blocks[next]);
            function.blocks[id].instructions.append(&mut next.instructions);
            function.blocks[id].exit = next.exit;
        }
    }
    let order = function.order();
    function.reorder(&order);
}

fn destination(function: &Function, start: BlockId) -> BlockId {
    let skip = |&id: &BlockId| match &function.blocks[id] {
        Block { instructions, exit: Exit::Jump(next) } if instructions.is_empty() => Some(*next),
        _ => None,
    };
    // An empty endless loop has no destination.
    std::iter::successors(Some(start), skip).take(16).last().unwrap_or(start)
}

/// Does an arm that only sets a few registers or slots before the branch, when the other arm does not mind. The arm's jump
/// goes away, and a jump takes longer than the moves.
pub fn hoist_short_arms(function: &mut Function) {
    let (flow, sets, slots) = (function.flow(), live::analyse(function), slots::live_at_start(function));
    for id in function.blocks.indices() {
        let Exit::Branch(_, targets) = function.blocks[id].exit else { continue };
        let optimizes_for_size = function.optimizes_for_size(&flow, id);
        let can_hoist = |&side: &usize| {
            let (arm, other) = (&function.blocks[targets[side]], targets[1 - side]);
            let is_unneeded = |place: Operand| match place.memory().map(|memory| memory.displacement.base) {
                None => !sets.at_start[other].holds(place),
                Some(Some(Base::Spill(slot))) => optimizes_for_size && !slots.is_live_in(other, slot),
                Some(_) => false,
            };
            // The branch may be what makes a pointer valid.
            let is_harmless = |it: &Instruction| {
                it.only_assigns()
                    && is_unneeded(it.operands[0])
                    && it.accesses().all(|(memory, ..)| !memory.far && !memory.has_registers())
            };
            // With both arms going on to one block, the other arm can fall into it.
            let rejoins = arm.exit == function.blocks[other].exit && !function.blocks[other].instructions.is_empty();
            let is_shared = matches!(arm.exit, Exit::Jump(next) if next != other && flow.predecessors[next].len() > 1);
            matches!(arm.exit, Exit::Jump(_))
                && (rejoins || optimizes_for_size && is_shared && function.goal == Goal::MinimumSize)
                && !arm.instructions.is_empty()
                && flow.predecessors[targets[side]].len() == 1
                && arm.instructions.len() <= if optimizes_for_size { 4 } else { 2 }
                && arm.instructions.iter().all(is_harmless)
        };
        if let Some(side) =
            (0..2).filter(can_hoist).min_by_key(|&side| function.blocks[targets[side]].instructions.len())
        {
            let moves = std::mem::take(&mut function.blocks[targets[side]].instructions);
            let code = &mut function.blocks[id].instructions;
            // Above the comparison, a zero can be made with `xor`.
            let is_independent = |test: &Instruction, it: &Instruction| {
                test.writes().next().is_none()
                    && test.accesses().all(|(.., role)| !role.writes())
                    && !test.is_opaque()
                    && !it.operands[0].units().intersects(test.named_units())
                    && test.accesses().all(|(memory, size, _)| !it.disturbs(memory, size, false))
            };
            let mut moves = moves.into_iter().peekable();
            while let Some(early) = moves.next_if(|it| code.last().is_some_and(|test| is_independent(test, it))) {
                code.insert(code.len() - 1, early);
            }
            code.extend(moves);
        }
    }
}
