//! Adds `std` and `test` to a sysroot. `std` is the user's own source, with the layer in `crates/runtime/dos-std`.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use harness_common::replace_file;
use walkdir::WalkDir;

use super::{STANDARD_FLAGS, Sysroot, edits};
use crate::{RUST_VERSION, Toolchain, sources};

/// What `std` takes from the registry, in the versions of its own lock file.
const REGISTRY_CRATES: [(&str, &str); 3] = [("cfg-if", "1.0.4"), ("hashbrown", "0.16.1"), ("rustc-demangle", "0.1.27")];
/// The folders of `library` that are edited, and those that their sources reach into.
const COPIED: [&str; 6] =
    ["std/src", "alloc/src", "core/src", "backtrace/src", "portable-simd/crates", "stdarch/crates/core_arch"];
/// Holds the start-up code of a DOS program.
pub const START_CRATE: &str = "dos_start";

/// Hashes all that goes into these crates.
pub fn recipe(hasher: &mut impl Hasher) {
    (include_str!("standard.rs"), include_str!("edits.rs")).hash(hasher);
    sources::of("dos").chain(sources::of("dos-std")).for_each(|file| file.hash(hasher));
}

/// Builds `sysroot` from `base`, whose `core` it shares.
pub fn build(sysroot: &Sysroot, base: &Sysroot, toolchain: &Toolchain) -> Result<()> {
    copy_folder(&base.path, &sysroot.path, |_| true)?;
    let work = sysroot.path.join("sources");
    let registry = fetch(&work.join("registry"), toolchain)?;
    write_sources(&work, toolchain)?;

    let remapping = [
        format!("--remap-path-prefix={}=runtime", work.display()),
        format!("--remap-path-prefix={}=library", work.join("library").display()),
    ];
    let compile = |name: &str, source: &Path, flags: &[&str], uses: &[&str]| {
        let mut rustc = sysroot.rustc(toolchain, name, source, &sysroot.crates());
        rustc.args(&remapping).args(flags).env("STD_ENV_ARCH", "i8086");
        rustc.args(uses.iter().map(|used| format!("--extern={used}")));
        super::run(rustc, name, source)
    };
    let unstable = |name: &str, source: &Path, flags: &[&str], uses: &[&str]| {
        compile(name, source, &[&STANDARD_FLAGS, flags].concat(), uses)
    };
    let from_registry = |name: &str, edition: &str, features: &[&str]| {
        let folder = &registry[name];
        let mut flags = Vec::from_iter(features.iter().map(|feature| format!("--cfg=feature=\"{feature}\"")));
        flags.extend([edition.into(), format!("--remap-path-prefix={}={name}", folder.display())]);
        let flags = Vec::from_iter(flags.iter().map(String::as_str));
        unstable(&name.replace('-', "_"), &folder.join("src/lib.rs"), &flags, &[])
    };
    let library = |name: &str| toolchain.library_sources.join(name).join("src/lib.rs");

    // It calls functions of `core` that differ with this option, which `core` has.
    unstable("alloc", &work.join("library/alloc/src/lib.rs"), &["--cfg=feature=\"optimize_for_size\""], &[])?;
    from_registry("cfg-if", "--edition=2018", &[])?;
    from_registry("rustc-demangle", "--edition=2015", &[])?;
    from_registry("hashbrown", "--edition=2021", &["nightly", "rustc-internal-api", "rustc-dep-of-std"])?;
    // `std` names this crate, and on our targets uses nothing of it.
    unstable("libc", &work.join("empty.rs"), &[], &[])?;
    for name in ["unwind", "panic_abort", "std_detect"] {
        unstable(name, &library(name), &[], &[])?;
    }
    unstable("dos", &work.join("dos/src/lib.rs"), &[], &[])?;
    unstable("dos_std", &work.join("dos-std/src/lib.rs"), &[], &["dos"])?;
    unstable(START_CRATE, &work.join("dos-std/sysroot/start.rs"), &[], &["dos"])?;
    let uses = ["alloc", "cfg_if", "dos", "dos_std", "hashbrown", "rustc_demangle", "std_detect"];
    unstable("std", &work.join("library/std/src/lib.rs"), &["--cfg=backtrace_in_libstd"], &uses)?;
    let flags = ["-Copt-level=s", "-Zcrate-attr=feature(rustc_private)"];
    compile("test", &work.join("dos-std/sysroot/test.rs"), &flags, &["dos"])?;
    Ok(fs::remove_dir_all(work)?)
}

fn write_sources(work: &Path, toolchain: &Toolchain) -> Result<()> {
    for folder in COPIED {
        // Of the intrinsics, which are most of the bytes, `std` includes only a page of documentation.
        let is_needed = |path: &Path| !folder.starts_with("stdarch") || path.extension().is_some_and(|it| it == "md");
        copy_folder(&toolchain.library_sources.join(folder), &work.join("library").join(folder), is_needed)?;
    }
    let std_sources = work.join("library/std/src");
    edits::apply_all(&work.join("library"))
        .with_context(|| format!("{} is not the source of Rust {RUST_VERSION}", toolchain.library_sources.display()))?;
    for name in ["dos", "dos-std"] {
        for (path, text) in sources::of(name) {
            let inside_std = Path::new(path).strip_prefix("sys").map(|rest| std_sources.join("sys/dos").join(rest));
            replace_file(&inside_std.unwrap_or_else(|_| work.join(name).join(path)), text.as_bytes())?;
        }
    }
    Ok(replace_file(&work.join("empty.rs"), b"#![no_std]\n")?)
}

/// Has Cargo download the registry's crates, and returns the folder of each.
fn fetch(package: &Path, toolchain: &Toolchain) -> Result<BTreeMap<String, PathBuf>> {
    let rows =
        REGISTRY_CRATES.map(|(name, it)| format!("{name} = {{ version = '={it}', default-features = false }}\n"));
    let head = "[package]\nname = 'std-needs'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]\n[dependencies]\n";
    replace_file(&package.join("Cargo.toml"), (head.to_owned() + &rows.concat()).as_bytes())?;
    let mut command = cargo_metadata::MetadataCommand::new();
    command.cargo_path(toolchain.tool("cargo")).manifest_path(package.join("Cargo.toml"));
    let metadata = command.exec().context("cannot download the crates that `std` is built with")?;
    let folder = |manifest: &Path| manifest.parent().expect("a manifest lies in a folder").to_owned();
    Ok(metadata.packages.iter().map(|it| (it.name.to_string(), folder(it.manifest_path.as_std_path()))).collect())
}

fn copy_folder(from: &Path, to: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<()> {
    for entry in WalkDir::new(from).follow_links(true) {
        let entry = entry?;
        if entry.file_type().is_file() && is_wanted(entry.path()) {
            // Read and written, because the original may be read-only.
            let bytes = fs::read(entry.path()).with_context(|| format!("cannot read {}", entry.path().display()))?;
            replace_file(&to.join(entry.path().strip_prefix(from)?), &bytes)?;
        }
    }
    Ok(())
}
