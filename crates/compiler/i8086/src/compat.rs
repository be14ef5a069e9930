//! The interface that takes IR as text, and tells the system from the names in it.

use platform::System;

use crate::{Compiled, Compiler, Error, Pass};

/// [`System::stack_reserve`] for DOS.
pub const DOS_STACK_RESERVE: u32 = System::Dos.stack_reserve();
/// [`System::stack_reserve`] for Windows.
pub const WINDOWS_STACK_RESERVE: u32 = System::Windows.stack_reserve();

/// [`Compiler::compile`], for the system that the program has an entry point for.
pub fn compile(program: &str, libraries: &[&str]) -> Result<Compiled, Error> {
    let module = llvm_text::parse(program)?;
    Compiler::new(&System::of(&module).describe(&module), libraries).compile(module)
}

/// The names of the passes, in the order in which they run.
pub fn passes() -> Vec<&'static str> {
    Pass::all().map(Pass::name).collect()
}

/// [`Compiler::dump_after`] one of the [`passes`]. Any other name gives no text.
pub fn dump_after(pass: &str, program: &str, libraries: &[&str]) -> Result<String, Error> {
    let module = llvm_text::parse(program)?;
    let Ok(pass) = pass.parse() else { return Ok(String::new()) };
    Compiler::new(&System::of(&module).describe(&module), libraries).dump_after(module, pass)
}
