//! The project's build, run and test commands.

mod project;
mod test;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser, Subcommand, ValueEnum};
use harness::scenario::Options;
use harness::{Commands, Installer, System, Tally, Tool};

use crate::project::{Project, root};

/// Builds, plays and tests Two Eat One for Windows 1.03.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Install missing tools without asking
    #[arg(long, short, global = true)]
    yes: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Build the games into target/win16
    Build,
    /// Set up, build and play
    Run {
        /// The game, or any other Windows program of the workspace
        #[arg(default_value = "twoeat")]
        game: String,
        /// windows (which means ega), cga, hercules or wine [default: windows if it is installed, otherwise wine]
        #[arg(long, value_name = "SYSTEM")]
        on: Option<System>,
        /// Open no window, save the first settled frame, and exit
        #[arg(long, value_name = "F.png")]
        screenshot: Option<PathBuf>,
    },
    /// Write a 360K floppy image and a zip
    Dist {
        /// Where to write them [default: dist]
        #[arg(long, value_name = "DIR")]
        out_dir: Option<PathBuf>,
    },
    /// Set up and run every test
    Test(TestFlags),
    /// Run only the screenshot scenarios
    Scenarios {
        /// Only scenarios whose name contains this
        filter: Option<String>,
        /// Only on these systems: windows, ega, cga, hercules, wine
        #[arg(long, value_name = "SYSTEM", value_delimiter = ',', value_parser = System::group)]
        on: Vec<std::vec::Vec<System>>,
        /// Run each this many times
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
        repeat: u16,
        #[command(flatten)]
        flags: TestFlags,
    },
    /// Measure the figures of docs/performance.md
    #[command(disable_help_flag = true)]
    Bench {
        /// See `cargo xtask bench --help`
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<std::ffi::OsString>,
    },
    /// Look after your own copy of Windows 1.03
    #[command(subcommand)]
    Windows(WindowsCommand),
}

#[derive(Subcommand)]
enum WindowsCommand {
    /// Install it from your six disks
    Install {
        /// Raw images, PCjs dumps, folders or zips, in any order
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Say whether it is installed, and exit with 0 only if so
    Status,
}

#[derive(Args)]
struct TestFlags {
    /// Rewrite the golden screenshots
    #[arg(long)]
    bless: bool,
    /// Fail, rather than skip, what needs this
    #[arg(long, value_name = "WHAT")]
    require: Option<Requirement>,
}

#[derive(Clone, ValueEnum)]
enum Requirement {
    /// Windows 1.03
    Windows,
}

impl TestFlags {
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.bless = self.bless;
        options.require_windows = self.require.is_some();
        options
    }
}

fn main() -> ExitCode {
    match execute(Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Returns false for a failure that has already been reported.
fn execute(arguments: Arguments) -> Result<bool> {
    let installer = Installer::new(arguments.yes);
    let commands = Commands::new("cargo xtask", installer);
    let project = || Project::open(installer);
    match arguments.command {
        Command::Build => drop(project()?.build_games()?),
        Command::Run { game, on, screenshot } => {
            commands.run(
                &project()?.launch(&game)?,
                on,
                screenshot.as_deref(),
                &root().join("target/screenshot.png"),
            )?;
        }
        Command::Dist { out_dir } => drop(project()?.dist(&out_dir.unwrap_or(root().join("dist")))?),
        Command::Test(flags) => {
            installer.ensure([Tool::DosBox, Tool::Xvfb, Tool::Wine, Tool::Inspectors])?;
            return tallied(|tally| test::everything(&project()?, commands, flags.options(), tally));
        }
        Command::Scenarios { filter, on, repeat, flags } => {
            let mut options = flags.options();
            options.filter = filter.unwrap_or_default();
            options.repeat = repeat.into();
            if !on.is_empty() {
                options.systems = on.concat();
            }
            return tallied(|tally| test::scenarios(&project()?, commands, options, tally));
        }
        Command::Bench { arguments } => {
            project()?;
            installer.ensure([Tool::DosBox, Tool::Xvfb, Tool::Bcc])?;
            let mut bench = test::cargo("run --quiet --release --package bench --");
            return Ok(bench.current_dir(std::env::current_dir()?).args(arguments).status()?.success());
        }
        Command::Windows(WindowsCommand::Install { paths }) => commands.install_windows(&paths, &mouse::driver())?,
        Command::Windows(WindowsCommand::Status) => return Ok(commands.windows_status()?),
    }
    Ok(true)
}

/// Runs checks, and prints their count as the last line whatever happens.
fn tallied(checks: impl FnOnce(&mut Tally) -> Result<()>) -> Result<bool> {
    let mut tally = Tally::default();
    if let Err(error) = checks(&mut tally) {
        tally.record("running the checks", Err(error));
    }
    println!("\n{tally}");
    Ok(tally.is_success())
}
