//! Lets one routine both open and close the frames of functions that begin and end alike.
//!
//! A function starts with a call to the routine. That does the prologue, calls the rest of the function, and does the
//! epilogue when that returns. So each of the function's exits is one byte, and a last call becomes a jump.

use std::collections::BTreeMap;

use llvm_text::Goal;

use super::RETURN_ADDRESS;
use crate::encode;
use crate::flow::BlockId;
use crate::machine::{
    Arithmetic, BP, Call, Distance, Exit, Function, Functions, Instruction, Memory, Opcode, Return, SP,
};
use crate::symbols::{SymbolId, Symbols};
use crate::verify::stack::growth;
use crate::word::Base;

/// What a function gains, in bytes, over a call to a shared prologue and a jump to a shared epilogue.
const GAIN: usize = 3;
/// The routine's bytes besides the prologue. Its epilogue is a jump to one that is shared.
const OVERHEAD: usize = 11;

/// The prologue and the epilogue.
type Ends = [Vec<Instruction>; 2];

/// The block with the prologue, which may follow a check of the stack.
fn first_block(function: &Function) -> Option<BlockId> {
    let opens =
        |id: &BlockId| function.blocks[*id].instructions.get(1).and_then(Instruction::as_copy) == Some((BP, SP));
    function.blocks.indices().find(opens)
}

/// `None` unless the function saves every register, and all its exits have their whole epilogue.
fn ends(function: &Function) -> Option<Ends> {
    (function.goal == Goal::MinimumSize && !function.is_hot).then_some(())?;
    let code = &function.blocks[first_block(function)?].instructions;
    let last =
        code.iter().position(|it| it.opcode == Opcode::Arithmetic(Arithmetic::Sub) && it.operands[0] == SP.into())?;
    let mut epilogues = function.blocks.iter().filter(|block| block.returns()).map(|block| {
        let start = block.instructions.iter().position(|it| it.opcode == Opcode::Lea && it.operands[0] == SP.into())?;
        Some(&block.instructions[start..])
    });
    let epilogue = epilogues.next()??;
    epilogues.all(|other| other == Some(epilogue)).then(|| [code[..=last].to_vec(), epilogue.to_vec()])
}

/// Returns the routines.
pub fn share(functions: &mut Functions, symbols: &mut Symbols) -> Vec<(SymbolId, Function)> {
    let mut groups: BTreeMap<Vec<u8>, (Ends, Vec<SymbolId>)> = BTreeMap::new();
    for (symbol, ends) in functions.iter().filter_map(|(&symbol, function)| Some((symbol, ends(function)?))) {
        let mut code = encode::Code::default();
        ends.iter().flatten().for_each(|instruction| code.instruction(instruction));
        groups.entry(code.bytes.into_vec()).or_insert((ends, Vec::new())).1.push(symbol);
    }
    let mut routines = Vec::new();
    for ([prologue, epilogue], members) in groups.into_values() {
        if members.len() * GAIN <= prologue.iter().map(encode::length).sum::<usize>() + OVERHEAD {
            continue;
        }
        let routine = super::new_routine(symbols);
        let leaves = prologue.iter().filter_map(growth).sum::<i32>() as u16 + Distance::Near.address_bytes();
        let entry =
            Instruction { opcode: Opcode::Call(Call { leaves, ..Call::PLAIN }), ..Instruction::plain_call(routine) };
        for symbol in members {
            let function = functions.get_mut(&symbol).expect("it came from there");
            let first = first_block(function).expect("it has a prologue");
            function.blocks[first].instructions.splice(..prologue.len(), [entry]);
            shorten_exits(function, epilogue.len());
        }
        let body = Memory::at(Base::Symbol(symbols.supplied(RETURN_ADDRESS)), 0).into();
        let (take, call) = (Instruction::word(Opcode::Pop, &[body]), Instruction::call(Distance::Near, body, 0));
        let code = [vec![take], prologue, vec![call], epilogue].concat();
        routines.push((routine, Function { goal: Goal::MinimumSize, ..Function::straight(code) }));
    }
    routines
}

fn shorten_exits(function: &mut Function, epilogue_length: usize) {
    let ret = Instruction::word(Opcode::Ret(Return::PLAIN), &[]);
    for block in function.blocks.iter_mut().filter(|block| block.returns()) {
        let start = block.instructions.len() - epilogue_length;
        let position = crate::lines::of_run(&block.instructions[start..]);
        block.instructions.splice(start.., [ret.at(position)]);
    }
    for id in function.blocks.indices() {
        if let Exit::Jump(target) = function.blocks[id].exit
            && target != id + 1
            && function.blocks[target].instructions == [ret]
        {
            function.blocks[id].instructions.push(ret);
            function.blocks[id].exit = Exit::End;
        }
        let code = &mut function.blocks[id].instructions;
        if let [.., call, last] = &mut code[..]
            && call.opcode == Opcode::Call(Call::PLAIN)
            && *last == ret
        {
            call.opcode = Opcode::Jmp;
            code.pop();
        }
    }
    function.drop_unreachable_blocks();
}
