//! Makes a program with far pointers as cheap as can be proved, while it is still in LLVM's form.
//!
//! Most pointers lead to the stack or to statics, and most values of `usize` are below 65,536. [`program`] proves
//! which do, from call to call, and [`retype`] gives those 16 bits. The result has both near and far pointers, and a
//! cast from a near one to a far one adds the data segment.
//!
//! In a program with near pointers, the same facts only [`decide`] comparisons.

mod alignment;
mod bounds;
mod compare;
mod decide;
mod fact;
mod function;
mod interfaces;
mod program;
mod retype;
mod tables;

use llvm_text::{Definition, Module, Symbol, SymbolId};

pub use self::compare::is_added;
pub use self::decide::decide_comparisons;
use crate::far_statics::FarStatics;
use crate::interprocedural::callee;

pub fn run(module: &Module, far_statics: &FarStatics) -> Module {
    let mut interfaces = interfaces::Interfaces::find(module);
    let functions = program::analyse(module, Some(far_statics), &mut interfaces);
    let observed = alignment::observed_addresses(module);
    let rewrite = |(id, symbol): (SymbolId, &Symbol)| {
        let Some(facts) = &functions[id] else { return symbol.clone() };
        let mut function = retype::retype(id, facts, &interfaces);
        alignment::relax(id, &mut function, &observed);
        Symbol { name: symbol.name.clone(), external: symbol.external, definition: Definition::Function(function) }
    };
    Module { symbols: module.symbols.iter().enumerate().map(rewrite).collect() }
}

/// Whether a function of this name only reads and writes through its pointers, and takes near ones as well as far.
fn only_accesses(name: &str) -> bool {
    ["llvm.mem", "llvm.lifetime.", "i8086.interrupt."].iter().any(|start| name.starts_with(start))
        || matches!(name, "memcmp" | "bcmp" | "strlen")
}
