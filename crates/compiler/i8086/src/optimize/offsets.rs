//! Once `x + 1` exists, computes `x + 2` from that, and on rare paths `x` itself, so that `x` need not stay alive.

use index_vec::index_vec;

use crate::flow::BlockId;
use crate::word::{Alu, Function, Instruction, Op, Operand, PerValue, Size, ValueId};

/// A block, and for a use that adds a constant, the indexes of the instruction and the argument.
type Use = (BlockId, Option<(usize, usize)>);

/// Where the instruction has the constant that it adds to the argument at `at`.
fn constant_beside(instruction: &Instruction, at: usize) -> Option<usize> {
    match (instruction.op, &instruction.arguments[..], at) {
        (Op::Alu(Alu::Add), [_, Operand::Word(_) | Operand::Address(..)], 0) => Some(1),
        (Op::Load(_) | Op::Store(_), _, 0 | 1) => Some(2),
        _ => None,
    }
}

pub fn run(function: &mut Function) {
    let (flow, homes) = (function.flow(), function.homes());
    let frequency = flow.frequencies(&function.cold_blocks(&flow));
    // Added last, as they would shift the indexes below.
    let mut recomputed: Vec<(BlockId, Instruction)> = Vec::new();
    let mut uses: PerValue<Vec<Use>> = index_vec![Vec::new(); function.sizes.len()];
    for (id, block) in function.blocks.iter_enumerated() {
        for (index, instruction) in block.instructions.iter().enumerate() {
            for (at, value) in instruction.arguments.iter().enumerate().filter_map(|(at, it)| Some((at, it.value()?))) {
                uses[value].push((id, constant_beside(instruction, at).map(|_| (index, at))));
            }
        }
        block.exit.used_values().for_each(|value| uses[value].push((id, None)));
    }
    for &id in &flow.order {
        for index in 0..function.blocks[id].instructions.len() {
            let instruction = &function.blocks[id].instructions[index];
            let (Op::Alu(Alu::Add), &[Operand::Value(old), Operand::Word(added)]) =
                (instruction.op, &instruction.arguments[..])
            else {
                continue;
            };
            let new: ValueId = instruction.results[0];
            let is_later = |block: BlockId| block != id && flow.dominates(id, block);
            let can_move =
                |&(block, place): &Use| is_later(block) && (place.is_some() || frequency[block] < 0.3 * frequency[id]);
            let ends_here = old < homes.len()
                && flow.innermost_loop[homes[old]] == flow.innermost_loop[id]
                && uses[old].iter().all(|it| flow.dominates(it.0, id) || can_move(it));
            // If the sum is not needed later anyway, nothing is gained.
            if !ends_here || !uses[new].iter().any(|&(block, _)| block != id) {
                continue;
            }
            let moved: Vec<_> = uses[old].extract_if(.., |&mut (block, _)| is_later(block)).collect();
            for (block, (index, at)) in moved.iter().filter_map(|&(block, place)| Some((block, place?))) {
                let user = &mut function.blocks[block].instructions[index];
                user.arguments[at] = Operand::Value(new);
                if let Some(Operand::Word(offset) | Operand::Address(_, offset)) =
                    constant_beside(user, at).map(|it| &mut user.arguments[it])
                {
                    *offset = offset.wrapping_sub(added);
                }
            }
            for &(block, _) in moved.iter().filter(|(_, place)| place.is_none()) {
                let again = function.new_value(Size::Word);
                let stale = function.blocks[block].operands_mut().filter(|operand| **operand == Operand::Value(old));
                if stale.map(|operand| *operand = Operand::Value(again)).count() > 0 {
                    let arguments = vec![Operand::Value(new), Operand::Word(added.wrapping_neg())];
                    recomputed.push((block, Instruction::new(Op::Alu(Alu::Add), arguments, vec![again])));
                }
            }
            uses[new].extend(moved);
        }
    }
    recomputed.into_iter().for_each(|(block, instruction)| function.blocks[block].instructions.insert(0, instruction));
}
