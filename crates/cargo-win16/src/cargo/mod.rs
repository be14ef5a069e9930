//! Runs Cargo for one of our targets.

mod joined;
mod outputs;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_config2::{Config, PathAndArgs, ResolveOptions};
use cargo_metadata::Message;

use self::outputs::Outputs;
use crate::program::Kind;
use crate::sysroot::Sysroot;
use crate::{BuildOptions, Model, OptLevel, Program, Toolchain, advice, target, type_sizes};

/// Before an integration test Cargo builds the package's binaries, and nothing here can link those. So their linker is
/// `cargo --help`, which every host has, and which succeeds whatever follows.
const TEST_FLAGS: [&str; 2] = ["-Zpanic-abort-tests", "-Zpre-link-arg=--help"];

#[derive(Clone, Copy)]
pub struct Cargo<'a> {
    pub toolchain: &'a Toolchain,
    pub sysroot: &'a Sysroot,
    pub program: &'a Program,
    /// The Rust file that holds the program's resource ids.
    pub resource_ids: &'a Path,
    /// Other programs that become part of this one's IR, from [`Cargo::emit_joinable`].
    pub joined: &'a [PathBuf],
    pub has_line_tables: bool,
    pub is_quick: bool,
}

/// Apart from the host's builds, which have other flags and may be running.
pub fn build_dir(program: &Program) -> PathBuf {
    program.build_dir.join("win16-build")
}

