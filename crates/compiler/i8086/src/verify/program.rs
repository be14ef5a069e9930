//! The verifier of a whole program in the machine form: each function, and what functions expect of each other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::machine::{check_shape, each_instruction, machine};
use super::{Rule, Violation, require, stack};
use crate::Pass;
use crate::flow::BlockId;
use crate::machine::{Block, Call, Distance, Exit, Function, Functions, Instruction, Opcode, RegisterSet, Return, SP};
use crate::outline::{after_check, test_of_result};
use crate::symbols::SymbolId;

/// The outliner's rounds and preludes nest routines less deeply than this.
const MAX_NESTING: usize = 32;

/// `after` is the last pass that has run.
pub fn program(functions: &Functions, after: Pass) -> Result<(), (SymbolId, Violation)> {
    let each = |check: &dyn Fn(&Function) -> Result<(), Violation>| {
        functions.iter().try_for_each(|(&symbol, function)| check(function).map_err(|violation| (symbol, violation)))
    };
    each(&|function| check_shape(function, after).map(drop))?;
    // A routine makes sense only in its place, so each function is checked with its routines put back.
    let mut wholes = Functions::new();
    for (&symbol, function) in functions.iter().filter(|(_, function)| !function.is_routine) {
        let function = without_shared_check(function, functions).map_err(|violation| (symbol, violation))?;
        wholes.insert(symbol, with_routines(&function, functions).map_err(|violation| (symbol, violation))?);
    }
    repeat_tests(&mut wholes);
    wholes.iter().try_for_each(|(&symbol, whole)| machine(whole, after).map_err(|violation| (symbol, violation)))?;
    // Instructions that differ only in the registers that they list can share a routine.
    if (Pass::Layout..Pass::Outline).contains(&after) {
        let callees = functions.iter().map(|(&symbol, function)| (symbol, Callee::of(function))).collect();
        each(&|function| check_calls(function, &callees))?;
    }
    if after >= Pass::Segments {
        each(&|function| check_near_calls(function, functions))?;
    }
    Ok(())
}

fn check_near_calls(function: &Function, functions: &Functions) -> Result<(), Violation> {
    let check = |_, instruction: &Instruction| {
        let is_near = matches!(instruction.opcode, Opcode::Jmp | Opcode::Call(Call { distance: Distance::Near, .. }));
        let callee = instruction.callee().and_then(|callee| functions.get(&callee));
        require(!is_near || callee.is_none_or(|callee| callee.segment == function.segment), Rule::NearCalls)
    };
    function.blocks.indices().try_for_each(|id| each_instruction(function, id, check))
}

/// What a function's callers must know.
struct Callee {
    /// `None` if it never returns.
    returns: Option<Return>,
    clobbers: RegisterSet,
}

impl Callee {
    fn of(function: &Function) -> Callee {
        let returns = function.instructions().find_map(|instruction| match instruction.opcode {
            Opcode::Ret(ret) => Some(ret),
            Opcode::Jmp => Some(Return::PLAIN),
            _ => None,
        });
        Callee { returns, clobbers: function.clobbers() }
    }
}

fn check_calls(function: &Function, callees: &FxHashMap<SymbolId, Callee>) -> Result<(), Violation> {
    let check = |_, instruction: &Instruction| {
        let callee = instruction.callee().and_then(|symbol| callees.get(&symbol));
        let Some(&Callee { returns: Some(returns), clobbers }) = callee else { return Ok(()) };
        let Call { distance, pops, .. } = if let Opcode::Call(call) = instruction.opcode { call } else { Call::PLAIN };
        require(returns == Return { distance, pops }, Rule::CallMatchesReturn)?;
        require((clobbers - instruction.implicit_writes.units()).is_empty(), Rule::Clobbers)
    };
    function.blocks.indices().try_for_each(|id| each_instruction(function, id, check))
}

/// A routine that finishes a check of the stack is called only straight after that comparison.
fn without_shared_check(function: &Function, functions: &Functions) -> Result<Function, Violation> {
    let (mut plain, entry) = (function.clone(), &function.blocks[BlockId::ENTRY]);
    let compares =
        entry.instructions.iter().rfind(|it| it.writes_flags()).is_some_and(|it| it.operands[0] == SP.into());
    for id in function.blocks.indices() {
        each_instruction(function, id, |at, &instruction| {
            let Some(call) = after_check(instruction, functions) else { return Ok(()) };
            plain.blocks[id].instructions[at] = call;
            require(compares && entry.exit == Exit::Jump(id) && at == 0, Rule::Routines)
        })?;
    }
    Ok(plain)
}

