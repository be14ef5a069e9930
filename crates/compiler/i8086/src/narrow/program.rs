//! Carries facts from calls to parameters and from returns to calls, until none changes.

use std::collections::BTreeSet;

use llvm_text::{Argument, Definition, Function, Module, Operation, SymbolId, Type, Value, ValueKind};

use super::bounds::Place;
use super::fact::Fact;
use super::function::Facts;
use crate::far_statics::FarStatics;

/// A function's parameters and result may grow exactly for this many changes, before they are widened.
const EXACT_CHANGES: u32 = 3;

/// What a function and its callers know of each other.
#[derive(Clone)]
pub struct Interface {
    /// Whether all its calls are in view, so that its signature may change.
    pub is_closed: bool,
    pub parameters: Vec<Fact>,
    pub result: Fact,
    changes: u32,
}

/// Both have a place for each symbol.
pub struct Program<'a> {
    pub functions: Vec<Option<Facts<'a>>>,
    pub interfaces: Vec<Interface>,
}

pub fn analyse<'a>(module: &'a Module, far_statics: &'a FarStatics) -> Program<'a> {
    let (open, mut callers) = (open_symbols(module), vec![BTreeSet::new(); module.symbols.len()]);
    let (mut functions, mut interfaces) = (Vec::new(), Vec::new());
    for (id, symbol) in module.symbols.iter().enumerate() {
        let is_closed = symbol.function().is_some() && !open.contains(&id);
        let at_first = if is_closed { Fact::Unreached } else { Fact::Unknown };
        let parameters = vec![at_first; symbol.function().map_or(0, |function| function.parameters.len())];
        interfaces.push(Interface { is_closed, parameters, result: Fact::Unreached, changes: 0 });
        functions.push(symbol.function().map(|function| Facts::new(module, function, far_statics)));
        let callees = symbol.function().into_iter().flat_map(Function::operations).filter_map(super::callee);
        callees.for_each(|callee| _ = callers[callee].insert(id));
    }
    let mut stale = BTreeSet::from_iter(0..module.symbols.len());
    // Whole sweeps let many changes gather before a function with many callees is gone through again.
    let mut next = 0;
    while let Some(&id) = stale.range(next..).chain(&stale).next() {
        stale.remove(&id);
        next = id + 1;
        let Some(facts) = &mut functions[id] else { continue };
        facts.solve(&interfaces[id].parameters, &interfaces);
        for &block in &facts.flow.order {
            let fact = |value: &Value| facts.at(value, Place { block, towards: None });
            for instruction in &facts.function.blocks[block.index()].instructions {
                match (&instruction.operation, super::callee(&instruction.operation)) {
                    (Operation::Return(Some(value)), _) => {
                        let Interface { result, changes, .. } = &mut interfaces[id];
                        if include(result, &fact(value), changes) {
                            stale.extend(&callers[id]);
                        }
                    }
                    (Operation::Call { arguments, .. }, Some(callee)) if interfaces[callee].is_closed => {
                        let Interface { parameters, changes, .. } = &mut interfaces[callee];
                        for (parameter, argument) in parameters.iter_mut().zip(arguments) {
                            stale.extend(include(parameter, &fact(&argument.value), changes).then_some(callee));
                        }
                    }
                    _ => {}
                }
            }
        }
    }
    Program { functions, interfaces }
}

/// Returns whether `known` had to grow.
fn include(known: &mut Fact, more: &Fact, changes: &mut u32) -> bool {
    let grown = if *changes < EXACT_CHANGES { known.join(more) } else { known.widen(more) };
    *changes += u32::from(grown != *known && *known != Fact::Unreached);
    std::mem::replace(known, grown) != *known
}

/// The symbols that are used in any other way than by a plain call with their own signature.
fn open_symbols(module: &Module) -> BTreeSet<SymbolId> {
    let mut open = BTreeSet::new();
    for (id, symbol) in module.symbols.iter().enumerate() {
        open.extend(symbol.external.then_some(id));
        match &symbol.definition {
            Definition::Variable(variable) => add_symbols(&variable.initial, &mut open),
            Definition::Alias(target) => add_symbols(target, &mut open),
            Definition::Declared => {}
            Definition::Function(function) => {
                for operation in function.operations() {
                    match (operation, super::callee(operation).and_then(|it| module.symbols[it].function())) {
                        (Operation::Call { result, arguments, .. }, Some(callee))
                            if fits(callee, result, arguments) =>
                        {
                            arguments.iter().for_each(|argument| add_symbols(&argument.value, &mut open));
                        }
                        _ => operation.for_each_operand(&mut |value| add_symbols(value, &mut open)),
                    }
                }
            }
        }
    }
    open
}

/// LLVM may merge two functions that differ only in a pointer for an integer. And a `byval` parameter is a copy.
fn fits(callee: &Function, result: &Type, arguments: &[Argument]) -> bool {
    callee.result == *result
        && callee.parameters.iter().map(|it| &it.ty).eq(arguments.iter().map(|it| &it.value.ty))
        && callee.parameters.iter().all(|it| it.attributes.by_value.is_none())
}

fn add_symbols(value: &Value, symbols: &mut BTreeSet<SymbolId>) {
    match &value.kind {
        ValueKind::Symbol(symbol) => _ = symbols.insert(*symbol),
        ValueKind::Aggregate(members) => members.iter().for_each(|member| add_symbols(member, symbols)),
        ValueKind::Expression(operation) => operation.for_each_operand(&mut |value| add_symbols(value, symbols)),
        _ => {}
    }
}
