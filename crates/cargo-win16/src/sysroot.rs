//! Builds `core` and its companions for one memory model, once, into the user's cache.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{Model, RUST_VERSION, Toolchain};

const HELPERS: &str = include_str!("../../runtime/helpers/src/lib.rs");
/// rustc wants a crate of this name. The real one is compiled beside it, and drawn on only as needed.
const NO_BUILTINS: &str = "#![feature(compiler_builtins)]\n#![compiler_builtins]\n#![no_std]\n";

pub struct Sysroot {
    pub path: PathBuf,
    pub model: Model,
    debug: bool,
}

impl Sysroot {
    /// A sysroot serves one way of panicking, so debug and release builds each have their own.
    pub fn prepare(toolchain: &Toolchain, model: Model, debug: bool) -> Result<Sysroot> {
        let mut recipe = DefaultHasher::new();
        (HELPERS, model.specification(), model.flags(), include_str!("sysroot.rs")).hash(&mut recipe);
        let cache = dirs::cache_dir().context("there is no home folder to keep `core` in")?.join("cargo-win16");
        let name = format!("{RUST_VERSION}-{}-{:016x}", if debug { "debug" } else { "release" }, recipe.finish());
        let sysroot = Sysroot { path: cache.join(name), model, debug };
        if !sysroot.path.is_dir() {
            let _lock = lock(&cache)?;
            if !sysroot.path.is_dir() {
                eprintln!("   Compiling core for the 8086 (once, in about 20 s)");
                // The path gets into the crates' hashes, and earlier builds must still match if this is made again.
                let unfinished = Sysroot { path: cache.join("unfinished"), model, debug };
                if unfinished.path.exists() {
                    fs::remove_dir_all(&unfinished.path)?;
                }
                unfinished.build(toolchain)?;
                fs::rename(unfinished.path, &sysroot.path)?;
            }
        }
        Ok(sysroot)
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
        flags.into_iter().chain(self.model.flags().iter().map(|&flag| flag.into())).collect()
    }

    /// The IR of the helpers, and of the software floating point. They have near pointers in any program.
    pub fn libraries(&self, toolchain: &Toolchain) -> Result<[String; 2]> {
        if self.model != Model::Small {
            return Sysroot::prepare(toolchain, Model::Small, false)?.libraries(toolchain);
        }
        let read = |name: &str| {
            fs::read_to_string(self.path.join(name))
                .with_context(|| format!("{} is damaged; delete it", self.path.display()))
        };
        Ok([read("helpers.ll")?, read("compiler_builtins.ll")?])
    }

    fn build(&self, toolchain: &Toolchain) -> Result<()> {
        let crates = self.path.join("lib/rustlib").join(self.model.target()).join("lib");
        fs::create_dir_all(&crates)?;
        fs::write(self.target_file(), self.model.specification())?;
        let compile = |name: &str, source: &Path, into: &Path, flags: &[&str]| {
            let mut rustc = Command::new(toolchain.tool("rustc"));
            rustc.env("RUSTC_BOOTSTRAP", "1").current_dir(&self.path).args(self.flags(toolchain)).args(flags);
            rustc.args(["--edition=2024", "--crate-type=rlib", "--cap-lints=allow", "-Ccodegen-units=1"]);
            rustc.arg("--target").arg(self.target_file());
            let status = rustc
                .args(["--crate-name", name, "--out-dir"])
                .args([into, source])
                .status()
                .context("cannot run rustc")?;
            ensure!(status.success(), "rustc could not compile `{name}` from {}", source.display());
            Ok(())
        };
        let written = |name: &'static str, text: &str| fs::write(self.path.join(name), text).map(|()| Path::new(name));
        let source = |path: &str| toolchain.library_sources.join(path).join("src/lib.rs");
        let standard = ["-Copt-level=s", "-Zforce-unstable-if-unmarked"];
        compile("core", &source("core"), &crates, &standard)?;
        compile("compiler_builtins", written("builtins.rs", NO_BUILTINS)?, &crates, &standard)?;
        compile("alloc", &source("alloc"), &crates, &standard)?;
        if self.model != Model::Small {
            return Ok(());
        }
        compile("helpers", written("helpers.rs", HELPERS)?, &self.path, &["--emit=llvm-ir", "-Copt-level=2"])?;
        let features =
            ["--emit=llvm-ir", "-Copt-level=s", "--cfg=feature=\"compiler-builtins\"", "--cfg=feature=\"mem\""];
        compile("compiler_builtins", &source("compiler-builtins/compiler-builtins"), &self.path, &features)
    }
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
