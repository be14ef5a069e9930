//! Finds the functions whose calls are all in view, and what they share with those calls.
//!
//! A call through a pointer may reach any function whose address is taken and whose parameters have the same widths.
//! So all those functions and calls have one interface.

use std::collections::BTreeSet;

use index_vec::{IndexVec, define_index_type};
use llvm_text::{Argument, Definition, Function, Module, Operation, SymbolId, Type, Value, ValueKind};
use rustc_hash::FxHashMap;

use super::fact::Fact;
use crate::interprocedural::taken_addresses;

define_index_type! {
    pub struct InterfaceId = u32;
}

/// What some functions and their callers know of each other.
pub struct Interface {
    /// Whether all the calls are in view, and agree with the functions on every type. Then the types may change.
    pub is_closed: bool,
    pub parameters: Vec<Fact>,
    pub result: Fact,
    pub functions: Vec<SymbolId>,
    pub callers: BTreeSet<SymbolId>,
    /// Of the parameters, and last of the result.
    types: Vec<Type>,
}

impl Interface {
    fn open(&mut self) {
        self.parameters.fill(Fact::Unknown);
        (self.is_closed, self.result) = (false, Fact::Unknown);
    }
}

#[derive(Default)]
pub struct Interfaces {
    pub all: IndexVec<InterfaceId, Interface>,
    by_function: FxHashMap<SymbolId, InterfaceId>,
    /// Those of calls through pointers, by the bytes of each parameter.
    by_sizes: FxHashMap<Vec<u32>, InterfaceId>,
}

fn argument_types(arguments: &[Argument]) -> impl Iterator<Item = &Type> {
    arguments.iter().map(|argument| &argument.value.ty)
}

impl Interfaces {
    pub fn find(module: &Module) -> Interfaces {
        let (mut this, taken) = (Interfaces::default(), taken_addresses(module));
        let functions = || module.symbols.iter().enumerate().filter_map(|(id, it)| Some((id, it.function()?)));
        for (id, function) in functions() {
            // A `byval` parameter is the address of a copy, and not what was passed.
            let takes_copies = function.parameters.iter().any(|it| it.attributes.by_value.is_some());
            let index = this.add(function, taken.contains(&id));
            this.by_function.insert(id, index);
            this.all[index].functions.push(id);
            this.all[index].is_closed &= !module.symbols[id].external && !takes_copies;
        }
        for symbol in &module.symbols {
            if let Definition::Alias(Value { kind: ValueKind::Symbol(target), .. }) = symbol.definition
                && let Some(&index) = this.by_function.get(&target)
            {
                this.all[index].is_closed = false;
            }
        }
        for (id, operation) in functions().flat_map(|(id, function)| function.operations().map(move |it| (id, it))) {
            if let (Some(index), Operation::Call { result, arguments, .. }) = (this.of_call(operation), operation) {
                let interface = &mut this.all[index];
                // LLVM may merge two functions that differ only in a pointer for an integer.
                interface.is_closed &= argument_types(arguments).chain([result]).eq(&interface.types);
                interface.callers.insert(id);
            }
        }
        this.all.iter_mut().filter(|interface| !interface.is_closed).for_each(Interface::open);
        this
    }

    /// Gives up what is known of the functions whose addresses are taken.
    pub fn open_calls_through_pointers(&mut self) {
        self.by_sizes.values().for_each(|&index| self.all[index].open());
    }

    fn add(&mut self, function: &Function, is_taken: bool) -> InterfaceId {
        let parameters = || function.parameters.iter().map(|parameter| &parameter.ty);
        let (sizes, types) = (parameters().map(Type::size).collect(), parameters().chain([&function.result]).cloned());
        if let Some(&index) = self.by_sizes.get(&sizes).filter(|_| is_taken) {
            self.all[index].is_closed &= types.eq(self.all[index].types.iter().cloned());
            return index;
        }
        let index = self.all.push(Interface {
            is_closed: true,
            parameters: vec![Fact::Unreached; function.parameters.len()],
            result: Fact::Unreached,
            functions: Vec::new(),
            callers: BTreeSet::new(),
            types: types.collect(),
        });
        self.by_sizes.extend(is_taken.then_some((sizes, index)));
        index
    }

    pub fn of_function(&self, function: SymbolId) -> InterfaceId {
        self.by_function[&function]
    }

    /// `None` unless the operation may call one of the module's functions.
    pub fn of_call(&self, operation: &Operation) -> Option<InterfaceId> {
        let Operation::Call { callee: llvm_text::Callee::Value(callee), arguments, .. } = operation else {
            return None;
        };
        match callee.kind {
            ValueKind::Symbol(symbol) => self.by_function.get(&symbol).copied(),
            _ => self.by_sizes.get(&Vec::from_iter(argument_types(arguments).map(Type::size))).copied(),
        }
    }
}
