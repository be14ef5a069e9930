//! Builds Rust's libraries for one memory model, once, into the user's cache.

mod edits;
mod standard;

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{Model, RUST_VERSION, Toolchain};

const HELPERS: &str = include_str!("../../../runtime/helpers/src/lib.rs");
/// rustc wants a crate of this name. The real one is compiled beside it, and drawn on only as needed.
const NO_BUILTINS: &str = "#![feature(compiler_builtins)]\n#![compiler_builtins]\n#![no_std]\n";
const STANDARD_FLAGS: [&str; 2] = ["-Copt-level=s", "-Zforce-unstable-if-unmarked"];

#[derive(Clone)]
pub struct Sysroot {
    pub path: PathBuf,
    pub model: Model,
    pub has_std: bool,
    /// Whether a panic has a message.
    debug: bool,
}

impl Sysroot {
    /// A sysroot serves one way of panicking, so debug and release builds each have their own.
    pub fn prepare(toolchain: &Toolchain, model: Model, debug: bool) -> Result<Sysroot> {
        let mut recipe = DefaultHasher::new();
        (HELPERS, model.specification(), model.flags(), include_str!("mod.rs")).hash(&mut recipe);
        let name = format!("{RUST_VERSION}-{}-{:016x}", if debug { "debug" } else { "release" }, recipe.finish());
        let sysroot = Sysroot { path: cache()?.join(name), model, has_std: false, debug };
        sysroot.build_once("core for the 8086 (once, in about 20 s)", |unfinished| unfinished.build(toolchain))
    }

    /// The same with `std` and `test`. There a panic always has its message.
    pub fn prepare_with_std(toolchain: &Toolchain, model: Model) -> Result<Sysroot> {
        let (base, mut recipe) = (Sysroot::prepare(toolchain, model, true)?, DefaultHasher::new());
        base.path.file_name().hash(&mut recipe);
        standard::recipe(&mut recipe);
        let path = cache()?.join("std").join(format!("{RUST_VERSION}-{:016x}", recipe.finish()));
        Sysroot { path, has_std: true, ..base.clone() }
            .build_once("std for the 8086 (once, in about 20 s)", |it| standard::build(it, &base, toolchain))
    }

    fn build_once(self, what: &str, build: impl FnOnce(&Sysroot) -> Result<()>) -> Result<Sysroot> {
        if !self.path.is_dir() {
            let _lock = lock(self.path.parent().expect("it lies in the cache"))?;
            if !self.path.is_dir() {
                eprintln!("   Compiling {what}");
                // The path gets into the crates' hashes, and earlier builds must still match if this is made again.
                let unfinished = Sysroot { path: self.path.with_file_name("unfinished"), ..self.clone() };
                harness_common::remove_folder(&unfinished.path)?;
                build(&unfinished)?;
                fs::rename(unfinished.path, &self.path)?;
            }
        }
        Ok(self)
    }

    /// What `--target` takes.
    pub fn target_file(&self) -> PathBuf {
        self.path.join(format!("{}.json", self.model.target()))
    }

    /// For every crate that is compiled against it.
    pub fn flags(&self, toolchain: &Toolchain) -> Vec<String> {
        let panic = if self.debug { "abort" } else { "immediate-abort" };
        let flags = [
            format!("--sysroot={}", self.path.display()),
            "-Zunstable-options".into(),
            format!("-Cpanic={panic}"),
            // Bitcode in place of objects: no MSP430 code is ever generated.
            "-Clinker-plugin-lto".into(),
            format!("--remap-path-prefix={}=library", toolchain.library_sources.display()),
        ];
        let others = self.model.flags().iter().copied().chain(self.has_std.then_some("--cfg=dos_std"));
        flags.into_iter().chain(others.map(String::from)).collect()
    }

    /// The flag that links the start-up code into a DOS program which has `std`.
    pub fn dos_start_flag(&self) -> String {
        let name = standard::START_CRATE;
        format!("--extern=force,noprelude:{name}={}", self.crates().join(format!("lib{name}.rlib")).display())
    }

