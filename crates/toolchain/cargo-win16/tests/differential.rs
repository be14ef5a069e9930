//! The same Rust runs on the host and as 8086 code in DOSBox, and must print the same.

use std::path::Path;
use std::time::Duration;

use cargo_win16::{BuildOptions, OptLevel, Program, Toolchain};
use codegen_cases::Out;

struct Run {
    output: String,
    exit_code: u8,
    map: String,
}

fn build_and_run(name: &str, opt_level: OptLevel, debug: bool) -> Run {
    let programs = Program::all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml")).unwrap();
    let program = programs.iter().find(|it| it.package == "codegen-cases" && it.name == name).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut options = BuildOptions::default();
    (options.opt_level, options.debug, options.quiet) = (Some(opt_level), debug, true);
    options.out_dir = Some(folder.path().into());
    let built = Toolchain::locate()
        .unwrap()
        .build(program, &options)
        .unwrap_or_else(|error| panic!("{opt_level:?}: {error:#}"));
    let run = harness::run_dos(&built.exe, Duration::from_secs(120)).unwrap();
    let output = String::from_utf8_lossy(&run.output).replace("\r\n", "\n");
    Run { output, exit_code: run.exit_code, map: std::fs::read_to_string(built.map).unwrap() }
}

fn compare(name: &str, suite: fn(Out) -> std::fmt::Result) {
    let mut expected = String::new();
    suite(&mut expected).unwrap();
    for level in [OptLevel::Size, OptLevel::MinimumSize, OptLevel::One, OptLevel::Two, OptLevel::Three] {
        let run = build_and_run(name, level, false);
        let wrong: Vec<_> = expected.lines().zip(run.output.lines()).filter(|(host, guest)| host != guest).collect();
        assert!(wrong.is_empty(), "at {level:?}, as (host, 8086): {wrong:#?}");
        assert_eq!((&run.output, run.exit_code), (&expected, 0), "at {level:?}");
    }
}

macro_rules! suites {
    ($($name:ident)+) => {$(
        #[test]
        fn $name() {
            compare(stringify!($name), codegen_cases::$name);
        }
    )+};
}

suites!(int8 int16 int32 int64 int128 shifts floats decimal language);

#[test]
fn a_debug_build_reports_where_it_panicked() {
    let run = build_and_run("panics", OptLevel::Size, true);
    let place = "tests/programs/codegen/src/bin/panics.rs:12:5";
    assert_eq!(run.output, format!("2\npanicked at {place}:\nindex out of bounds: the len is 3 but the index is 7\n"));
    assert_eq!(run.exit_code, 101);
}

#[test]
fn a_release_build_reports_an_address_that_the_map_resolves() {
    let run = build_and_run("panics", OptLevel::Size, false);
    let hex = |digits: &str| u16::from_str_radix(digits, 16).unwrap();
    let address = hex(&run.output.strip_prefix("2\npanicked at code offset ").unwrap()[..4]);
    let line = run.map.lines().find(|line| line.contains("reach_too_far")).unwrap();
    let fields: Vec<&str> = line.split_whitespace().collect();
    let (start, size) = (hex(fields[0].rsplit(':').next().unwrap()), fields[1].parse::<u16>().unwrap());
    assert!((start..start + size).contains(&address), "{address:04X} is not in {line}");
    assert_eq!(run.exit_code, 101);
}
