//! Removes what nothing uses: instructions, the upper words of wide ones, and block parameters.

use index_vec::index_vec;
use smallvec::SmallVec;

use crate::word::{Function, Instruction, Op, Operand, PerValue, Shift, ValueId};

pub fn remove(function: &mut Function) {
    let mut needs: PerValue<SmallVec<[ValueId; 4]>> = index_vec![SmallVec::new(); function.sizes.len()];
    let mut pending: Vec<ValueId> = Vec::new();
    for block in &function.blocks {
        for instruction in &block.instructions {
            if instruction.op.has_effect() {
                pending.extend(instruction.used_values());
            }
            for (index, &result) in instruction.results.iter().enumerate() {
                needs[result].extend(arguments_for(instruction, index + 1).filter_map(|it| it.value()));
            }
        }
        pending.extend(block.exit.arguments.iter().filter_map(|argument| argument.value()));
        for edge in &block.exit.edges {
            for (&parameter, argument) in function.blocks[edge.target].parameters.iter().zip(&edge.arguments) {
                needs[parameter].extend(argument.value());
            }
        }
    }
    let mut live: PerValue<_> = index_vec![false; function.sizes.len()];
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut live[value], true) {
            pending.extend_from_slice(&needs[value]);
        }
    }

    for block in &mut function.blocks {
        block.instructions.retain_mut(|instruction| {
            let wanted = instruction.results.iter().rposition(|&result| live[result]).map_or(0, |last| last + 1);
            if (1..instruction.results.len()).contains(&wanted) && can_shorten(instruction.op) {
                instruction.arguments = arguments_for(instruction, wanted).collect();
                instruction.results.truncate(wanted);
            }
            wanted > 0 || instruction.op.has_effect()
        });
    }
    super::parameters::retain(function, |parameter| live[parameter]);
}

fn can_shorten(op: Op) -> bool {
    matches!(op, Op::Alu(_) | Op::Shift(Shift::Left) | Op::Multiply { .. })
}

/// The arguments that the lowest `results` results depend on.
fn arguments_for(instruction: &Instruction, results: usize) -> impl Iterator<Item = Operand> {
    let (low, rest) = instruction.arguments.split_at(instruction.results.len().min(instruction.arguments.len()));
    let (first, second) = match instruction.op {
        Op::Alu(_) => (&low[..results], &rest[..results]),
        Op::Shift(Shift::Left) => (&low[..results], rest),
        _ => (low, rest),
    };
    first.iter().chain(second).copied()
}
