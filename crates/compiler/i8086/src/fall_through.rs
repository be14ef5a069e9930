//! Puts a function that ends in a jump to another just before that other, and drops the jump.
//!
//! A relocation of no width takes its place, so that the linker keeps the other function, and checks where it lies.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::machine::{Function, Functions, Opcode};
use crate::object_file::{Item, Relocation, RelocationKind};
use crate::symbols::SymbolId;

pub const JUMP_BYTES: usize = 3;

/// The function that its last instruction jumps to, unless that jump is all that it has.
pub fn last_target(function: &Function) -> Option<SymbolId> {
    let last = function.blocks.last()?.instructions.last().filter(|last| last.opcode == Opcode::Jmp)?;
    last.callee().filter(|_| function.instructions().nth(1).is_some())
}

/// The function that falls into each. The outliner counts on its first routine for each target, so routines go first.
fn choose(functions: &Functions) -> FxHashMap<SymbolId, SymbolId> {
    let (routines, others): (Vec<_>, Vec<_>) = functions.iter().partition(|(_, function)| function.is_routine);
    let mut before = FxHashMap::default();
    for (&symbol, function) in routines.into_iter().chain(others) {
        let is_beside = |target: &SymbolId| functions.get(target).is_some_and(|it| it.segment == function.segment);
        let Some(target) = last_target(function).filter(is_beside) else { continue };
        let mut chain = std::iter::successors(Some(symbol), |later| before.get(later).copied());
        if !chain.any(|earlier| earlier == target) {
            before.entry(target).or_insert(symbol);
        }
    }
    before
}

/// `items` has the functions' bytes.
pub fn arrange(items: &mut Vec<Item>, functions: &Functions) {
    let before = choose(functions);
    let moving = FxHashSet::from_iter(before.values());
    let moved = items.extract_if(.., |item| moving.contains(&item.symbol));
    let mut moved = FxHashMap::from_iter(moved.map(|item| (item.symbol, item)));
    for last in std::mem::take(items) {
        let (start, mut next) = (items.len(), last.symbol);
        items.push(last);
        while let Some(mut item) = before.get(&next).and_then(|earlier| moved.remove(earlier)) {
            let end = item.bytes.len() - JUMP_BYTES;
            item.bytes.truncate(end);
            item.relocations.retain(|relocation| relocation.at < end);
            item.relocations.push(Relocation { at: end, symbol: next, kind: RelocationKind::FallThrough });
            next = item.symbol;
            items.push(item);
        }
        items[start..].reverse();
    }
}
