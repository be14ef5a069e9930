//! The order of the checks.

use std::path::Path;
use std::process::Command;
use std::{env, fs, panic, thread};

use anyhow::{Result, ensure};
use disk_image::Files;
use host_tools::Installer;
use scenario::Options;
use tally::Tally;

use crate::dist::{self, Disk, ZIP_NAME};
use crate::project::{Build, Games, cargo, root};
use crate::{monkey, web};

pub fn everything(games: &Games, installer: Installer, options: Options, tally: &mut Tally) -> Result<()> {
    // Found now, because `cargo test` may replace the file.
    let xtask = env::current_exe()?;

    tally.record("cargo fmt", host_tools::run(&mut cargo("fmt --all --check")));
    tally.record("rustfmt outside the workspace", check_format_of_others());
    // Either half alone leaves cores idle, in single-threaded builds and while DOSBox waits for the clock.
    let mut host_tally = Tally::default();
    let checked = thread::scope(|scope| {
        let host = scope.spawn(|| check_crates(&mut host_tally));
        let programs = check_programs(games, &xtask, installer, options, tally);
        host.join().unwrap_or_else(|cause| panic::resume_unwind(cause)).and(programs)
    });
    tally.add(host_tally);
    checked
}

fn check_crates(tally: &mut Tally) -> Result<()> {
    tally.record("clippy for the host", host_tools::run(&mut cargo("clippy --workspace --all-targets -- -D warnings")));
    Ok(tally::cargo_tests(&mut cargo("test --workspace --no-fail-fast"), tally)?)
}

fn check_programs(
    games: &Games,
    xtask: &Path,
    installer: Installer,
    options: Options,
    tally: &mut Tally,
) -> Result<()> {
    let project = &games.project;
    for program in &project.programs {
        tally.record(&format!("clippy for {} on the 8086", program.name), project.toolchain.clippy(program));
    }
    for game in games.games_as_one_type()? {
        tally.record(&format!("clippy for the floppy's {}", game.name), project.toolchain.clippy(&game));
    }

    let folder = root().join("target/test-dist");
    let inspected = dist::write_all(games, &folder).and_then(|()| inspect_dist(games, xtask, &folder, tally));
    if let Err(error) = inspected {
        tally.record("dist", Err(error));
    }

    if let Err(error) = web::test(games, installer, tally) {
        tally.record("the web site", Err(error));
    }

    checks::pointer_is_exact(&options, tally)?;
    monkey::play(games, monkey::SHORT, None, &options, tally)?;
    games.run_scenarios(options, tally)
}

fn inspect_dist(games: &Games, xtask: &Path, folder: &Path, tally: &mut Tally) -> Result<()> {
    for disk in Disk::ALL {
        let Build { programs, library, files } = disk.contents(games)?;
        programs.iter().for_each(|exe| checks::inspect_program(exe, tally));
        library.iter().for_each(|exe| checks::inspect_library(exe, tally));
        checks::inspect_floppy(&folder.join(disk.image_name()), &files, tally);
        tally.record(&format!("{} has 20K free for saves", disk.image_name()), room_for_saves(disk, files));
    }
    tally.record("a second build is identical", rebuild_and_compare(xtask, folder));
    Ok(())
}

/// The survey is a workspace of its own, and the layer under `std` is compiled as a part of that.
fn check_format_of_others() -> Result<()> {
    let layer =
        ["sys/mod.rs", "sysroot/start.rs", "sysroot/test.rs"].map(|it| Path::new("crates/runtime/dos-std").join(it));
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.args(["--check", "--edition=2024", "tests/survey/src/main.rs"]).args(layer).current_dir(root());
    Ok(host_tools::run(&mut rustfmt)?)
}

fn room_for_saves(disk: Disk, mut files: Files) -> Result<()> {
    // One K more, for the folder that holds them.
    files.insert("SAVES", vec![0; 21 * 1024])?;
    disk.format().image(&files)?;
    Ok(())
}

/// Builds again in another process, and in an empty target folder with another path, so that neither a reused build, a
/// cache nor a path can hide a difference.
fn rebuild_and_compare(xtask: &Path, first: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let second = scratch.path();
    let mut dist = Command::new(xtask);
    dist.args(["dist", "--out-dir"]).arg(second);
    host_tools::run(dist.env("CARGO_TARGET_DIR", second).env("CARGO_BUILD_BUILD_DIR", second))?;
    for name in Disk::ALL.map(Disk::image_name).into_iter().chain([ZIP_NAME]) {
        ensure!(fs::read(first.join(name))? == fs::read(second.join(name))?, "{name} differs");
    }
    Ok(())
}
