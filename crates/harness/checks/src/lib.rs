//! Checks besides scenarios: other people's readers on our files, the mouse driver on real Windows, and Cargo's own.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::emulator::{self, Variant};
use crate::error::{Error, Result};
use crate::files::{Files, replace_file, scratch_folder};
use crate::frame::{Point, Region};
use crate::install::{Lacking, Windows};
use crate::launch::Launch;
use crate::process::{output_of, start_failure};
use crate::scenario::Options;
use crate::session::{SETTLE, Session};
use crate::system::{Adapter, Release, System};
use crate::tally::{Outcome, Tally};
use crate::tools;

/// Runs a reader on a file, and looks for each of `expected` in what it prints.
fn read_with(reader: &str, arguments: &[&str], file: &Path, expected: &[&str]) -> Result<()> {
    let program = tools::find(reader).ok_or_else(|| Error::MissingTool(reader.to_owned()))?;
    let printed = output_of(Command::new(program).args(arguments).arg(file).env("LC_ALL", "C"))?;
    match expected.iter().find(|text| !printed.contains(*text)) {
        Some(text) => Err(Error::tool(reader, format!("did not print `{text}`:\n{printed}"))),
        None => Ok(()),
    }
}

/// Checks that `winedump`, `wrestool` and `file` read a Windows program that has a menu and an icon.
pub fn inspect_program(exe: &Path, tally: &mut Tally) {
    let name = exe.file_name().unwrap_or_default().to_string_lossy();
    let module = format!("0: {}", name.split('.').next().unwrap_or_default());
    let readers: [(&str, &[&str], &[&str]); 3] = [
        ("winedump", &["dump", "-x"], &["Resident name table", &module, "Segment 2", "MENU", "= USER."]),
        ("wrestool", &["--list"], &["type=menu", "type=icon"]),
        ("file", &["--brief"], &["NE ", "Windows"]),
    ];
    for (reader, arguments, expected) in readers {
        tally.record(&format!("{reader} reads {name}"), read_with(reader, arguments, exe, expected));
    }
}

/// Checks that `fsck.fat` finds no fault in a floppy image, and that `mdir` lists `files` on it.
pub fn inspect_floppy(image: &Path, files: &Files, tally: &mut Tally) {
    let name = image.file_name().unwrap_or_default().to_string_lossy();
    let count = format!(" {} files,", files.iter().count());
    tally.record(&format!("fsck.fat accepts {name}"), read_with("fsck.fat", &["-n"], image, &[&count]));
    let names: Vec<_> = files.iter().map(|(name, _)| name).collect();
    tally.record(&format!("mdir lists {name}"), read_with("mdir", &["-b", "-i"], image, &names));
}

/// What `fsck.fat` says is wrong with a volume, line by line.
pub(crate) fn file_system_faults(volume: &[u8]) -> Result<Vec<String>> {
    const READER: &str = "fsck.fat";
    const IMAGE: &str = "volume.img";
    let folder = scratch_folder()?;
    replace_file(&folder.path().join(IMAGE), volume)?;
    let mut command = Command::new(tools::find(READER).ok_or_else(|| Error::MissingTool(READER.into()))?);
    command.args(["-n", IMAGE]).current_dir(folder.path()).env("LC_ALL", "C");
    let output = command.output().map_err(|cause| start_failure(&command, cause))?;
    if output.status.success() {
        return Ok(Vec::new());
    }
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let is_fault = |line: &&str| !line.is_empty() && ![READER, IMAGE, "Leaving"].iter().any(|it| line.starts_with(it));
    let faults: Vec<_> = printed.lines().map(str::trim).filter(is_fault).map(str::to_owned).collect();
    if faults.is_empty() { Err(Error::tool(READER, output.status)) } else { Ok(faults) }
}

