//! Finds the Rust compiler and the sources of its library.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use host_tools::Installer;

use crate::sysroot::Sysroot;
use crate::target::{NO_VECTORS, inlining_flag};
use crate::{Model, OptLevel};

/// The one release of Rust whose IR the code generator reads.
pub const RUST_VERSION: &str = "1.95.0";

const SOURCES_VARIABLE: &str = "WIN16_RUST_SRC";

/// A Rust compiler of the right version, with the sources of `core`.
#[derive(Clone, Debug)]
pub struct Toolchain {
    root: PathBuf,
    pub(crate) library_sources: PathBuf,
}

impl Toolchain {
    /// Uses the `rustc` that Cargo would. `WIN16_RUST_SRC` may name the `library` folder of `rust-src`.
    pub fn locate() -> Result<Toolchain> {
        let toolchain = Toolchain::perhaps_without_sources()?;
        if !toolchain.has_sources() {
            let folder = toolchain.library_sources.display();
            bail!("the sources of `core` are not in {folder}\nRun `rustup component add rust-src`.");
        }
        Ok(toolchain)
    }

    /// The same, but first has `installer` add `rust-src` if that is missing.
    pub fn set_up(installer: Installer) -> Result<Toolchain> {
        if std::env::var_os(SOURCES_VARIABLE).is_none() && !Toolchain::perhaps_without_sources()?.has_sources() {
            installer.install_rust_source(RUST_VERSION)?;
        }
        Toolchain::locate()
    }

    fn perhaps_without_sources() -> Result<Toolchain> {
        let version = ask_rustc("--version")?;
        ensure!(
            version.split_whitespace().nth(1) == Some(RUST_VERSION),
            "this is {version}, but the code generator reads only the output of Rust {RUST_VERSION}\n\
             Put `channel = \"{RUST_VERSION}\"` under `[toolchain]` in rust-toolchain.toml."
        );
        let root = PathBuf::from(ask_rustc("--print=sysroot")?);
        let usual = root.join("lib/rustlib/src/rust/library");
        let fetched = || host_tools::fetched_rust_source(RUST_VERSION).filter(|_| !usual.is_dir());
        let folder = std::env::var_os(SOURCES_VARIABLE).map(PathBuf::from).or_else(fetched).unwrap_or(usual);
        Ok(Toolchain { root, library_sources: std::path::absolute(folder)? })
    }

    /// The `library` folder of `rust-src`.
    pub fn library_sources(&self) -> &Path {
        &self.library_sources
    }

    /// rustc, set up as for a release build, for sources that are not a Cargo package.
    pub fn rustc(&self, opt_level: OptLevel) -> Result<Command> {
        self.rustc_for(Model::Small, opt_level)
    }

    /// The same, for any memory model.
    pub fn rustc_for(&self, model: Model, opt_level: OptLevel) -> Result<Command> {
        let (sysroot, mut rustc) = (Sysroot::prepare(self, model, false)?, Command::new(self.tool("rustc")));
        rustc.env("RUSTC_BOOTSTRAP", "1").args(sysroot.flags(self)).arg("--target").arg(sysroot.target_file());
        rustc.arg(format!("-Copt-level={}", opt_level.as_toml().trim_matches('\''))).args(NO_VECTORS);
        rustc.args(inlining_flag(opt_level));
        Ok(rustc)
    }

    fn has_sources(&self) -> bool {
        self.library_sources.join("core/src/lib.rs").is_file()
    }

    /// Taken from the toolchain itself where it can be, so that a package's own folder cannot choose another version.
    pub(crate) fn tool(&self, name: &str) -> PathBuf {
        let own = self.root.join("bin").join(name).with_extension(std::env::consts::EXE_EXTENSION);
        if own.is_file() { own } else { name.into() }
    }
}

fn ask_rustc(question: &str) -> Result<String> {
    let rustc = std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let output =
        Command::new(&rustc).arg(question).output().with_context(|| format!("cannot run {}", rustc.display()))?;
    ensure!(output.status.success(), "rustc failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8(output.stdout).context("rustc's folder has a name that is not Unicode")?.trim().to_owned())
}
