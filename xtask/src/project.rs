//! This workspace's programs, and the floppy that they ship on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_win16::{BuildOptions, Program, Toolchain};
use harness::scenario::{Catalog, Suite};
use harness::{Files, Floppy, Installer, Launch};

pub const FLOPPY: Floppy = Floppy::K360;
pub const IMAGE_NAME: &str = "TWOEAT.IMG";
pub const ZIP_NAME: &str = "TWOEAT.ZIP";
const README: &str = include_str!("readme.txt");

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

pub struct Project {
    pub toolchain: Toolchain,
    pub programs: Vec<Program>,
}

/// What `dist` has written.
pub struct Distribution {
    pub games: Vec<PathBuf>,
    pub files: Files,
}

impl Project {
    /// Installs `rust-src` if need be. Call it before any thread starts.
    pub fn open(installer: Installer) -> Result<Self> {
        if !cargo_win16::rust_src_is_installed()?
            && let Some((variable, folder)) = installer.install_rust_source()?
        {
            // SAFETY: there is no other thread to be reading the environment.
            unsafe { std::env::set_var(variable, folder) };
        }
        Ok(Self { toolchain: Toolchain::locate()?, programs: Program::all(&root().join("Cargo.toml"))? })
    }

    fn games(&self) -> impl Iterator<Item = &Program> {
        self.programs.iter().filter(|program| program.folder().parent().is_some_and(|it| it.ends_with("crates/games")))
    }

    /// Builds a program into `files`, and returns the path of its EXE.
    fn build(&self, program: &Program, files: &mut Files) -> Result<PathBuf> {
        let built = self.toolchain.build(program, &BuildOptions::default());
        let exe = built.with_context(|| format!("cannot build {}", program.name))?.exe;
        files.insert_path(&exe)?;
        Ok(exe)
    }

    pub fn build_games(&self) -> Result<Distribution> {
        let mut files = Files::new();
        let games = self.games().map(|game| self.build(game, &mut files)).collect::<Result<_>>()?;
        Ok(Distribution { games, files })
    }

    fn floppy(&self) -> Result<Distribution> {
        let mut floppy = self.build_games()?;
        floppy.files.insert("MOUSE.DRV", mouse::driver())?;
        floppy.files.insert("README.TXT", README.lines().flat_map(|line| [line, "\r\n"]).collect::<String>())?;
        Ok(floppy)
    }

    pub fn dist(&self, folder: &Path) -> Result<Distribution> {
        let floppy = self.floppy()?;
        for (name, bytes) in [(IMAGE_NAME, FLOPPY.image(&floppy.files)?), (ZIP_NAME, harness::zip(&floppy.files)?)] {
            harness::replace_file(&folder.join(name), &bytes)?;
            println!("Wrote {} ({} bytes)", folder.join(name).display(), bytes.len());
        }
        Ok(floppy)
    }

    fn windows_program(&self, name: &str) -> Option<&Program> {
        self.programs.iter().find(|program| !program.is_dos() && program.name.eq_ignore_ascii_case(name))
    }

    pub fn launch(&self, name: &str) -> Result<Launch> {
        let Some(program) = self.windows_program(name) else {
            let games: Vec<_> = self.games().map(|game| game.name.as_str()).collect();
            bail!("there is no game `{name}`: choose from {}", games.join(", "));
        };
        let mut files = Files::new();
        self.build(program, &mut files)?;
        Ok(Launch::new(&format!("{}.exe", program.name), files)?)
    }

    /// Builds what `suite` needs. Whatever fails to build is left out, so that only its own scenarios fail.
    pub fn catalog(&self, suite: &Suite) -> Catalog {
        let mut catalog = Catalog::default();
        let report = |error: anyhow::Error| eprintln!("error: {error:#}");
        for program in suite.programs().into_iter().filter_map(|name| self.windows_program(name)) {
            let mut files = Files::new();
            self.build(program, &mut files).map_or_else(report, |_| catalog.add_program(&program.name, files));
        }
        if suite.uses_floppy() {
            self.floppy().map_or_else(report, |floppy| catalog.set_floppy(FLOPPY, floppy.files));
        }
        catalog
    }
}
