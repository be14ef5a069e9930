//! The checks that take too long for every change.

use std::ops::Range;
use std::process::ExitCode;

use anyhow::Result;
use cargo_win16::{OptLevel, RUST_VERSION, Toolchain, cli};
use clap::{Args, ValueEnum};
use compiler_tests::{library, random};
use host_tools::{Installer, Tool};
use tally::{Outcome, Tally};

use crate::on_dos;
use crate::project::{cargo, root};

const OTHER_HOSTS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

#[derive(Clone, Copy, ValueEnum)]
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
}

#[derive(Args)]
pub struct Long {
    /// Run these slow suites instead, or all of them
    #[arg(long, value_name = "SUITE", value_delimiter = ',', num_args = 0.., conflicts_with_all = ["bless", "require"])]
    long: Option<Vec<Suite>>,
    /// The levels for `core` and `alloc`
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', default_value = "s,z,3", requires = "long")]
    opt_level: Vec<OptLevel>,
    /// Only those of their tests whose name contains this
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
    pub fn start(&self, installer: Installer) -> Result<ExitCode> {
        if !cfg!(debug_assertions) {
            return Ok(cli::tallied(|tally| self.run(installer, tally)));
        }
        let status = cargo("run --profile long --package xtask --").args(std::env::args_os().skip(1)).status()?;
        Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn run(&self, installer: Installer, tally: &mut Tally) -> Result<()> {
        let toolchain = || {
            installer.ensure([Tool::DosBox])?;
            Toolchain::set_up(installer)
        };
        let mut libraries = Vec::new();
        for suite in self.long.as_deref().filter(|it| !it.is_empty()).unwrap_or(Suite::value_variants()) {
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
            }
        }
        if !libraries.is_empty() {
            self.test_libraries(&toolchain()?, &libraries, tally);
        }
        Ok(())
    }

    fn test_libraries(&self, toolchain: &Toolchain, suites: &[library::Suite], tally: &mut Tally) {
        let (filter, folder) = (self.filter.as_deref().unwrap_or_default(), &root().join("target/library-tests"));
        let label = |(suite, level): (library::Suite, OptLevel)| {
            format!("{} at {}", suite.name(), level.to_possible_value().expect("each has a name").get_name())
        };
        let jobs = suites.iter().flat_map(|&suite| self.opt_level.iter().map(move |&level| (suite, level)));
        tally.record_in_parallel(jobs.map(|job| (label(job), job)).collect(), |(suite, level)| {
            match library::run(toolchain, suite, level, filter, folder) {
                Ok(report) => {
                    println!("         {}: {report}", label((suite, level)));
                    outcome(report.failed.iter().map(|(test, how)| format!("{test}: {how}")).collect())
                }
                Err(error) => Outcome::Failed(format!("{error:#}")),
            }
        });
    }

    fn test_random(&self, toolchain: &Toolchain, tally: &mut Tally) {
        /// A check has this many, so that a long series shows its progress.
        const PROGRAMS: u64 = 10_000;
        for first in self.seeds.clone().step_by(PROGRAMS as usize) {
            let seeds = first..self.seeds.end.min(first.saturating_add(PROGRAMS));
            let label = format!("{} random programs, with the seeds {seeds:?}", seeds.end - first);
            tally.record(&label, outcome(random::failures(toolchain, seeds)));
        }
    }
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
