//! `cargo win16 run`.

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use debugger::Debugger;
use disk_image::Files;
use harness_common::{Error, System, Video};
use host_tools::Tool;
use machine::{DosOptions, Launch};

use super::Showing;
use super::finished::{self, Finished};
use super::selection::{Selection, only_program};
use crate::{BuildOptions, Commands, std_mark};

#[derive(clap::Args)]
pub struct Run {
    /// A finished EXE or floppy image, in place of the program in the current folder
    #[arg(conflicts_with_all = ["package", "manifest_path", "features", "no_default_features", "BuildOptions"])]
    pub file: Option<PathBuf>,
    /// Put this file beside the program
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,
    #[command(flatten)]
    pub showing: Showing,
    /// A DOS program's standard input, or `-` for this command's own
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// When a DOS program ends, copy this file from beside it into the current folder
    #[arg(long, value_name = "NAME", value_parser = |name: &str| disk_image::dos_name(name))]
    fetch: Vec<String>,
    /// Stop a DOS program after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    timeout: u32,
    /// Pass a DOS program's output on unchanged, without turning CR LF into LF
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub options: BuildOptions,
    /// The program's command line
    #[arg(last = true)]
    arguments: Vec<String>,
}

impl Run {
    pub fn execute(self, commands: Commands) -> Result<ExitCode> {
        self.watched_by(&Arc::default(), None, commands)
    }

    pub fn watched_by(&self, debugger: &Arc<Debugger>, cycles: Option<u32>, commands: Commands) -> Result<ExitCode> {
        let Finished { mut files, program, is_dos } = match &self.file {
            Some(path) => Finished::open(path, self.selection.bin.as_deref())?,
            None => self.build(debugger, commands)?,
        };
        if let Some(path) = &self.file {
            finished::load_line_tables(path, &files, debugger);
        }
        let exe = files.get(&program).unwrap_or_default();
        let (splits_arguments, reads_input) = (std_mark::splits_arguments(exe), std_mark::reads_input(exe));
        self.with.iter().try_for_each(|path| files.insert_path(path).map(drop))?;
        let launch =
            cycles.into_iter().fold(Launch::new(&program, files)?.watched_by(debugger.clone()), Launch::at_cycles);
        let arguments = self.arguments.iter().map(|it| if splits_arguments { quoted(it) } else { it.clone() });
        let arguments = Vec::from_iter(arguments).join(" ");
        let Showing { mut on, ref screenshot, .. } = self.showing;
        let cable = self.showing.cable();
        if is_dos {
            on = for_dos(on, screenshot.is_some() || cable.is_some())
                .with_context(|| format!("{program} is for DOS, so --on takes only {DOS_SYSTEMS}"))?;
        }
        let has_dos_screen = on.is_some_and(System::is_for_dos);
        ensure!(is_dos || !has_dos_screen, "{program} is for Windows, and that system has only DOS");
        if !is_dos || has_dos_screen {
            let is_plain = self.input.is_none() && self.fetch.is_empty();
            ensure!(is_dos || is_plain, "{program} is for Windows, so --input and --fetch do not apply");
            ensure!(self.fetch.is_empty(), "{program} has a screen and keeps its files, so --fetch does not apply");
            // With nothing piped in, the program reads the keyboard.
            let input = Some(self.input(is_dos && reads_input)?).filter(|it| !it.is_empty() || self.input.is_some());
            let launch = input.into_iter().fold(launch, Launch::with_input);
            if debugger.is_profiling() {
                let system = *on.get_or_insert(System::Windows(harness_common::Adapter::Ega));
                ensure!(system != System::Wine, "a profile needs Windows in DOSBox, not Wine");
            }
            let fallback = harness_common::data_folder()?.join("screenshot.png");
            commands.run(&launch.with_arguments(&arguments)?, on, cable.as_ref(), screenshot.as_deref(), &fallback)?;
            return Ok(ExitCode::SUCCESS);
        }

        let mut options = DosOptions::default();
        options.dos = on.and_then(System::real_dos);
        options.dos.into_iter().try_for_each(|dos| commands.require_dos(dos))?;
        (options.arguments, options.input) = (Some(arguments), self.input(reads_input)?);
        options.fetch.clone_from(&self.fetch);
        commands.installer().ensure([Tool::DosBox])?;
        options.on_polling =
            Some(|| eprintln!("note: the program keeps looking for a key, and has no keyboard\n{KEYS}"));
        let run = match machine::run_dos_as(&launch, &options, Duration::from_secs(self.timeout.into())) {
            Err(error @ Error::DosWaitsForKey { .. }) => bail!("{error}\n{KEYS}"),
            run => run?,
        };
        let [output, errors] =
            [run.output, run.errors].map(|it| if self.raw { it } else { without_carriage_returns(&it) });
        super::win16::print(&output)?;
        io::stderr().write_all(&errors)?;
        io::stderr().write_all(run.fault.unwrap_or_default().as_bytes())?;
        run.fetched.write_to(Path::new("."))?;
        let missing = self.fetch.iter().find(|name| run.fetched.get(name).is_none());
        missing.map_or(Ok(run.exit_code.into()), |name| bail!("{program} left no file {name}"))
    }

