//! Drops the saves of registers that no caller needs.
//!
//! A function is compiled before its callers, so it saves all that they might keep across the call. Once the program is
//! whole, this goes down from callers to callees and finds what they really keep.

use rustc_hash::{FxHashMap, FxHashSet};

use super::frame::{ALL_SAVED, make_tail_call};
use super::{layout, live};
use crate::flow::BlockId;
use crate::machine::{BP, Function, Functions, Instruction, Opcode, Operand, Register, RegisterSet, SP};
use crate::symbols::SymbolId;
use crate::verify::stack::growth;

/// Pushes and pops may take so many bytes in place of a shared frame. That takes three, and may allow a tail call.
const MOST_BYTES: usize = 2;
/// A program with fewer frames that save every register is unlikely to share them, so any pushes are shorter.
const ENOUGH_TO_SHARE: usize = 12;

/// `is_private` holds if every call of a function is among `functions`, and by name. A stub follows no convention.
pub fn run(functions: &mut Functions, is_private: impl Fn(SymbolId) -> bool, is_stub: impl Fn(SymbolId) -> bool) {
    let (order, recursive) = callees_first(functions);
    let all = RegisterSet::WORDS.units();
    let frames = functions.values().filter(|function| function.instructions().any(starts_full_epilogue)).count();
    let most_bytes = if frames < ENOUGH_TO_SHARE { usize::MAX } else { MOST_BYTES };
    let mut needs: FxHashMap<SymbolId, RegisterSet> = FxHashMap::default();
    for &symbol in order.iter().rev() {
        let function = functions.get_mut(&symbol).expect("the order was made from these");
        let by_others = if is_private(symbol) { RegisterSet::NONE } else { RegisterSet::INDEXES };
        let is_known = !is_stub(symbol) && !recursive.contains(&symbol);
        let needed = if is_known { needs.get(&symbol).copied().unwrap_or_default() | by_others } else { all };
        if needed != all {
            drop_saves(function, needed, most_bytes);
        }
        for (callee, kept) in kept_across_calls(function, needed) {
            let need = needs.entry(callee).or_default();
            *need = *need | if is_stub(symbol) { all } else { kept };
        }
    }

    let mut clobbers: FxHashMap<SymbolId, RegisterSet> = FxHashMap::default();
    for symbol in order.into_iter().filter(|&symbol| !is_stub(symbol)) {
        let function = functions.get_mut(&symbol).expect("the order was made from these");
        for call in function.instructions_mut() {
            let lost = call.callee().and_then(|callee| clobbers.get(&callee)).copied().unwrap_or_default();
            call.implicit_writes = call.implicit_writes | (lost - call.implicit_writes.units());
        }
        // One that never returns saves nothing, and yet its callers lose nothing.
        if function.blocks.iter().any(|block| block.returns()) {
            let saved = function.instructions().filter_map(popped).collect();
            function.spoils = (function.written_before_return() & RegisterSet::INDEXES) - saved;
        }
        clobbers.insert(symbol, function.clobbers());
    }
}

/// Also gives the functions by which a cycle of calls is entered.
fn callees_first(functions: &Functions) -> (Vec<SymbolId>, FxHashSet<SymbolId>) {
    let (mut order, mut recursive, mut finished) = (Vec::new(), FxHashSet::default(), FxHashMap::default());
    let mut pending = Vec::from_iter(functions.keys().map(|&symbol| (symbol, false)));
    while let Some((symbol, is_leaving)) = pending.pop() {
        match (finished.get(&symbol), functions.get(&symbol)) {
            _ if is_leaving => {
                finished.insert(symbol, true);
                order.push(symbol);
            }
            (Some(false), _) => _ = recursive.insert(symbol),
            (None, Some(function)) => {
                finished.insert(symbol, false);
                pending.push((symbol, true));
                pending.extend(function.instructions().filter_map(Instruction::callee).map(|callee| (callee, false)));
            }
            _ => {}
        }
    }
    (order, recursive)
}