fn with_routines(function: &Function, functions: &Functions) -> Result<Function, Violation> {
    let (mut whole, flow) = (function.clone(), function.flow());
    let opening = function
        .blocks
        .iter_enumerated()
        .find_map(|(id, block)| Some((id, frame_ends(block.instructions.first()?, functions)?)));
    for (id, block) in whole.blocks.iter_mut_enumerated() {
        let code = &mut block.instructions;
        code.clear();
        let Some((first, [prologue, epilogue])) = opening.filter(|&(first, _)| flow.dominates(first, id)) else {
            each_instruction(function, id, |_, instruction| expand(*instruction, functions, 0, code))?;
            continue;
        };
        each_instruction(function, id, |at, instruction| {
            if (id, at) == (first, 0) {
                code.extend(prologue);
                return Ok(());
            }
            expand(*instruction, functions, 0, code)?;
            // An exit leads back to the routine.
            match code.pop_if(|last| matches!(last.opcode, Opcode::Ret(Return::PLAIN) | Opcode::Jmp)) {
                Some(jump) if jump.opcode == Opcode::Jmp => {
                    code.push(Instruction { opcode: Opcode::Call(Call::PLAIN), ..jump })
                }
                Some(_) => {}
                None => return Ok(()),
            }
            epilogue.iter().try_for_each(|&instruction| expand(instruction, functions, 0, code))
        })?;
    }
    Ok(whole)
}

/// Puts the test of a result after each call to a function that makes it just before all its returns.
fn repeat_tests(functions: &mut Functions) {
    let test = test_of_result();
    let ends_in_test =
        |block: &Block| matches!(block.instructions[..], [.., it, last] if it == test && !last.leaves_function());
    let is_testing = |function: &Function| {
        let mut exits = function.blocks.iter().filter(|block| block.returns()).peekable();
        exits.peek().is_some() && exits.all(ends_in_test)
    };
    let testing = FxHashSet::from_iter(functions.iter().filter(|(_, it)| is_testing(it)).map(|(&symbol, _)| symbol));
    for block in functions.values_mut().flat_map(|function| &mut function.blocks) {
        let tests = |it: &Instruction| it.is_call() && it.callee().is_some_and(|callee| testing.contains(&callee));
        block.instructions =
            block.instructions.iter().flat_map(|&it| [it].into_iter().chain(tests(&it).then_some(test))).collect();
    }
}

/// The prologue and the epilogue of the routine that this instruction calls, if that opens and closes a frame.
fn frame_ends<'a>(instruction: &Instruction, functions: &'a Functions) -> Option<[&'a [Instruction]; 2]> {
    let routine = functions.get(&instruction.callee()?).filter(|it| it.is_routine)?;
    let [Block { instructions, exit: Exit::End }] = routine.blocks.as_raw_slice() else { return None };
    let (take, rest) = instructions.split_first().filter(|(first, _)| first.opcode == Opcode::Pop)?;
    let at = rest.iter().position(Instruction::is_call)?;
    let leaves = u16::try_from(rest[..at].iter().map(stack::growth).sum::<Option<i32>>()? + 2).ok()?;
    let calls_back = rest[at].opcode == Opcode::Call(Call::PLAIN) && rest[at].operands == take.operands;
    (calls_back && instruction.opcode == Opcode::Call(Call { leaves, ..Call::PLAIN }))
        .then(|| [&rest[..at], &rest[at + 1..]])
}

/// Appends the instruction to `code`, or the run that it stands for.
fn expand(
    instruction: Instruction,
    functions: &Functions,
    nesting: usize,
    code: &mut Vec<Instruction>,
) -> Result<(), Rule> {
    let Some(routine) = instruction.callee().and_then(|it| functions.get(&it)).filter(|it| it.is_routine) else {
        code.push(instruction);
        return Ok(());
    };
    let [Block { instructions, exit: Exit::End }] = routine.blocks.as_raw_slice() else { return Err(Rule::Routines) };
    require(nesting < MAX_NESTING, Rule::Routines)?;
    let run = match instruction.opcode {
        Opcode::Call(call) => called_run(call, instructions).ok_or(Rule::Routines)?,
        _ => instructions.clone(),
    };
    run.into_iter().try_for_each(|instruction| expand(instruction, functions, nesting + 1, code))
}

/// A routine without what it does to return, if that is sound.
fn called_run(call: Call, routine: &[Instruction]) -> Option<Vec<Instruction>> {
    let (last, body) = routine.split_last()?;
    let run = match (last.opcode, body) {
        (Opcode::Ret(Return::PLAIN), _) => body.to_vec(),
        (Opcode::Jmp, _) => [body, &[Instruction { opcode: Opcode::Call(Call::PLAIN), ..*last }]].concat(),
        (Opcode::Resume, [pop, run @ ..]) if pop.opcode == Opcode::Pop && pop.operands == last.operands => run.to_vec(),
        _ => return None,
    };
    let is_in_static = last.opcode == Opcode::Resume;
    let mut depth = 0;
    for instruction in &run {
        // Another routine would use the same static, and SP would be off by the return address.
        let disturbs = if is_in_static { instruction.is_call() } else { instruction.operands.contains(&SP.into()) };
        depth = Some(depth + stack::growth(instruction)?).filter(|&depth| depth >= 0 && !disturbs)?;
    }
    let as_called = Call { leaves: u16::try_from(depth).ok()?, ..Call::PLAIN };
    (call == as_called && (is_in_static || depth == 0)).then_some(run)
}