    /// All of it is read before the program starts. So a pipe is read unasked only for a program that may want it.
    fn input(&self, is_wanted: bool) -> Result<Vec<u8>> {
        match &self.input {
            Some(path) if path.as_os_str() != "-" => finished::read(path),
            None if !is_wanted || io::stdin().is_terminal() => Ok(Vec::new()),
            _ => read_standard_input().context("cannot read standard input"),
        }
    }

    fn build(&self, debugger: &Arc<Debugger>, commands: Commands) -> Result<Finished> {
        let mut project = self.selection.project(self.options.clone(), commands)?;
        project.debugger = Some(debugger.clone());
        let programs = Vec::from_iter(project.programs.iter().filter(|program| !program.is_library()).cloned());
        ensure!(!programs.is_empty(), "a library cannot be run: add a program that calls it to the package");
        let program = only_program(&programs)?;
        let mut files = Files::new();
        project.build_into(program, &mut files)?;
        Ok(Finished { files, program: format!("{}.EXE", program.dos_name()?), is_dos: program.is_dos() })
    }
}

const KEYS: &str = "To press keys, give it a screen and a keyboard with --on dos-cga, dos-ega or dos-vga.";
const DOS_SYSTEMS: &str = "dos2 or dos3 for no screen, or dos-cga, dos-ega, dos-vga, dos2-cga and the like for one";

/// What `--on` means for a DOS program, or `None` if it means nothing.
fn for_dos(on: Option<System>, needs_screen: bool) -> Option<Option<System>> {
    Some(match on {
        None | Some(System::Dos(_)) if needs_screen => Some(System::Pc(on.and_then(System::real_dos), Video::Vga)),
        None | Some(System::Dos(_) | System::Pc(..)) => on,
        Some(_) => return None,
    })
}

/// An argument as `std::env::args` will read it back.
fn quoted(argument: &str) -> String {
    let needs_quotes = argument.is_empty() || argument.contains([' ', '"']);
    if needs_quotes { format!("\"{}\"", argument.replace('"', "\"\"")) } else { argument.into() }
}

/// Says what it is waiting for, if that takes long.
fn read_standard_input() -> io::Result<Vec<u8>> {
    const PATIENCE: Duration = Duration::from_secs(3);
    let (_reading, finished) = mpsc::channel::<()>();
    thread::spawn(move || {
        if finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            eprintln!("     Waiting for the end of standard input, which the program is given as a file");
        }
    });
    let mut bytes = Vec::new();
    io::stdin().take(finished::MAX_SIZE as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > finished::MAX_SIZE { Err(io::Error::other("it has more than 32 MB")) } else { Ok(bytes) }
}

fn without_carriage_returns(output: &[u8]) -> Vec<u8> {
    let kept = (0..output.len()).filter(|&place| !output[place..].starts_with(b"\r\n"));
    kept.map(|place| output[place]).collect()
}
