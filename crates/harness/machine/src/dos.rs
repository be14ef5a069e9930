//! Runs a DOS program with no display and collects what it printed.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use boot::runner::{self, ERRORS, INPUT, LONGEST_ARGUMENTS, OUTPUT, POLLED, REFUSED, STATUS, WAITED_FOR_KEY};
use disk_image::{Files, HardDisk};
use dosbox::{DosBox, Drives};
use harness_common::{At, Dos, Error, Result, scratch_folder};
use install::DosInstall;

use crate::launch::Launch;
use crate::watch::MONITOR;

/// The folder of drive C that holds the program and its files.
const WORK: &str = "WORK";
/// A booted DOS cannot end DOSBox, so the host looks at its disk this often.
const LOOK_INTERVAL: Duration = Duration::from_millis(250);
/// A real DOS's CONFIG.SYS. The default is 8 files, and the standard handles take six of them.
pub(crate) const CONFIGURATION: &str = "FILES=30\r\nBUFFERS=10\r\n";

/// How a DOS program is run.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct DosOptions {
    /// A real DOS, on a hard disk of 10 MB, in place of DOSBox's own.
    pub dos: Option<Dos>,
    /// What the program reads from standard input.
    pub input: Vec<u8>,
    /// Its arguments, in place of the launch's. No shell sees these, so they may hold `< > | %` and `"`.
    pub arguments: Option<String>,
    /// The names of files beside the program that are wanted when it has ended.
    pub fetch: Vec<String>,
    /// Called once, while the program runs, if it keeps looking for a key.
    pub on_polling: Option<fn()>,
}

/// What a DOS program left behind.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DosRun {
    /// The bytes that it wrote to standard output, unchanged.
    pub output: Vec<u8>,
    /// Those that it wrote to standard error.
    pub errors: Vec<u8>,
    /// Its exit code.
    pub exit_code: u8,
    /// Those of [`DosOptions::fetch`] that were there.
    pub fetched: Files,
    /// Where it panicked or overflowed its stack, with a backtrace, if it was [watched](Launch::watched_by).
    pub fault: Option<String>,
}

/// Runs the DOS program `exe` to its end in a headless DOSBox, at full speed, on an otherwise empty drive C.
///
/// Any number of calls may run at once.
///
/// # Errors
/// [`Error::DosTimeout`], [`Error::DosWaitsForKey`] and [`Error::DosCrash`] carry the output so far.
pub fn run_dos(exe: &Path, timeout: Duration) -> Result<DosRun> {
    let mut files = Files::new();
    // DOS tells an EXE from a COM by its first bytes, so one name serves both.
    files.insert("PROGRAM.EXE", fs::read(exe).at(exe)?)?;
    run_dos_with(&Launch::new("PROGRAM.EXE", files)?, timeout)
}

/// The same for the first program of `launch`, with its arguments and among its files.
pub fn run_dos_with(launch: &Launch, timeout: Duration) -> Result<DosRun> {
    run_dos_as(launch, &DosOptions::default(), timeout)
}

