//! Passes over the whole program while it is still in LLVM's form.

mod captures;
mod heat;
mod results;

use std::collections::BTreeSet;

use llvm_text::{Callee, Definition, Instruction, LocalId, Module, Operation, SymbolId, Value, ValueKind};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use crate::memory::temporaries;

pub fn run(module: &mut Module) {
    let cycles = callees_first(module);
    cycles.iter().flatten().for_each(|&function| captures::infer(module, function));
    temporaries::remove(module);
    results::return_in_registers(module);
    heat::mark(module, &cycles);
}

/// What the operation calls by name.
pub fn callee(operation: &Operation) -> Option<SymbolId> {
    match operation {
        Operation::Call { callee: Callee::Value(Value { kind: ValueKind::Symbol(symbol), .. }), .. } => Some(*symbol),
        _ => None,
    }
}

/// A new instruction, at the same place in the source as another.
pub fn beside(other: &Instruction, result: Option<LocalId>, operation: Operation) -> Instruction {
    Instruction { result, operation, position: other.position }
}

/// Every symbol, with those that call each other in one list.
fn callees_first(module: &Module) -> Vec<Vec<SymbolId>> {
    let mut graph = DiGraph::<(), (), usize>::default();
    module.symbols.iter().for_each(|_| _ = graph.add_node(()));
    for (caller, symbol) in module.symbols.iter().enumerate() {
        let operations = symbol.function().into_iter().flat_map(|function| function.operations());
        graph.extend_with_edges(operations.filter_map(|operation| Some((caller, callee(operation)?))));
    }
    kosaraju_scc(&graph).into_iter().map(|cycle| cycle.into_iter().map(|node| node.index()).collect()).collect()
}

/// The symbols that are used in any other way than to be called.
pub fn taken_addresses(module: &Module) -> BTreeSet<SymbolId> {
    let mut taken = BTreeSet::new();
    for symbol in &module.symbols {
        match &symbol.definition {
            Definition::Variable(variable) => add_symbols(&variable.initial, &mut taken),
            Definition::Alias(target) => add_symbols(target, &mut taken),
            Definition::Declared => {}
            Definition::Function(function) => function.operations().for_each(|operation| match operation {
                Operation::Call { arguments, .. } if callee(operation).is_some() => {
                    arguments.iter().for_each(|argument| add_symbols(&argument.value, &mut taken));
                }
                _ => operation.for_each_operand(&mut |value| add_symbols(value, &mut taken)),
            }),
        }
    }
    taken
}

fn add_symbols(value: &Value, symbols: &mut BTreeSet<SymbolId>) {
    match &value.kind {
        ValueKind::Symbol(symbol) => _ = symbols.insert(*symbol),
        ValueKind::Aggregate(members) => members.iter().for_each(|member| add_symbols(member, symbols)),
        ValueKind::Expression(operation) => operation.for_each_operand(&mut |value| add_symbols(value, symbols)),
        _ => {}
    }
}
