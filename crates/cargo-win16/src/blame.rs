//! Says which crate and which line brought in a construct that cannot be compiled.

use i8086::Compiler;
use llvm_text::SourceLine;

/// One line for each step from the construct up to the program's own crate, each after a line break.
/// `ir` is the program's, built again with debug information.
pub fn describe(ir: &str, compiler: Compiler, program: &str) -> String {
    let sites = llvm_text::parse(ir).map(|module| compiler.trace_unsupported(module)).unwrap_or_default();
    let lines = llvm_text::source_lines(ir, &sites);
    let own_crate = program.replace('-', "_");
    let steps = lines.split_inclusive(|line| line.crate_name == own_crate).next().unwrap_or_default();
    let step = |(at, SourceLine { crate_name, item, file, line, .. }): (usize, &SourceLine)| {
        format!("\n    {} {file}:{line}, in `{item}` of the crate `{crate_name}`", if at == 0 { "at" } else { "from" })
    };
    steps.iter().enumerate().map(step).collect()
}
