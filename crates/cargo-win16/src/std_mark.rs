//! Tells `run` what a DOS program does with its arguments and its input, even when it has only the EXE.
//!
//! The mark follows the image, where DOS does not look.

use llvm_text::Module;

const WITHOUT_INPUT: &[u8] = b"Rust std";
const WITH_INPUT: &[u8] = b"Rust std, stdin";
const ONLY_INPUT: &[u8] = b"Rust stdin";
/// Parts of the mangled names of the static behind `std::io::stdin`, and of `dos::console::read_bytes`.
const READERS: [&str; 2] = ["5stdio5stdin8INSTANCE", "3dos7console10read_bytes"];

/// For a DOS program.
pub fn of(module: &Module, has_std: bool) -> &'static [u8] {
    let reads = module.symbols.iter().any(|symbol| READERS.iter().any(|reader| symbol.name.contains(reader)));
    match (has_std, reads) {
        (true, true) => WITH_INPUT,
        (true, false) => WITHOUT_INPUT,
        (false, true) => ONLY_INPUT,
        (false, false) => &[],
    }
}

/// Whether the program reads its command line with `std::env::args`.
pub fn splits_arguments(exe: &[u8]) -> bool {
    exe.ends_with(WITHOUT_INPUT) || exe.ends_with(WITH_INPUT)
}

/// Whether it reads standard input.
pub fn reads_input(exe: &[u8]) -> bool {
    exe.ends_with(WITH_INPUT) || exe.ends_with(ONLY_INPUT)
}
