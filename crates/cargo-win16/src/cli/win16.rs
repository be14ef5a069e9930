//! The `cargo win16` command. `docs/commands.md` is its manual.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser, Subcommand};
use disk_image::{Files, Floppy};
use host_tools::Installer;
use ne_format::read::NeFile;

use super::selection::{Selection, nearest_manifest};
use super::{Scenarios, WindowsCommand, finish, finished, locate, profile, run, tallied, test};
use crate::{BuildOptions, Commands, NewPackage, Project, Toolchain, runtime_copy};

/// Builds, runs and tests Rust programs for Windows 1.03 and DOS.
#[derive(Parser)]
#[command(name = "cargo-win16", bin_name = "cargo win16", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Install missing tools without asking
    #[arg(long, short, global = true)]
    yes: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Start a new program
    New(NewPackage),
    /// Bring the package's copy of the runtime up to date
    Update {
        /// Replace files that you have edited too, and keep each as NAME.orig
        #[arg(long)]
        force: bool,
        /// The Cargo.toml to start from, in place of the current folder's
        #[arg(long, value_name = "PATH")]
        manifest_path: Option<PathBuf>,
    },
    /// Build the programs in the current folder
    Build(Shipping),
    /// Build and run the program in the current folder, or run a finished EXE or floppy image
    Run(run::Run),
    /// Run the unit tests in DOSBox, and play the screenshot scenarios in tests/scenarios
    Test(test::Test),
    /// Say where a run or a scenario spends its time
    Profile(profile::Profile),
    /// Name the function, file and line of the address that a panic has shown
    Where(locate::Where),
    /// Play only the scenarios
    #[command(name = "scenarios")]
    Play {
        #[command(flatten)]
        scenarios: Scenarios,
        #[command(flatten)]
        building: Building,
    },
    /// Write a floppy image that holds the programs in the current folder
    Floppy {
        /// More files for the disk. Outside a package, the only ones
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
        /// 360K, 720K, 1.2M or 1.44M
        #[arg(long, default_value = "360K")]
        size: Floppy,
        /// The image [default: NAME.IMG beside the EXE]
        #[arg(long, short, value_name = "OUT.IMG")]
        output: Option<PathBuf>,
        #[command(flatten)]
        shipping: Shipping,
    },
    /// Look for mistakes in the programs in the current folder, without building them
    Check {
        #[command(flatten)]
        selection: Selection,
        /// Print Cargo's JSON, for an editor
        #[arg(long, value_name = "FORMAT", value_parser = ["json"])]
        message_format: Option<String>,
    },
    /// Lint the programs in the current folder as they are compiled for the 8086
    Clippy(Selection),
    /// Compile a resource script
    Rc {
        /// The script
        #[arg(value_name = "IN.RC")]
        input: PathBuf,
        /// The result [default: the script's name with .res]
        #[arg(long, short, value_name = "OUT.RES")]
        output: Option<PathBuf>,
        /// Also look here for headers and images
        #[arg(short = 'I', value_name = "DIR")]
        include: Vec<PathBuf>,
    },
    /// Describe an NE file, and say what would keep Windows 1.03 from loading it
    Dump {
        /// A program, library, driver or font
        file: PathBuf,
    },
    /// Look after your own copy of Windows
    #[command(subcommand)]
    Windows(WindowsCommand),
}

#[derive(Args)]
pub(super) struct Building {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub options: BuildOptions,
}

impl Building {
    pub fn project(&self, commands: Commands) -> Result<Project> {
        self.selection.project(self.options.clone(), commands)
    }
}

#[derive(Args)]
struct Shipping {
    #[command(flatten)]
    building: Building,
    /// Keep the code that the programs have in common in one library, NAME.EXE, which they then need
    #[arg(long, value_name = "NAME")]
    share_code: Option<String>,
}

impl Shipping {
    /// Returns the path of each program's EXE.
    fn build(&self, commands: Commands, files: &mut Files) -> Result<Vec<PathBuf>> {
        let project = self.building.project(commands)?;
        let Some(name) = &self.share_code else { return build_all(&project, files) };
        let built = project.build_together_into(
            &Vec::from_iter(project.programs.iter().filter(|it| !it.is_library())),
            name,
            files,
        )?;
        Ok(built.programs.into_iter().map(|program| program.exe).collect())
    }
}

