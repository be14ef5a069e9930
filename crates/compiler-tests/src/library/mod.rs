//! Runs the tests of `core` or `alloc`, from the user's `rust-src`.
//!
//! rustc compiles a whole suite at once, against the stand-ins in `guest/`. Its tests have more statics than one
//! program can hold, so the module is then cut into many programs.

mod exclusions;
mod programs;
mod sources;
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use cargo_win16::{Model, OptLevel, Toolchain};

/// One of the packages of tests in `rust-src`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suite {
    /// `coretests`.
    Core,
    /// `alloctests`.
    Alloc,
}

impl Suite {
    /// The package's name.
    pub fn name(self) -> &'static str {
        match self {
            Suite::Core => "coretests",
            Suite::Alloc => "alloctests",
        }
    }
}

/// A suite, and how it is built.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Build {
    pub suite: Suite,
    pub model: Model,
    pub level: OptLevel,
}

/// What became of a suite's tests.
#[derive(Debug, Default)]
pub struct Report {
    /// How many passed.
    pub passed: usize,
    /// The name of each that failed, and how.
    pub failed: Vec<(String, String)>,
    /// How many were not run, for each reason.
    pub left_out: BTreeMap<String, usize>,
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let left_out: usize = self.left_out.values().sum();
        write!(out, "{} passed, {} failed, {left_out} left out", self.passed, self.failed.len())?;
        self.left_out.iter().try_for_each(|(reason, count)| write!(out, "\n{count:>13} {reason}"))
    }
}

/// Builds and runs the tests whose name contains `filter`. rustc's work is kept in `folder`, for the next time.
pub fn run(toolchain: &Toolchain, build: Build, filter: &str, folder: &Path) -> Result<Report> {
    let Build { suite, model, .. } = build;
    let module = llvm_text::parse(&sources::compile(toolchain, build, folder)?)?;
    let all = tests::list(&module, model)?;
    exclusions::check(build, &all)?;

    let (mut report, mut chosen) = (Report::default(), Vec::new());
    for test in all.iter().filter(|test| test.name.contains(filter)) {
        match exclusions::reason(build, test, &module) {
            Some(reason) => *report.left_out.entry(reason).or_default() += 1,
            None => chosen.push(test),
        }
    }
    let runner = programs::Runner::new(toolchain, &module, model)?;
    let groups = runner.divide(&chosen);
    report.failed = groups.iter().map(|group| runner.failures(group)).collect::<Result<Vec<_>>>()?.concat();
    report.passed = chosen.len() - report.failed.len();
    ensure!(!chosen.is_empty(), "{} has no test to run whose name contains {filter:?}", suite.name());
    Ok(report)
}
