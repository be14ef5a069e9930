//! The same Rust runs on the host and as 8086 code in DOSBox, and must print the same.

use std::path::Path;
use std::time::Duration;

use cargo_win16::{BuildOptions, Model, OptLevel, Program, Toolchain};
use codegen_cases::Out;

const LEVELS: [OptLevel; 5] = [OptLevel::Size, OptLevel::MinimumSize, OptLevel::One, OptLevel::Two, OptLevel::Three];

struct Run {
    output: String,
    exit_code: u8,
    map: String,
}

impl Run {
    /// The line of the map that covers the code address in the message that follows `cause`.
    fn function_after(&self, cause: &str) -> &str {
        let (_, address) = self.output.split_once(&format!("{cause} at code offset ")).expect(&self.output);
        let (offset, rest) = address.split_at(4);
        let segment = rest.strip_prefix(" of segment ").map_or("1", |rest| rest.split(';').next().unwrap());
        let hex = |digits: &str| u16::from_str_radix(digits, 16).ok();
        let covers = |line: &str| {
            let mut fields = line.trim().strip_prefix(&format!("{segment}:"))?.split_whitespace();
            Some(hex(offset)?.checked_sub(hex(fields.next()?)?)? < fields.next()?.parse().ok()?)
        };
        self.map.lines().find(|line| covers(line) == Some(true)).expect("the offset is in the code")
    }
}

/// How a program is built, besides its `opt-level`.
#[derive(Clone, Copy, Debug)]
enum Build {
    Usual,
    /// Each function has a segment to itself, so every call is far.
    FarCalls,
    LargeModel,
}

fn build_and_run(name: &str, opt_level: OptLevel, debug: bool) -> Run {
    build_and_run_as(Build::Usual, name, opt_level, debug)
}

fn build_and_run_as(build: Build, name: &str, opt_level: OptLevel, debug: bool) -> Run {
    let programs = Program::all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml")).unwrap();
    let program = programs.iter().find(|it| it.package.ends_with("-cases") && it.name == name).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut options = BuildOptions::default();
    (options.opt_level, options.debug, options.quiet) = (Some(opt_level), debug, true);
    (options.verify, options.segment_size) = (true, matches!(build, Build::FarCalls).then_some(0));
    options.model = matches!(build, Build::LargeModel).then_some(Model::Large);
    options.out_dir = Some(folder.path().into());
    let built = Toolchain::locate()
        .unwrap()
        .build(program, &options)
        .unwrap_or_else(|error| panic!("{opt_level:?}: {error:#}"));
    let run = machine::run_dos(&built.exe, Duration::from_secs(120)).unwrap();
    let output = String::from_utf8_lossy(&run.output).replace("\r\n", "\n");
    Run { output, exit_code: run.exit_code, map: std::fs::read_to_string(built.map).unwrap() }
}

/// Returns what both printed.
fn compare(name: &str, suite: fn(Out) -> std::fmt::Result, levels: &[OptLevel]) -> String {
    let mut expected = String::new();
    suite(&mut expected).unwrap();
    let others = [(levels[1], Build::FarCalls), (levels[0], Build::LargeModel)];
    for build @ (level, kind) in levels.iter().map(|&level| (level, Build::Usual)).chain(others) {
        let run = build_and_run_as(kind, name, level, false);
        let wrong: Vec<_> = expected.lines().zip(run.output.lines()).filter(|(host, guest)| host != guest).collect();
        assert!(wrong.is_empty(), "at {build:?}, as (host, 8086): {wrong:#?}");
        assert_eq!((&run.output, run.exit_code), (&expected, 0), "at {build:?}");
    }
    expected
}

macro_rules! suites {
    ($($name:ident)+) => {$(
        #[test]
        fn $name() {
            compare(stringify!($name), codegen_cases::$name, &LEVELS);
        }
    )+};
}

suites!(int8 int16 int32 int64 int128 shifts floats decimal language);

/// Each case, with a part of what it must print. For the hashes, checksums, versions and Base64 that is a published result.
macro_rules! crates {
    ($($name:ident $published:expr;)+) => {$(
        #[test]
        fn $name() {
            let printed = compare(stringify!($name), crate_cases::$name, &LEVELS[..2]);
            assert!(printed.contains($published), "{printed}");
        }
    )+};
}

