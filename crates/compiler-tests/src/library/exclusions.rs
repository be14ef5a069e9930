//! The tests that are not run, and why.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_win16::Model::{self, Large, Small};
use llvm_text::Module;

use super::Build;
use super::Suite::{self, Alloc, Core};
use super::tests::Test;

/// What does not compile: a file, and the start of an item in it. No count includes these.
const REMOVED: &[(Suite, &str, &str)] = &[
    // They need the crate `rand`, which is not part of `rust-src`.
    (Core, "lib.rs", "pub(crate) fn test_rng("),
    (Core, "num/flt2dec/mod.rs", "mod random;"),
    (Core, "slice.rs", "fn select_nth_unstable("),
    (Alloc, "lib.rs", "fn test_rng("),
    (Alloc, "lib.rs", "mod sort;"),
    (Alloc, "collections/binary_heap.rs", "fn panic_safe("),
    // They need paths, channels, hashed collections or benchmarks from the real `std` and `test`.
    (Alloc, "borrow.rs", "fn test_from_cow_os_str("),
    (Alloc, "borrow.rs", "fn test_from_cow_path("),
    (Alloc, "sync.rs", "fn manually_share_arc("),
    (Alloc, "collections/eq_diff_len.rs", "fn hashset_evil_eq("),
    (Alloc, "collections/eq_diff_len.rs", "fn hashmap_evil_eq("),
    (Alloc, "alloc_test.rs", "use test::Bencher;"),
    (Alloc, "alloc_test.rs", "#[bench]"),
];

/// The same for the small model alone. They have cases only for pointers of 32 and 64 bits.
const REMOVED_IF_SMALL: &[(Suite, &str, &str)] = &[
    (Core, "macros.rs", "fn cfg_select_basic("),
    (Core, "num/wrapping.rs", "fn wrapping_int_api("),
    (Core, "ptr.rs", "fn test_const_swap_ptr("),
    (Core, "iter/range.rs", "fn test_range_trusted_random_access("),
];

/// Changes to every file, as the old text and the new.
const REPLACED: [(&str, &str); 4] = [
    // The tests of `f16` and `f128` ask for Miri or for a setting of rustc's. The code generator has neither type.
    ("#![feature(cfg_target_has_reliable_f16_f128)]", ""),
    ("any(miri, target_has_reliable_f1", "any(target_has_reliable_f1"),
    ("target_has_reliable_f1", "target_cannot_have_f1"),
    // It is a feature of the real `std`.
    ("#![feature(float_gamma)]", ""),
];

/// What compiles but cannot pass: the reason, and the names of the tests.
const SKIPPED: &[(Suite, &[Model], &str, &[&str])] = &[
    (
        Core,
        &[Small],
        WIDE_USIZE,
        &[
            "atomic::int_max",
            "atomic::int_min",
            "fmt::num::test_rt_width_too_long",
            "fmt::test_fmt_pointer",
            "iter::traits::step::test_step_backward",
            "iter::traits::step::test_step_forward",
            "iter::traits::step::test_steps_between",
            "num::i32::test_arith_operation",
        ],
    ),
    (
        Core,
        &[Small],
        "expect a `u32` to be aligned to 4 bytes",
        &[
            "mem::align_of_basic",
            "mem::align_of_val_basic",
            "mem::offset_of",
            "ptr::is_aligned",
            "ptr::nonnull_tagged_pointer_with_provenance",
        ],
    ),
    (Alloc, &[Small], WIDE_USIZE, &["fmt::test_format_macro_interface"]),
    (
        Alloc,
        &[Small, Large],
        "allocate 64 KB or more",
        &["vec::overaligned_allocations", "vec::test_push_growth_strategy"],
    ),
];
const WIDE_USIZE: &str = "expect a `usize` of 32 bits or more";

pub fn edit(Build { suite, model, .. }: Build, files: &mut [(PathBuf, String)]) -> Result<()> {
    for (_, text) in &mut *files {
        REPLACED.iter().for_each(|(old, new)| *text = text.replace(old, new));
    }
    let also_removed = if model == Large { &[] } else { REMOVED_IF_SMALL };
    for &(_, name, item) in REMOVED.iter().chain(also_removed).filter(|removed| removed.0 == suite) {
        let file =
            files.iter_mut().find(|(path, text)| path.ends_with(Path::new("tests").join(name)) && text.contains(item));
        let (_, text) = file.with_context(|| format!("{name} in {} has no `{item}`", suite.name()))?;
        *text = text.replace(item, &format!("#[cfg(false)] {item}"));
    }
    Ok(())
}

fn skipped(build: Build) -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = SKIPPED.iter().filter(move |row| row.0 == build.suite && row.1.contains(&build.model));
    rows.flat_map(|&(_, _, reason, names)| names.iter().map(move |&name| (reason, name)))
}

/// Refuses an exclusion that is no longer of use.
pub fn check(build: Build, tests: &[Test]) -> Result<()> {
    for (_, name) in skipped(build) {
        ensure!(tests.iter().any(|test| test.name == name), "{} has no test `{name}` to leave out", build.suite.name());
    }
    Ok(())
}

/// Why the test is not run, if it is not.
pub fn reason(build: Build, test: &Test, module: &Module) -> Option<String> {
    if test.is_ignored {
        return Some("ignored by their authors, without unwinding or under Miri".into());
    }
    let absent = test.uses.iter().find_map(|&symbol| module.symbols[symbol].name.strip_prefix("absent."));
    let listed = || skipped(build).find(|&(_, name)| test.name == name).map(|(reason, _)| reason.into());
    absent.map(|what| format!("need {what}")).or_else(listed)
}
