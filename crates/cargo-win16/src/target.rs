//! The targets that rustc compiles for, one for each memory model.

use crate::OptLevel;

/// How wide a program's pointers are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Model {
    /// Pointers and `usize` have 16 bits, and all data shares one segment. Code takes as many as it needs.
    #[default]
    #[value(alias = "medium")]
    #[serde(alias = "medium")]
    Small,
    /// They have 32 bits, and data may fill the memory.
    Large,
}

impl Model {
    /// Packages use this name in their manifests and in Cargo's configuration.
    pub(crate) fn target(self) -> &'static str {
        match self {
            // The first release used rustc's own target of this name.
            Model::Small => "msp430-none-elf",
            Model::Large => "i8086-large-dos",
        }
    }

    /// rustc crashes on an `arch` that it does not know, and insists on LLVM's layout for the triple. So the small
    /// model is an MSP430 with atomics. The large one has a 386's layout, and an `arch` for which few crates have code.
    pub(crate) fn specification(self) -> &'static str {
        match self {
            Model::Small => include_str!("target.json"),
            Model::Large => include_str!("target-large.json"),
        }
    }

    /// What rustc needs besides the specification.
    pub(crate) fn flags(self) -> &'static [&'static str] {
        if self == Model::Small { &FLAGS } else { &FLAGS[..3] }
    }
}

const FLAGS: [&str; 7] = [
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

/// In place of LLVM's own passes, which it runs on the last crate and then again on the whole program. These are the few
/// without which the code and its frames would grow so much that the code generator lost the time again.
pub const QUICK_FLAGS: [&str; 4] = [
    // Both only spare LLVM some bookkeeping.
    "-Zfewer-names",
    "-Cllvm-args=-enable-noalias-to-md-conversion=false",
    "-Cno-prepopulate-passes",
    "-Cpasses=function(lower-expect,sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>),globalopt,\
     cgscc(function-attrs,inline,function(sroa,early-cse<memssa>,lower-constant-intrinsics,simplifycfg,\
     instcombine<no-verify-fixpoint>,memcpyopt,dse,adce,simplifycfg)),globaldce,constmerge",
];

/// LLVM counts instructions and expects many registers, so at its own thresholds, 50 and 5, inlining makes 8086 code
/// larger. It is left the calls that simplify. The code generator takes the rest, by their size in bytes.
pub fn inlining_flag(opt_level: OptLevel) -> Option<&'static str> {
    match opt_level {
        OptLevel::Size => Some("-Cllvm-args=-inline-threshold=10"),
        OptLevel::MinimumSize => Some("-Cllvm-args=-inline-threshold=-5"),
        _ => None,
    }
}

/// What else suits an 8086 at `z`, for the whole program.
pub fn last_flags(opt_level: OptLevel) -> &'static [&'static str] {
    const FOR_MINIMUM_SIZE: [&str; 2] = [
        // Joining the ends of two paths would keep their operands alive. The code generator joins those that end alike.
        "-Cllvm-args=-simplifycfg-sink-common=false",
        // What only one path needs holds no register on the others.
        "-Cpasses=function(sink)",
    ];
    if opt_level == OptLevel::MinimumSize { &FOR_MINIMUM_SIZE } else { &[] }
}

/// Each dependency is optimised alone before the whole program is. At `z`, LLVM's own threshold does better there.
pub fn dependency_inlining_flag(opt_level: OptLevel) -> Option<&'static str> {
    inlining_flag(opt_level).filter(|_| opt_level == OptLevel::Size)
}

/// What else suits an 8086 at `s`, for every crate.
pub fn tuning_flags(opt_level: OptLevel) -> &'static [&'static str] {
    const FOR_SIZE: [&str; 7] = [
        // For a function marked `#[inline]`, as most of `core` is. At LLVM's 325, whole loops are copied to each caller.
        "-Cllvm-args=-inlinehint-threshold=100",
        // These work out a loop's checks and results before it, in more code than they save.
        "-Cllvm-args=-indvars-predicate-loops=false",
        "-Cllvm-args=-replexitval=never",
        // These keep more values alive, which six registers cannot hold.
        "-Cllvm-args=-enable-pre=false",
        "-Cllvm-args=-enable-load-pre=false",
        // A longer test at the top of a loop is not worth having twice.
        "-Cllvm-args=-rotation-max-header-size=3",
        // `[T::default(); N]` becomes a loop of fills only after the pass that would join them.
        "-Cpasses=function(loop(loop-idiom))",
    ];
    if opt_level == OptLevel::Size { &FOR_SIZE } else { &[] }
}
