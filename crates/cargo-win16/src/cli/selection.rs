//! Which programs a command is about.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use crate::{BuildOptions, Commands, Program, Project, runtime_copy};

#[derive(clap::Args)]
pub struct Selection {
    /// Only this package of the workspace
    #[arg(long, short)]
    pub package: Option<String>,
    /// Only this program
    #[arg(long, value_name = "NAME")]
    pub bin: Option<String>,
    /// The Cargo.toml to start from, in place of the current folder's
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// Features to turn on, separated by commas or spaces
    #[arg(long, short = 'F')]
    features: Vec<String>,
    /// Leave the package's default features off
    #[arg(long)]
    no_default_features: bool,
}

impl Selection {
    /// The Cargo.toml that was named, or else the nearest.
    pub fn manifest(&self) -> Result<PathBuf> {
        nearest_manifest(self.manifest_path.clone())
    }

    pub fn is_in_a_package(&self) -> bool {
        self.manifest_path.is_some() || self.manifest().is_ok()
    }

    pub fn choose_features(&self, program: &mut Program) {
        program.features.extend(self.features.iter().cloned());
        program.default_features = !self.no_default_features;
    }

    /// It holds at least one program.
    pub fn project(&self, options: BuildOptions, commands: Commands) -> Result<Project> {
        let programs = self.programs()?;
        runtime_copy::remark_on(&programs);
        Ok(Project::new(programs, options, commands)?.reusing_builds())
    }

    /// At least one.
    pub fn programs(&self) -> Result<Vec<Program>> {
        let manifest = self.manifest()?;
        let folder = manifest.parent().context("the manifest is not a file")?;

        let mut programs = Program::all(&manifest)?;
        let known: Vec<String> = programs.iter().map(|it| format!("{} (package {})", it.name, it.package)).collect();
        ensure!(!known.is_empty(), "no package here has a [package.metadata.win16] table and a binary");
        programs.retain(|program| {
            self.package.as_ref().map_or(program.folder().starts_with(folder), |package| *package == program.package)
                && self.bin.as_ref().is_none_or(|bin| bin.eq_ignore_ascii_case(&program.name))
        });
        ensure!(!programs.is_empty(), "no program matches; the workspace has {}", known.join(", "));
        programs.iter_mut().for_each(|program| self.choose_features(program));
        Ok(programs)
    }
}

pub fn only_program(programs: &[Program]) -> Result<&Program> {
    let [program] = programs else {
        bail!("choose a program with --bin: {}", Vec::from_iter(programs.iter().map(|it| it.name.as_str())).join(", "));
    };
    Ok(program)
}

pub fn nearest_manifest(named: Option<PathBuf>) -> Result<PathBuf> {
    let current = std::env::current_dir()?;
    let nearest = || current.ancestors().map(|folder| folder.join("Cargo.toml")).find(|path| path.is_file());
    let manifest = named.or_else(nearest);
    let manifest = manifest.context("there is no Cargo.toml here or above; `cargo win16 new DIR` starts a program")?;
    manifest.canonicalize().with_context(|| format!("cannot find {}", manifest.display()))
}
