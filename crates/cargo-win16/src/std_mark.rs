//! Tells `run` what a DOS program does through `std`, even when it has only the EXE.
//!
//! The mark follows the image, where DOS does not look.

use llvm_text::Module;

const WITHOUT_INPUT: &[u8] = b"Rust std";
const WITH_INPUT: &[u8] = b"Rust std, stdin";
/// Part of the mangled name of the static behind `std::io::stdin`.
const INPUT_BUFFER: &str = "5stdio5stdin8INSTANCE";

/// For a program that has `std`.
pub fn of(module: &Module) -> &'static [u8] {
    if module.symbols.iter().any(|symbol| symbol.name.contains(INPUT_BUFFER)) { WITH_INPUT } else { WITHOUT_INPUT }
}

/// Whether the program reads its command line with `std::env::args`.
pub fn splits_arguments(exe: &[u8]) -> bool {
    exe.ends_with(WITHOUT_INPUT) || reads_input(exe)
}

/// Whether it uses `std::io::stdin`.
pub fn reads_input(exe: &[u8]) -> bool {
    exe.ends_with(WITH_INPUT)
}
