//! Finding a fault, and the time, in a program that says nothing but an address.

mod common;

use std::process::ExitCode;

use common::Folder;
use harness_common::{Adapter, System};
use libtest_mimic::{Arguments, Trial};

const DOS: &str = include_str!("programs/faults.rs");
const WINDOWS: &str = include_str!("programs/window_faults.rs");

fn main() -> ExitCode {
    macro_rules! trial {
        ($test:ident) => {
            Trial::test(stringify!($test), || {
                $test();
                Ok(())
            })
        };
    }
    let lacks_windows = install::Lacking::of(System::Windows(Adapter::Ega)).unwrap().is_some();
    let trials = vec![
        trial!(a_dos_program_s_fault_leads_to_its_line_in_any_build),
        trial!(a_unit_test_that_fails_has_a_backtrace),
        trial!(line_tables_cost_nothing_in_the_exe_and_put_the_source_in_the_listing),
        trial!(a_windows_program_prints_its_lines_and_its_backtrace_through_a_dialog).with_ignored_flag(lacks_windows),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// The number of the line that ends in this comment.
fn line(source: &str, mark: &str) -> usize {
    1 + source.lines().position(|line| line.ends_with(&format!("// {mark}"))).expect(mark)
}

/// The lines of the program's own source that a backtrace lists.
fn lines_in(report: &str) -> Vec<usize> {
    let places = report.lines().filter_map(|row| row.trim().strip_prefix("at src/main.rs:"));
    places.map(|place| place.split(':').next().unwrap().parse().unwrap()).collect()
}

/// Standard output and standard error.
fn printed(folder: &Folder, arguments: &str) -> [String; 2] {
    let output = folder.run(arguments);
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

fn dos_package() -> Folder {
    let tool = Folder::package("tool --dos");
    tool.write("src/main.rs", DOS);
    tool
}

fn a_dos_program_s_fault_leads_to_its_line_in_any_build() {
    let tool = dos_package();
    let run = |fault: &str, words: &[&str], marks: &[&str]| {
        let [message, report] = printed(&tool, &format!("run target/win16/TOOL.EXE -- {fault}"));
        assert!(words.iter().all(|words| report.lines().next().is_some_and(|it| it.contains(words))), "{report}");
        let expected = Vec::from_iter(marks.iter().map(|mark| line(DOS, mark)));
        assert!(lines_in(&report).ends_with(&expected), "{fault}: {expected:?}\n{report}");
        (message, lines_in(&report).len() - expected.len())
    };
    for options in
        ["--debug", "--model large --opt-level 2", "--quick", "--opt-level z --segment-size 300", "--release"]
    {
        tool.succeeds(&format!("build {options}"));
        let (_, others) = run("index", &["panicked in `tool::first`"], &["first", "calls first", "outer", "main"]);
        assert_eq!(others, 0);
        let (message, others) = run("expect", &["in `tool::second`"], &["second", "calls second", "outer", "main"]);
        assert_eq!(others, 0);
        run("stack", &["overflowed its stack in `tool::p"], &["stack"]);
        if options == "--debug" {
            assert!(message.contains("no config"), "{message}");
            run("heap", &["ran out of memory in `tool::hoard`"], &["hoard", "heap"]);
            continue;
        }
        run("heap", &["in `tool::hoard`", "the heap is full"], &["hoard", "heap"]);
        // The address alone cannot tell the two checks apart.
        let answer = tool.succeeds(&format!("where {}", message.trim()));
        assert!(
            answer.lines().take(4).any(|it| it.contains("in `tool::second`") && it.ends_with("`None`")),
            "{answer}"
        );
        let places = lines_in(&answer);
        assert_eq!(places, ["first", "calls first", "second", "calls second"].map(|mark| line(DOS, mark)), "{options}");
    }
    tool.fails("where 9:0001", "has no segment 9, only 1");
    tool.fails("where FFF0", "has no code at 1:FFF0");
    tool.fails("where 0001 --file Cargo.toml", "it is not a .DBG file");

    let [profile, _] = printed(&tool, "profile target/win16/TOOL.EXE --cycles 6000");
    let share = |name: &str| profile.lines().find(|row| row.ends_with(name))?.split('%').next()?.trim().parse().ok();
    let (heavy, light): (f64, f64) = share("tool::heavy").zip(share("tool::light")).expect(&profile);
    assert!((70.0..80.0).contains(&heavy) && (20.0..30.0).contains(&light), "{profile}");

    // Line tables that were written for another EXE must set no breakpoint.
    tool.write("target/win16/TOOL.EXE", [tool.read("target/win16/TOOL.EXE"), vec![0]].concat());
    let [message, report] = printed(&tool, "run target/win16/TOOL.EXE -- index");
    assert!(message.starts_with("panicked at code offset") && report.is_empty(), "{message}{report}");
}

fn a_unit_test_that_fails_has_a_backtrace() {
    let tool = dos_package();
    let source = format!("{DOS}#[test]\nfn fails() {{\n    outer(black_box(3), black_box(Some(1))); // fails\n}}\n");
    tool.write("src/main.rs", &source);
    let [output, _] = printed(&tool, "test");
    let (_, backtrace) = output.split_once("stack backtrace:").expect(&output);
    let expected = ["first", "calls first", "outer", "fails"].map(|mark| line(&source, mark));
    assert!(lines_in(backtrace).starts_with(&expected), "{output}");
}

fn line_tables_cost_nothing_in_the_exe_and_put_the_source_in_the_listing() {
    let tool = dos_package();
    let build = |options: &str| {
        tool.succeeds(&format!("build --listing --opt-level z{options}"));
        (tool.read("target/win16/TOOL.EXE"), String::from_utf8(tool.read("target/win16/TOOL.LST")).unwrap())
    };
    let ((plain, bare), (exe, listing)) = (build(" --no-line-tables"), build(""));
    assert!(plain == exe);
    let source = format!("; src/main.rs:{}  bytes[index] // first\n", line(DOS, "first"));
    assert!(listing.split_once(&source).is_some_and(|(_, rest)| rest[8..].starts_with("cmp ")), "{listing}");
    assert!(!bare.contains("src/main.rs"));

    let map = String::from_utf8(tool.read("target/win16/TOOL.MAP")).unwrap();
    let row = map.lines().find(|row| row.ends_with("  tool::checks")).expect(&map);
    let offset = u16::from_str_radix(&row.split(':').nth(1).unwrap()[..4], 16).unwrap();
    let record = [&offset.to_le_bytes()[..], b"\x0Btool_checks"].concat();
    assert!(tool.read("target/win16/TOOL.SYM").windows(record.len()).any(|bytes| bytes == record));
}

fn a_windows_program_prints_its_lines_and_its_backtrace_through_a_dialog() {
    let faulty = Folder::package("faulty");
    faulty.write("src/main.rs", WINDOWS);
    faulty.write("tests/scenarios/about.scenario", "program faulty\non ega\nwait\nkey f1\nexpect change\n");
    let expected = ["paint", "dialog", "main"].map(|mark| line(WINDOWS, mark));

    let [verdict, report] = printed(&faulty, "scenarios --segment-size 400 --model large");
    assert!(lines_in(&report) == expected && report.contains("called back from DIALOGBOX"), "{report}");
    assert!(
        !report.contains("café")
            && !String::from_utf8_lossy(&faulty.read("target/win16/FAULTY.EXE")).contains("DEBUG.LOG")
    );
    assert!(
        ["FAULTY.EXE panicked in", "expect a fault", "1 failed"].iter().all(|it| verdict.contains(it)),
        "{verdict}"
    );

    faulty.edit("tests/scenarios/about.scenario", "expect change", "expect a fault\nexpect change");
    let [profile, report] = printed(&faulty, "profile --scenario about --lines --debug");
    assert!(!profile.contains("GETMESSAGE") && !profile.contains("FAULTY.EXE panicked"), "{profile}");
    assert!(lines_in(&report) == expected && report.contains("shape 0 of the café\n"), "{report}");
    let drawing = format!(" at src/main.rs:{}", line(WINDOWS, "ellipse"));
    assert!(profile.lines().any(|row| row.contains("ELLIPSE, called from") && row.ends_with(&drawing)), "{profile}");
}
