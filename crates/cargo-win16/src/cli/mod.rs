//! The command line of `cargo win16`, and the parts of it that a project's own tasks can share.

mod finished;
mod locate;
mod profile;
mod run;
mod selection;
mod test;
mod win16;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand, ValueEnum};
use harness_common::System;
use install::Model;
use machine::Cable;
use scenario::Options;
use tally::Tally;

pub use self::win16::main;
use crate::Commands;

#[cfg(not(target_os = "linux"))]
pub use std::alloc::System as Allocator;

/// For the heap of a program that compiles. With the C library's, a quarter of the code generator's time is spent there.
#[cfg(target_os = "linux")]
pub use mimalloc::MiMalloc as Allocator;

/// Looks after the user's own copies of Windows.
#[derive(Subcommand)]
#[non_exhaustive]
pub enum WindowsCommand {
    /// Install Windows 1.03 from your disks; also 1.04, 2.03, the SDK's debug kernel, DOS 2 and DOS 3, if theirs are among them
    Install {
        /// Raw images, PCjs dumps, folders or zips, in any order
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Install a printer from disk 3 of Windows 1.03. It prints to a file
    InstallPrinter {
        /// The name of its driver, such as epson, hplaser or pscript
        #[arg(long, value_name = "DRIVER", default_value = "epson")]
        model: Model,
        /// Raw images, PCjs dumps, folders or zips, in any order
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Say what is installed, and exit with 0 only if Windows 1.03 is
    Status,
}

impl WindowsCommand {
    /// Carries it out.
    pub fn run(self, commands: Commands) -> Result<ExitCode> {
        match self {
            Self::Install { paths } => commands.install_windows(&paths, &mouse::driver())?,
            Self::InstallPrinter { model, paths } => commands.install_printer(model, &paths)?,
            Self::Status if !commands.windows_status()? => return Ok(ExitCode::FAILURE),
            Self::Status => {}
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Where a program is shown.
#[derive(Args)]
#[non_exhaustive]
pub struct Showing {
    /// windows (which means ega), cga, hercules, 1.04, 2.03, debug, dos2, dos3 or wine [default: windows if installed, or else wine]. A DOS program gets a screen with dos-cga, dos-ega or dos-vga, or on a real DOS with dos2-cga and the like
    #[arg(long, value_name = "SYSTEM")]
    pub on: Option<System>,
    /// Open no window, save the first settled frame, and exit
    #[arg(long, value_name = "F.png")]
    pub screenshot: Option<PathBuf>,
    /// Start two machines, with a null-modem cable between their COM1s
    #[arg(long, group = "cable")]
    link: bool,
    /// Connect COM1 to whoever joins at HOST or HOST:PORT [default: 127.0.0.1:1986]
    #[arg(long, group = "cable", value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "127.0.0.1")]
    host: Option<String>,
    /// Connect COM1 to the host at HOST or HOST:PORT
    #[arg(long, group = "cable", value_name = "ADDRESS")]
    join: Option<String>,
}

impl Showing {
    /// Where COM1 leads, if anywhere.
    pub fn cable(&self) -> Option<Cable> {
        self.link.then_some(Cable::Pair).or(self.host.clone().map(Cable::Host)).or(self.join.clone().map(Cable::Join))
    }
}

/// How goldens and a missing Windows are treated.
#[derive(Args)]
pub struct TestFlags {
    /// Rewrite the golden screenshots
    #[arg(long)]
    bless: bool,
    /// Fail, rather than skip, what needs this
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    require: Vec<Requirement>,
}

#[derive(Clone, PartialEq, ValueEnum)]
enum Requirement {
    /// Windows 1.03
    Windows,
    /// Windows 1.03, DOS 2 and DOS 3
    Dos,
}

impl TestFlags {
    /// For every scenario on every system.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.bless = self.bless;
        options.require_windows = !self.require.is_empty();
        options.require_dos = self.require.contains(&Requirement::Dos);
        options
    }
}

/// Which scenarios to play.
#[derive(Args)]
pub struct Scenarios {
    /// Only those whose name contains this
    filter: Option<String>,
    /// Only on these systems: windows, ega, cga, hercules, 1.04, 2.03, debug, dos, dos2, dos3, wine
    #[arg(long, value_name = "SYSTEM", value_delimiter = ',', value_parser = System::group)]
    on: Vec<std::vec::Vec<System>>,
    /// Run each this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    repeat: u16,
    #[command(flatten)]
    flags: TestFlags,
}

impl Scenarios {
    /// As the harness takes them.
    pub fn options(&self) -> Options {
        let mut options = self.flags.options();
        options.filter = self.filter.clone().unwrap_or_default();
        options.repeat = self.repeat.into();
        if !self.on.is_empty() {
            options.systems = self.on.concat();
        }
        options
    }
}

/// Runs checks, and prints their count as the last line whatever happens.
pub fn tallied(checks: impl FnOnce(&mut Tally) -> Result<()>) -> ExitCode {
    let mut tally = Tally::default();
    if let Err(error) = checks(&mut tally) {
        tally.record("running the checks", Err(error));
    }
    println!("\n{tally}");
    if tally.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Reports a command's error, if it had one.
pub fn finish(outcome: Result<ExitCode>) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
