//! The long suites that run `#[test]` functions and `std` programs on the 8086.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cargo_win16::unit_tests::{Options, Suite, Targets};
use cargo_win16::{BuildOptions, Model, Program, Toolchain};
use disk_image::Files;
use harness_common::Dos;
use install::DosInstall;
use machine::{DosOptions, Launch};
use serde_json::json;
use tally::{Outcome, Tally};

use crate::project::root;

/// For one test or one program, on a busy host.
const TIMEOUT_SECONDS: u32 = 1200;

/// Each game's `tests/rules.rs`, in both models.
pub fn rules(toolchain: &Toolchain, tally: &mut Tally) -> Result<()> {
    let mut targets = Targets::default();
    targets.test = vec!["rules".into()];
    for package in ["twoeat-core", "flip-core", "gomoku-core"] {
        for model in [Model::Small, Model::Large] {
            println!("The rules in {package}, with the model {model:?}");
            build(toolchain, package, &targets, model)?.run(&options(), None, tally)?;
        }
    }
    Ok(())
}

/// The tests of `std` and the example, on DOSBox's own DOS and on each real one.
pub fn standard_library(toolchain: &Toolchain, tally: &mut Tally) -> Result<()> {
    let example = build(toolchain, "jsonfmt", &Targets::default(), Model::Large)?;
    example.run(&options(), None, tally)?;
    // These are the tests of a `no_main` program in the small model.
    build(toolchain, "own-tests", &Targets::default(), Model::Small)?.run(&options(), None, tally)?;
    let cases = build(toolchain, "std-cases", &Targets::default(), Model::Large)?;
    cases.run(&options(), None, tally)?;

    let mut with_ignored = options();
    with_ignored.include_ignored = true;
    let mut streams = Vec::new();
    for dos in Dos::ALL {
        if DosInstall::locate(dos)?.is_installed() {
            cases.run(&with_ignored, Some(dos), tally)?;
            streams.push((format!("jsonfmt streams ten times the memory on {}", dos.name()), dos));
        } else {
            tally.record(&format!("std on {}", dos.name()), Outcome::Skipped(format!("{dos} is not installed")));
        }
    }
    let programs = Program::all(&root().join("Cargo.toml"))?;
    let example = programs.iter().find(|it| it.name == "jsonfmt").context("the example is missing")?;
    let exe = toolchain.build(example, &BuildOptions::default())?.exe;
    tally.record_in_parallel(streams, |dos| stream_a_large_file(&exe, dos).into());
    Ok(())
}

fn options() -> Options {
    let mut options = Options::default();
    options.timeout = TIMEOUT_SECONDS;
    options
}

fn build(toolchain: &Toolchain, package: &str, targets: &Targets, model: Model) -> Result<Suite> {
    let found = targets.find(&root().join("Cargo.toml"), Some(package))?;
    let mut options = BuildOptions::default();
    (options.model, options.verify, options.quiet) = (Some(model), true, true);
    Suite::build(toolchain, found.first().with_context(|| format!("{package} has no tests"))?, &options)
}

/// The compact form must be the host's, byte for byte. It is small enough to share the disk with the indented one.
fn stream_a_large_file(exe: &Path, dos: Dos) -> Result<()> {
    const MEMORY: usize = 640 * 1024;
    let record =
        |id: i32| json!({ "id": id, "name": format!("é\t{id}"), "at": [[[id % 97, -id], [null, id % 2 == 0]]] });
    let document = json!({ "half": 0.5, "records": Vec::from_iter((0..31_000).map(record)) });
    let indented = serde_json::to_vec_pretty(&document)?;
    ensure!(indented.len() >= 10 * MEMORY, "the input has only {} bytes", indented.len());

    let mut files = Files::new();
    files.insert("BIG.JSN", indented)?;
    let launch = Launch::new(&files.insert_path(exe)?, files)?.with_arguments("--compact big.jsn")?;
    let mut options = DosOptions::default();
    options.dos = Some(dos);
    let run = machine::run_dos_as(&launch, &options, Duration::from_secs(TIMEOUT_SECONDS.into()))?;
    ensure!(run.exit_code == 0, "it failed: {}", String::from_utf8_lossy(&run.errors));
    ensure!(run.output == format!("{document}\n").as_bytes(), "its output differs from the host's");
    Ok(())
}
