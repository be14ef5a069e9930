//! Moves an instruction that several calls of one function have before them into a routine, the *prelude*, which they
//! call in its place.
//!
//! A prelude ends in a jump to that function, and the first one loses the jump when it is put just before it. That one
//! costs no time, so hot code uses it too. A prelude can have a prelude in its turn.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::order::could_be_last;
use super::{Key, key, new_routine};
use crate::encode;
use crate::fall_through::{JUMP_BYTES, last_target};
use crate::flow::BlockId;
use crate::machine::{Call, Function, Functions, Instruction, Opcode, Operand};
use crate::symbols::{SymbolId, Symbols};

/// The most preludes that one run of this pass puts before a call.
const LONGEST_CHAIN: usize = 6;

/// A call or a jump.
struct Site {
    function: SymbolId,
    block: BlockId,
    at: usize,
    /// What stands before it, back to the last call.
    before: Vec<Instruction>,
    /// How many instructions that was at first.
    span: usize,
    target: SymbolId,
    optimizes_for_size: bool,
}

/// The functions are those of one segment.
pub fn share(functions: &mut Functions, symbols: &mut Symbols) {
    let mut sites = find_sites(functions);
    let mut entered = BTreeSet::from_iter(functions.values().filter_map(last_target));
    let mut groups: BTreeMap<SymbolId, Vec<usize>> = BTreeMap::new();
    sites.iter().enumerate().for_each(|(index, site)| groups.entry(site.target).or_default().push(index));
    let mut pending = Vec::from_iter(groups.into_iter().map(|(target, members)| (target, members, 0)));
    while let Some((target, mut members, chain)) = pending.pop() {
        let has_jump = entered.contains(&target);
        members.retain(|&member| !has_jump || sites[member].optimizes_for_size);
        let Some(uses) = best(&sites, &members, has_jump).filter(|_| chain < LONGEST_CHAIN) else { continue };
        let (routine, (first, at)) = (new_routine(symbols), uses[0]);
        let code = vec![sites[first].before[at], Instruction::word(Opcode::Jmp, &[Operand::symbol(target)])];
        let segment = functions[&target].segment.clone();
        functions.insert(routine, Function { is_routine: true, segment, ..Function::straight(code) });
        entered.insert(target);
        for &(member, at) in &uses {
            sites[member].before.remove(at);
            sites[member].target = routine;
        }
        let (served, others) = members.into_iter().partition(|&member| sites[member].target == routine);
        pending.extend([(target, others, chain), (routine, served, chain + 1)]);
    }
    for site in sites.into_iter().rev() {
        let code = &mut functions.get_mut(&site.function).expect("it was found there").blocks[site.block].instructions;
        code[site.at].operands[0] = Operand::symbol(site.target);
        code.splice(site.at - site.span..site.at, site.before);
    }
}

fn find_sites(functions: &Functions) -> Vec<Site> {
    let mut sites = Vec::new();
    for (&symbol, function) in functions.iter().filter(|(_, function)| !function.is_routine) {
        let flow = function.flow();
        for (id, block) in function.blocks.iter_enumerated() {
            let mut start = 0;
            for (at, instruction) in block.instructions.iter().enumerate().filter(|(_, it)| it.leaves_function()) {
                let before = block.instructions[std::mem::replace(&mut start, at + 1)..at].to_vec();
                let is_plain = matches!(instruction.opcode, Opcode::Call(Call::PLAIN) | Opcode::Jmp);
                if let Some(target) = instruction.callee().filter(|it| is_plain && functions.contains_key(it)) {
                    let (span, optimizes_for_size) = (before.len(), function.optimizes_for_size(&flow, id));
                    sites.push(Site { function: symbol, block: id, at, before, span, target, optimizes_for_size });
                }
            }
        }
    }
    sites
}

/// Each site that has the instruction which saves most, and where it has it.
fn best(sites: &[Site], members: &[usize], has_jump: bool) -> Option<Vec<(usize, usize)>> {
    let mut uses: FxHashMap<Key, Vec<(usize, usize)>> = FxHashMap::default();
    for &member in members {
        for at in could_be_last(&sites[member].before) {
            let own = uses.entry(key(&sites[member].before[at])).or_default();
            own.extend(own.last().is_none_or(|&(last, _)| last != member).then_some((member, at)));
        }
    }
    let saving = |uses: &[(usize, usize)]| {
        let (member, at) = uses[0];
        let saved = (uses.len() - 1) * encode::length(&sites[member].before[at]);
        saved.saturating_sub(if has_jump { JUMP_BYTES } else { 0 })
    };
    uses.into_values().filter(|uses| saving(uses) > 0).max_by_key(|uses| (saving(uses), uses[0]))
}
