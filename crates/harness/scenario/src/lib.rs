//! Screenshot scenarios: short scripts of clicks, keys and expected frames. `docs/testing.md` defines the language.

mod paper;
mod places;
mod run;
mod script;
#[cfg(test)]
mod tests;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use debugger::Debugger;
use disk_image::{Files, Floppy};
use harness_common::{At, Dos, Error, Release, Result, System, remove_folder};
use install::{Lacking, Model, Printer};
use machine::Launch;
use tally::{Outcome, Tally};

use self::run::Run;
use self::script::{Action, Script};

/// Which scenarios to run, and how.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Options {
    /// Only scenarios whose name contains this.
    pub filter: String,
    /// Only on these systems.
    pub systems: Vec<System>,
    /// Write the goldens instead of comparing with them.
    pub bless: bool,
    /// How many times to run each.
    pub repeat: usize,
    /// Without Windows 1.03, fail its scenarios instead of skipping them.
    pub require_windows: bool,
    /// The same for DOS 2 and DOS 3.
    pub require_dos: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            filter: String::new(),
            systems: System::ALL.to_vec(),
            bless: false,
            repeat: 1,
            require_windows: false,
            require_dos: false,
        }
    }
}

impl Options {
    /// Runs a check on `system`, if that is installed.
    pub fn unless_lacking(&self, system: System, check: impl FnOnce() -> Outcome) -> Outcome {
        match Lacking::of(system) {
            Ok(Some(lacking)) => self.without(lacking),
            Err(error) => Outcome::Failed(error.to_string()),
            Ok(None) if let Some(limit) = machine::known_limit(system) => Outcome::Skipped(limit.into()),
            Ok(None) => check(),
        }
    }

    /// What becomes of a check that needs something that is not installed.
    pub fn without(&self, lacking: Lacking) -> Outcome {
        let is_required = match lacking {
            Lacking::Windows(release) => self.require_windows && release == Release::V1_03,
            Lacking::Dos(_) => self.require_dos,
        };
        let verdict = if is_required { Outcome::Failed } else { Outcome::Skipped };
        verdict(format!("{} is not installed", lacking.name()))
    }
}

/// What scenarios can start.
#[derive(Debug, Clone, Default)]
pub struct Catalog {
    programs: BTreeMap<String, Files>,
    /// Those of them that are for DOS.
    for_dos: BTreeSet<String>,
    floppy: Option<(Floppy, Files)>,
    debugger: Option<Arc<Debugger>>,
}

impl Catalog {
    /// Offers `NAME.EXE`, which is among `files`, to scripts that say `program NAME`.
    pub fn add_program(&mut self, name: &str, files: Files) {
        self.programs.insert(name.to_lowercase(), files);
    }

    /// The same for a DOS program.
    pub fn add_dos_program(&mut self, name: &str, files: Files) {
        self.for_dos.insert(name.to_lowercase());
        self.add_program(name, files);
    }

    /// Sets the disk for scripts that say `floppy`.
    pub fn set_floppy(&mut self, format: Floppy, files: Files) {
        self.floppy = Some((format, files));
    }

    /// Has `debugger` [watch](Launch::watched_by) every run.
    pub fn set_debugger(&mut self, debugger: Arc<Debugger>) {
        self.debugger = Some(debugger);
    }

    /// What runs on the near machine, and on the far one if there is a link.
    fn launches(&self, script: &Script, system: System) -> Result<Vec<Launch>> {
        let is_misplaced =
            |name: &&str| self.programs.contains_key(*name) && self.for_dos.contains(*name) != system.is_for_dos();
        if let Some(name) = machines(script).flat_map(|(programs, _)| built(programs)).find(is_misplaced) {
            let (kind, example) = if system.is_for_dos() { ("Windows", "ega") } else { ("DOS", "dos-ega") };
            return Err(Error::Script(format!("{name} is a {kind} program, so it needs a system such as {example}")));
        }
        machines(script).map(|(programs, arguments)| self.launch(script, programs, arguments)).collect()
    }

    fn launch(&self, script: &Script, programs: &[String], arguments: &str) -> Result<Launch> {
        let lacking = |what: &str| Error::Script(format!("{what} is not a program here, or did not build"));
        let floppy = script
            .floppy
            .then(|| self.floppy.as_ref().ok_or_else(|| Error::Script("the floppy did not build".into())))
            .transpose()?;
        let on_floppy = floppy.map(|(_, files)| files);
        let is_on_floppy = |name: &&str| on_floppy.is_some_and(|files| files.get(&format!("{name}.exe")).is_some());
        let others = built(programs).filter(|name| !is_on_floppy(name));
        let others = others.map(|name| self.programs.get(name).ok_or_else(|| lacking(name)));
        let sources: Vec<&Files> = on_floppy.map(Ok).into_iter().chain(others).collect::<Result<_>>()?;
        let mut files = Files::new();
        for (name, contents) in sources.into_iter().chain([&script.copies]).flat_map(Files::iter) {
            if !script.left_out.iter().any(|left_out| left_out == name) {
                files.insert(name, contents)?;
            }
        }

        let exe = |name: &String| format!("{}.exe", name.trim_end_matches(".exe"));
        let first = Launch::new(&exe(&programs[0]), files)?.with_arguments(arguments)?;
        let mut launch = programs[1..].iter().try_fold(first, |launch, name| launch.and(&exe(name)))?;
        if let Some(&(format, _)) = floppy {
            launch = launch.on_floppy(format);
        }
        if let Some(area) = script.client_area {
            launch = launch.with_client_area(area);
        }
        if script.has_printer {
            launch = launch.with_printer();
        }
        if script.boots_floppy {
            launch = launch.booting_floppy();
        }
        if let Some(debugger) = &self.debugger {
            launch = launch.watched_by(debugger.clone());
        }
        if script.floppy_is_full {
            launch = launch.with_floppy_full();
        }
        if let Some(kilobytes) = script.free_kilobytes {
            launch = launch.with_free_kilobytes(kilobytes);
        }
        Ok(match script.cycles {
            Some(cycles) => launch.at_cycles(cycles),
            None => launch,
        })
    }
}