/// Checks, for each adapter, that Windows draws its pointer exactly where the host's is.
pub fn pointer_is_exact(options: &Options, tally: &mut Tally) -> Result<()> {
    let has_windows = Windows::locate(Release::V1_03)?.is_installed();
    for adapter in Adapter::ALL {
        if adapter == Adapter::Hercules && [Variant::X, Variant::Staging].into_iter().any(emulator::is) {
            let reason = "only the original DOSBox tells the mouse driver enough".into();
            tally.record("the pointer is exact on hercules", Outcome::Skipped(reason));
            continue;
        }
        let outcome = if has_windows {
            follow_pointer(adapter).into()
        } else {
            options.without(Lacking::Windows(Release::V1_03))
        };
        tally.record(&format!("the pointer is exact on {}", adapter.name()), outcome);
    }
    Ok(())
}

/// Jumps about the MS-DOS Executive's empty window, where the top left of what changes is the arrow's tip.
fn follow_pointer(adapter: Adapter) -> Result<()> {
    const JUMPS: u16 = 40;
    const TOP: u16 = 70;
    const REACH: u16 = 4;
    const TIMEOUT: Duration = Duration::from_secs(2);
    let system = System::Windows(adapter);
    let (width, height) = system.screen_size();
    let line_height = if adapter == Adapter::Cga { 2 } else { 1 };
    let mut session = Session::start(&Launch::nothing(), system)?;
    session.settle(session.whole_screen(), SETTLE, TIMEOUT)?;
    for jump in 0..JUMPS {
        let point = Point { x: REACH + jump * 67 % (width - 20), y: TOP + jump * 41 % (height - 2 * TOP) };
        let top = point.y - point.y % line_height;
        let around = Region { corner: Point { x: point.x - REACH, y: top - REACH }, size: (2 * REACH, 2 * REACH) };
        let blank = session.capture(around)?;
        session.move_to(point)?;
        let (expected, mut tip) = (Point { x: REACH, y: REACH }, None);
        let arrived = session.wait_until(TIMEOUT, |session| {
            tip = session.capture(around)?.differences(&blank).next();
            Ok(tip == Some(expected))
        })?;
        if !arrived {
            return Err(Error::tool("MOUSE.DRV", format!("around {point:?}, the tip is at {tip:?}, not {expected:?}")));
        }
    }
    Ok(())
}

/// Runs a command whose output the user sees.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().map_err(|cause| start_failure(command, cause))?;
    if status.success() { Ok(()) } else { Err(Error::tool(&command.get_program().to_string_lossy(), status)) }
}

/// Runs a `cargo test` command, showing its output and counting each of its tests.
pub fn cargo_tests(command: &mut Command, tally: &mut Tally) -> Result<()> {
    let mut cargo = command.stdout(Stdio::piped()).spawn().map_err(|cause| start_failure(command, cause))?;
    let mut explained = false;
    for line in BufReader::new(cargo.stdout.take().expect("piped above")).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        println!("{line}");
        if let Some((name, outcome)) = test_line(&line) {
            explained |= matches!(outcome, Outcome::Failed(_));
            tally.count(name, &outcome);
        }
    }
    let status = cargo.wait().map_err(|cause| Error::tool("cargo", cause))?;
    if !status.success() && !explained {
        tally.record("cargo test", Err(status));
    }
    Ok(())
}

fn test_line(line: &str) -> Option<(&str, Outcome)> {
    let (name, verdict) = line.strip_prefix("test ")?.split_once(" ... ")?;
    let outcome = match verdict.split([',', ' ']).next()? {
        "ok" => Outcome::Passed,
        "FAILED" => Outcome::Failed(String::new()),
        "ignored" => Outcome::Skipped(String::new()),
        _ => return None,
    };
    Some((name, outcome))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cargo_s_lines_are_tallied_and_an_ignored_test_is_skipped() {
        let output = "running 3 tests\ntest a::b ... ok\ntest src/lib.rs - f (line 3) ... FAILED\n\
                      test c ... ignored, needs disks\ntest result: FAILED. 1 passed; 1 failed; 1 ignored";
        let mut tally = Tally::default();
        output.lines().filter_map(test_line).for_each(|(name, outcome)| tally.count(name, &outcome));
        assert_eq!(tally.to_string(), "failed: src/lib.rs - f (line 3)\n1 passed, 1 failed, 1 skipped");
    }
}
