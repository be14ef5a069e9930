//! Moves the branch of a check of the stack into a routine that goes on to a shared prologue.
//!
//! The function keeps only the comparison. If that fails, the routine jumps to the report, which finds the function's
//! address on the stack as it would after a call.

use std::collections::BTreeMap;

use index_vec::index_vec;

use super::new_routine;
use crate::condition::Condition;
use crate::flow::BlockId;
use crate::machine::{Block, Call, Exit, Function, Functions, Instruction, Opcode, Operand, SP};
use crate::symbols::{SymbolId, Symbols};

const FAILED: BlockId = BlockId::from_raw_unchecked(1);
const PASSED: BlockId = BlockId::from_raw_unchecked(2);
const CHECK: Exit = Exit::Branch(Condition::Below, [FAILED, PASSED]);

/// The report that the function calls if its check fails, and the prologue that it calls if not.
fn callees(function: &Function) -> Option<[SymbolId; 2]> {
    let [check, failed, passed, ..] = function.blocks.as_raw_slice() else { return None };
    let ([report], prologue) = (&failed.instructions[..], passed.instructions.first()?) else { return None };
    let is_check = check.exit == CHECK && check.instructions.iter().any(|it| it.operands[0] == SP.into());
    let is_prologue = matches!(prologue.opcode, Opcode::Call(call) if call.leaves > 0);
    (is_check && is_prologue && report.opcode == Opcode::Call(Call::PLAIN)).then_some(())?;
    Some([report.callee()?, prologue.callee()?])
}

pub fn share(functions: &mut Functions, symbols: &mut Symbols) {
    let mut groups: BTreeMap<[SymbolId; 2], Vec<SymbolId>> = BTreeMap::new();
    for (symbol, callees) in functions.iter().filter_map(|(&symbol, function)| Some((symbol, callees(function)?))) {
        groups.entry(callees).or_default().push(symbol);
    }
    for (callees, members) in groups.into_iter().filter(|(_, members)| members.len() > 1) {
        let routine = new_routine(symbols);
        let [failed, passed] = callees.map(|callee| Block {
            instructions: vec![Instruction::word(Opcode::Jmp, &[Operand::symbol(callee)])],
            exit: Exit::End,
        });
        let blocks = index_vec![Block { instructions: Vec::new(), exit: CHECK }, failed, passed];
        let segment = functions[&members[0]].segment.clone();
        functions.insert(routine, Function { blocks, is_routine: true, segment, ..Function::default() });
        for symbol in members {
            let function = functions.get_mut(&symbol).expect("it came from there");
            function.blocks[BlockId::ENTRY].exit = Exit::Jump(PASSED);
            function.blocks[PASSED].instructions[0].operands[0] = Operand::symbol(routine);
            function.drop_unreachable_blocks();
        }
    }
}

/// If the instruction calls such a routine, the call of the prologue that it comes to when the check passes.
pub fn after_check(instruction: Instruction, functions: &Functions) -> Option<Instruction> {
    let routine = functions.get(&instruction.callee()?).filter(|it| it.is_routine)?;
    let [check, _, passed] = routine.blocks.as_raw_slice() else { return None };
    let [jump] = passed.instructions[..] else { return None };
    let is_check = check.instructions.is_empty() && check.exit == CHECK && jump.opcode == Opcode::Jmp;
    is_check.then(|| instruction.with_operand(jump.operands[0]))
}
