//! The target that rustc compiles for: its own `msp430-none-elf`, with atomics, and with DOS as the system.

use crate::OptLevel;

/// Packages use this name in their manifests and in Cargo's configuration, so our target keeps it.
pub const TARGET: &str = "msp430-none-elf";

/// rustc crashes on an `arch` that it does not know, and each other one changes the calls or the inlining.
pub const SPECIFICATION: &str = include_str!("target.json");

/// What rustc needs besides the specification.
pub const FLAGS: [&str; 7] = [
    // The reader of Cargo's configuration does not see the specification.
    "--cfg=target_os=\"dos\"",
    // Packages that were written for rustc's target may test for this.
    "--cfg=target_os=\"none\"",
    "--allow=explicit_builtin_cfgs_in_flags",
    // `portable-atomic` builds for 16-bit pointers only if it believes that `core` has no atomics.
    "--cfg=portable_atomic_no_cfg_target_has_atomic",
    "--cfg=portable_atomic_no_atomic_load_store",
    "--cfg=portable_atomic_no_atomic_cas",
    "--cfg=portable_atomic_no_atomic_64",
];

/// At opt-level 3, LLVM would make vectors even for a processor that has none.
pub const NO_VECTORS: [&str; 2] = ["-Cno-vectorize-slp", "-Cno-vectorize-loops"];

/// LLVM counts instructions and expects many registers, so at its own thresholds, 50 and 5, inlining makes 8086 code
/// larger. It is left the calls that simplify. The code generator takes the rest, by their size in bytes.
pub fn inlining_flag(opt_level: OptLevel) -> Option<&'static str> {
    match opt_level {
        OptLevel::Size => Some("-Cllvm-args=-inline-threshold=10"),
        OptLevel::MinimumSize => Some("-Cllvm-args=-inline-threshold=-5"),
        _ => None,
    }
}
