//! `cargo win16 profile`.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};
use debugger::{Debugger, Grouping};
use harness_common::{Adapter, System};
use tally::Tally;

use super::run::Run;
use super::test::play_watched;
use crate::Commands;

/// With fewer, the shares are mostly chance.
const ENOUGH_SAMPLES: usize = 100;

#[derive(clap::Args)]
pub struct Profile {
    /// Play the scenarios whose name contains this, in place of a run
    #[arg(long, value_name = "FILTER", conflicts_with_all = ["file", "cycles", "screenshot", "cable", "with", "arguments"])]
    scenario: Option<String>,
    /// Give each line of the source a row, and not each function
    #[arg(long)]
    lines: bool,
    /// DOSBox's speed, in instructions for each millisecond. A slower machine gives more samples
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = clap::value_parser!(u32).range(200..=1_000_000))]
    cycles: u32,
    #[command(flatten)]
    run: Run,
}

impl Profile {
    pub fn execute(self, commands: Commands) -> Result<ExitCode> {
        let debugger = Arc::new(Debugger::profiling());
        let exit_code = match &self.scenario {
            Some(filter) => self.play(filter, &debugger, commands)?,
            None => self.run.watched_by(&debugger, Some(self.cycles), commands)?,
        };
        let profile = debugger.profile(if self.lines { Grouping::Lines } else { Grouping::Functions });
        let remedy = if self.scenario.is_some() { "a lower `cycles` in the scenario" } else { "a lower --cycles" };
        let lack = if self.run.file.is_some() { "its .DBG file is not beside it, or it" } else { "it" };
        ensure!(profile.samples() > 0, "no sample fell in the program: {lack} ran too briefly; try {remedy}");
        super::win16::print(format!("\n{profile}").as_bytes())?;
        if profile.samples() < ENOUGH_SAMPLES {
            eprintln!("note: so few samples say little; {remedy} gives more");
        }
        Ok(exit_code)
    }

    fn play(&self, filter: &str, debugger: &Arc<Debugger>, commands: Commands) -> Result<ExitCode> {
        let Run { showing, selection, options, .. } = &self.run;
        let system = showing.on.unwrap_or(System::Windows(Adapter::Ega));
        ensure!(system != System::Wine, "a profile needs Windows in DOSBox, not Wine");
        let (mut chosen, mut tally) = (scenario::Options::default(), Tally::default());
        (chosen.filter, chosen.systems, chosen.require_windows) = (filter.into(), vec![system], true);
        play_watched(selection, selection.project(options.clone(), commands)?, chosen, debugger.clone(), &mut tally)?;
        Ok(if tally.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
