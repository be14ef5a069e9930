//! This workspace's programs.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};
use cargo_win16::{BuildOptions, Commands, Program, Project};
use disk_image::Files;
use machine::Launch;
use scenario::Options;
use tally::Tally;

use crate::dist::Disk;
use crate::languages;

/// The library in which the games of the 360K floppy keep their common code.
pub const LIBRARY: &str = "BOARDLIB";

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
    together: OnceCell<Build>,
}

/// All the games, built in one way.
#[derive(Clone)]
pub struct Build {
    pub programs: Vec<PathBuf>,
    pub library: Option<PathBuf>,
    /// Those, and the files that they read.
    pub files: Files,
}

fn is_game(program: &Program) -> bool {
    program.folder().parent().is_some_and(|folder| folder.ends_with("crates/games"))
}

/// What lies beside a program: a game's skins and languages, and Two Eat One's tables.
fn data_files(program: &Program) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let mut files = if program.name == "twoeat" { twoeat_solver::shipped_tables()? } else { Vec::new() };
    if is_game(program) {
        files.push(("MORE.SKN", dos_text(include_str!("../../crates/games/picture/more.skn"))));
        files.extend(languages::files()?);
    }
    Ok(files)
}

/// `text` with the line ends that Notepad and DOS expect.
pub fn dos_text(text: &str) -> Vec<u8> {
    text.lines().flat_map(|line| [line, "\r\n"]).collect::<String>().into_bytes()
}

impl Games {
    pub fn open(commands: Commands) -> Result<Self> {
        let programs = Program::all(&root().join("Cargo.toml"))?;
        let mut project = Project::new(programs, BuildOptions::default(), commands)?.reusing_builds();
        project.generator = Some(data_files);
        Ok(Self { project, together: OnceCell::new() })
    }

    fn games(&self) -> impl Iterator<Item = &Program> {
        self.project.programs.iter().filter(|program| is_game(program))
    }

    /// Each game as a program that needs no other.
    pub fn build(&self) -> Result<Build> {
        let mut files = Files::new();
        let programs = self.games().map(|game| Ok(self.project.build_into(game, &mut files)?.exe));
        Ok(Build { programs: programs.collect::<Result<_>>()?, library: None, files })
    }

    /// The games as the crate `any-game` has them, in which even their generic code is common.
    pub fn games_as_one_type(&self) -> Result<Vec<Program>> {
        self.games().map(|game| game.with_code_of(&format!("any-{}", game.name))).collect()
    }

    /// The games with one copy of their common code.
    pub fn build_together(&self) -> Result<Build> {
        if let Some(earlier) = self.together.get() {
            return Ok(earlier.clone());
        }
        let mut files = Files::new();
        let built =
            self.project.build_together_into(&Vec::from_iter(&self.games_as_one_type()?), LIBRARY, &mut files)?;
        let programs = built.programs.into_iter().map(|program| program.exe).collect();
        Ok(self.together.get_or_init(|| Build { programs, library: Some(built.library.exe), files }).clone())
    }

    pub fn launch(&self, name: &str) -> Result<Launch> {
        let Some(program) = self.project.windows_program(name) else {
            let games: Vec<_> = self.games().map(|game| game.name.as_str()).collect();
            bail!("there is no game `{name}`: choose from {}", games.join(", "));
        };
        self.project.launch(program)
    }

    pub fn run_scenarios(&self, options: Options, tally: &mut Tally) -> Result<()> {
        // A scenario makes the same image of these files as `dist` does.
        let floppy = || Ok(Disk::Small.contents(self)?.files);
        self.project.run_scenarios(&root().join("tests"), &root().join("target/scenarios"), options, floppy, tally)
    }
}
