//! The project's build, run and test commands.

mod project;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser, Subcommand, ValueEnum};
use harness::scenario::{self, Suite};
use harness::{Commands, Installer, System, Tally};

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
    fn options(&self) -> scenario::Options {
        let mut options = scenario::Options::default();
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
    match arguments.command {
        Command::Scenarios { filter, on, repeat, flags } => {
            let mut options = flags.options();
            options.filter = filter.unwrap_or_default();
            options.repeat = repeat.into();
            if !on.is_empty() {
                options.systems = on.concat();
            }
            let suite = Suite::load(&project::root().join("tests"), options)?;
            commands.prepare_for(&suite)?;
            let mut tally = Tally::default();
            suite.run(&Default::default(), &project::root().join("target/scenarios"), &mut tally)?;
            println!("{tally}");
            return Ok(tally.is_success());
        }
        Command::Windows(WindowsCommand::Install { paths }) => commands.install_windows(&paths, &mouse::driver())?,
        Command::Windows(WindowsCommand::Status) => return Ok(commands.windows_status()?),
    }
    Ok(true)
}
