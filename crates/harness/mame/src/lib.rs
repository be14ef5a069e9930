//! Times a DOS program on the 8088 of MAME's IBM XT, which charges each instruction its own number of clocks.
//!
//! The machine has no BIOS and no DOS, only [a ROM of our own](boot::rom). So the program can compute and print, and
//! nothing else.

mod load;

use std::fs;
use std::process::Command;
use std::time::Duration;

use boot::rom::{self, Report};
use harness_common::{Error, Result, replace_file, scratch_folder};
use host_tools::{Process, Tool, poll};

/// The emulator.
pub const MAME: Tool = Tool::Other { program: "mame", packages: &["mame"] };
/// The XT's processor runs at a third of its crystal's 14.318 MHz.
pub const CLOCKS_IN_SECOND: f64 = 14_318_181.0 / 3.0;

const MACHINE: [&str; 14] =
    ["ibm5160", "-bios", "rev4", "-kbd", "", "-isa1", "", "-isa2", "com", "-isa3", "", "-isa4", "", "-noreadconfig"];
const SERIAL_PORT: &str = "-isa2:com:serport0 null_modem -bitbanger report";
/// With a limit under 300 of the guest's seconds, MAME does not wait for a key after it warns of the ROMs' checksums.
const UNATTENDED: &str = "-rompath roms -video none -sound none -nothrottle -noplugins -seconds_to_run 299";
const TIMEOUT: Duration = Duration::from_secs(600);

/// What a program did.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    /// What it wrote, to any handle.
    pub output: Vec<u8>,
    /// Its exit code.
    pub exit_code: u8,
    /// The processor's clocks from its start to its end, to the nearest four. They do not depend on the host.
    pub clocks: u64,
}

/// Runs an EXE file, in a MAME and a folder of its own.
pub fn run(exe: &[u8]) -> Result<Run> {
    let failure = |reason: &str| Error::tool("mame", reason);
    let (payload, registers) = load::load(exe).ok_or_else(|| failure("the program is not a whole EXE file"))?;
    if payload.len() > rom::MAX_PAYLOAD {
        return Err(failure("the program does not fit in the XT's 64 KB of ROM"));
    }
    let scratch = scratch_folder()?;
    let (folder, image) = (scratch.path(), rom::image(&payload, &registers));
    let (low, high) = image.split_at(image.len() / 2);
    // MAME looks for them under the names of IBM's chips. The last is a font, which nothing reads.
    for (name, contents) in [("68x4370.u19", low), ("62x0890.u18", high), ("5788005.u33", &[0; 8192])] {
        replace_file(&folder.join("roms/ibm5160").join(name), contents)?;
    }

    let mut command = Command::new(MAME.path()?);
    command.args(MACHINE).args(SERIAL_PORT.split(' ')).args(UNATTENDED.split(' ')).current_dir(folder);
    command.env("HOME", folder).envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")]);
    let mut process = Process::spawn(&mut command, &folder.join("mame.log"))?;
    let report = poll(TIMEOUT, || {
        let running = process.check_running();
        let report = Report::parse(&fs::read(folder.join("report")).unwrap_or_default());
        if report.is_some() { Ok(report) } else { running.map(|()| None) }
    });
    // With no screen, MAME does not notice a request to quit.
    process.kill();
    let Report { clocks, last_call, output } = report?.ok_or_else(|| failure("the program did not end"))?;
    match last_call.map(u16::to_be_bytes) {
        Some([0x4C, exit_code]) => Ok(Run { output, exit_code, clocks }),
        Some([0x40, _]) => Err(failure(&format!("the program wrote more than {} bytes", rom::MAX_OUTPUT))),
        Some([function, _]) => Err(failure(&format!("the program needs DOS's function {function:02X}h"))),
        None => Err(failure("the program raised an interrupt other than DOS's")),
    }
}
