//! Finds where a construct that cannot be compiled stands, and what brought it into the program.

use llvm_text::{Definition, Module, Operation, Site, ValueKind};

use super::Program;
use crate::symbols::{ModuleId, SymbolId};
use crate::{Compiler, Pass, narrow};

impl<'a> Program<'a> {
    pub fn trace_unsupported(compiler: Compiler<'a>, module: Module) -> Vec<Site> {
        // The calls to markers stay, so that the instructions keep their numbers.
        let mut program = Program::new(compiler, module, Pass::Legalize..=Pass::Layout);
        let failed = program.discover().and_then(|()| program.generate_all()).is_err();
        let Some((mut symbol, operation)) = program.refused.take().filter(|_| failed) else { return Vec::new() };
        let mut sites = Vec::from_iter(program.site(symbol, |it| Some(it) == operation.as_ref()));
        while let Some(&Some(user)) = program.first_users.get(symbol) {
            let named = program.symbols.origin(symbol).filter(|&(module, _)| module == ModuleId::PROGRAM);
            let named = named.map(|(_, index)| ValueKind::Symbol(index));
            sites.extend(program.site(user, |operation| {
                let mut found = false;
                operation.for_each_operand(&mut |value| found |= Some(&value.kind) == named.as_ref());
                found
            }));
            symbol = user;
        }
        sites
    }

    /// The symbol, with the first of its instructions that `is_meant`. `None` unless the program defines it.
    fn site(&self, symbol: SymbolId, is_meant: impl Fn(&Operation) -> bool) -> Option<Site> {
        self.symbols.origin(symbol).filter(|&(module, _)| module == ModuleId::PROGRAM)?;
        let blocks = match self.symbols.definition(symbol) {
            Definition::Function(function) => &function.blocks[..],
            _ => &[],
        };
        let originals = blocks.iter().flat_map(|block| &block.instructions).filter(|it| !narrow::is_added(it));
        let instruction = originals.map(|it| &it.operation).position(is_meant);
        Some(Site { symbol: self.symbols.name(symbol).into(), instruction })
    }
}
