//! Runs a DOS program with no display and collects what it printed.

use std::fs;
use std::path::Path;
use std::time::Duration;

use disk_image::Files;
use dosbox::DosBox;
use harness_common::{At, Error, Result, scratch_folder};

use crate::launch::Launch;

/// What a DOS program left behind.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DosRun {
    /// The bytes that it wrote to standard output, unchanged.
    pub output: Vec<u8>,
    /// Its exit code.
    pub exit_code: u8,
}

/// Runs the DOS program `exe` to its end in a headless DOSBox, at full speed, on an otherwise empty drive C.
///
/// Any number of calls may run at once.
///
/// # Errors
/// [`Error::DosTimeout`] and [`Error::DosCrash`] carry the output so far.
pub fn run_dos(exe: &Path, timeout: Duration) -> Result<DosRun> {
    let mut files = Files::new();
    // DOS tells an EXE from a COM by its first bytes, so one name serves both.
    files.insert("PROGRAM.EXE", fs::read(exe).at(exe)?)?;
    run_dos_with(&Launch::new("PROGRAM.EXE", files)?, timeout)
}

/// The same for the first program of `launch`, with its arguments and among its files.
pub fn run_dos_with(launch: &Launch, timeout: Duration) -> Result<DosRun> {
    let folder = scratch_folder()?;
    let mut dosbox = DosBox::new(folder.path(), dosbox::DOS)?;
    let drive = dosbox.drive_c();
    launch.files.write_to(&drive.join("WORK"))?;
    fs::write(drive.join("STATUS.BAT"), exit_code_script()).at(&drive)?;
    let command = format!(".\\{} {} > C:\\OUTPUT.TXT", launch.programs[0], launch.arguments);
    dosbox.run(&["c:", "cd WORK", &command, "call C:\\STATUS.BAT"]);

    let mut process = dosbox.start_unseen()?;
    let ended = process.wait(timeout)?.is_some();
    process.stop();

    let output = fs::read(drive.join("OUTPUT.TXT")).unwrap_or_default();
    let exit_code = fs::read_to_string(drive.join("STATUS.TXT")).ok().and_then(|text| text.trim().parse().ok());
    match exit_code {
        _ if !ended => Err(Error::DosTimeout { timeout, output }),
        Some(exit_code) => Ok(DosRun { output, exit_code }),
        None => Err(Error::DosCrash { log: process.log_tail(), output }),
    }
}

/// A batch file can only compare the exit code, so this one tries every value.
fn exit_code_script() -> String {
    let tests: String = (0..=u8::MAX).map(|code| format!("if errorlevel {code} set CODE={code}\r\n")).collect();
    format!("@echo off\r\n{tests}echo %CODE% > C:\\STATUS.TXT\r\n")
}
