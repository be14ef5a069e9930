//! Finds where a program has failed, and where it spends its time, with no help from the program.
//!
//! The copy of the EXE that goes into a machine gets a breakpoint wherever a panic or an overflow of the stack begins.
//! There the [monitor](boot::monitor) writes the machine's memory to a file. From that and the program's `.DBG` file,
//! `backtrace` finds the calls in progress, `origins` the line behind code that several lines share, and `report` puts
//! them into words.

mod backtrace;
mod breakpoints;
mod code;
mod dump;
mod flags;
mod origins;
mod profile;
mod report;
mod setters;

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::UNIX_EPOCH;

use boot::monitor::Monitor;
use debug_file::DebugFile;
use disk_image::Files;
use harness_common::{At, Error, Result};

pub use self::dump::Dump;
pub use self::profile::{Grouping, Profile, Sample};
pub use self::report::describe;

/// The line tables of the programs that are about to run, and what has been seen of those.
#[derive(Debug, Default)]
pub struct Debugger {
    /// The name of each EXE, and its `.DBG` file.
    modules: Mutex<Vec<(String, Vec<u8>)>>,
    /// `None` unless a profile is wanted.
    samples: Option<Mutex<Vec<Sample>>>,
}

/// An EXE and its line tables.
struct Module<'a> {
    name: &'a str,
    file: DebugFile<'a>,
}

fn wants_full_backtrace() -> bool {
    std::env::var_os("RUST_BACKTRACE").is_some_and(|value| value == "full")
}

impl Debugger {
    /// One that also takes samples for a [`Profile`].
    pub fn profiling() -> Self {
        Debugger { samples: Some(Mutex::default()), ..Debugger::default() }
    }

    /// Whether it takes samples.
    pub fn is_profiling(&self) -> bool {
        self.samples.is_some()
    }

    /// Reads a `.DBG` file. It serves whichever EXE it was written for.
    pub fn load(&self, path: &Path) -> Result<()> {
        const MAX_SIZE: u64 = 256 << 20;
        let unusable =
            |cause: &dyn std::fmt::Display| Error::Package(format!("cannot use {}: {cause}", path.display()));
        if path.metadata().at(path)?.len() > MAX_SIZE {
            return Err(unusable(&"it has more than 256 MB"));
        }
        let bytes = std::fs::read(path).at(path)?;
        DebugFile::parse(&bytes).map_err(|cause| unusable(&cause))?;
        let module = (format!("{}.EXE", path.file_stem().unwrap_or_default().display()), bytes);
        let mut modules = self.modules.lock().unwrap_or_else(PoisonError::into_inner);
        if !modules.contains(&module) {
            modules.push(module);
        }
        Ok(())
    }

    fn with_modules<T>(&self, work: impl FnOnce(&[Module]) -> T) -> T {
        let loaded = self.modules.lock().unwrap_or_else(PoisonError::into_inner);
        let parsed =
            loaded.iter().filter_map(|(name, bytes)| Some(Module { name, file: DebugFile::parse(bytes).ok()? }));
        work(&Vec::from_iter(parsed))
    }

    /// A number that differs from one run to the next, for [`Self::prepare`] and [`Dump::read`].
    pub fn new_run() -> u16 {
        UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros() as u16
    }

    /// Sets breakpoints in each EXE among `files` that it knows, and returns the monitor that must run before them.
    pub fn prepare(&self, files: &mut Files, run: u16) -> Result<Vec<u8>> {
        self.with_modules(|modules| {
            let signatures = self.is_profiling().then(|| profile::signatures(modules).map(|it| it.bytes).collect());
            let mut monitor = Monitor { run, signatures, ..Monitor::default() };
            for (name, exe) in files.clone().iter().filter(|(name, _)| name.ends_with(".EXE")) {
                if let Some(module) = modules.iter().find(|module| module.file.belongs_to(exe)) {
                    files.insert(name, breakpoints::set(&module.file, exe, &mut monitor.breakpoints))?;
                }
            }
            Ok(monitor.program())
        })
    }

    /// What went wrong and where, with a backtrace.
    pub fn explain(&self, dump: &Dump) -> Option<String> {
        self.with_modules(|modules| report::fault(&backtrace::of(dump, modules), wants_full_backtrace()))
    }

    /// Keeps a sample that the monitor has sent.
    pub fn add_sample(&self, sample: Sample) {
        self.samples.iter().for_each(|samples| samples.lock().unwrap_or_else(PoisonError::into_inner).push(sample));
    }

    /// What the samples so far add up to.
    pub fn profile(&self, grouping: Grouping) -> Profile {
        let samples = self.samples.as_ref().map(|it| it.lock().unwrap_or_else(PoisonError::into_inner).clone());
        self.with_modules(|modules| Profile::of(&samples.unwrap_or_default(), modules, grouping))
    }
}
