//! A DOS program that uses the PC, in each kind of build. The scenario `dos-pc` runs it on real DOS.

mod common;

use std::fs::File;
use std::time::Duration;

use common::Folder;
use disk_image::Files;
use harness_common::Frame;

/// Each way to end, and how its report starts.
const ENDINGS: [(&str, &str); 7] = [
    ("return", ""),
    ("exit", ""),
    ("panic", "panicked"),
    ("tick-panic", "panicked"),
    ("tick-deep", "stack overflow"),
    ("tick-print", "panicked"),
    ("tick-heap", "panicked"),
];

/// What a handler must not use of `std`, and at the end what it may.
const WITH_STD: [(&str, &str); 6] = [
    ("tick-mutex", "panicked"),
    ("tick-rwlock", "panicked"),
    ("tick-local", "panicked"),
    ("tick-stdout", "panicked"),
    ("tick-init", "panicked"),
    ("tick-once", "survived"),
];

fn check(options: &str, has_std: bool) -> Folder {
    let package = Folder::package("pc --dos");
    package.edit("Cargo.toml", "metadata.win16]", &format!("metadata.win16]\nstd = {has_std}"));
    package.write("src/main.rs", include_str!("../../../tests/programs/pc/src/main.rs"));
    package.write("src/checks.rs", include_str!("../../../tests/programs/pc/src/checks.rs"));
    package.edit("src/main.rs", "#![no_main]", "#![no_main]\n#![allow(unexpected_cfgs)]");
    package.succeeds(&format!("build --verify {options}"));
    let mut files = Files::new();
    files.insert("PC.EXE", package.read("target/win16/PC.EXE")).unwrap();

    let endings = [&ENDINGS[..], if has_std { &WITH_STD } else { &[] }].concat();
    let mut script = String::from("pc state>STATE\npc checks>CHECKS\npc compare <CHECKS >OTHER\n");
    for (number, (how, _)) in endings.iter().enumerate() {
        script += &format!("pc {how}>REPORT.{number}\npc compare <STATE >AFTER.{number}\n");
    }
    let left = dosbox::run_batch(&files, &script, Some(10_000), Duration::from_secs(180)).unwrap();
    let text = |name: &str| String::from_utf8_lossy(left.get(name).expect(name)).into_owned();
    assert_eq!([text("CHECKS"), text("OTHER")], ["checked 4 modes\r\n", "changed\r\n"]);
    for (number, (how, start)) in endings.iter().enumerate() {
        let report = text(&format!("REPORT.{number}"));
        // `std` reports on standard error.
        let is_silent = start.is_empty() || has_std && *start != "survived";
        assert!(if is_silent { report.is_empty() } else { report.starts_with(start) }, "{how}: {report}");
        assert_eq!(text(&format!("AFTER.{number}")), "as before\r\n", "{how}");
    }
    package
}

#[test]
fn in_the_small_model_and_with_no_keyboard_or_with_input() {
    let package = check("--opt-level z", false);
    package.fails("run target/win16/PC.EXE -- key", "waits for a key");
    let polled = package.run("run target/win16/PC.EXE -- poll");
    let told = String::from_utf8_lossy(&polled.stderr);
    assert!(polled.status.success() && told.contains("keeps looking for a key"), "{told}");

    let piped = |input: &str, options: &str| {
        package.write("in.txt", input);
        let input = File::open(package.path.join("in.txt")).unwrap();
        let output = package.command(&format!("run target/win16/PC.EXE {options}")).stdin(input).output().unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(piped("a\r\n\nlonger\r\n\x1A", "-- lines"), "<a\\n>\n<\\n>\n<long>\n<er\\n>\n");
    piped("3", "--on dos-cga --screenshot screen.png -- paint");
    let screen = Frame::load(&package.path.join("screen.png")).unwrap();
    let (width, height) = screen.size();
    let white = Frame::from_bgr0((width, height), [255, 255, 255, 0].repeat(usize::from(width) * usize::from(height)));
    assert_eq!(screen.differences(&white).next(), None);
}

#[test]
fn in_the_large_model_with_many_segments() {
    check("--model large --segment-size 500", false);
}

#[test]
fn with_std() {
    let package = check("--release", true);
    let errors = package.run("run target/win16/PC.EXE -- tick-mutex").stderr;
    let errors = String::from_utf8_lossy(&errors);
    assert!(errors.contains("an interrupt handler cannot use the heap, locks or thread locals"), "{errors}");
}
