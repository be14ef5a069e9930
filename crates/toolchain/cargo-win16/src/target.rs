//! The target that rustc compiles for: its own `msp430-none-elf`, with atomics, and with DOS as the system.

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
