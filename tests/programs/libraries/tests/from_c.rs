//! A program from Microsoft C 4.0 calls the library.
//!
//! `WIN16_SDK` names a folder with your own disks of that compiler and of the SDK for Windows 1.03, in the folders
//! `c` and `sdk`. Without it, or without Windows, the test is reported as ignored.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cargo_win16::{BuildOptions, Program, Toolchain};
use harness_common::{Adapter, System};
use libtest_mimic::{Arguments, Trial};
use machine::{Launch, Session};

const COMPILER: [&str; 8] = ["MSC.EXE", "SLIBC.LIB", "C1.EXE", "C2.EXE", "C3.EXE", "SLIBFP.LIB", "EM.LIB", "LIBH.LIB"];
const SDK: [&str; 3] = ["WINDOWS.H", "LINK4.EXE", "SLIBW.LIB"];
const DEFINITION: &str = "NAME CLIENT\nCODE MOVEABLE\nDATA MOVEABLE MULTIPLE\nHEAPSIZE 1024\nSTACKSIZE 6144\n\
                          IMPORTS\n TALLY.ADD\n TALLY.DESCRIBE\n WORK = TALLY.4\n PUT = KERNEL.86\n SHUT = KERNEL.81\n";
const SCRIPT: &str = "SET INCLUDE=.\nMSC /Gsw /Zpe CLIENT; >LOG\nLINK4 CLIENT,CLIENT,NUL,SLIBW,CLIENT.DEF >>LOG";
const PATIENCE: Duration = Duration::from_secs(120);

fn main() {
    let disks = std::env::var_os("WIN16_SDK").map(PathBuf::from);
    let can_run = disks.is_some() && install::Lacking::of(System::Windows(Adapter::Ega)).is_ok_and(|it| it.is_none());
    let test = move || Ok(call_from_c(&disks.ok_or("WIN16_SDK is not set")?).map_err(|error| format!("{error:#}"))?);
    let trial = Trial::test("a_c_program_calls_the_library", test).with_ignored_flag(!can_run);
    libtest_mimic::run(&Arguments::from_args(), vec![trial]).exit();
}

fn call_from_c(disks: &Path) -> Result<()> {
    let mut files = install::find_files(&disks.join("c"), &COMPILER)?;
    files.merge(&install::find_files(&disks.join("sdk"), &SDK)?)?;
    files.insert("CLIENT.C", include_str!("client.c").replace('\n', "\r\n"))?;
    files.insert("CLIENT.DEF", DEFINITION.replace('\n', "\r\n"))?;
    let drive = dosbox::run_batch(&files, SCRIPT, None, PATIENCE)?;
    let log = String::from_utf8_lossy(drive.get("LOG").unwrap_or_default());
    ensure!(!log.contains("Unresolved"), "{log}");

    let mut files = disk_image::Files::new();
    files.insert("CLIENT.EXE", drive.get("CLIENT.EXE").with_context(|| log.to_string())?)?;
    let programs = Program::all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml"))?;
    let library = programs.iter().find(|it| it.name == "tally").context("the library is missing")?;
    files.insert_path(&Toolchain::locate()?.build(library, &BuildOptions::default())?.exe)?;
    let mut session = Session::start(&Launch::new("CLIENT.EXE", files)?, System::Windows(Adapter::Ega))?;
    session.wait_until(PATIENCE, |session| Ok(session.file("C.TXT")?.is_some_and(|text| !text.is_empty())))?;
    let text = session.file("C.TXT")?.context("the program wrote nothing")?;
    ensure!(text == b"t [3, 4] 35", "it wrote {}", text.escape_ascii());
    Ok(())
}
