//! Turns runs of instructions that recur across the program into small routines.
//!
//! A call and its return cost 43 clocks on an 8088, so this leaves alone every loop and all code built for speed.

use std::collections::{BTreeMap, BinaryHeap};

use llvm_text::Goal;
use rustc_hash::FxHashMap;

use crate::encode;
use crate::machine::{Block, Exit, Function, Instruction, Opcode, Operand, SP};
use crate::symbols::{SymbolId, Symbols};
use crate::word::Base;

const LONGEST_RUN: usize = 12;
const CALL_BYTES: usize = 3;

/// A function, a block, and an index in that block.
type Place = (SymbolId, usize, usize);

/// A routine has a return address of its own on the stack, so it cannot push or pop. It may end with a call, which
/// becomes a jump; the trap finds its caller that way too.
fn can_move(instruction: &Instruction, is_last: bool) -> bool {
    use Opcode::*;
    match instruction.opcode {
        Call => is_last && instruction.operands[1] == Operand::None,
        Push | Pop | Pushf | CallFar | Jmp | Ret | RetFar | JmpTable => false,
        _ => instruction.operands.iter().all(|&operand| operand != SP.into()),
    }
}

/// Functions that loops call, directly or not, are as hot as the loops.
fn hot_functions(functions: &BTreeMap<SymbolId, Function>) -> Vec<SymbolId> {
    let callees = |block: &Block| {
        let targets = block.instructions.iter().filter(|it| matches!(it.opcode, Opcode::Call | Opcode::Jmp));
        let symbol = |it: &Instruction| match it.operands[0] {
            Operand::Immediate(constant) if let Some(Base::Symbol(symbol)) = constant.base => Some(symbol),
            _ => None,
        };
        targets.filter_map(symbol).collect::<Vec<_>>()
    };
    let mut hot = Vec::new();
    for function in functions.values() {
        let flow = function.flow();
        hot.extend(
            flow.order.iter().filter(|&&id| flow.loop_depth(id) > 0).flat_map(|&id| callees(&function.blocks[id])),
        );
    }
    // Only small ones: in a large function, one more call is a small share of the time.
    hot.retain(|symbol| functions.get(symbol).is_some_and(|function| function.instructions().count() < 60));
    hot.sort_unstable();
    hot
}

pub fn run(functions: &mut BTreeMap<SymbolId, Function>, symbols: &mut Symbols) {
    let hot = hot_functions(functions);
    // Equal instructions get equal numbers, and a run is its numbers.
    let mut numbers: FxHashMap<_, usize> = FxHashMap::default();
    let mut runs: BTreeMap<Vec<usize>, (usize, Vec<Place>)> = BTreeMap::new();
    for (&symbol, function) in functions.iter().filter(|(_, function)| function.goal != Goal::Speed) {
        let flow = function.flow();
        let is_cool = |id: usize| flow.loop_depth(id) == 0 && hot.binary_search(&symbol).is_err();
        for &id in flow
            .order
            .iter()
            .filter(|&&id| function.goal == Goal::MinimumSize && flow.loop_depth(id) == 0 || is_cool(id))
        {
            let code = &function.blocks[id].instructions;
            let number = |it: &Instruction| {
                let next = numbers.len();
                *numbers.entry((it.opcode, it.size, it.operands)).or_insert(next)
            };
            let (keys, lengths): (Vec<usize>, Vec<usize>) =
                (code.iter().map(number).collect(), code.iter().map(encode::length).collect());
            for start in 0..code.len() {
                for end in (start..code.len()).take(LONGEST_RUN).take_while(|&end| can_move(&code[end], true)) {
                    let bytes: usize = lengths[start..=end].iter().sum();
                    if bytes > CALL_BYTES {
                        runs.entry(keys[start..=end].to_vec())
                            .or_insert((bytes, Vec::new()))
                            .1
                            .push((symbol, id, start));
                    }
                    if !can_move(&code[end], false) {
                        break;
                    }
                }
            }
        }
    }

    let saving = |bytes: usize, uses: usize| (uses * (bytes - CALL_BYTES)).saturating_sub(bytes + 1);
    let candidates =
        runs.into_iter().map(|(keys, (bytes, places))| (saving(bytes, places.len()), keys.len(), bytes, places));
    let mut queue: BinaryHeap<_> = candidates.filter(|&(saved, ..)| saved > 1).collect();
    // What becomes of each instruction that has moved: the first of a run is a call, and the others are nothing.
    let mut moved: FxHashMap<Place, Option<SymbolId>> = FxHashMap::default();
    while let Some((promised, length, bytes, mut places)) = queue.pop() {
        let mut free_from = None;
        places.retain(|&(symbol, id, start)| {
            let is_free = Some((symbol, id, start)) >= free_from
                && (start..start + length).all(|at| !moved.contains_key(&(symbol, id, at)));
            free_from = if is_free { Some((symbol, id, start + length)) } else { free_from };
            is_free
        });
        let saved = saving(bytes, places.len());
        if saved < promised {
            queue.extend((saved > 1).then_some((saved, length, bytes, places)));
            continue;
        }
        let (symbol, id, start) = places[0];
        let mut instructions = functions[&symbol].blocks[id].instructions[start..start + length].to_vec();
        match &mut instructions[length - 1] {
            call @ Instruction { opcode: Opcode::Call, .. } => call.opcode = Opcode::Jmp,
            _ => instructions.push(Instruction::word(Opcode::Ret, &[])),
        }
        let routine = symbols.supplied(&format!("i8086.shared.{}", symbols.count()));
        functions
            .insert(routine, Function { blocks: vec![Block { instructions, exit: Exit::End }], ..Function::default() });
        for (symbol, id, start) in places {
            moved.extend((start..start + length).map(|at| ((symbol, id, at), (at == start).then_some(routine))));
        }
    }

    for (&symbol, function) in functions.iter_mut() {
        for (id, block) in function.blocks.iter_mut().enumerate() {
            let replace = |(at, instruction): (usize, &Instruction)| match moved.get(&(symbol, id, at)) {
                Some(routine) => routine.map(|routine| Instruction::word(Opcode::Call, &[Operand::symbol(routine)])),
                None => Some(*instruction),
            };
            block.instructions = block.instructions.iter().enumerate().filter_map(replace).collect();
        }
    }
}
