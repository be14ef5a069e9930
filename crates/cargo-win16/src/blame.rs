//! Says which crate and which line brought in what cannot be compiled or linked.
//!
//! Each `ir` here is the program's, built again with debug information.

use i8086::Compiler;
use llvm_text::{Definition, Module, Site, SourceLine, ValueKind};

pub fn unsupported(ir: &str, compiler: Compiler, program: &str) -> String {
    let sites = llvm_text::parse(ir).map(|module| compiler.trace_unsupported(module)).unwrap_or_default();
    describe(ir, &sites, program)
}

pub fn undefined(ir: &str, symbol: &str, program: &str) -> String {
    let site = llvm_text::parse(ir).ok().and_then(|module| first_use(&module, symbol));
    describe(ir, site.as_slice(), program)
}

fn first_use(module: &Module, symbol: &str) -> Option<Site> {
    let named = ValueKind::Symbol(module.symbols.iter().position(|it| it.name == symbol)?);
    module.symbols.iter().find_map(|user| {
        let Definition::Function(function) = &user.definition else { return None };
        let instruction = function.blocks.iter().flat_map(|block| &block.instructions).position(|instruction| {
            let mut found = false;
            instruction.operation.for_each_operand(&mut |value| found |= value.kind == named);
            found
        })?;
        Some(Site { symbol: user.name.clone(), instruction: Some(instruction) })
    })
}

/// One line for each step from the first site up to the program's own crate, each after a line break.
fn describe(ir: &str, sites: &[Site], program: &str) -> String {
    let lines = llvm_text::source_lines(ir, sites);
    let own_crate = program.replace('-', "_");
    let steps = lines.split_inclusive(|line| line.crate_name == own_crate).next().unwrap_or_default();
    let step = |(at, SourceLine { crate_name, item, file, line, .. }): (usize, &SourceLine)| {
        format!("\n    {} {file}:{line}, in `{item}` of the crate `{crate_name}`", if at == 0 { "at" } else { "from" })
    };
    steps.iter().enumerate().map(step).collect()
}