/// Carries out this process's command line as `cargo win16`.
pub fn main() -> ExitCode {
    // Cargo passes the subcommand's name on; someone who starts the binary itself does not.
    let words = std::env::args_os().enumerate().filter(|(place, word)| *place != 1 || word != "win16");
    let Arguments { command, yes } = Arguments::parse_from(words.map(|(_, word)| word));
    finish(execute(command, Commands::new("cargo win16", Installer::new(yes))))
}

fn execute(command: Command, commands: Commands) -> Result<ExitCode> {
    match command {
        Command::New(package) => {
            let name = package.create()?.to_ascii_uppercase();
            eprintln!(
                "     Created {name}.EXE's package in {}; `cargo win16 run` there starts it",
                package.dir.display()
            );
        }
        Command::Build(shipping) => drop(shipping.build(commands, &mut Files::new())?),
        Command::Run(run) => return run.execute(commands),
        Command::Profile(profile) => return profile.execute(commands),
        Command::Where(query) => query.execute()?,
        Command::Update { force, manifest_path } => runtime_copy::update(&nearest_manifest(manifest_path)?, force)?,
        Command::Test(test) => {
            let options = test.options();
            return Ok(tallied(|tally| test.execute(&options, commands, tally)));
        }
        Command::Play { scenarios, building } => {
            return Ok(tallied(|tally| test::play_scenarios(&building, &scenarios, commands, tally)));
        }
        Command::Floppy { files, size, output, shipping } => floppy(&shipping, &files, size, output, commands)?,
        Command::Check { selection, message_format } => {
            let project = selection.project(BuildOptions::default(), commands)?;
            let check = if message_format.is_some() { Toolchain::check_for_editor } else { Toolchain::check };
            project.programs.iter().try_for_each(|program| check(&project.toolchain, program))?;
        }
        Command::Clippy(selection) => {
            let project = selection.project(BuildOptions::default(), commands)?;
            project.programs.iter().try_for_each(|program| project.toolchain.clippy(program))?;
        }
        Command::Rc { input, output, include } => {
            compile_resources(&input, &output.unwrap_or(input.with_extension("res")), include)?;
        }
        Command::Dump { file } => dump(&file)?,
        Command::Windows(command) => return command.run(commands),
    }
    Ok(ExitCode::SUCCESS)
}

/// Returns the path of each EXE.
pub(super) fn build_all(project: &Project, files: &mut Files) -> Result<Vec<PathBuf>> {
    project.programs.iter().map(|program| Ok(project.build_into(program, files)?.exe)).collect()
}

fn floppy(
    shipping: &Shipping,
    extras: &[PathBuf],
    size: Floppy,
    mut output: Option<PathBuf>,
    commands: Commands,
) -> Result<()> {
    let mut files = Files::new();
    extras.iter().try_for_each(|path| files.insert_path(path).map(drop))?;
    if extras.is_empty() || shipping.building.selection.is_in_a_package() {
        let programs = shipping.build(commands, &mut files)?;
        output.get_or_insert(programs[0].with_extension("IMG"));
    }
    write(&output.context("name the image with -o")?, &size.image(&files)?, extras)
}

fn compile_resources(input: &Path, output: &Path, include: Vec<PathBuf>) -> Result<()> {
    let mut options = rc::Options::default();
    options.include_dirs = include;
    let compiled = rc::compile_file(input, &options)?;
    compiled.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    write(output, &compiled.to_res(), &compiled.files)
}

/// Refuses to write over one of the `sources` that `contents` came from.
fn write(path: &Path, contents: &[u8], sources: &[PathBuf]) -> Result<()> {
    let is_output = |source: &PathBuf| source.canonicalize().is_ok_and(|it| path.canonicalize().ok() == Some(it));
    ensure!(!sources.iter().any(is_output), "{} is one of the inputs; name another file with -o", path.display());
    harness_common::replace_file(path, contents)?;
    eprintln!("       Wrote {} ({} bytes)", path.display(), contents.len());
    Ok(())
}

fn dump(path: &Path) -> Result<()> {
    let bytes = finished::read(path)?;
    let file = NeFile::parse(&bytes).with_context(|| path.display().to_string())?;
    print(file.to_string().as_bytes())?;
    file.check().iter().for_each(|problem| eprintln!("warning: {problem}"));
    Ok(())
}

/// A reader that stops early, such as `head`, is not an error.
pub(super) fn print(bytes: &[u8]) -> Result<()> {
    match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context("cannot write to standard output"),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn no_two_options_clash() {
        super::Arguments::command().debug_assert();
    }
}