/// For each call by name, the units that must be the same after it.
fn kept_across_calls(function: &Function, needed: RegisterSet) -> Vec<(SymbolId, RegisterSet)> {
    let mut kept = Vec::new();
    if function.instructions().all(|it| it.callee().is_none()) {
        return kept;
    }
    for (block, mut live) in function.blocks.iter().zip(live::analyse_for_callers(function, needed).at_end) {
        for instruction in block.instructions.iter().rev() {
            // What a tail call reads may be a result that the callee leaves alone.
            let results = if instruction.opcode == Opcode::Jmp { instruction.read_units() } else { RegisterSet::NONE };
            kept.extend(
                instruction.callee().map(|callee| (callee, (live.registers | results) - instruction.written_units())),
            );
            live = live.before(instruction);
        }
    }
    kept
}

/// In compiled code, only an epilogue pops.
fn popped(instruction: &Instruction) -> Option<Register> {
    instruction.operands[0].register().filter(|_| instruction.opcode == Opcode::Pop)
}

fn drop_saves(function: &mut Function, needed: RegisterSet, most_bytes: usize) {
    if function.instructions().any(starts_full_epilogue) {
        drop_full_frame(function, needed, most_bytes);
    } else {
        (RegisterSet::INDEXES - needed).iter().for_each(|register| drop_save(function, register));
    }
    layout::copy_short_targets(function);
    function.blocks.iter_mut().for_each(make_tail_call);
}

/// That of a frame which saves every register.
fn starts_full_epilogue(instruction: &Instruction) -> bool {
    instruction.opcode == Opcode::Lea && instruction.operands[0] == SP.into()
}

/// Drops a frame that saves every register, if it holds nothing else and pushing what is needed takes few bytes.
fn drop_full_frame(function: &mut Function, needed: RegisterSet, most_bytes: usize) {
    let mut bare = function.clone();
    // It pushes BP, sets it, pushes the registers and makes room.
    bare.blocks[BlockId::ENTRY].instructions.drain(..ALL_SAVED.len() + 3);
    for code in bare.blocks.iter_mut().map(|block| &mut block.instructions) {
        code.iter()
            .position(starts_full_epilogue)
            .into_iter()
            .for_each(|start| drop(code.drain(start..code.len() - 1)));
    }
    let is_framed = |operand: &Operand| operand.memory().is_some_and(|it| it.displacement.is_in_frame());
    let has_frame = bare.instructions().any(|it| it.operands.iter().any(is_framed) || popped(it) == Some(BP));
    let lost = bare.written_before_return() & needed & (function.restores | RegisterSet::INDEXES).units();
    let saved: RegisterSet = lost.iter().map(Register::whole).collect();
    let exits = bare.blocks.iter().filter(|block| block.returns()).count();
    if has_frame || saved.len() as usize * (1 + exits) > most_bytes {
        return;
    }
    for register in saved.iter() {
        let [push, pop] = [Opcode::Push, Opcode::Pop].map(|opcode| Instruction::word(opcode, &[register.into()]));
        bare.blocks[BlockId::ENTRY].instructions.insert(0, push);
        for block in bare.blocks.iter_mut().filter(|block| block.returns()) {
            block.instructions.insert(block.instructions.len() - 1, pop);
        }
    }
    *function = Function { restores: saved - RegisterSet::INDEXES, spill_slots: 0, ..bare };
}

fn drop_save(function: &mut Function, register: Register) {
    // The prologue may also push it as a parameter, so the save is known by its depth.
    let mut depths = FxHashMap::from_iter([(BlockId::ENTRY, 0)]);
    let mut saved_at = None;
    for id in function.order() {
        let (block, mut depth) = (&function.blocks[id], depths[&id]);
        for instruction in &block.instructions {
            saved_at = saved_at.or(Some(depth).filter(|_| popped(instruction) == Some(register)));
            depth += growth(instruction).unwrap_or(0);
        }
        depths.extend(block.exit.targets().iter().map(|&next| (next, depth)));
    }
    let (entry, mut depth) = (&mut function.blocks[BlockId::ENTRY].instructions, 0);
    let is_save = |it: &Instruction| {
        depth += growth(it).unwrap_or(0);
        Some(depth) == saved_at
    };
    if let Some(at) = entry.iter().position(is_save) {
        entry.remove(at);
        function.blocks.iter_mut().for_each(|block| block.instructions.retain(|it| popped(it) != Some(register)));
    }
}
