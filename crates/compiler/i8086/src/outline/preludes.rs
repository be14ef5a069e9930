//! Moves an instruction that several calls of one function have before them into a routine, the *prelude*, which they
//! call in its place.
//!
//! A prelude ends in a jump to that function, and the first one loses the jump when it is put just before it. That one
//! costs no time, so hot code uses it too. A prelude can have a prelude in its turn.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::order::could_be_last;
use super::{Key, SmallBlocks, key, new_routine};
use crate::encode;
use crate::fall_through::{JUMP_BYTES, last_target};
use crate::flow::BlockId;
use crate::machine::{Call, Function, Functions, Instruction, Opcode, Operand};
use crate::symbols::{SymbolId, Symbols};
use crate::word::{Half, Size};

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
pub fn share(functions: &mut Functions, small: &SmallBlocks, symbols: &mut Symbols) {
    let mut sites = find_sites(functions, small);
    let mut entered = BTreeSet::from_iter(functions.values().filter_map(last_target));
    let mut groups: BTreeMap<SymbolId, Vec<usize>> = BTreeMap::new();
    sites.iter().enumerate().for_each(|(index, site)| groups.entry(site.target).or_default().push(index));
    let mut pending = Vec::from_iter(groups.into_iter().map(|(target, members)| (target, members, 0)));
    while let Some((target, mut members, chain)) = pending.pop() {
        let has_jump = entered.contains(&target);
        members.retain(|&member| !has_jump || sites[member].optimizes_for_size);
        let Some(Shared { instruction, uses }) = best(&sites, &members, has_jump).filter(|_| chain < LONGEST_CHAIN)
        else {
            continue;
        };
        let routine = new_routine(symbols);
        let code = vec![instruction, Instruction::word(Opcode::Jmp, &[Operand::symbol(target)])];
        let segment = functions[&target].segment.clone();
        functions.insert(routine, Function { is_routine: true, segment, ..Function::straight(code) });
        entered.insert(target);
        for &(member, at) in &uses {
            let own = sites[member].before[at];
            let rest = halves(&own).filter(|_| key(&own) != key(&instruction)).map(|[low, _]| low.at(own.position));
            sites[member].before.splice(at..=at, rest);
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

fn find_sites(functions: &Functions, small: &SmallBlocks) -> Vec<Site> {
    let mut sites = Vec::new();
    for (&symbol, function) in functions.iter().filter(|(_, function)| !function.is_routine) {
        for (id, block) in function.blocks.iter_enumerated() {
            let mut start = 0;
            for (at, instruction) in block.instructions.iter().enumerate().filter(|(_, it)| it.leaves_function()) {
                let first = std::mem::replace(&mut start, at + 1);
                let is_plain = matches!(instruction.opcode, Opcode::Call(Call::PLAIN) | Opcode::Jmp);
                if let Some(target) = instruction.callee().filter(|it| is_plain && functions.contains_key(it)) {
                    let before = block.instructions[first..at].to_vec();
                    let (span, optimizes_for_size) = (before.len(), small.contains(symbol, id));
                    sites.push(Site { function: symbol, block: id, at, before, span, target, optimizes_for_size });
                }
            }
        }
    }
    sites
}

/// A move of a number to a word, as one move to each half. Zero is made in a shorter way.
fn halves(instruction: &Instruction) -> Option<[Instruction; 2]> {
    let [to @ Operand::Register(_), from, _] = instruction.operands else { return None };
    from.as_number().filter(|_| (instruction.opcode, instruction.size) == (Opcode::Mov, Size::Word))?;
    let half = |half| Some(Instruction::mov(Size::Byte, to.half(half)?, from.half(half)?));
    Some([half(Half::Low)?, half(Half::High)?])
}

struct Shared {
    instruction: Instruction,
    /// Each site that has it, and where. One that moves a whole word may share only the move to its upper half.
    uses: Vec<(usize, usize)>,
}

/// The instruction that saves most.
fn best(sites: &[Site], members: &[usize], has_jump: bool) -> Option<Shared> {
    // With the bytes that leave the sites.
    let mut found: FxHashMap<Key, (Shared, usize)> = FxHashMap::default();
    for &member in members.iter().filter(|_| members.len() > 1) {
        let site = &sites[member];
        for at in could_be_last(&site.before) {
            let whole = site.before[at];
            let upper = halves(&whole).filter(|_| site.optimizes_for_size).map(|[_, high]| (high, 1));
            for (instruction, bytes) in [(whole, encode::length(&whole))].into_iter().chain(upper) {
                let (shared, sum) =
                    found.entry(key(&instruction)).or_insert((Shared { instruction, uses: Vec::new() }, 0));
                if shared.uses.last().is_none_or(|&(last, _)| last != member) {
                    shared.uses.push((member, at));
                    *sum += bytes;
                }
            }
        }
    }
    let saving = |(shared, sum): &(Shared, usize)| {
        sum.saturating_sub(encode::length(&shared.instruction) + if has_jump { JUMP_BYTES } else { 0 })
    };
    let rank = |it: &(Shared, usize)| (saving(it), it.0.uses[0], it.0.instruction.size == Size::Word);
    found.into_values().filter(|it| saving(it) > 0).max_by_key(rank).map(|(shared, _)| shared)
}
