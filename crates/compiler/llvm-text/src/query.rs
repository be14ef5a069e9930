//! Questions about a whole module.

use crate::{Argument, Callee, Definition, Function, Module, Operation, Symbol, SymbolId, Type, Value, ValueKind};

impl Module {
    /// The symbols that it defines for other modules.
    pub fn exported(&self) -> impl Iterator<Item = &Symbol> {
        self.symbols.iter().filter(|symbol| symbol.external && !matches!(symbol.definition, Definition::Declared))
    }

    /// Whether it defines this name for other modules.
    pub fn exports(&self, name: &str) -> bool {
        self.exported().any(|symbol| symbol.name == name)
    }

    /// Whether its target has 32-bit pointers, and it uses one.
    pub fn has_far_pointers(&self) -> bool {
        self.symbols.iter().filter_map(Symbol::function).flat_map(Function::operations).any(|operation| {
            let mut found = false;
            operation.for_each_operand(&mut |value| found |= value.ty == Type::FarPointer);
            found
        })
    }

    /// The arguments of each direct call to the function of this name.
    pub fn calls_to(&self, name: &str) -> impl Iterator<Item = &[Argument]> {
        let callee = self.find(name);
        let operations = self.symbols.iter().filter_map(Symbol::function).flat_map(Function::operations);
        operations.filter_map(move |operation| arguments_for(callee?, operation))
    }

    /// Removes each direct call to the function of this name, unless it has a result.
    pub fn remove_calls_to(&mut self, name: &str) {
        let Some(callee) = self.find(name) else { return };
        for symbol in &mut self.symbols {
            let Definition::Function(function) = &mut symbol.definition else { continue };
            for block in &mut function.blocks {
                block.instructions.retain(|it| it.result.is_some() || arguments_for(callee, &it.operation).is_none());
            }
        }
    }

    fn find(&self, name: &str) -> Option<SymbolId> {
        self.symbols.iter().position(|symbol| symbol.name == name)
    }
}

impl Symbol {
    /// Its definition, if that is a function.
    pub fn function(&self) -> Option<&Function> {
        if let Definition::Function(function) = &self.definition { Some(function) } else { None }
    }
}

impl Function {
    /// Whether a few bytes of code are a fair price for a quicker loop.
    pub fn time_counts(&self) -> bool {
        self.goal != crate::Goal::MinimumSize || self.is_hot
    }

    /// Those of all its blocks.
    pub fn operations(&self) -> impl Iterator<Item = &Operation> {
        self.blocks.iter().flat_map(|block| &block.instructions).map(|instruction| &instruction.operation)
    }
}

fn arguments_for(callee: SymbolId, operation: &Operation) -> Option<&[Argument]> {
    match operation {
        Operation::Call { callee: Callee::Value(Value { kind, .. }), arguments, .. }
            if *kind == ValueKind::Symbol(callee) =>
        {
            Some(arguments)
        }
        _ => None,
    }
}
