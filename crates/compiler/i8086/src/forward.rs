//! Replaces calls to functions that are no longer than a call.

use rustc_hash::FxHashMap;

use crate::encode;
use crate::machine::{Call, Function, Functions, Instruction, Opcode, Return, SP};
use crate::symbols::SymbolId;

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

/// Returns each function that has lost a call, with the one that it called.
pub fn run(functions: &mut Functions) -> Vec<(SymbolId, SymbolId)> {
    let replacements: FxHashMap<SymbolId, Vec<Instruction>> =
        functions.iter().filter_map(|(&symbol, it)| Some((symbol, replacement(it)?))).collect();
    let mut replaced = Vec::new();
    for (&caller, function) in functions {
        for block in &mut function.blocks {
            for instruction in std::mem::take(&mut block.instructions) {
                let callee = instruction.callee().filter(|_| instruction.opcode == Opcode::Call(Call::PLAIN));
                match callee.and_then(|callee| replacements.get_key_value(&callee)) {
                    Some((&callee, code)) => {
                        block.instructions.extend(code);
                        replaced.push((caller, callee));
                    }
                    None => block.instructions.push(instruction),
                }
            }
        }
    }
    replaced
}