    /// The IR of the helpers, and of the software floating point. They have near pointers in any program.
    pub fn libraries(&self, toolchain: &Toolchain) -> Result<[String; 2]> {
        if self.model != Model::Small || self.has_std {
            return Sysroot::prepare(toolchain, Model::Small, false)?.libraries(toolchain);
        }
        let read = |name: &str| {
            fs::read_to_string(self.path.join(name))
                .with_context(|| format!("{} is damaged; delete it", self.path.display()))
        };
        Ok([read("helpers.ll")?, read("compiler_builtins.ll")?])
    }

    fn crates(&self) -> PathBuf {
        self.path.join("lib/rustlib").join(self.model.target()).join("lib")
    }

    /// Compiles one library into the folder `into`.
    fn rustc(&self, toolchain: &Toolchain, name: &str, source: &Path, into: &Path) -> Command {
        let mut rustc = Command::new(toolchain.tool("rustc"));
        rustc.env("RUSTC_BOOTSTRAP", "1").current_dir(&self.path).args(self.flags(toolchain));
        rustc.args(["--crate-type=rlib", "--cap-lints=allow", "-Ccodegen-units=1"]);
        rustc.arg("--target").arg(self.target_file()).args(["--crate-name", name, "--out-dir"]).args([into, source]);
        rustc
    }

    fn build(&self, toolchain: &Toolchain) -> Result<()> {
        let crates = self.crates();
        fs::create_dir_all(&crates)?;
        fs::write(self.target_file(), self.model.specification())?;
        let compile = |name: &str, source: &Path, into: &Path, flags: &[&str]| {
            let mut rustc = self.rustc(toolchain, name, source, into);
            rustc.args(flags);
            run(rustc, name, source)
        };
        let written = |name: &'static str, text: &str| fs::write(self.path.join(name), text).map(|()| Path::new(name));
        let source = |path: &str| toolchain.library_sources.join(path).join("src/lib.rs");
        // Rust's own option for smaller code: 4 KB less for floats, and 500 bytes less for printing integers.
        let small = [&STANDARD_FLAGS[..], &["--cfg=feature=\"optimize_for_size\""]].concat();
        compile("core", &source("core"), &crates, &small)?;
        compile("compiler_builtins", written("builtins.rs", NO_BUILTINS)?, &crates, &STANDARD_FLAGS)?;
        compile("alloc", &source("alloc"), &crates, &small)?;
        if self.model != Model::Small {
            return Ok(());
        }
        compile("helpers", written("helpers.rs", HELPERS)?, &self.path, &["--emit=llvm-ir", "-Copt-level=2"])?;
        let features =
            ["--emit=llvm-ir", "-Copt-level=s", "--cfg=feature=\"compiler-builtins\"", "--cfg=feature=\"mem\""];
        compile("compiler_builtins", &source("compiler-builtins/compiler-builtins"), &self.path, &features)
    }
}

fn cache() -> Result<PathBuf> {
    Ok(dirs::cache_dir().context("there is no home folder to keep `core` in")?.join("cargo-win16"))
}

/// The edition is 2024, unless the command names another.
fn run(mut rustc: Command, name: &str, source: &Path) -> Result<()> {
    if !rustc.get_args().any(|argument| argument.to_string_lossy().starts_with("--edition")) {
        rustc.arg("--edition=2024");
    }
    let status = rustc.status().context("cannot run rustc")?;
    ensure!(status.success(), "rustc could not compile `{name}` from {}", source.display());
    Ok(())
}

/// Makes the folder, and keeps other builds out of it while the result lives.
pub fn lock(folder: &Path) -> Result<File> {
    let open = || {
        fs::create_dir_all(folder)?;
        let file = File::create(folder.join(".win16-lock"))?;
        file.lock().map(|()| file)
    };
    open().with_context(|| format!("cannot write to {}", folder.display()))
}
