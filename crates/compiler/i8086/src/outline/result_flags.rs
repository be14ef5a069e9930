//! Moves the test of a function's result from its callers into the function, which then returns it in the flags too.

use llvm_text::Goal;
use rustc_hash::FxHashMap;

use crate::machine::{AL, DX, Function, Functions, Instruction, Opcode, SP};
use crate::symbols::SymbolId;
use crate::word::Size;

pub fn test_of_result() -> Instruction {
    Instruction::new(Opcode::Test, Size::Byte, &[AL.into(), AL.into()])
}

/// The function whose result is tested by the instruction with this index.
fn tested(code: &[Instruction], at: usize) -> Option<SymbolId> {
    (code[at] == test_of_result()).then_some(())?;
    let spoils =
        |it: &&Instruction| it.writes_flags() || it.writes().any(|written| written.units().intersects(AL.units()));
    code[..at].iter().rfind(spoils).filter(|it| it.is_call())?.callee()
}

/// What the test costs in the function, in copies. `None` if it cannot be put there.
fn cost(function: &Function) -> Option<usize> {
    let exits = function.blocks.iter().filter(|block| block.returns()).filter_map(|block| block.instructions.last());
    let copies =
        exits.map(|exit| (exit.opcode != Opcode::Jmp && exit.implicit_reads.units().contains(AL)).then_some(1)).sum();
    // Those that save every register but AX share their epilogue, and do so only if all of them have the test.
    let is_shared = function.goal == Goal::MinimumSize
        && function.instructions().any(|it| *it == Instruction::word(Opcode::Pop, &[DX.into()]))
        && function.instructions().any(|it| it.opcode == Opcode::Lea && it.operands[0] == SP.into());
    Option::filter(copies, |&copies: &usize| copies > 0).map(|copies| if is_shared { 0 } else { copies })
}

pub fn move_into_callees(functions: &mut Functions) {
    let mut tests: FxHashMap<SymbolId, usize> = FxHashMap::default();
    for code in functions.values().flat_map(|function| &function.blocks).map(|block| &block.instructions) {
        (0..code.len()).filter_map(|at| tested(code, at)).for_each(|callee| *tests.entry(callee).or_default() += 1);
    }
    let pays = |(symbol, function): &(&SymbolId, &Function)| {
        cost(function).is_some_and(|cost| cost == 0 || tests.get(symbol).is_some_and(|&tests| tests > cost))
    };
    let chosen = Vec::from_iter(functions.iter().filter(pays).map(|(&symbol, _)| symbol));
    for (symbol, function) in functions {
        for block in &mut function.blocks {
            let code = &mut block.instructions;
            for at in (0..code.len()).rev() {
                if tested(code, at).is_some_and(|callee| chosen.binary_search(&callee).is_ok()) {
                    code.remove(at);
                }
            }
            if block.returns() && chosen.binary_search(symbol).is_ok() {
                block.instructions.insert(block.instructions.len() - 1, test_of_result());
            }
        }
    }
}
