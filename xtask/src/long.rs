//! The checks that take too long for every change.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::ops::Range;
use std::process::ExitCode;
use std::sync::mpsc;

use anyhow::{Result, ensure};
use cargo_win16::{Model, OptLevel, RUST_VERSION, Toolchain, cli};
use clap::{Args, ValueEnum};
use compiler_tests::survey::{Survey, table};
use compiler_tests::{library, random};
use host_tools::{Installer, Tool};
use tally::{Outcome, Tally};

use crate::on_dos;
use crate::project::{cargo, root, write};

const OTHER_HOSTS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Suite {
    /// `cargo check` for Windows and macOS
    Hosts,
    /// Rust's own tests of `core`, on the 8086
    Core,
    /// Rust's own tests of `alloc`, on the 8086
    Alloc,
    /// Random programs, on the 8086
    Random,
    /// `std` and its example, in DOSBox and on real DOS
    Std,
    /// The games' rule tests, on the 8086
    Rules,
    /// Popular crates, on the 8086. With `--bless`, renew the versions and sizes in docs/crates.md
    Crates,
}

#[derive(Args)]
pub struct Long {
    /// Run these slow suites instead, or all of them
    #[arg(long, value_name = "SUITE", value_delimiter = ',', num_args = 0.., conflicts_with = "require")]
    long: Option<Vec<Suite>>,
    /// The memory models for `core`, `alloc` and `random`
    #[arg(long, value_name = "MODEL", value_delimiter = ',', default_value = "small,large", requires = "long")]
    model: Vec<Model>,
    /// The levels for `core` and `alloc`
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', default_value = "s,z,3", requires = "long")]
    opt_level: Vec<OptLevel>,
    /// Only those of their tests, and only those crates, whose name contains this
    #[arg(long, value_name = "TEXT", requires = "long")]
    filter: Option<String>,
    /// The random programs
    #[arg(long, value_name = "FIRST..END", value_parser = random::parse_seeds, default_value = "0..100000", requires = "long")]
    seeds: Range<u64>,
}

impl Long {
    pub fn is_wanted(&self) -> bool {
        self.long.is_some()
    }

