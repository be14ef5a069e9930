//! Measures the figures of `docs/performance.md` and `docs/strength.md`, and prints them as their tables.
//! `cargo xtask bench` runs it in Cargo's release profile, which is how users install the toolchain.

mod build_time;
mod compilers;
mod game;
mod kernel_table;
mod kernel_timing;
mod strength;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_win16::{Program, Toolchain};
use clap::{Parser, ValueEnum};
use host_tools::{Installer, Tool};

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench", args_override_self = true)]
struct Arguments {
    /// Only these tables [default: all]
    parts: Vec<Part>,
    /// Your copy of the original game's TWOEAT.EXE
    #[arg(long, value_name = "PATH")]
    original: Option<PathBuf>,
    /// Only these rows of the game's table
    #[arg(long, value_delimiter = ',', default_value = "play,repaints,chinese,memory,audit")]
    rows: Vec<game::Rows>,
    #[command(flatten)]
    kernels: kernel_table::Options,
    #[command(flatten)]
    matches: strength::Options,
    /// Install missing tools without asking
    #[arg(long, short)]
    yes: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// The game on an XT, which needs Windows 1.03
    Game,
    /// The code generator against C compilers
    Kernels,
    /// How long builds take
    Builds,
    /// The scores of Flip and Gomoku against their own levels, GRhino and Emacs
    Strength,
    /// How long Flip and Gomoku think, in DOSBox
    Thinking,
}

impl Part {
    fn tools(self, arguments: &Arguments) -> Vec<Tool> {
        match self {
            Self::Game => vec![Tool::DosBox, Tool::Xvfb],
            Self::Kernels => arguments.kernels.tools(),
            Self::Builds => vec![],
            Self::Strength => vec![strength::GRHINO, strength::EMACS],
            Self::Thinking => vec![Tool::DosBox],
        }
    }
}

struct Workspace {
    toolchain: Toolchain,
    programs: Vec<Program>,
}

impl Workspace {
    fn program(&self, package: &str, name: &str) -> Result<&Program> {
        let found = self.programs.iter().find(|program| program.package == package && program.name == name);
        found.with_context(|| format!("the workspace has no program {name}"))
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
    let workspace = Workspace { toolchain: Toolchain::locate()?, programs: Program::all(&manifest)? };
    let wanted = |part| arguments.parts.is_empty() || arguments.parts.contains(&part);
    let parts = Part::value_variants().iter().filter(|&&part| wanted(part));
    Installer::new(arguments.yes).ensure(parts.flat_map(|part| part.tools(&arguments)))?;
    if wanted(Part::Game) {
        game::print(&workspace, arguments.original.as_deref(), &arguments.rows)?;
    }
    if wanted(Part::Kernels) {
        kernel_table::print(&workspace, &arguments.kernels)?;
    }
    if wanted(Part::Builds) {
        build_time::print(&workspace)?;
    }
    if wanted(Part::Strength) {
        strength::print_scores(&arguments.matches)?;
    }
    if wanted(Part::Thinking) {
        strength::print_speed(&workspace)?;
    }
    Ok(())
}
