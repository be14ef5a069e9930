//! `cargo win16 run`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use disk_image::Files;
use harness_common::Error;
use host_tools::Tool;
use machine::Launch;

use super::Showing;
use super::finished::Finished;
use super::selection::Selection;
use crate::{BuildOptions, Commands};

#[derive(clap::Args)]
pub struct Run {
    /// A finished EXE or floppy image, in place of the program in the current folder
    #[arg(conflicts_with_all = ["package", "manifest_path", "features", "no_default_features", "BuildOptions"])]
    file: Option<PathBuf>,
    /// Put this file beside the program
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,
    #[command(flatten)]
    showing: Showing,
    /// Stop a DOS program after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    timeout: u32,
    /// Pass a DOS program's output on unchanged, without turning CR LF into LF
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    options: BuildOptions,
    /// The program's command line
    #[arg(last = true)]
    arguments: Vec<String>,
}

impl Run {
    pub fn execute(self, commands: Commands) -> Result<ExitCode> {
        let Finished { mut files, program, is_dos } = match &self.file {
            Some(path) => Finished::open(path, self.selection.bin.as_deref())?,
            None => self.build(commands)?,
        };
        self.with.iter().try_for_each(|path| files.insert_path(path).map(drop))?;
        let launch = Launch::new(&program, files)?.with_arguments(&self.arguments.join(" "))?;
        let Showing { on, screenshot, .. } = &self.showing;
        let cable = self.showing.cable();
        if !is_dos {
            let fallback = harness_common::data_folder()?.join("screenshot.png");
            commands.run(&launch, *on, cable.as_ref(), screenshot.as_deref(), &fallback)?;
            return Ok(ExitCode::SUCCESS);
        }

        ensure!(on.is_none() && screenshot.is_none(), "{program} is for DOS, so --on and --screenshot do not apply");
        ensure!(cable.is_none(), "{program} is for DOS, so --link, --host and --join do not apply");
        commands.installer().ensure([Tool::DosBox])?;
        let run = machine::run_dos_with(&launch, Duration::from_secs(self.timeout.into())).map_err(|error| {
            let is_lost = matches!(error, Error::DosTimeout { .. } | Error::DosCrash { .. });
            if is_lost && self.file.is_none() && !self.options.debug {
                anyhow!("{error}\nIf its stack overflowed, a run with --debug says where.")
            } else {
                error.into()
            }
        })?;
        super::win16::print(&if self.raw { run.output } else { without_carriage_returns(&run.output) })?;
        Ok(run.exit_code.into())
    }

    fn build(&self, commands: Commands) -> Result<Finished> {
        let project = self.selection.project(self.options.clone(), commands)?;
        let [program] = &project.programs[..] else {
            let names: Vec<_> = project.programs.iter().map(|program| program.name.as_str()).collect();
            bail!("choose a program with --bin: {}", names.join(", "));
        };
        let mut files = Files::new();
        project.build_into(program, &mut files)?;
        Ok(Finished {
            files,
            program: disk_image::dos_name(&format!("{}.exe", program.name))?,
            is_dos: program.is_dos(),
        })
    }
}

fn without_carriage_returns(output: &[u8]) -> Vec<u8> {
    let kept = (0..output.len()).filter(|&place| !output[place..].starts_with(b"\r\n"));
    kept.map(|place| output[place]).collect()
}
