//! Carries facts from calls to parameters and from returns to calls, until none changes.

use std::collections::BTreeSet;

use index_vec::{IndexVec, index_vec};
use llvm_text::{Module, Operation, Symbol, Value};

use super::bounds::Place;
use super::fact::Fact;
use super::function::Facts;
use super::interfaces::{InterfaceId, Interfaces};
use crate::far_statics::FarStatics;

/// An interface may grow exactly for this many changes, before it is widened.
const EXACT_CHANGES: u32 = 3;

/// The result has a place for each symbol.
pub fn analyse<'a>(
    module: &'a Module,
    far: Option<&'a FarStatics>,
    interfaces: &mut Interfaces,
) -> Vec<Option<Facts<'a>>> {
    let new_facts = |symbol: &'a Symbol| symbol.function().map(|function| Facts::new(module, function, far));
    let mut functions = Vec::from_iter(module.symbols.iter().map(new_facts));
    let mut changes: IndexVec<InterfaceId, u32> = index_vec![0; interfaces.all.len()];
    let mut stale = BTreeSet::from_iter(0..module.symbols.len());
    // Whole sweeps let many changes gather before a function with many callees is gone through again.
    let mut next = 0;
    while let Some(&id) = stale.range(next..).chain(&stale).next() {
        stale.remove(&id);
        next = id + 1;
        let Some(facts) = &mut functions[id] else { continue };
        let own = interfaces.of_function(id);
        facts.solve(&interfaces.all[own].parameters, interfaces);
        for &block in &facts.flow.order {
            let fact = |value: &Value| facts.at(value, Place { block, towards: None });
            for instruction in &facts.function.blocks[block.index()].instructions {
                match (&instruction.operation, interfaces.of_call(&instruction.operation)) {
                    (Operation::Return(Some(value)), _) => {
                        let interface = &mut interfaces.all[own];
                        if include(&mut interface.result, &fact(value), &mut changes[own]) {
                            stale.extend(&interface.callers);
                        }
                    }
                    (Operation::Call { arguments, .. }, Some(index)) => {
                        let interface = &mut interfaces.all[index];
                        for (parameter, argument) in interface.parameters.iter_mut().zip(arguments) {
                            if include(parameter, &fact(&argument.value), &mut changes[index]) {
                                stale.extend(&interface.functions);
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
    }
    functions
}

/// Returns whether `known` had to grow.
fn include(known: &mut Fact, more: &Fact, changes: &mut u32) -> bool {
    let grown = if *changes < EXACT_CHANGES { known.join(more) } else { known.widen(more) };
    *changes += u32::from(grown != *known && *known != Fact::Unreached);
    std::mem::replace(known, grown) != *known
}
