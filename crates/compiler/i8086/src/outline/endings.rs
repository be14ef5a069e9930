//! Lets routines share their endings, with each other and with functions. A jump needs no stack, so these may nest
//! more deeply than calls.

use rustc_hash::FxHashMap;

use super::runs::Form;
use super::{SmallBlocks, Text, share_runs};
use crate::machine::{Call, Function, Functions, Instruction, Opcode, Operand, Return};
use crate::symbols::{SymbolId, Symbols};

/// No longer ending is looked for.
const LONGEST: usize = 12;
const ROUNDS: usize = 2;

pub fn share(functions: &mut Functions, small: &SmallBlocks, symbols: &mut Symbols) {
    jump_to_last_routines(functions);
    for _ in 0..ROUNDS {
        let mut text = Text::default();
        for (&symbol, function) in &*functions {
            // What follows a push in a routine would make no sense as a routine that is called.
            let pushes = |it: &Instruction| matches!(it.opcode, Opcode::Push | Opcode::Pushf);
            for (id, block) in function.blocks.iter_enumerated().filter(|(_, block)| block.returns()) {
                let is_wanted = match function.is_routine {
                    true => !block.instructions.iter().any(pushes),
                    false => small.contains(symbol, id),
                };
                if is_wanted {
                    text.add(functions, symbol, id, block.instructions.len().saturating_sub(LONGEST));
                }
            }
        }
        share_runs(text, |form| form == Form::Ending, functions, symbols);
        skip_mere_jumps(functions);
    }
}

/// Turns a call of a routine that comes just before a return into a jump.
fn jump_to_last_routines(functions: &mut Functions) {
    let routines = Vec::from_iter(functions.iter().filter(|(_, it)| it.is_routine).map(|(&symbol, _)| symbol));
    for block in functions.values_mut().flat_map(|function| &mut function.blocks) {
        if let [.., call, last] = &mut block.instructions[..]
            && (call.opcode, last.opcode) == (Opcode::Call(Call::PLAIN), Opcode::Ret(Return::PLAIN))
            && call.callee().is_some_and(|callee| routines.binary_search(&callee).is_ok())
        {
            call.opcode = Opcode::Jmp;
            block.instructions.pop();
        }
    }
}

/// A routine that was all ending has only a jump left. Its users go straight to the new one.
fn skip_mere_jumps(functions: &mut Functions) {
    let target = |function: &Function| match function.blocks.as_raw_slice() {
        [block] if function.is_routine && block.instructions.len() == 1 => block.instructions[0].callee(),
        _ => None,
    };
    let targets: FxHashMap<SymbolId, SymbolId> =
        functions.iter().filter_map(|(&symbol, function)| Some((symbol, target(function)?))).collect();
    functions.retain(|symbol, _| !targets.contains_key(symbol));
    for instruction in functions.values_mut().flat_map(Function::instructions_mut) {
        while let Some(&target) = instruction.callee().and_then(|callee| targets.get(&callee)) {
            instruction.operands[0] = Operand::symbol(target);
        }
    }
}