/// The programs and the arguments of each machine.
fn machines(script: &Script) -> impl Iterator<Item = (&[String], &str)> {
    let far = script.link.iter().map(|(program, arguments)| (std::slice::from_ref(program), arguments.as_str()));
    std::iter::once((&script.programs[..], script.arguments.as_str())).chain(far)
}

/// A name that ends in `.exe` is a file that comes with Windows or with `copy`; any other must be built.
fn built(programs: &[String]) -> impl Iterator<Item = &str> {
    programs.iter().map(String::as_str).filter(|name| !name.ends_with(".exe"))
}

/// The chosen scenarios of a project.
pub struct Suite {
    goldens: PathBuf,
    options: Options,
    scripts: Vec<(String, Result<Script>)>,
}

impl Suite {
    /// Reads `scenarios/*.scenario` in the folder `tests`, whose goldens are in `goldens` beside it.
    /// A script with a mistake fails when the suite runs, and does not stop the others.
    pub fn load(tests: &Path, options: Options) -> Result<Self> {
        let folder = tests.join("scenarios");
        let mut scripts = Vec::new();
        for entry in fs::read_dir(&folder).at(&folder)? {
            let path = entry.at(&folder)?.path();
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("scenario")) && name.contains(&options.filter)
            {
                let mut script = Script::read(&path);
                if let Ok(script) = &mut script {
                    script.steps.retain(|system, _| options.systems.contains(system));
                }
                scripts.push((name, script));
            }
        }
        scripts.retain(|(_, script)| !script.as_ref().is_ok_and(|script| script.steps.is_empty()));
        if scripts.is_empty() {
            return Err(Error::Script(format!("no scenario in {} has that name and system", folder.display())));
        }
        scripts.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(Self { goldens: tests.join("goldens"), options, scripts })
    }

    fn valid(&self) -> impl Iterator<Item = (&str, &Script)> {
        self.scripts.iter().filter_map(|(name, script)| Some((name.as_str(), script.as_ref().ok()?)))
    }

    /// The programs that the catalog should hold.
    pub fn programs(&self) -> BTreeSet<&str> {
        self.valid().flat_map(|(_, script)| machines(script)).flat_map(|(programs, _)| built(programs)).collect()
    }

    /// Whether the catalog should hold a floppy.
    pub fn uses_floppy(&self) -> bool {
        self.valid().any(|(_, script)| script.floppy)
    }

    /// Whether a scenario has a file system checked.
    pub fn checks_disks(&self) -> bool {
        let mut steps = self.valid().flat_map(|(_, script)| script.steps.values().flatten());
        steps.any(|step| step.action == Action::ExpectSoundDisk)
    }

    /// The systems that the scenarios run on.
    pub fn systems(&self) -> BTreeSet<System> {
        self.valid().flat_map(|(_, script)| script.steps.keys().copied()).collect()
    }

    /// Runs the scenarios, several at once. Each failure leaves its pictures in a folder of `evidence`.
    pub fn run(&self, catalog: &Catalog, evidence: &Path, tally: &mut Tally) -> Result<()> {
        remove_folder(evidence)?;
        for (name, script) in &self.scripts {
            if let Err(error) = script {
                tally.record(&format!("scenario {name}"), Err(error));
            }
        }

        // Goldens are written once; any further rounds check them. Systems that share goldens take turns.
        let batches = match self.options.bless {
            true => {
                let turns = [None].into_iter().chain(Dos::ALL.map(Some));
                turns.map(|turn| (1..=1, Some(turn))).chain([(2..=self.options.repeat, None)]).collect()
            }
            false => vec![(1..=self.options.repeat, None)],
        };
        let blessed = Mutex::default();
        for (rounds, only) in batches {
            let mut jobs = Vec::new();
            for (round, (name, script)) in rounds.flat_map(|round| self.valid().map(move |scenario| (round, scenario)))
            {
                for &system in script.steps.keys().filter(|&&system| only.is_none_or(|only| only == system.real_dos()))
                {
                    let suffix = if self.options.repeat > 1 { format!(".{round}") } else { String::new() };
                    let label = format!("scenario {name} on {system}{}", suffix.replace('.', ", round "));
                    let evidence = evidence.join(format!("{name}.{system}{suffix}"));
                    let blessed = (self.options.bless && round == 1).then_some(&blessed);
                    jobs.push((label, Run { script, system, goldens: self.goldens.join(name), evidence, blessed }));
                }
            }
            tally.record_in_parallel(jobs, |run| {
                self.options.unless_lacking(run.system, || {
                    let model = || Printer::locate().ok()?.model();
                    if run.script.has_printer && !model().is_some_and(Model::is_for_scenarios) {
                        return Outcome::Skipped("the Epson printer is not installed".into());
                    }
                    catalog
                        .launches(run.script, run.system)
                        .map_err(|error| error.to_string())
                        .and_then(|it| run.play(it))
                        .into()
                })
            });
        }
        Ok(())
    }
}
