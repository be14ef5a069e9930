//! `cargo win16 test`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use debugger::Debugger;
use disk_image::Files;
use harness_common::{Dos, System};
use host_tools::Tool;
use install::{DosInstall, Lacking};
use scenario::Suite as ScenarioSuite;
use tally::{Outcome, Tally};

use super::Scenarios;
use super::selection::Selection;
use super::win16::{Building, build_all};
use crate::program::Kind;
use crate::unit_tests::{Options, Suite, Targets, TestProgram};
use crate::{Commands, Project, Toolchain};

#[derive(clap::Args)]
pub struct Test {
    #[command(flatten)]
    scenarios: Scenarios,
    #[command(flatten)]
    targets: Targets,
    #[command(flatten)]
    building: Building,
    /// Options for the unit tests, as in `cargo test`; `-- --help` lists them
    #[arg(last = true)]
    arguments: Vec<String>,
}

impl Test {
    /// Ends the process if they are wrong, as for any other part of the command line.
    pub fn options(&self) -> Options {
        Options::parse_from(self.scenarios.filter.iter().chain(&self.arguments))
    }

    pub fn execute(&self, options: &Options, commands: Commands, tally: &mut Tally) -> Result<()> {
        let chosen_tests = self.run_unit_tests(options, commands, tally)?;
        if self.targets.are_named() || !self.arguments.is_empty() {
            ensure!(chosen_tests.is_some(), "no target that was chosen has tests, or --on names no DOS for them");
            return Ok(());
        }
        // A package may have only one of the two kinds of test, and a filter may match only one.
        let project = self.building.project(commands).ok();
        let is_enough = match project.and_then(|project| scenarios_folder(&self.building.selection, &project).ok()) {
            Some(tests) => {
                chosen_tests.is_some_and(|count| count > 0)
                    && ScenarioSuite::load(&tests, self.scenarios.options()).is_err()
            }
            None => chosen_tests.is_some(),
        };
        if is_enough { Ok(()) } else { play_scenarios(&self.building, &self.scenarios, commands, tally) }
    }

    /// Returns how many the filters chose, or `None` if no target has any. One that does not build counts as a test.
    fn run_unit_tests(&self, options: &Options, commands: Commands, tally: &mut Tally) -> Result<Option<usize>> {
        let (targets, systems) = (self.targets()?, self.systems());
        if targets.is_empty() || systems.is_empty() {
            return Ok(None);
        }
        commands.installer().ensure([Tool::DosBox])?;
        let (toolchain, mut count) = (Toolchain::set_up(commands.installer())?, 0);
        for target in &targets {
            let suite = match Suite::build(&toolchain, target, &self.building.options) {
                Ok(suite) => suite,
                Err(error) => {
                    // A package may have tests that were only ever meant for the host.
                    let outcome = match !self.targets.are_named() && target.builds_for_host(&toolchain) {
                        true => Outcome::Skipped("these tests build only for the host; `cargo test` runs them".into()),
                        false => Err(error).into(),
                    };
                    tally.record(&format!("building {target}"), outcome);
                    count += 1;
                    continue;
                }
            };
            for &dos in &systems {
                match dos {
                    Some(dos) if !DosInstall::locate(dos)?.is_installed() => {
                        let outcome = self.scenarios.options().without(Lacking::Dos(dos));
                        tally.record(&format!("{target} on {}", dos.name()), outcome);
                        count += 1;
                    }
                    _ => count += suite.run(options, dos, tally)?,
                }
            }
        }
        Ok(Some(count))
    }

    fn targets(&self) -> Result<Vec<TestProgram>> {
        let selection = &self.building.selection;
        let mut targets = self.targets.find(&selection.manifest()?, selection.package.as_deref())?;
        if let Some(bin) = selection.bin.as_ref().filter(|_| !self.targets.are_named()) {
            targets.retain(|it| it.program.kind == Kind::BinaryTests && bin.eq_ignore_ascii_case(&it.program.name));
        }
        targets.iter_mut().for_each(|target| selection.choose_features(&mut target.program));
        Ok(targets)
    }

    /// The real DOSes that `--on` names. Without that option, `None` stands for DOSBox's own.
    fn systems(&self) -> Vec<Option<Dos>> {
        let real = |system: System| if let System::Dos(dos) = system { Some(Some(dos)) } else { None };
        let named = self.scenarios.on.concat();
        if named.is_empty() { vec![None] } else { named.into_iter().filter_map(real).collect() }
    }
}

/// The nearest `tests` that holds `scenarios`.
fn scenarios_folder(selection: &Selection, project: &Project) -> Result<PathBuf> {
    let (manifest, root) = (selection.manifest()?, project.programs[0].workspace_root());
    let mut places = manifest.ancestors().skip(1).take_while(|folder| folder.starts_with(root));
    let folder = places.find(|folder| folder.join("tests/scenarios").is_dir());
    Ok(folder.context("there is no tests/scenarios folder in this package or its workspace")?.join("tests"))
}

pub fn play_scenarios(building: &Building, scenarios: &Scenarios, commands: Commands, tally: &mut Tally) -> Result<()> {
    play_watched(&building.selection, building.project(commands)?, scenarios.options(), Arc::default(), tally)
}

pub fn play_watched(
    selection: &Selection,
    mut project: Project,
    options: scenario::Options,
    debugger: Arc<Debugger>,
    tally: &mut Tally,
) -> Result<()> {
    project.debugger = Some(debugger);
    let tests = scenarios_folder(selection, &project)?;
    let floppy = || {
        let mut files = Files::new();
        build_all(&project, &mut files).map(|_| files)
    };
    let evidence = project.programs[0].target_dir().join("scenarios");
    project.run_scenarios(&tests, &evidence, options, floppy, tally)
}
