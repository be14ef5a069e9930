//! Finds the 8086 programs of a Cargo workspace, and their settings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use ne_format::ModuleKind;
use serde::Deserialize;

use crate::Model;
use crate::segments::Placements;

/// rustc's `opt-level`. Level 0 makes code over 20 times larger, so it is not offered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[allow(missing_docs)]
pub enum OptLevel {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
    #[value(name = "3")]
    Three,
    #[default]
    #[value(name = "s")]
    Size,
    #[value(name = "z")]
    MinimumSize,
}

impl OptLevel {
    /// As Cargo's configuration writes it.
    pub(crate) fn as_toml(self) -> &'static str {
        ["1", "2", "3", "'s'", "'z'"][self as usize]
    }
}

/// `[package.metadata.win16]`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Settings {
    #[serde(default)]
    dos: bool,
    #[serde(default)]
    std: bool,
    model: Option<Model>,
    opt_level: Option<serde_json::Value>,
    stack_size: Option<u16>,
    #[serde(default)]
    files: Vec<PathBuf>,
    #[serde(default)]
    segments: BTreeMap<String, Vec<String>>,
    glyphs: Option<crate::subset::Settings>,
}

/// What Cargo is asked to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Binary,
    LibraryTests,
    BinaryTests,
    IntegrationTests,
}

/// A binary of a package that has `[package.metadata.win16]`.
#[derive(Clone, Debug)]
pub struct Program {
    /// The package's name.
    pub package: String,
    /// The binary's name. In upper case, it names the EXE.
    pub name: String,
    pub(crate) package_id: String,
    pub(crate) manifest: PathBuf,
    pub(crate) workspace_root: PathBuf,
    pub(crate) target_dir: PathBuf,
    /// Where Cargo keeps what is only on the way to a result: `build.build-dir`, or else the target folder.
    pub(crate) build_dir: PathBuf,
    /// The features that it is built with: at first those that it requires.
    pub features: Vec<String>,
    /// Whether the package's default features are on as well.
    pub default_features: bool,
    pub(crate) kind: Kind,
    /// For tests: the Windows program whose resource ids they may use.
    pub(crate) tested: Option<Box<Program>>,
    pub(crate) has_std: bool,
    pub(crate) model: Model,
    pub(crate) opt_level: OptLevel,
    pub(crate) dos_stack_size: Option<u16>,
    /// Relative to the package.
    pub(crate) data_files: Vec<PathBuf>,
    pub(crate) placements: Placements,
    pub(crate) glyphs: Option<crate::subset::Settings>,
    pub(crate) main_source: PathBuf,
    /// The binary that is compiled in its place.
    substitute: Option<Box<Program>>,
    /// The Windows libraries among the package's binaries, which go wherever this program goes.
    pub(crate) libraries: Vec<Program>,
    dos: bool,
    library: bool,
}

impl Program {
    /// Every program of the workspace that `manifest` belongs to.
    pub fn all(manifest: &Path) -> Result<Vec<Program>> {
        let metadata = read_workspace(manifest)?;
        let packages = metadata.workspace_packages().into_iter().filter(|package| is_marked(package));
        let binaries = packages.flat_map(|it| it.targets.iter().filter(|it| it.is_bin()).map(move |bin| (it, bin)));
        let mut programs = binaries.map(|(it, bin)| Program::new(&metadata, it, bin)).collect::<Result<Vec<_>>>()?;
        let libraries = Vec::from_iter(programs.iter().filter(|it| it.library).cloned());
        for program in programs.iter_mut().filter(|it| !it.library) {
            program.libraries = libraries.iter().filter(|it| it.package == program.package).cloned().collect();
        }
        Ok(programs)
    }

    /// The DOS program that runs the tests of one target. A package without settings has the defaults.
    pub(crate) fn for_tests(metadata: &Metadata, package: &Package, target: &Target, kind: Kind) -> Result<Program> {
        let placements = Placements::new(BTreeMap::new())?;
        let binary = [target].into_iter().chain(&package.targets).find(|it| it.is_bin() && is_marked(package));
        let binary = binary.map(|binary| Program::new(metadata, package, binary)).transpose()?;
        let tested = binary.filter(|binary| !binary.dos).map(Box::new);
        Ok(Program { kind, tested, dos: true, placements, ..Program::new(metadata, package, target)? })
    }

