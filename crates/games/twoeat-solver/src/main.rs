//! The solver's commands.

use anyhow::{Context, Result};
use boardgame::files::Stored;
use clap::{Parser, ValueEnum};
use std::io::{self, BufRead, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use twoeat_core::{MoveName, Position, Rules};
use twoeat_solver::{analyse, shipped_table, shipped_tables};

/// Solves Two Eat One.
#[derive(Parser)]
enum Command {
    /// For each position on standard input, such as `bbbb/..../..../wwww w`, print it, its value and a best move
    Probe {
        #[arg(long)]
        rules: RuleSet,
    },
    /// Write both tables
    Tables {
        /// The folder to write them in
        folder: PathBuf,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum RuleSet {
    Normal,
    Challenge,
}

fn probe(rules: Rules) -> Result<()> {
    let table = shipped_table(rules)?;
    let oracle = |position: &Position| position.probe(&table.as_slice());
    let mut output = io::stdout().lock();
    for (number, line) in (1..).zip(io::stdin().lock().lines()) {
        let line = line.with_context(|| format!("cannot read line {number}"))?;
        // Old Macs end lines with CR alone, and DOS may end a file with Ctrl-Z.
        let texts = line.trim_start_matches('\u{feff}').split(['\r', '\x1A']).map(str::trim);
        for text in texts.filter(|text| !text.is_empty()) {
            let position = Position::parse(text, rules).with_context(|| format!("line {number} is not a position"))?;
            let (value, step) = analyse(position, &oracle, 0);
            let step = step.map_or("-".into(), |step| MoveName(step).to_string());
            match writeln!(output, "{position}\t{value}\t{step}") {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
                written => written?,
            }
        }
    }
    Ok(())
}

fn write_tables(folder: PathBuf) -> Result<()> {
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for (name, table) in shipped_tables()? {
        let path = folder.join(name);
        std::fs::write(&path, &table).with_context(|| format!("cannot write {}", path.display()))?;
        println!("Wrote {} ({} bytes)", path.display(), table.len());
    }
    Ok(())
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Probe { rules: RuleSet::Normal } => probe(Rules::Normal),
        Command::Probe { rules: RuleSet::Challenge } => probe(Rules::Challenge),
        Command::Tables { folder } => write_tables(folder),
    };
    result.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
