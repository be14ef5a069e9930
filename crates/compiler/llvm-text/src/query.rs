//! Questions about a whole module.

use crate::{Argument, Callee, Definition, Module, Operation, Symbol, SymbolId, Value, ValueKind};

impl Module {
    /// The symbols that it defines for other modules.
    pub fn exported(&self) -> impl Iterator<Item = &Symbol> {
        self.symbols.iter().filter(|symbol| symbol.external && !matches!(symbol.definition, Definition::Declared))
    }

    /// Whether it defines this name for other modules.
    pub fn exports(&self, name: &str) -> bool {
        self.exported().any(|symbol| symbol.name == name)
    }

    /// The arguments of each direct call to the function of this name.
    pub fn calls_to(&self, name: &str) -> impl Iterator<Item = &[Argument]> {
        let callee = self.find(name);
        let blocks = self.symbols.iter().flat_map(|symbol| match &symbol.definition {
            Definition::Function(function) => &function.blocks[..],
            _ => &[],
        });
        blocks.flat_map(|block| &block.instructions).filter_map(move |it| arguments_for(callee?, &it.operation))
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