    fn new(metadata: &Metadata, package: &Package, target: &Target) -> Result<Program> {
        let context = || format!("in [package.metadata.win16] of {}", package.manifest_path);
        let settings = package
            .metadata
            .get("win16")
            .map(serde_path_to_error::deserialize::<_, Settings>)
            .transpose()
            .with_context(context)?;
        let settings = settings.unwrap_or_default();
        let opt_level = settings.opt_level.as_ref().map(read_opt_level).transpose().with_context(context)?;
        ensure!(
            settings.dos || settings.stack_size.is_none(),
            "{}: a Windows program sets STACKSIZE in its .def file",
            context()
        );
        ensure!(
            !settings.std || settings.model != Some(Model::Small),
            "{}: `std = true` needs the large model, so remove `model`",
            context()
        );
        ensure!(!settings.dos || settings.glyphs.is_none(), "{}: only a Windows program can draw `glyphs`", context());
        let is_library = |other: &str| package.targets.iter().any(|it| !it.is_bin() && it.name == other);
        let others = package.targets.iter().filter(|other| other.is_bin() && other.name != target.name);
        let others = Vec::from_iter(others.map(|it| it.name.replace('-', "_")).filter(|other| !is_library(other)));
        let program = Program {
            package: package.name.to_string(),
            name: target.name.clone(),
            package_id: package.id.repr.clone(),
            manifest: package.manifest_path.clone().into(),
            workspace_root: metadata.workspace_root.clone().into(),
            target_dir: metadata.target_directory.clone().into(),
            build_dir: metadata.build_directory.as_ref().unwrap_or(&metadata.target_directory).into(),
            features: target.required_features.clone(),
            default_features: true,
            kind: Kind::Binary,
            tested: None,
            has_std: settings.std,
            model: settings.model.unwrap_or(if settings.std { Model::Large } else { Model::Small }),
            opt_level: opt_level.unwrap_or_default(),
            dos_stack_size: settings.stack_size,
            data_files: settings.files,
            placements: Placements::new(settings.segments).with_context(context)?.without(&others),
            glyphs: settings.glyphs,
            main_source: target.src_path.clone().into(),
            substitute: None,
            libraries: Vec::new(),
            dos: settings.dos,
            library: false,
        };
        // A mistake in the file is reported when the program is built.
        let definition = program.companion("def").filter(|_| !program.dos).and_then(|it| def::parse_file(&it).ok());
        Ok(Program { library: definition.is_some_and(|it| it.module.kind == ModuleKind::Library), ..program })
    }

    /// The same program, with its name, settings and resources, made from another `binary` of its workspace.
    pub fn with_code_of(&self, binary: &str) -> Result<Program> {
        let metadata = read_workspace(&self.manifest)?;
        let mut targets = metadata.packages.iter().flat_map(|it| it.targets.iter().map(move |target| (it, target)));
        let found = targets.find(|(_, target)| target.is_bin() && target.name == binary);
        let (package, target) = found.with_context(|| format!("the workspace has no binary `{binary}`"))?;
        Ok(Program { substitute: Some(Program::new(&metadata, package, target)?.into()), ..self.clone() })
    }

    /// What Cargo is to compile for it.
    pub(crate) fn code(&self) -> &Program {
        self.substitute.as_deref().unwrap_or(self)
    }

    pub(crate) fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }

    pub(crate) fn is_tests(&self) -> bool {
        self.kind != Kind::Binary
    }

    /// Whether it runs under plain DOS.
    pub fn is_dos(&self) -> bool {
        self.dos
    }

    /// Whether its `.def` file makes it a Windows library, which cannot be started.
    pub fn is_library(&self) -> bool {
        self.library && !self.is_tests()
    }

    /// The model that it is built in, if the command line asks for `wanted`.
    pub(crate) fn model_for(&self, wanted: Option<Model>) -> Model {
        if self.library { Model::Large } else { wanted.unwrap_or(self.model) }
    }

    /// The folder of its package.
    pub fn folder(&self) -> &Path {
        self.manifest.parent().expect("a manifest lies in a folder")
    }

    /// The folder of its workspace.
    pub fn workspace_root(&self) -> &Path {
        &self.workspace_root
    }

    /// The folder that Cargo builds in.
    pub fn target_dir(&self) -> &Path {
        &self.target_dir
    }

    /// `NAME.extension`, in any letter case, beside the main source file or beside Cargo.toml.
    pub(crate) fn companion(&self, extension: &str) -> Option<PathBuf> {
        let wanted = format!("{}.{extension}", self.name);
        self.main_source.parent().into_iter().chain([self.folder()]).find_map(|folder| {
            let files =
                folder.read_dir().ok()?.flatten().filter(|entry| entry.file_name().eq_ignore_ascii_case(&wanted));
            files.map(|entry| entry.path()).max()
        })
    }

    /// The name of the EXE, without its extension.
    pub(crate) fn dos_name(&self) -> Result<String> {
        if self.is_tests() {
            return Ok("TESTS".into());
        }
        // A package from plain `cargo new` has its folder's name, of any length.
        let name = if self.has_std && self.dos { self.name.get(..8).unwrap_or(&self.name) } else { &self.name };
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-');
        ensure!(
            name.len() <= 8 && name.chars().all(is_allowed),
            "DOS cannot run a program called `{}`: give the [[bin]] a name of at most 8 letters, digits, `_` and `-`",
            self.name
        );
        ensure!(
            self.dos || !is_windows_module(&self.name),
            "Windows would take a program called `{}` for its own module of that name: rename the [[bin]]",
            self.name
        );
        Ok(disk_image::dos_name(name)?)
    }
}

pub(crate) fn read_workspace(manifest: &Path) -> Result<Metadata> {
    Ok(MetadataCommand::new().manifest_path(manifest).no_deps().exec()?)
}

/// Whether the package has `[package.metadata.win16]`.
pub(crate) fn is_marked(package: &Package) -> bool {
    package.metadata.get("win16").is_some()
}

/// Whether Windows always has a module of this name loaded. It then never opens a file of that name.
pub(crate) fn is_windows_module(name: &str) -> bool {
    const MODULES: &str = "kernel user gdi system keyboard mouse display sound comm fonts msdos msdosd";
    MODULES.split(' ').any(|module| module.eq_ignore_ascii_case(name))
}

fn read_opt_level(value: &serde_json::Value) -> Result<OptLevel> {
    match clap::ValueEnum::from_str(&value.as_str().map_or_else(|| value.to_string(), str::to_owned), false) {
        Ok(level) => Ok(level),
        Err(_) => bail!("opt-level is {value}, but must be 1, 2, 3, \"s\" or \"z\""),
    }
}