/// The same, with `options`.
pub fn run_dos_as(launch: &Launch, options: &DosOptions, timeout: Duration) -> Result<DosRun> {
    let folder = scratch_folder()?;
    let mut dosbox = DosBox::new(folder.path(), dosbox::DOS)?;
    let drives = prepare(&mut dosbox, folder.path(), launch, options)?;
    let status = || Ok::<_, Error>(drives.file(STATUS)?.and_then(|bytes| <[u8; 2]>::try_from(bytes).ok()));

    let (mut process, start) = (dosbox.start_unseen()?, Instant::now());
    let (mut ended, mut on_polling) = (false, options.on_polling);
    while !ended && start.elapsed() < timeout {
        // Nor can DOSBox's own DOS, if the program was ended while that was reading the console for it.
        let is_final = |[_, verdict]: [u8; 2]| options.dos.is_some() || verdict == WAITED_FOR_KEY;
        ended = process.wait(LOOK_INTERVAL)?.is_some() || status()?.is_some_and(is_final);
        if !ended
            && let Some(tell) = on_polling
            && drives.file(POLLED)?.is_some()
        {
            on_polling = None;
            tell();
        }
    }
    process.stop();

    let (output, errors) = (drives.file(OUTPUT)?.unwrap_or_default(), drives.file(ERRORS)?.unwrap_or_default());
    let mut fetched = Files::new();
    for name in &options.fetch {
        drives.file(&format!("{WORK}/{name}"))?.map(|contents| fetched.insert(name, contents)).transpose()?;
    }
    match status()? {
        _ if !ended => Err(Error::DosTimeout { timeout, output: [output, errors].concat() }),
        Some([code, REFUSED]) => Err(refusal(&launch.programs[0], code)),
        Some([_, WAITED_FOR_KEY]) => Err(Error::DosWaitsForKey { output: [output, errors].concat() }),
        Some([exit_code, _]) => {
            let core = launch.watched.as_ref().map(|_| drives.file(boot::monitor::CORE)).transpose()?.flatten();
            let fault = launch.watched.as_ref().zip(core).and_then(|(watched, core)| watched.explain(core));
            Ok(DosRun { output, errors, exit_code, fetched, fault })
        }
        None => Err(Error::DosCrash { log: process.log_tail(), output: [output, errors].concat() }),
    }
}

/// Puts the files on drive C, and has the machine run the program. The result reads the root of that drive.
fn prepare(dosbox: &mut DosBox, folder: &Path, launch: &Launch, options: &DosOptions) -> Result<Drives> {
    let arguments = options.arguments.as_ref().unwrap_or(&launch.arguments);
    if arguments.len() > LONGEST_ARGUMENTS || !arguments.chars().all(|character| matches!(character, ' '..='~')) {
        let rule = format!("use at most {LONGEST_ARGUMENTS} ASCII characters");
        return Err(Error::Package(format!("{arguments:?} cannot be a DOS command line: {rule}")));
    }
    let mut root = Files::new();
    // Its name is none that Cargo allows, because DOS would prefer a program in the current folder.
    root.insert("#RUN.COM", runner::program(&format!("C:\\{WORK}\\{}", launch.programs[0]), arguments))?;
    root.insert(INPUT, options.input.as_slice())?;
    let (mut files, mut commands) = (launch.files.clone(), Vec::new());
    if let Some(watched) = &launch.watched {
        root.insert(MONITOR, watched.prepare(&mut files, dosbox)?)?;
        commands.push(MONITOR);
        if let Some(cycles) = launch.cycles.filter(|_| watched.is_profiling()) {
            dosbox.set("cpu", "cycles", &format!("fixed {cycles}"));
        }
    }

    let Some(dos) = options.dos else {
        root.write_to(&dosbox.drive_c())?;
        files.write_to(&dosbox.drive_c().join(WORK))?;
        dosbox.run(&[&["c:"], &commands[..], &[&format!("cd {WORK}"), "C:\\#RUN.COM"]].concat());
        return Ok(Drives::mounted(folder, dosbox.drive_c()));
    };
    root.insert("CLOCK.COM", boot::programs::set_clock())?;
    root.insert("CONFIG.SYS", CONFIGURATION)?;
    let mut disk = HardDisk::blank();
    // DOS 2 takes no path before a command.
    let last = ["path C:\\".into(), format!("cd {WORK}"), "#RUN".into()];
    let commands = Vec::from_iter(["CLOCK"].into_iter().chain(commands).map(String::from).chain(last));
    disk.install(&DosInstall::locate(dos)?.read()?, &commands)?;
    disk.write("", &root)?;
    disk.write(WORK, &files)?;
    Drives::boot(dosbox, folder, &disk, None, "")
}

fn refusal(program: &str, code: u8) -> Error {
    let cause = match code {
        2 => "there is no such file".into(),
        8 => "it does not fit the memory".into(),
        _ => format!("DOS gave error {code}"),
    };
    Error::Package(format!("{program} cannot start: {cause}"))
}
