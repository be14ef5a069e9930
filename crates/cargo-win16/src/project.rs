//! Takes programs from their sources to DOSBox and Wine.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use debugger::Debugger;
use disk_image::{Files, Floppy};
use machine::Launch;
use scenario::{Catalog, Options, Suite};
use tally::Tally;

use crate::{BuildOptions, Built, BuiltTogether, Commands, Program, Toolchain};

/// Makes the data files of a program that are computed rather than kept in its package: their names and contents.
pub type Generator = fn(&Program) -> Result<Vec<(&'static str, Vec<u8>)>>;

/// Each finished build and its files, by the names of its package and its program.
type Builds = BTreeMap<(String, String), (Built, Files)>;

/// Programs, and what builds them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Project {
    /// The compiler.
    pub toolchain: Toolchain,
    /// The programs that commands and scenarios may name.
    pub programs: Vec<Program>,
    /// How they are built.
    pub options: BuildOptions,
    /// Its files are written beside each program, and go wherever that goes.
    pub generator: Option<Generator>,
    /// It is told of each program that is built, and watches whatever is started from here.
    pub debugger: Option<Arc<Debugger>>,
    commands: Commands,
    reused: Option<Arc<Mutex<Builds>>>,
}

impl Project {
    /// Finds the compiler, and installs `rust-src` if need be.
    pub fn new(programs: Vec<Program>, options: BuildOptions, commands: Commands) -> Result<Self> {
        let toolchain = Toolchain::set_up(commands.installer())?;
        Ok(Self { toolchain, programs, options, generator: None, debugger: None, commands, reused: None })
    }

    /// Builds each program only the first time that it is asked for. Later changes to its sources or to the options
    /// then have no effect, which suits a command that does one job and ends.
    #[must_use]
    pub fn reusing_builds(self) -> Self {
        Self { reused: Some(Arc::default()), ..self }
    }

    /// Builds a program, and adds it and its data files to `files`.
    pub fn build_into(&self, program: &Program, files: &mut Files) -> Result<Built> {
        let (built, own) = self.build_or_reuse(program)?;
        files.merge(&own).with_context(|| format!("cannot add the files of {}", program.name))?;
        Ok(built)
    }

    fn build_or_reuse(&self, program: &Program) -> Result<(Built, Files)> {
        let Some(builds) = &self.reused else { return self.build(program) };
        // The lock is not held during the build, which asks for the program's libraries.
        let builds = || builds.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (program.package.clone(), program.name.clone());
        if let Some(earlier) = builds().get(&key) {
            return Ok(earlier.clone());
        }
        let built = self.build(program)?;
        Ok(builds().entry(key).or_insert(built).clone())
    }

    fn build(&self, program: &Program) -> Result<(Built, Files)> {
        let built = self.toolchain.build(program, &self.options)?;
        let files = self.files_of(program, &built)?;
        Ok((built, files))
    }

    /// Builds programs with their common code in the library `name`, and adds all that they need to `files`.
    pub fn build_together_into(&self, programs: &[&Program], name: &str, files: &mut Files) -> Result<BuiltTogether> {
        let built = self.toolchain.build_together(programs, name, &self.options)?;
        files.insert_path(&built.library.exe)?;
        self.announce(&built.library)?;
        for (program, built) in programs.iter().zip(&built.programs) {
            let own = self.files_of(program, built)?;
            files.merge(&own).with_context(|| format!("cannot add the files of {}", program.name))?;
        }
        Ok(built)
    }

    fn announce(&self, built: &Built) -> Result<()> {
        Ok(self.debugger.iter().try_for_each(|debugger| debugger.load(&built.debug_file))?)
    }

    /// Its EXE, its libraries and its data files. Those that are generated are written beside it.
    fn files_of(&self, program: &Program, built: &Built) -> Result<Files> {
        self.announce(built)?;
        let mut files = Files::new();
        for path in [&built.exe].into_iter().chain(&built.data) {
            files.insert_path(path)?;
        }
        for library in &program.libraries {
            let selected = self.programs.iter().find(|it| (&it.package, &it.name) == (&library.package, &library.name));
            self.build_into(selected.unwrap_or(library), &mut files)?;
        }
        for (name, contents) in self.generator.map_or(Ok(Vec::new()), |generate| generate(program))? {
            harness_common::replace_file(&built.exe.with_file_name(name), &contents)?;
            files.insert(name, contents)?;
        }
        Ok(files)
    }

    /// Builds a program, ready to start.
    pub fn launch(&self, program: &Program) -> Result<Launch> {
        let mut files = Files::new();
        self.build_into(program, &mut files)?;
        let launch = Launch::new(&format!("{}.EXE", program.dos_name()?), files)?;
        Ok(self.debugger.iter().cloned().fold(launch, Launch::watched_by))
    }

    /// The Windows program called `name`, in any letter case.
    pub fn windows_program(&self, name: &str) -> Option<&Program> {
        let mut programs = self.programs.iter().filter(|program| !program.is_dos() && !program.is_library());
        programs.find(|program| program.name.eq_ignore_ascii_case(name))
    }

    /// Plays the scenarios in the folder `tests`, and leaves the pictures of failures in `evidence`.
    /// `floppy` gives the files of the disk, if a scenario asks for that.
    pub fn run_scenarios(
        &self,
        tests: &Path,
        evidence: &Path,
        options: Options,
        floppy: impl FnOnce() -> Result<Files>,
        tally: &mut Tally,
    ) -> Result<()> {
        let suite = Suite::load(tests, options)?;
        self.commands.prepare_for(&suite)?;

        // Whatever fails to build is left out, so that only its own scenarios fail.
        let mut catalog = Catalog::default();
        self.debugger.iter().for_each(|debugger| catalog.set_debugger(debugger.clone()));
        let report = |error: anyhow::Error| eprintln!("error: {error:#}");
        let dos_program =
            |name: &str| self.programs.iter().find(|it| it.is_dos() && it.name.eq_ignore_ascii_case(name));
        for program in suite.programs().into_iter().filter_map(|name| self.windows_program(name).or(dos_program(name)))
        {
            let add = if program.is_dos() { Catalog::add_dos_program } else { Catalog::add_program };
            let mut files = Files::new();
            let built = self.build_into(program, &mut files).with_context(|| format!("cannot build {}", program.name));
            built.map_or_else(report, |_| add(&mut catalog, &program.name, files));
        }
        if suite.uses_floppy() {
            floppy().map_or_else(report, |files| catalog.set_floppy(Floppy::smallest_for(&files), files));
        }
        Ok(suite.run(&catalog, evidence, tally)?)
    }
}
