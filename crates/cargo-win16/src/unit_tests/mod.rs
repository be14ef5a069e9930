//! Runs a package's `#[test]` functions on the 8086.
//!
//! The tests of one target make one DOS program. Each test gets a DOSBox of its own, so none can harm another.

mod list;
mod report;
mod targets;

use std::num::NonZero;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use debugger::Debugger;
use disk_image::Files;
use harness_common::{Dos, Error};
use machine::{DosOptions, Launch};
use rayon::prelude::*;
use tally::{Outcome, Tally};

use self::list::Test;
use self::report::Finished;
pub use self::targets::{Targets, TestProgram};
use crate::{BuildOptions, Toolchain};

/// Which tests to run, and how. These are the options that follow `cargo test --`.
#[derive(Clone, Debug, clap::Parser)]
#[command(no_binary_name = true, bin_name = "cargo win16 test --")]
#[non_exhaustive]
pub struct Options {
    /// Only tests whose name contains one of these
    pub filters: Vec<String>,
    /// Leave out tests whose name contains this
    #[arg(long, value_name = "FILTER")]
    pub skip: Vec<String>,
    /// A filter must be the whole name
    #[arg(long)]
    pub exact: bool,
    /// Run only the ignored tests
    #[arg(long, conflicts_with = "include_ignored")]
    pub ignored: bool,
    /// Run the ignored tests too
    #[arg(long)]
    pub include_ignored: bool,
    /// Name the tests, and run none
    #[arg(long)]
    pub list: bool,
    /// Also show what the tests that pass have printed
    #[arg(long, aliases = ["nocapture", "no-capture"])]
    pub show_output: bool,
    /// How many run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub test_threads: Option<NonZero<usize>>,
    /// Fail a test that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    pub timeout: u32,
}

impl Default for Options {
    fn default() -> Self {
        clap::Parser::parse_from::<_, &str>([])
    }
}

impl Options {
    fn selects(&self, test: &Test) -> bool {
        let matches = |filter: &String| if self.exact { test.name == *filter } else { test.name.contains(filter) };
        (self.filters.is_empty() || self.filters.iter().any(matches))
            && !self.skip.iter().any(matches)
            && (!self.ignored || test.ignored.is_some())
    }
}

/// The built tests of one target.
pub struct Suite {
    label: String,
    launch: Launch,
    tests: Vec<Test>,
}

impl Suite {
    /// As in `cargo test`, overflow checks and debug assertions are on unless `options` ask for a release build.
    pub fn build(toolchain: &Toolchain, target: &TestProgram, options: &BuildOptions) -> Result<Suite> {
        let program = &target.program;
        let mut options = options.clone();
        options.debug = !options.release;
        let folder = options.out_dir.unwrap_or_else(|| program.target_dir.join("win16"));
        options.out_dir = Some(folder.join("tests").join(&program.package).join(target.folder_name()));
        let built = toolchain.build(program, &options)?;

        let mut files = Files::new();
        built.data.iter().try_for_each(|path| files.insert_path(path).map(drop))?;
        let launch = Launch::new(&files.insert_path(&built.exe)?, files)?;
        let tests = list::read(&launch).with_context(|| format!("cannot list the tests in {}", built.exe.display()))?;
        let debugger = Arc::new(Debugger::default());
        debugger.load(&built.debug_file)?;
        Ok(Suite { label: target.to_string(), launch: launch.watched_by(debugger), tests })
    }

    /// Runs the chosen tests on a real DOS, or else on DOSBox's own, and prints what Cargo would. Returns their number.
    pub fn run(&self, options: &Options, dos: Option<Dos>, tally: &mut Tally) -> Result<usize> {
        let chosen = Vec::from_iter(self.tests.iter().filter(|test| options.selects(test)));
        let place = dos.map(|dos| format!(" on {}", dos.name())).unwrap_or_default();
        eprintln!("     Running {}{place}", self.label);
        if options.list {
            print!("{}", report::list(&chosen));
            return Ok(chosen.len());
        }

        print!("{}", report::heading(chosen.len()));
        let start = Instant::now();
        let run = |test| self.run_one(test, options, dos).inspect(|finished| println!("{}", finished.line()));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(options.test_threads.map_or(0, usize::from)).build()?;
        let mut finished = pool.install(|| chosen.iter().copied().par_bridge().map(run).collect::<Result<Vec<_>>>())?;
        finished.sort_by_key(|it| &it.test.name);
        print!("{}", report::summary(&finished, self.tests.len() - chosen.len(), options.show_output, start.elapsed()));
        finished.iter().for_each(|it| tally.count(&format!("test {}{place}", it.test.name), &it.outcome));
        Ok(chosen.len())
    }

    /// An error is the host's own, such as a missing DOSBox.
    fn run_one<'a>(&self, test: &'a Test, options: &Options, dos: Option<Dos>) -> Result<Finished<'a>> {
        if let Some(reason) = test.ignored.as_ref().filter(|_| !options.ignored && !options.include_ignored) {
            return Ok(Finished { test, outcome: Outcome::Skipped(reason.clone()), output: Vec::new() });
        }
        let mut how = DosOptions::default();
        (how.dos, how.arguments) = (dos, Some(test.number.to_string()));
        let (outcome, output) =
            match machine::run_dos_as(&self.launch, &how, Duration::from_secs(options.timeout.into())) {
                Ok(run) => {
                    let outcome = test.judge(run.exit_code, &run.errors);
                    let fault = run.fault.filter(|_| outcome != Outcome::Passed).unwrap_or_default();
                    (outcome, [run.output, run.errors, fault.into_bytes()].concat())
                }
                Err(Error::DosTimeout { timeout, output }) => (
                    Outcome::Failed(format!("the test did not end within {timeout:?}; `-- --timeout` sets that")),
                    output,
                ),
                Err(Error::DosCrash { log, output }) => {
                    (Outcome::Failed(format!("the test crashed DOSBox: {log}")), output)
                }
                Err(error) => return Err(error.into()),
            };
        Ok(Finished { test, outcome, output })
    }
}
