//! Runs kernels in DOSBox and on MAME's 8088, checks their results, and finds what each costs.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cargo_win16::OptLevel;
use disk_image::Files;

use crate::Workspace;
use crate::compilers::{Compiler, Executable};

pub const CYCLES: u32 = 3000;
pub const TICK_MS: f64 = 65536.0 / 1193.182;

/// A kernel's name, and its function on the host.
pub type Kernel = (&'static str, kernels::Kernel);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Figure {
    /// Milliseconds in DOSBox
    Dosbox,
    /// Milliseconds on MAME's 8088
    #[value(name = "8088")]
    Mame,
    /// Bytes of code
    Bytes,
}

/// An empty program and then some kernels, all from one compiler.
pub struct Programs(Vec<(Kernel, Executable)>);

impl Programs {
    pub fn build(workspace: &Workspace, compiler: &Compiler, kernels: &[Kernel]) -> Result<Self> {
        let empty: Kernel = ("empty", kernels::empty::run);
        let build = |&kernel: &Kernel| Ok((kernel, compiler.build(workspace, kernel.0).context(kernel.0)?));
        [empty].iter().chain(kernels).map(build).collect::<Result<_>>().map(Self)
    }

    /// What each kernel adds to the empty program.
    pub fn measure(&self, workspace: &Workspace, figure: Figure) -> Result<Vec<f64>> {
        let totals = match figure {
            Figure::Dosbox => self.time_in_dosbox(workspace)?,
            Figure::Mame => self.time_in_mame()?,
            Figure::Bytes => self.0.iter().map(|(_, executable)| executable.code_bytes.into()).collect(),
        };
        Ok(totals[1..].iter().map(|total| total - totals[0]).collect())
    }

    /// Runs them all in one DOSBox, with `CLOCK.EXE` between them.
    fn time_in_dosbox(&self, workspace: &Workspace) -> Result<Vec<f64>> {
        let mut files = Files::new();
        files.insert("CLOCK.EXE", Compiler::Ours(OptLevel::Size).build(workspace, "clock")?.image)?;
        let mut script = String::from("CLOCK > 0.CLK\n");
        for (index, (_, executable)) in self.0.iter().enumerate() {
            files.insert(&format!("K{index}.EXE"), executable.image.clone())?;
            script += &format!("K{index} > {index}.OUT\nCLOCK > {}.CLK\n", index + 1);
        }
        let drive = dosbox::run_batch(&files, &script, Some(CYCLES), Duration::from_secs(600))?;

        let clock = |index: usize| {
            let (words, _) = drive.get(&format!("{index}.CLK")).unwrap_or_default().as_chunks();
            <[_; 3]>::try_from(words).map(|words| words.map(u16::from_le_bytes)).context("the clock did not run")
        };
        let time = |(index, &(kernel, _)): (usize, &(Kernel, _))| {
            check(kernel, drive.get(&format!("{index}.OUT")).unwrap_or_default())?;
            let ([before, ..], [after, polls, polls_per_tick]) = (clock(index)?, clock(index + 1)?);
            Ok((f64::from(after.wrapping_sub(before)) - f64::from(polls) / f64::from(polls_per_tick)) * TICK_MS)
        };
        self.0.iter().enumerate().map(time).collect()
    }

    fn time_in_mame(&self) -> Result<Vec<f64>> {
        let time = |(kernel, executable): &(Kernel, Executable)| {
            let run = mame::run(&executable.image).context(kernel.0)?;
            check(*kernel, &run.output)?;
            Ok(run.clocks as f64 * 1000.0 / mame::CLOCKS_IN_SECOND)
        };
        self.0.iter().map(time).collect()
    }
}

fn check((name, run): Kernel, printed: &[u8]) -> Result<()> {
    let expected = run(kernels::SEED).to_le_bytes();
    // Some C libraries put a carriage return before each byte that looks like a line feed.
    let as_text = expected.map(|byte| if byte == b'\n' { vec![b'\r', byte] } else { vec![byte] }).concat();
    ensure!(
        printed == expected || printed == as_text,
        "{name} printed {printed:02X?}, but the host computes {expected:02X?}"
    );
    Ok(())
}
