//! Runs Cargo for one of our targets.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_config2::{Config, PathAndArgs, ResolveOptions};

use crate::sysroot::Sysroot;
use crate::{Model, OptLevel, Program, Toolchain, target, type_sizes};

pub struct Cargo<'a> {
    pub toolchain: &'a Toolchain,
    pub sysroot: &'a Sysroot,
    pub program: &'a Program,
    /// The Rust file that holds the program's resource ids.
    pub resource_ids: &'a Path,
}

/// Apart from the host's builds, which have other flags and may be running.
pub fn build_dir(program: &Program) -> PathBuf {
    program.build_dir.join("win16-build")
}

impl Cargo<'_> {
    fn command(&self, subcommand: &str) -> Result<Command> {
        self.command_with(subcommand, None)
    }

    /// `flag` is one more for every crate.
    fn command_with(&self, subcommand: &str, flag: Option<&str>) -> Result<Command> {
        let program = self.program;
        let mut rustc = PathAndArgs::new(self.toolchain.tool("rustc"));
        rustc.args.extend(self.sysroot.model.flags().iter().map(Into::into));
        let config = Config::load_with_options(program.folder(), ResolveOptions::default().rustc(rustc))?;

        // Cargo takes its flags from one place only, so the user's go with ours. Where the two disagree, the last wins.
        let mut flags = match self.sysroot.model {
            Model::Small => config.rustflags(Model::Small.target())?,
            Model::Large => config.rustflags(self.sysroot.target_file().to_string_lossy().as_ref())?,
        }
        .unwrap_or_default()
        .flags;
        flags.extend(self.sysroot.flags(self.toolchain));
        flags.extend(target::NO_VECTORS.into_iter().chain(flag).map(String::from));
        flags.extend(config.cargo_home().map(|home| format!("--remap-path-prefix={}=cargo", home.display())));
        flags.push(format!("--remap-path-prefix={}=.", program.workspace_root.display()));

        let mut cargo = Command::new(self.toolchain.tool("cargo"));
        cargo.current_dir(program.folder()).args([subcommand, "--bin", &program.name]);
        cargo.args(["-Zjson-target-spec", "--target"]).arg(self.sysroot.target_file());
        cargo.arg("--target-dir").arg(build_dir(program)).args(["--features", &program.features.join(",")]);
        cargo.args((!program.default_features).then_some("--no-default-features"));
        cargo.env("RUSTC", self.toolchain.tool("rustc")).env("RUSTC_BOOTSTRAP", "1");
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1F")).env("WIN16_RESOURCE_IDS", self.resource_ids);
        // Unless it is set, it follows `--target-dir`.
        if config.build.build_dir.is_some() {
            cargo.env("CARGO_BUILD_BUILD_DIR", build_dir(program));
        }
        Ok(cargo)
    }

    /// The whole program as optimised LLVM IR. `lines` adds debug information, in a profile of its own.
    pub fn emit_ir(&self, opt_level: OptLevel, debug: bool, quiet: bool, lines: bool) -> Result<String> {
        let profile = if debug { "win16-debug" } else { "win16" };
        let profile = &format!("{profile}{}", if lines { "-lines" } else { "" });
        let checks = debug.to_string();
        let settings = [
            ("inherits", "'release'"),
            ("opt-level", opt_level.as_toml()),
            ("lto", "'fat'"),
            ("codegen-units", "1"),
            ("debug", if lines { "true" } else { "false" }),
            ("incremental", "false"),
            ("overflow-checks", &checks),
            ("debug-assertions", &checks),
        ];
        let mut cargo = self.command_with("rustc", target::dependency_inlining_flag(opt_level))?;
        cargo.args(settings.map(|(key, value)| format!("--config=profile.{profile}.{key}={value}")));
        // LTO runs only on the way to a link. Since no program is written, Cargo always repeats this last step.
        cargo.args(quiet.then_some("--quiet")).args(["--profile", profile, "--", "--emit=llvm-ir", "-Zno-link"]);
        cargo.args(target::inlining_flag(opt_level));
        cargo.args((self.sysroot.model == Model::Large).then_some(type_sizes::FLAG));

        let outputs = build_dir(self.program).join(self.sysroot.model.target()).join(profile).join("deps");
        self.ir_files(&outputs).try_for_each(fs::remove_file)?;
        let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
        ensure!(output.status.success(), "could not compile `{}`", self.program.name);
        type_sizes::check(&String::from_utf8_lossy(&output.stdout))?;
        let path = self.ir_files(&outputs).next().context("rustc wrote no LLVM IR")?;
        Ok(fs::read_to_string(path)?)
    }

    fn ir_files(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        let prefix = format!("{}-", self.program.name.replace('-', "_"));
        let names = folder.read_dir().into_iter().flatten().flatten();
        let is_ours = move |name: &str| name.starts_with(&prefix) && name.ends_with(".ll");
        names.filter(move |entry| entry.file_name().to_str().is_some_and(&is_ours)).map(|entry| entry.path())
    }

    pub fn check(&self) -> Result<()> {
        let status = self.command("check")?.status().context("cannot run cargo")?;
        ensure!(status.success(), "could not compile `{}`", self.program.name);
        Ok(())
    }

    pub fn clippy(&self) -> Result<()> {
        let status =
            self.command("clippy")?.args(["--quiet", "--", "--deny=warnings"]).status().context("cannot run cargo")?;
        ensure!(status.success(), "clippy found faults in `{}`", self.program.name);
        Ok(())
    }
}
