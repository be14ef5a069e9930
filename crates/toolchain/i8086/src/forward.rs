//! Replaces calls to functions that are no longer than a call. The linker drops those that nothing else names.

use crate::encode;
use crate::machine::{Call, Function, Functions, Instruction, Opcode, Operand, Return, SP};

const CALL_BYTES: usize = 3;

/// What can stand in place of a call to the function.
fn replacement(function: &Function) -> Option<Vec<Instruction>> {
    let [block] = function.blocks.as_raw_slice() else { return None };
    let (last, body) = block.instructions.split_last()?;
    let minds_stack = |it: &Instruction| {
        matches!(it.opcode, Opcode::Push | Opcode::Pop | Opcode::Call(_)) || it.operands.contains(&SP.into())
    };
    match last.opcode {
        Opcode::Jmp if body.is_empty() => Some(vec![Instruction { opcode: Opcode::Call(Call::PLAIN), ..*last }]),
        Opcode::Ret(Return::PLAIN) if !body.iter().any(minds_stack) => {
            (body.iter().map(encode::length).sum::<usize>() <= CALL_BYTES).then(|| body.to_vec())
        }
        _ => None,
    }
}

pub fn run(functions: &mut Functions) {
    let replacements: Vec<(Operand, Vec<Instruction>)> =
        functions.iter().filter_map(|(&symbol, it)| Some((Operand::symbol(symbol), replacement(it)?))).collect();
    for block in functions.values_mut().flat_map(|function| &mut function.blocks) {
        for instruction in std::mem::take(&mut block.instructions) {
            let is_plain_call = instruction.opcode == Opcode::Call(Call::PLAIN);
            match replacements.iter().find(|(callee, _)| is_plain_call && *callee == instruction.operands[0]) {
                Some((_, code)) => block.instructions.extend(code),
                None => block.instructions.push(instruction),
            }
        }
    }
}
