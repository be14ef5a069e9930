//! A DOS program that uses the PC, in each kind of build. The scenario `dos-pc` runs it on real DOS.

mod common;

use std::time::Duration;

use common::Folder;
use disk_image::Files;

/// Each way to end, and how its report starts. The last two are refused only without `std`.
const ENDINGS: [(&str, &str); 7] = [
    ("return", ""),
    ("exit", ""),
    ("panic", "panicked"),
    ("tick-panic", "panicked"),
    ("tick-deep", "stack overflow"),
    ("tick-print", "panicked"),
    ("tick-heap", "panicked"),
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

    let endings = &ENDINGS[..if has_std { 5 } else { 7 }];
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
        assert!(if has_std { report.is_empty() } else { report.starts_with(start) }, "{how}: {report}");
        assert_eq!(text(&format!("AFTER.{number}")), "as before\r\n", "{how}");
    }
    package
}

#[test]
fn in_the_small_model_and_a_wait_for_a_key_is_named() {
    check("--opt-level z", false).fails("run target/win16/PC.EXE -- key", "waits for a key");
}

#[test]
fn in_the_large_model_with_many_segments() {
    check("--model large --segment-size 500", false);
}

#[test]
fn with_std() {
    check("--release", true);
}
