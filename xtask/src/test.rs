//! The order of the checks.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use cargo_win16::RUST_VERSION;
use harness::scenario::Options;
use harness::{Files, Installer, Outcome, Tally, checks};

use crate::monkey;
use crate::project::{FLOPPY, Games, IMAGE_NAME, ZIP_NAME, cargo, root};

const OTHER_HOSTS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

pub fn everything(games: &Games, installer: Installer, options: Options, tally: &mut Tally) -> Result<()> {
    // Found now, because `cargo test` may replace the file.
    let xtask = env::current_exe()?;

    tally.record("cargo fmt", checks::run(&mut cargo("fmt --all --check")));
    tally.record("clippy for the host", checks::run(&mut cargo("clippy --workspace --all-targets -- -D warnings")));
    let project = &games.project;
    for program in &project.programs {
        tally.record(&format!("clippy for {} on the 8086", program.name), project.toolchain.clippy(program));
    }
    for target in OTHER_HOSTS {
        tally.record(&format!("cargo check for {target}"), check_for(target, installer));
    }
    checks::cargo_tests(&mut cargo("test --workspace --no-fail-fast"), tally)?;

    let folder = root().join("target/test-dist");
    match games.dist(&folder) {
        Ok(floppy) => {
            floppy.games.iter().for_each(|exe| checks::inspect_program(exe, tally));
            checks::inspect_floppy(&folder.join(IMAGE_NAME), &floppy.files, tally);
            tally.record("the floppy has 30K free for saves", room_for_saves(floppy.files));
            tally.record("a second build is identical", rebuild_and_compare(&xtask, &folder));
        }
        Err(error) => tally.record("dist", Err(error)),
    }

    checks::pointer_is_exact(&options, tally)?;
    monkey::play(games, monkey::SHORT, None, &options, tally)?;
    games.run_scenarios(options, tally)
}

/// Checks that the toolchain compiles for another host, if Rust's library for that can be had.
fn check_for(target: &str, installer: Installer) -> Outcome {
    let sysroot = match installer.ensure_rust_library(RUST_VERSION, target) {
        Ok(sysroot) => sysroot,
        Err(error) => return Outcome::Skipped(error.to_string()),
    };
    let mut check = cargo(&format!("check --package cargo-win16 --package xtask --target {target}"));
    checks::run(check.env("CARGO_ENCODED_RUSTFLAGS", format!("--sysroot={}\x1F-Dwarnings", sysroot.display()))).into()
}

fn room_for_saves(mut files: Files) -> Result<()> {
    // One K more, for the folder that holds them.
    files.insert("SAVES", vec![0; 31 * 1024])?;
    FLOPPY.image(&files)?;
    Ok(())
}

/// Builds again in an empty target folder with another path, so that neither a cache nor a path can hide a difference.
fn rebuild_and_compare(xtask: &Path, first: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let second = scratch.path();
    let mut dist = Command::new(xtask);
    dist.args(["dist", "--out-dir"]).arg(second);
    checks::run(dist.env("CARGO_TARGET_DIR", second).env("CARGO_BUILD_BUILD_DIR", second))?;
    for name in [IMAGE_NAME, ZIP_NAME] {
        ensure!(fs::read(first.join(name))? == fs::read(second.join(name))?, "{name} differs");
    }
    Ok(())
}