impl Cargo<'_> {
    pub fn for_build(&self, options: &BuildOptions) -> Self {
        Cargo { has_line_tables: !options.no_line_tables, is_quick: options.quick, ..*self }
    }

    fn command(&self, subcommand: &str) -> Result<Command> {
        self.command_with(subcommand, &[])
    }

    /// The flags of every crate, which end with `more`, and Cargo's configuration.
    fn flags(&self, more: &[&str]) -> Result<(Vec<String>, Config)> {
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
        flags.extend(
            target::NO_VECTORS.into_iter().chain([joined::CHECK_CFG]).chain(more.iter().copied()).map(String::from),
        );
        flags.extend(config.cargo_home().map(|home| format!("--remap-path-prefix={}=cargo", home.display())));
        flags.push(format!("--remap-path-prefix={}=.", program.workspace_root.display()));
        // In the profile it would change the hashes in symbols, and so perhaps the order of the code.
        flags.extend(self.has_line_tables.then(|| "-Cdebuginfo=line-tables-only".into()));
        if program.is_tests() {
            flags.extend(TEST_FLAGS.map(String::from));
            flags.push(format!("-Clinker={}", self.toolchain.tool("cargo").display()));
        }
        Ok((flags, config))
    }

    fn command_with(&self, subcommand: &str, more_flags: &[&str]) -> Result<Command> {
        let (program, (flags, config)) = (self.program, self.flags(more_flags)?);
        let mut cargo = Command::new(self.toolchain.tool("cargo"));
        cargo.current_dir(program.folder()).arg(subcommand);
        match program.kind {
            Kind::Binary | Kind::BinaryTests => cargo.args(["--bin", &program.name]),
            Kind::LibraryTests => cargo.arg("--lib"),
            Kind::IntegrationTests => cargo.args(["--test", &program.name]),
        };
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

    /// `cargo rustc` with these options of its own. What is added to the command goes to rustc, for the last crate.
    fn rustc_command(&self, opt_level: OptLevel, debug: bool, lines: bool, options: &[&str]) -> Result<Command> {
        let (profile, _) = self.profile(debug, lines);
        let checks = debug.to_string();
        let settings = [
            ("opt-level", opt_level.as_toml()),
            ("lto", "'fat'"),
            ("codegen-units", "1"),
            ("debug", if lines { "true" } else { "false" }),
            ("incremental", if self.is_quick { "true" } else { "false" }),
            ("build-override.incremental", "false"),
            ("overflow-checks", &checks),
            ("debug-assertions", &checks),
        ];
        let settings = settings.into_iter().chain((!self.program.is_tests()).then_some(("inherits", "'release'")));
        let flags = [target::dependency_inlining_flag(opt_level).as_slice(), target::tuning_flags(opt_level)].concat();
        let mut command = self.command_with("rustc", &flags)?;
        command.args(settings.map(|(key, value)| format!("--config=profile.{profile}.{key}={value}")));
        // It would override the profile, and a program that ships must not depend on earlier builds.
        command.env_remove("CARGO_INCREMENTAL");
        command.args(options).args(["--profile", &profile, "--"]);
        Ok(command)
    }

    /// Where the crates of a profile are.
    fn outputs(&self, debug: bool, lines: bool) -> PathBuf {
        build_dir(self.program).join(self.sysroot.model.target()).join(self.profile(debug, lines).1).join("deps")
    }

    /// The whole program as optimised LLVM IR. `lines` adds full debug information, in a profile of its own.
    pub fn emit_ir(&self, opt_level: OptLevel, debug: bool, quiet: bool, lines: bool) -> Result<String> {
        let is_tests = self.program.is_tests();
        let command = |cargo: &Cargo, options: &[&str]| {
            let mut command = cargo.rustc_command(opt_level, debug, lines, options)?;
            // LTO runs only on the way to a link.
            command.args(["--emit=llvm-ir", "-Zno-link"]).args(cargo.joined_flags());
            command.args(target::inlining_flag(opt_level));
            command.args(if cargo.is_quick { &target::QUICK_FLAGS } else { target::last_flags(opt_level) });
            command.args((cargo.sysroot.model == Model::Large).then_some(type_sizes::FLAG));
            command.args((cargo.sysroot.has_std && self.program.is_dos()).then(|| cargo.sysroot.dos_start_flag()));
            // `entry!` calls it by this name.
            command.args(is_tests.then_some("-Zcrate-attr=reexport_test_harness_main=\"__run_tests\""));
            Ok(command)
        };

        let outputs = self.last_outputs(debug, lines);
        if !self.joined.is_empty() {
            // Cargo does not know when those have changed.
            outputs.discard()?;
        }
        outputs.after(|| type_sizes::check(&self.compile(&command, quiet)?))
    }

    fn last_outputs(&self, debug: bool, lines: bool) -> Outputs {
        Outputs { folder: self.outputs(debug, lines), crate_name: self.program.crate_name() }
    }

    /// The name of the profile, and of its folder. Builds with different flags keep out of each other's way.
    fn profile(&self, debug: bool, lines: bool) -> (String, String) {
        if self.program.is_tests() {
            // Only under this name does `cargo rustc` build a target's tests.
            return ("test".into(), "debug".into());
        }
        let parts = [(true, "win16"), (self.sysroot.has_std, "-std"), (debug, "-debug"), (lines, "-lines")];
        let name = String::from_iter(parts.into_iter().filter_map(|(applies, part)| applies.then_some(part)));
        (name.clone(), name)
    }

    /// Returns what rustc printed. If it fails, the error ends with the setting that would help, if there is one.
    fn compile(&self, command: advice::Recipe, quiet: bool) -> Result<String> {
        let mut cargo = command(self, quiet.then_some("--quiet").as_slice())?;
        let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
        let advice = || advice::after_failure(self, command).map(|line| format!("\n{line}")).unwrap_or_default();
        ensure!(output.status.success(), "could not compile `{}`{}", self.program.name, advice());
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    pub fn check(&self) -> Result<()> {
        let command = |cargo: &Cargo, options: &[&str]| {
            let mut command = cargo.command("check")?;
            command.args(options);
            Ok(command)
        };
        self.compile(&command, false).map(drop)
    }

    /// Prints Cargo's JSON. A mistake in the Rust is no failure, or an editor would take the build scripts for broken.
    pub fn check_for_editor(&self) -> Result<()> {
        let mut cargo = self.command("check")?;
        let output =
            cargo.arg("--message-format=json").stderr(Stdio::inherit()).output().context("cannot run cargo")?;
        io::stdout().write_all(&output.stdout)?;
        let has_findings =
            Message::parse_stream(&output.stdout[..]).any(|it| matches!(it, Ok(Message::CompilerMessage(_))));
        ensure!(output.status.success() || has_findings, "could not check `{}`", self.program.name);
        Ok(())
    }

    pub fn clippy(&self) -> Result<()> {
        let status =
            self.command("clippy")?.args(["--quiet", "--", "--deny=warnings"]).status().context("cannot run cargo")?;
        ensure!(status.success(), "clippy found faults in `{}`", self.program.name);
        Ok(())
    }
}
