//! The build scripts of the Windows front end and its games. `docs/texts.md` describes what they do.
//!
//! `cargo win16` reads a program's resource script before Cargo runs any build script. So the parts of the scripts that
//! are made from the catalogues and from [`commands::MENUS`] are kept among the sources, in folders called `generated`.
//! A build fails if one of them is out of date.

mod dialogs;
mod features;
mod menus;
mod strings;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use source_text::Source;
use text_compiler::{Catalogue, Scope};

/// The environment variable that lets a build write the generated files.
const UPDATE: &str = "UPDATE_RESOURCES";

/// The build script of a game: compiles its `en.ftl`, and checks the resource script beside it.
pub fn game() {
    report(Build::from_cargo().and_then(|mut build| build.game().map(|()| build.inputs)));
}

/// The build script of `shell`: checks its generated resources, and makes constants of the ids in `shell.h`.
pub fn shell() {
    report(Build::from_cargo().and_then(|mut build| build.shell().map(|()| build.inputs)));
}

fn report(inputs: Result<Vec<PathBuf>>) {
    println!("cargo::rerun-if-env-changed={UPDATE}");
    match inputs {
        Ok(inputs) => inputs.iter().for_each(|path| println!("cargo::rerun-if-changed={}", path.display())),
        Err(error) => format!("{error:#}").lines().for_each(|line| println!("cargo::error={line}")),
    }
}

fn shared_catalogue() -> Result<Catalogue> {
    Ok(Catalogue::from_bytes("texts/en.ftl".as_ref(), include_bytes!("../../texts/en.ftl"), Scope::Shared)?)
}

/// One run of a build script.
#[derive(Debug)]
pub struct Build {
    /// The package's name.
    pub package: String,
    /// The folder of its manifest.
    pub folder: PathBuf,
    /// Where the generated Rust goes.
    pub out_dir: PathBuf,
    /// Whether to write a generated file that is out of date, instead of failing.
    pub updates: bool,
    /// The files that have been read.
    pub inputs: Vec<PathBuf>,
}

impl Build {
    fn from_cargo() -> Result<Self> {
        let variable = |name| env::var(name).with_context(|| format!("Cargo has not set {name}"));
        Ok(Self {
            package: variable("CARGO_PKG_NAME")?,
            folder: variable("CARGO_MANIFEST_DIR")?.into(),
            out_dir: variable("OUT_DIR")?.into(),
            updates: env::var_os(UPDATE).is_some(),
            inputs: Vec::new(),
        })
    }

    /// Does the work of [`game`].
    pub fn game(&mut self) -> Result<()> {
        let (path, shared) = (self.folder.join("en.ftl"), shared_catalogue()?);
        let mut catalogue = Catalogue::read(&path, Scope::Game)?;
        if let Some(entry) = catalogue.entries.iter().find(|own| shared.entries.iter().any(|it| it.key == own.key)) {
            bail!("{}: `{}` is a shared text already: use that, or choose another name", path.display(), entry.key);
        }
        catalogue.add_fallbacks(&shared);
        self.inputs.push(path);
        self.expect_generated("generated/texts.rc", "en.ftl", &strings::script(&catalogue))?;
        let mut rust = catalogue.to_rust();
        for path in self.scripts()? {
            let script = self.compile_script(path)?;
            dialogs::check_texts_fit(&script)?;
            rust += &features::assertions(&script);
        }
        Ok(fs::write(self.out_dir.join("catalogue.rs"), rust)?)
    }

    fn shell(&mut self) -> Result<()> {
        let (catalogue, table) = (shared_catalogue()?, "commands/src/menus.rs");
        self.expect_generated("resources/generated/texts.rc", "texts/en.ftl", &strings::script(&catalogue))?;
        self.expect_generated("resources/generated/commands.h", table, &menus::header())?;
        self.expect_generated("resources/generated/menus.rc", table, &menus::script(&catalogue))?;
        let script = self.compile_script("resources/shell.rc")?;
        dialogs::check_texts_fit(&script)?;
        Ok(fs::write(self.out_dir.join("ids.rs"), script.typed_ids_as_rust())?)
    }

    /// A script is named after its program, and Cargo does not tell a build script that name.
    fn scripts(&self) -> Result<Vec<PathBuf>> {
        let paths = fs::read_dir(&self.folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        let scripts = Vec::from_iter(paths.into_iter().filter(|path| path.extension().is_some_and(|it| it == "rc")));
        ensure!(!scripts.is_empty(), "{} has no resource script", self.folder.display());
        Ok(scripts)
    }

    fn compile_script(&mut self, name: impl AsRef<Path>) -> Result<rc::Compiled> {
        let compiled = rc::compile_file(&self.folder.join(name), &rc::Options::default())?;
        self.inputs.extend(compiled.files.iter().cloned());
        Ok(compiled)
    }

    /// Makes sure that the file `name` holds `body`, which was made from `origin`.
    fn expect_generated(&mut self, name: &str, origin: &str, body: &str) -> Result<()> {
        let command = format!("{UPDATE}=1 cargo check -p {}", self.package);
        let wanted = format!("/* Made from {origin}. Edit that, then run: {command} */\n\n{body}");
        let path = self.folder.join(name);
        if !Source::read(&path).is_ok_and(|found| found.text() == wanted) {
            ensure!(self.updates, "{} is out of date with {origin}\nRun: {command}", path.display());
            write(&path, &wanted).with_context(|| format!("cannot write {}", path.display()))?;
        }
        self.inputs.push(path);
        Ok(())
    }
}

fn write(path: &Path, text: &str) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)
}

/// Joins `lines`, each under its condition for the preprocessor if it has one.
fn conditional<C: PartialEq + std::fmt::Display>(lines: impl IntoIterator<Item = (Option<C>, String)>) -> String {
    let lines = Vec::from_iter(lines);
    let runs = lines.chunk_by(|one, next| one.0 == next.0).map(|run| {
        let text = String::from_iter(run.iter().map(|(_, line)| format!("{line}\n")));
        match &run[0].0 {
            Some(condition) => format!("#if {condition}\n{text}#endif\n"),
            None => text,
        }
    });
    runs.collect()
}
