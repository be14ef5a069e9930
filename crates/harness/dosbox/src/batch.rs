//! Runs DOS commands on a set of files, for tools of the period and for timing.

use std::time::Duration;

use disk_image::Files;
use harness_common::{Error, Result, replace_file, scratch_folder};

use crate::{DOS, DosBox};

/// Runs the batch file `script` in a headless DOSBox whose drive C holds `files`, and returns what the drive then holds.
///
/// With `cycles`, the CPU runs that many instructions in each millisecond of the guest's clock, however busy the host
/// is. Without, it runs as fast as it can.
pub fn run_batch(files: &Files, script: &str, cycles: Option<u32>, timeout: Duration) -> Result<Files> {
    let folder = scratch_folder()?;
    let mut dosbox = DosBox::new(folder.path(), DOS)?;
    let drive = dosbox.drive_c();
    files.write_to(&drive)?;
    replace_file(&drive.join("SCRIPT.BAT"), script.replace('\n', "\r\n").as_bytes())?;
    if let Some(cycles) = cycles {
        dosbox.set("cpu", "cycles", &format!("fixed {cycles}"));
    }
    dosbox.run(&["c:", "call SCRIPT.BAT"]);
    let mut process = dosbox.start_unseen()?;
    let ended = process.wait(timeout)?.is_some();
    process.stop();
    if ended { Files::read_from(&drive) } else { Err(Error::DosTimeout { timeout, output: Vec::new() }) }
}