    /// A debug build hands over to one with a faster code generator.
    pub fn start(&self, installer: Installer, bless: bool) -> Result<ExitCode> {
        ensure!(!bless || self.suites().contains(&Suite::Crates), "of the long suites, only `crates` takes --bless");
        if !cfg!(debug_assertions) {
            return Ok(cli::tallied(|tally| self.run(installer, bless, tally)));
        }
        let status = cargo("run --profile long --package xtask --").args(std::env::args_os().skip(1)).status()?;
        Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn suites(&self) -> &[Suite] {
        self.long.as_deref().filter(|it| !it.is_empty()).unwrap_or(Suite::value_variants())
    }

    fn run(&self, installer: Installer, bless: bool, tally: &mut Tally) -> Result<()> {
        let toolchain = || {
            installer.ensure([Tool::DosBox])?;
            Toolchain::set_up(installer)
        };
        let mut libraries = Vec::new();
        for suite in self.suites() {
            match suite {
                Suite::Hosts => {
                    for target in OTHER_HOSTS {
                        tally.record(&format!("cargo check for {target}"), check_for(target, installer));
                    }
                }
                Suite::Core => libraries.push(library::Suite::Core),
                Suite::Alloc => libraries.push(library::Suite::Alloc),
                Suite::Random => self.test_random(&toolchain()?, tally),
                Suite::Std => on_dos::standard_library(&toolchain()?, tally)?,
                Suite::Rules => on_dos::rules(&toolchain()?, tally)?,
                Suite::Crates => toolchain().and_then(|_| self.test_crates(bless, tally))?,
            }
        }
        if !libraries.is_empty() {
            self.test_libraries(&toolchain()?, &libraries, tally);
        }
        Ok(())
    }

    fn test_libraries(&self, toolchain: &Toolchain, suites: &[library::Suite], tally: &mut Tally) {
        let (filter, folder) = (self.filter.as_deref().unwrap_or_default(), &root().join("target/library-tests"));
        let label = |library::Build { suite, model, level }| {
            format!("{} at {} in the {} model", suite.name(), name(level), name(model))
        };
        let builds = suites.iter().flat_map(|&suite| self.model.iter().map(move |&model| (suite, model)));
        let jobs = builds
            .flat_map(|(suite, model)| self.opt_level.iter().map(move |&level| library::Build { suite, model, level }));
        tally.record_in_parallel(jobs.map(|job| (label(job), job)).collect(), |build| {
            match library::run(toolchain, build, filter, folder) {
                Ok(report) => {
                    println!("         {}: {report}", label(build));
                    outcome(report.failed.iter().map(|(test, how)| format!("{test}: {how}")).collect())
                }
                Err(error) => Outcome::Failed(format!("{error:#}")),
            }
        });
    }

    fn test_random(&self, toolchain: &Toolchain, tally: &mut Tally) {
        /// A check has this many, so that a long series shows its progress.
        const PROGRAMS: u64 = 10_000;
        let firsts = self.seeds.clone().step_by(PROGRAMS as usize);
        for (model, first) in self.model.iter().flat_map(|&model| firsts.clone().map(move |first| (model, first))) {
            let seeds = first..self.seeds.end.min(first.saturating_add(PROGRAMS));
            let label =
                format!("{} random programs in the {} model, with the seeds {seeds:?}", seeds.end - first, name(model));
            tally.record(&label, outcome(random::failures(toolchain, model, seeds)));
        }
    }

    fn test_crates(&self, bless: bool, tally: &mut Tally) -> Result<()> {
        let lint =
            "clippy --manifest-path tests/survey/Cargo.toml --target-dir target/survey --all-features -- -D warnings";
        tally.record("clippy for the survey", host_tools::run(&mut cargo(lint)));
        // With `xtask` among the packages, the command's libraries have the features that they were just built with.
        host_tools::run(&mut cargo(
            "build --quiet --profile long --package xtask --package cargo-win16 --bin cargo-win16",
        ))?;
        let target_dir = cargo_metadata::MetadataCommand::new().current_dir(root()).no_deps().exec()?.target_directory;
        let (target_dir, page_path) = (target_dir.as_std_path(), root().join("docs/crates.md"));
        let command = target_dir.join(format!("long/cargo-win16{EXE_SUFFIX}"));
        let survey = Survey::prepare(&command, &root().join("tests/survey/Cargo.toml"), &target_dir.join("survey"))?;

        let mut rows = table::read(&fs::read_to_string(&page_path)?)?;
        survey.check_rows(&rows)?;
        rows.retain(|row| row.case().contains(self.filter.as_deref().unwrap_or_default()));
        ensure!(!rows.is_empty(), "no crate matches the filter");
        let (sender, measured) = mpsc::channel();
        let jobs = rows.iter().map(|row| (format!("crate {}", row.case()), row)).collect();
        tally.record_in_parallel(jobs, |row| survey.check(row).and_then(|row| Ok(sender.send(row)?)).into());
        if bless {
            let page = table::renewed(&fs::read_to_string(&page_path)?, &Vec::from_iter(measured.try_iter()));
            write(&page_path, page.as_bytes())?;
        }
        Ok(())
    }
}

/// As the command line has it.
fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().expect("each has a name").get_name().into()
}

fn outcome(failures: Vec<String>) -> Outcome {
    if failures.is_empty() { Outcome::Passed } else { Outcome::Failed(failures.join("\n")) }
}

/// Checks that the toolchain compiles for another host, if Rust's library for that can be had.
fn check_for(target: &str, installer: Installer) -> Outcome {
    let sysroot = match installer.ensure_rust_library(RUST_VERSION, target) {
        Ok(sysroot) => sysroot,
        Err(error) => return Outcome::Skipped(error.to_string()),
    };
    let mut check = cargo(&format!("check --package cargo-win16 --package xtask --target {target}"));
    host_tools::run(check.env("CARGO_ENCODED_RUSTFLAGS", format!("--sysroot={}\x1F-Dwarnings", sysroot.display())))
        .into()
}