crates! {
    sha256 "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad\n\
            248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1\n";
    checksum "29b1\ncbf43926\n995dc9bbdf1939fa\n11e60398\n";
    siphash "a129ca6149be45e5\n";
    lzss "Ok(Ok(\"Two eat one, and one is eaten by two. Two and two eat two, and no one eats one and one.\"))";
    http "Ok(Complete(76)) Request { method: Some(\"GET\"), path: Some(\"/games/twoeat?level=3\")";
    versions "1.0.0-alpha < 1.0.0-alpha.1 < 1.0.0-alpha.beta < 1.0.0-beta < 1.0.0-beta.2 < 1.0.0-beta.11 < 1.0.0-rc.1 < 1.0.0\n";
    queues "Some(";
    numbers "-170141183460469231731687303715884105728\n0.3 0.3\n1e21 1e21\n5e-324 0.0\n1.7976931348623157e308 inf\n";
    base64 "/Ok(0) Zg==/Ok(1) Zm8=/Ok(2) Zm9v/Ok(3) Zm9vYg==/Ok(4) Zm9vYmE=/Ok(5) Zm9vYmFy/Ok(6)";
    arc "2 1 Some(\"two\")\ntwo eat one Ok(\"two\") None\n";
    locks "None\nSome(70001) 1 1\n['a', 'a'] None\nSome('a')\n";
    once "None first false\nSome(\"first\") first false\n";
    logging "true false\nWARN disk: 512 bytes left\n";
    portable "false 5\n1234 2468 367c c983 b74f a57b 30 true\ntrue 4294967296 3fe00000 18446744073709551616\n";
    hashing " None [(0, 3), (6000, 6), (9000, 5), ";
}

#[test]
fn atomics() {
    compare("atomics", codegen_cases::atomics, &[OptLevel::MinimumSize, OptLevel::Three]);
}

#[test]
fn atomics_are_whole_against_an_interrupt_handler_and_leave_the_interrupt_flag_as_it_was() {
    let atomic = ["load 64", "load 32", "store 64", "update 64", "update 32", "update 16", "exchange 64"];
    let expected = [
        "interrupt flag 0, then 0\ninterrupt flag 200, then 200\n",
        &atomic.map(|race| format!("{race}: whole\n")).concat(),
        "plain load: torn\nplain store: torn\nplain update: torn\n",
    ];
    assert_eq!(build_and_run("timer", OptLevel::Size, false).output, expected.concat());
}

#[test]
fn the_heap_gives_back_all_that_it_lends_and_refuses_what_it_lacks() {
    let run = build_and_run("heap", OptLevel::Size, true);
    assert!(run.output.starts_with("true true\npanicked at "), "{}", run.output);
    assert!(run.output.ends_with("memory allocation of 30000 bytes failed\n"), "{}", run.output);
}

#[test]
fn the_large_model_has_statics_in_many_segments_and_a_heap_of_all_memory() {
    let mut expected = String::new();
    far_cases::statics(&mut expected).and_then(|()| far_cases::churn(&mut expected)).unwrap();
    expected += "true true\n[true, false, false, false]\n";
    for (build, level) in [(Build::Usual, OptLevel::Three), (Build::FarCalls, OptLevel::Size)] {
        let run = build_and_run_as(build, "fardos", level, false);
        assert_eq!(run.output, expected);
        assert!(["FAR_CONST", "FAR_DATA", "FAR_BSS"].iter().all(|name| run.map.contains(name)), "{}", run.map);
    }
}

#[test]
fn every_build_catches_stack_overflow() {
    let builds = [(true, Build::Usual), (false, Build::Usual), (false, Build::FarCalls), (false, Build::LargeModel)];
    for (debug, build) in builds {
        let run = build_and_run_as(build, "overflow", OptLevel::Size, debug);
        assert!(run.function_after("stack overflow").ends_with("descend"));
        assert_eq!((run.exit_code, run.output.contains(" of segment ")), (101, matches!(build, Build::FarCalls)));
    }
}

#[test]
fn a_debug_build_reports_where_it_panicked() {
    let run = build_and_run("panics", OptLevel::Size, true);
    let place = "tests/programs/codegen/src/bin/panics.rs:12:5";
    assert_eq!(run.output, format!("2\npanicked at {place}:\nindex out of bounds: the len is 3 but the index is 7\n"));
    assert_eq!(run.exit_code, 101);
}

#[test]
fn a_release_build_reports_an_address_that_the_map_resolves() {
    for (build, has_segments) in [(Build::Usual, false), (Build::FarCalls, true)] {
        let run = build_and_run_as(build, "panics", OptLevel::Size, false);
        assert!(run.function_after("2\npanicked").ends_with("reach_too_far"));
        assert_eq!((run.exit_code, run.output.contains(" of segment ")), (101, has_segments));
    }
}

#[test]
fn no_vectors_are_made_from_ordinary_code() {
    assert_eq!(build_and_run("vectors", OptLevel::Three, false).output, "5\n");
}

#[test]
fn integer_powers_and_carryless_products_are_right() {
    for level in [OptLevel::MinimumSize, OptLevel::Three] {
        assert_eq!(build_and_run("unstable", level, false).output, "true true true true true 64 -1 8 8 2 32 ");
    }
}

