//! Finds the methods that can be called only while a certain function is running.
//!
//! A function *lends* a trait object if it pairs the vtable with the address of one of its own variables, as for
//! `&mut |x| ...`. Rust lets nothing use that object once the function has returned.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::methods::{is_vtable, next_word};
use crate::object_file::Item;
use crate::symbols::SymbolId;
use crate::word::{Base, Block, Function, Instruction, Operand};

/// The lenders of each method whose vtables are used in no other way.
pub type Lenders = FxHashMap<SymbolId, BTreeSet<SymbolId>>;

pub fn find(functions: &BTreeMap<SymbolId, Function>, statics: &[Item]) -> Lenders {
    let (mut of_vtables, mut free) = (Lenders::default(), FxHashSet::default());
    for (&symbol, function) in functions {
        for block in &function.blocks {
            let mut lent = lent_in(block);
            for operand in block.operands() {
                let Operand::Address(Base::Symbol(named), _) = operand else { continue };
                match lent.iter().position(|&it| it == operand).map(|at| lent.swap_remove(at)) {
                    Some(_) => of_vtables.entry(named).or_default().insert(symbol),
                    None => free.insert(named),
                };
            }
        }
    }
    let held = FxHashSet::from_iter(statics.iter().flat_map(|item| &item.relocations).map(|it| it.symbol));
    let mut lenders = Lenders::default();
    for item in statics {
        let is_only_lent = is_vtable(item) && !free.contains(&item.symbol) && !held.contains(&item.symbol);
        for method in item.relocations.iter().map(|relocation| relocation.symbol) {
            if !is_only_lent || of_vtables.contains_key(&method) {
                free.insert(method);
            }
            lenders.entry(method).or_default().extend(of_vtables.get(&item.symbol).into_iter().flatten());
        }
    }
    lenders.retain(|method, _| !free.contains(method));
    lenders
}

/// What the block passes or stores as the word after the address of a variable.
fn lent_in(block: &Block) -> Vec<Operand> {
    let is_variable = |operand: Operand| matches!(operand, Operand::Address(Base::Locals, _));
    let calls = block.instructions.iter().filter_map(Instruction::as_call);
    let passed = calls.flat_map(|call| call.arguments.windows(2)).filter(|pair| is_variable(pair[0]));
    let accesses = block.instructions.iter().filter_map(Instruction::as_access);
    let stores = Vec::from_iter(accesses.filter_map(|access| Some((access.address, access.stored?))));
    let after_variables = Vec::from_iter(stores.iter().filter(|it| is_variable(it.1)).map(|it| next_word(it.0)));
    let stored = stores.iter().filter(|(address, _)| after_variables.contains(address));
    passed.map(|pair| pair[1]).chain(stored.map(|&(_, value)| value)).collect()
}
