//! The `cargo win16` command.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use cargo_win16::{BuildOptions, Program, Toolchain};
use clap::{Args, Parser, Subcommand};

#[derive(Parser)]
#[command(bin_name = "cargo")]
enum Cargo {
    /// Builds Rust programs for Windows 1.03 and DOS.
    #[command(subcommand, version)]
    Win16(Command),
}

#[derive(Subcommand)]
enum Command {
    /// Builds the programs in the current folder.
    Build {
        #[command(flatten)]
        selection: Selection,
        #[command(flatten)]
        options: BuildOptions,
    },
    /// Lints the programs in the current folder for their 16-bit target.
    Clippy(Selection),
}

#[derive(Args)]
struct Selection {
    /// Only this package of the workspace.
    #[arg(long, short)]
    package: Option<String>,
    /// Only this binary.
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// The Cargo.toml to start from, in place of the current folder's.
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
}

impl Selection {
    fn programs(&self) -> Result<Vec<Program>> {
        let current = std::env::current_dir()?;
        let nearest = || current.ancestors().map(|folder| folder.join("Cargo.toml")).find(|path| path.is_file());
        let manifest =
            self.manifest_path.clone().or_else(nearest).context("there is no Cargo.toml in this folder or above it")?;
        let manifest = manifest.canonicalize().with_context(|| format!("cannot find {}", manifest.display()))?;
        let folder = manifest.parent().context("the manifest is not a file")?;

        let mut programs = Program::all(&manifest)?;
        let known: Vec<String> = programs.iter().map(|it| format!("{} (package {})", it.name, it.package)).collect();
        ensure!(!known.is_empty(), "no package here has a [package.metadata.win16] table and a binary");
        programs.retain(|program| {
            self.package.as_ref().map_or(program.folder().starts_with(folder), |package| *package == program.package)
                && self.bin.as_ref().is_none_or(|bin| *bin == program.name)
        });
        ensure!(!programs.is_empty(), "no program matches; the workspace has {}", known.join(", "));
        Ok(programs)
    }
}

fn run(command: Command) -> Result<()> {
    let toolchain = Toolchain::locate()?;
    match command {
        Command::Build { selection, options } => {
            selection.programs()?.iter().try_for_each(|program| toolchain.build(program, &options).map(drop))
        }
        Command::Clippy(selection) => selection.programs()?.iter().try_for_each(|program| toolchain.clippy(program)),
    }
}

fn main() -> ExitCode {
    let Cargo::Win16(command) = Cargo::parse();
    match run(command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