/// DOSBox divides as an 80286 does, so only the code can show this.
#[test]
fn a_signed_division_tests_for_one_before_it_divides() {
    let ir = "define i16 @f(i16 %a, i16 %b) {\n  %quotient = sdiv i16 %a, %b\n  ret i16 %quotient\n}";
    let listing = i8086::disassemble(&Toolchain::locate().unwrap().compile_ir(ir).unwrap()).unwrap();
    let (caller, helper) = listing.split_once("helper.divide_i16: ").expect(&listing);
    let (guard, _) = helper.split_once("idiv").expect(&listing);
    let compares_with_one = |line: &str| line.contains("cmp ") && line.contains(", 1 ");
    assert!(!caller.contains("idiv") && guard.lines().any(compares_with_one), "{listing}");
}

#[test]
fn an_interrupt_may_change_ds_or_leave_its_flags_on_the_stack() {
    assert_eq!(build_and_run("ints", OptLevel::Size, false).output, "before\nafter 25h\nafter 1Bh: 512\n");
}

/// Why a program does not build whose `start` calls `outer` in this library.
fn build_error(library: &str) -> String {
    build_error_in(Model::Small, library)
}

fn build_error_in(model: Model, library: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        (
            "Cargo.toml",
            "[package]\nname = 'my-app'\nedition = '2024'\nmetadata.win16.dos = true\n[dependencies]\nwide.path = 'wide'\n[workspace]",
        ),
        (
            "src/main.rs",
            "#![no_std]\n#![no_main]\n#[unsafe(export_name = \"start.dos\")]\nextern \"C\" fn start(psp: u16) -> u8 {\n\
             wide::outer(psp) as u8\n}\n#[panic_handler]\nfn panic(_: &core::panic::PanicInfo) -> ! { loop {} }",
        ),
        ("wide/Cargo.toml", "[package]\nname = 'wide'\nedition = '2024'"),
        ("wide/src/lib.rs", library),
    ];
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let program = &Program::all(&folder.path().join("Cargo.toml")).unwrap()[0];
    let mut options = BuildOptions::default();
    options.model = Some(model);
    format!("{:#}", Toolchain::locate().unwrap().build(program, &options).unwrap_err())
}

#[test]
fn a_type_or_static_that_no_segment_holds_is_named() {
    let error =
        |source: &str| build_error_in(Model::Large, &format!("#![no_std]\nuse core::hint::black_box;\n{source}"));
    let local = error(
        "pub struct Grid([u8; 65_521]);\n#[inline] pub fn outer(x: u16) -> u16 { black_box(&Some(Grid([x as u8; _]))); x }",
    );
    assert!(local.starts_with("the type `wide::Grid` takes 65521 bytes"), "{local}");
    let hidden = error(
        "struct Grid([u8; 65_521]);\n#[inline(never)] pub fn outer(x: u16) -> u16 { black_box(&Grid([x as u8; _])).0[1] as u16 }",
    );
    assert!(hidden.contains("\nnote: the type `Grid` takes 65521 bytes"), "{hidden}");
    let table =
        error("static TABLE: [u8; 65_521] = [1; _];\npub fn outer(x: u16) -> u16 { black_box(&TABLE)[0] as u16 + x }");
    assert!(table.starts_with("`wide::TABLE` uses 65521 bytes, more than a segment"), "{table}");
}

#[test]
fn a_construct_that_is_refused_is_traced_to_its_crate_and_to_the_line_that_brought_it_in() {
    let library = "#![no_std]\n#![feature(f128)]\n#[inline(never)]\npub fn outer(x: u16) -> u16 {\ninner(x.wrapping_add(1))\n}\n\
             #[inline(always)]\nfn inner(x: u16) -> u16 {\nlet x = f128::from_bits(u128::from(x) << 112);\n\
             ((x * x).to_bits() >> 112) as u16\n}";
    let expected = "`wide::outer` uses f128 arithmetic, which cannot be compiled for the 8086
    at wide/src/lib.rs:10, in `inner` of the crate `wide`
    from wide/src/lib.rs:5, in `outer` of the crate `wide`
    from src/main.rs:5, in `start` of the crate `my_app`";
    assert_eq!(build_error(library), expected);
}

#[test]
fn an_undefined_symbol_names_the_crate_and_the_line_that_use_it() {
    let library = "#![no_std]\nunsafe extern \"C\" { safe fn absent(x: u16) -> u16; }\n\
                   pub fn outer(x: u16) -> u16 {\nabsent(x) + 1\n}";
    let error = build_error(library);
    let trail = "at wide/src/lib.rs:4, in `outer` of the crate `wide`\n    from src/main.rs:5, in `start`";
    assert!(error.starts_with("undefined symbol `absent`") && error.contains(trail), "{error}");
}
