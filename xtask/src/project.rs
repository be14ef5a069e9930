//! This workspace's programs, and the floppy that they ship on.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};
use cargo_win16::{BuildOptions, Commands, Program, Project};
use disk_image::{Files, Floppy};
use machine::Launch;
use scenario::Options;
use tally::Tally;

pub const FLOPPY: Floppy = Floppy::K360;
pub const IMAGE_NAME: &str = "TWOEAT.IMG";
pub const ZIP_NAME: &str = "TWOEAT.ZIP";
const README: &str = include_str!("readme.txt");

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

pub fn cargo(arguments: &str) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(arguments.split(' ')).current_dir(root());
    cargo
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    harness_common::replace_file(path, bytes)?;
    println!("Wrote {} ({} bytes)", path.display(), bytes.len());
    Ok(())
}

pub struct Games {
    /// Every guest program of the workspace, the tests' too.
    pub project: Project,
}

/// What `dist` has written.
pub struct Distribution {
    pub games: Vec<PathBuf>,
    pub files: Files,
}

impl Games {
    pub fn open(commands: Commands) -> Result<Self> {
        let programs = Program::all(&root().join("Cargo.toml"))?;
        let mut project = Project::new(programs, BuildOptions::default(), commands)?.reusing_builds();
        project.generator =
            Some(|program| if program.name == "twoeat" { twoeat_solver::shipped_tables() } else { Ok(Vec::new()) });
        Ok(Self { project })
    }

    fn games(&self) -> impl Iterator<Item = &Program> {
        let is_game = |program: &&Program| program.folder().parent().is_some_and(|it| it.ends_with("crates/games"));
        self.project.programs.iter().filter(is_game)
    }

    pub fn build(&self) -> Result<Distribution> {
        let mut files = Files::new();
        let games =
            self.games().map(|game| Ok(self.project.build_into(game, &mut files)?.exe)).collect::<Result<_>>()?;
        Ok(Distribution { games, files })
    }

    fn floppy(&self) -> Result<Distribution> {
        let mut floppy = self.build()?;
        floppy.files.insert("MOUSE.DRV", mouse::driver())?;
        floppy.files.insert("README.TXT", README.lines().flat_map(|line| [line, "\r\n"]).collect::<String>())?;
        Ok(floppy)
    }

    pub fn dist(&self, folder: &Path) -> Result<Distribution> {
        let floppy = self.floppy()?;
        for (name, bytes) in [(IMAGE_NAME, FLOPPY.image(&floppy.files)?), (ZIP_NAME, disk_image::zip(&floppy.files)?)] {
            write(&folder.join(name), &bytes)?;
        }
        Ok(floppy)
    }

    pub fn launch(&self, name: &str) -> Result<Launch> {
        let Some(program) = self.project.windows_program(name) else {
            let games: Vec<_> = self.games().map(|game| game.name.as_str()).collect();
            bail!("there is no game `{name}`: choose from {}", games.join(", "));
        };
        self.project.launch(program)
    }

    pub fn run_scenarios(&self, options: Options, tally: &mut Tally) -> Result<()> {
        // A scenario makes its floppy from the files, so those must give the very bytes that are shipped.
        let floppy = || {
            let folder = root().join("target/test-dist");
            let files = self.dist(&folder)?.files;
            let shipped = std::fs::read(folder.join(IMAGE_NAME))?;
            ensure!(
                Floppy::smallest_for(&files).image(&files)? == shipped,
                "{IMAGE_NAME} is not the scenarios' floppy"
            );
            Ok(files)
        };
        self.project.run_scenarios(&root().join("tests"), &root().join("target/scenarios"), options, floppy, tally)
    }
}
