//! Inlines small functions by their exact size in bytes, which LLVM cannot know.
//!
//! Registers are already allocated, and a caller has put the arguments where its callee wants them. So the body of a
//! function that leaves the stack alone can stand in place of a call as it is.

use rustc_hash::FxHashMap;

use crate::encode;
use crate::machine::{Call, Function, Functions, Instruction, Opcode, Return, SP};
use crate::symbols::SymbolId;

const CALL_BYTES: usize = 3;
const RETURN_BYTES: usize = 1;
/// An 8088 fetches this many in the time of a call and its return, so a longer body gains less than half.
const MOST_BYTES: usize = 11;

struct Body {
    code: Vec<Instruction>,
    /// Whether the program gets no larger if every call is replaced.
    is_free: bool,
}

/// What can stand in place of a call to the function.
fn replacement(function: &Function) -> Option<Vec<Instruction>> {
    let [block] = function.blocks.as_raw_slice() else { return None };
    let (last, body) = block.instructions.split_last()?;
    let minds_stack = |it: &Instruction| {
        matches!(it.opcode, Opcode::Push | Opcode::Pop | Opcode::Call(_)) || it.operands.contains(&SP.into())
    };
    match last.opcode {
        Opcode::Jmp if body.is_empty() => Some(vec![Instruction { opcode: Opcode::Call(Call::PLAIN), ..*last }]),
        Opcode::Ret(Return::PLAIN) if !body.iter().any(minds_stack) => Some(body.to_vec()),
        _ => None,
    }
}

fn plain_callee(instruction: &Instruction) -> Option<SymbolId> {
    instruction.callee().filter(|_| instruction.opcode == Opcode::Call(Call::PLAIN))
}

fn small_bodies(functions: &Functions, is_needed: impl Fn(SymbolId) -> bool) -> FxHashMap<SymbolId, Body> {
    // The number of plain calls of each function, or `None` if it is also jumped to.
    let mut calls: FxHashMap<SymbolId, Option<usize>> = FxHashMap::default();
    for instruction in functions.values().flat_map(Function::instructions) {
        if let Some(callee) = instruction.callee() {
            let count = calls.entry(callee).or_insert(Some(0));
            *count = plain_callee(instruction).and(*count).map(|count| count + 1);
        }
    }
    let body = |(&symbol, function): (&SymbolId, &Function)| {
        let code = replacement(function)?;
        let bytes: usize = code.iter().map(encode::length).sum();
        let goes = |calls: usize| !is_needed(symbol) && calls * bytes <= calls * CALL_BYTES + bytes + RETURN_BYTES;
        let is_free = bytes <= CALL_BYTES || calls.get(&symbol)?.is_some_and(goes);
        (bytes <= MOST_BYTES).then_some((symbol, Body { code, is_free }))
    };
    functions.iter().filter_map(body).collect()
}

/// A function `is_needed` if it stays in the program even when nothing calls it.
///
/// Returns each function that has lost a call, with the one that it called.
pub fn run(functions: &mut Functions, is_needed: impl Fn(SymbolId) -> bool) -> Vec<(SymbolId, SymbolId)> {
    let bodies = small_bodies(functions, is_needed);
    let mut replaced = Vec::new();
    for (&caller, function) in functions {
        let flow = function.flow();
        for (id, block) in function.blocks.iter_mut_enumerated() {
            let pays = |(_, body): &(&SymbolId, &Body)| body.is_free || flow.is_in_innermost_loop(id);
            for instruction in std::mem::take(&mut block.instructions) {
                match plain_callee(&instruction).and_then(|callee| bodies.get_key_value(&callee)).filter(pays) {
                    Some((&callee, body)) => {
                        let position = instruction.position;
                        block.instructions.extend(body.code.iter().map(|&it| Instruction { position, ..it }));
                        replaced.push((caller, callee));
                    }
                    None => block.instructions.push(instruction),
                }
            }
        }
    }
    replaced
}
