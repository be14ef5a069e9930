//! The project's build, run and test commands.

mod archive;
mod dist;
mod languages;
mod long;
mod monkey;
mod on_dos;
mod project;
mod test;
mod web;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use cargo_win16::Commands;
use cargo_win16::cli::{self, Scenarios, Showing, TestFlags, WindowsCommand};
use clap::{Parser, Subcommand};
use host_tools::{Installer, Tool};

use crate::project::{Games, root};

#[global_allocator]
static ALLOCATOR: cli::Allocator = cli::Allocator;

/// Builds, plays and tests the games for Windows 1.03.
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
    Build {
        /// Build them as the 360K floppy has them, into target/win16/BOARDLIB, with a listing
        #[arg(long)]
        share_code: bool,
    },
    /// Set up, build and play
    Run {
        /// The game, or any other Windows program of the workspace
        #[arg(default_value = "twoeat")]
        game: String,
        #[command(flatten)]
        showing: Showing,
    },
    /// Write a 360K and a 720K floppy image, and a zip
    Dist {
        /// Where to write them [default: dist]
        #[arg(long, value_name = "DIR")]
        out_dir: Option<PathBuf>,
        /// Write a release archive of `cargo win16` instead
        #[arg(long)]
        toolchain: bool,
    },
    /// Write the games' web site to dist/web
    Web(web::Web),
    /// Set up and run every quick test
    Test {
        #[command(flatten)]
        flags: TestFlags,
        #[command(flatten)]
        long: long::Long,
    },
    /// Run only the screenshot scenarios
    Scenarios(Scenarios),
    /// Check the translations, write their files into target/win16, and list what they lack
    Languages(languages::Languages),
    /// Play the games at random on real DOS, with disk faults and power cuts
    Monkey(monkey::Monkey),
    /// Measure the figures of docs/performance.md and docs/strength.md
    #[command(disable_help_flag = true)]
    Bench {
        /// See `cargo xtask bench --help`
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<std::ffi::OsString>,
    },
    /// Look after your own copy of Windows
    #[command(subcommand)]
    Windows(WindowsCommand),
}

fn main() -> ExitCode {
    let Arguments { command, yes } = Arguments::parse();
    cli::finish(execute(command, Commands::new("cargo xtask", Installer::new(yes))))
}

fn execute(command: Command, commands: Commands) -> Result<ExitCode> {
    let games = || Games::open(commands);
    match command {
        Command::Build { share_code: false } => drop(games()?.build()?),
        Command::Build { share_code: true } => {
            let mut games = games()?;
            games.project.options.listing = true;
            games.build_together()?;
        }
        Command::Run { game, showing } => {
            let fallback = root().join("target/screenshot.png");
            let cable = showing.cable();
            let launch = games()?.launch(&game)?.with_arguments(if cable.is_some() { "/com1" } else { "" })?;
            commands.run(&launch, showing.on, cable.as_ref(), showing.screenshot.as_deref(), &fallback)?;
        }
        Command::Dist { out_dir, toolchain } => {
            let folder = out_dir.unwrap_or(root().join("dist"));
            if toolchain { archive::write(&folder)? } else { dist::write_all(&games()?, &folder)? }
        }
        Command::Web(web) if web.test => {
            return Ok(cli::tallied(|tally| web::test(&games()?, commands.installer(), tally)));
        }
        Command::Web(web) => web.run(&games()?)?,
        Command::Test { long, flags } if long.is_wanted() => {
            return long.start(commands.installer(), flags.options().bless);
        }
        Command::Test { flags, .. } => {
            commands.installer().ensure([Tool::DosBox, Tool::Xvfb, Tool::Wine, Tool::Inspectors])?;
            return Ok(cli::tallied(|tally| {
                let mut games = games()?;
                games.project.options.verify = true;
                test::everything(&games, commands.installer(), flags.options(), tally)
            }));
        }
        Command::Scenarios(chosen) => return Ok(cli::tallied(|tally| games()?.run_scenarios(chosen.options(), tally))),
        Command::Languages(languages) => languages.run()?,
        Command::Monkey(monkey) => {
            commands.installer().ensure([Tool::DosBox, Tool::Xvfb, Tool::Inspectors])?;
            return Ok(cli::tallied(|tally| monkey.run(&games()?, tally)));
        }
        Command::Bench { arguments } => {
            games()?;
            let mut bench = project::cargo("run --quiet --release --package bench --");
            bench.args(commands.installer().assumes_yes().then_some("--yes"));
            let succeeded = bench.current_dir(std::env::current_dir()?).args(arguments).status()?.success();
            return Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE });
        }
        Command::Windows(command) => return command.run(commands),
    }
    Ok(ExitCode::SUCCESS)
}
