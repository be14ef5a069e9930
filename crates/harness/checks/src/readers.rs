//! Other people's readers, on our files.

use std::path::Path;
use std::process::Command;

use disk_image::Files;
use harness_common::{Error, Result};
use host_tools::{find, output_of};
use tally::Tally;

/// Runs a reader on a file, and looks for each of `expected` in what it prints.
fn read_with(reader: &str, arguments: &[&str], file: &Path, expected: &[&str]) -> Result<()> {
    let program = find(reader).ok_or_else(|| Error::MissingTool(reader.to_owned()))?;
    let printed = output_of(Command::new(program).args(arguments).arg(file).env("LC_ALL", "C"))?;
    match expected.iter().find(|text| !printed.contains(*text)) {
        Some(text) => Err(Error::tool(reader, format!("did not print `{text}`:\n{printed}"))),
        None => Ok(()),
    }
}

/// Checks that `winedump`, `wrestool` and `file` read a Windows program that has a menu and an icon.
pub fn inspect_program(exe: &Path, tally: &mut Tally) {
    inspect_module(exe, &["MENU"], &["type=menu", "type=icon"], tally);
}

/// Checks that `winedump` and `file` read a Windows library.
pub fn inspect_library(exe: &Path, tally: &mut Tally) {
    inspect_module(exe, &[], &[], tally);
}

/// `dumped` and `listed` are what `winedump` and `wrestool` must say of its resources.
fn inspect_module(exe: &Path, dumped: &[&str], listed: &[&str], tally: &mut Tally) {
    let name = exe.file_name().unwrap_or_default().to_string_lossy();
    let module = format!("0: {}", name.split('.').next().unwrap_or_default());
    let dumped = [&["Resident name table", &module, "Segment 2", "= USER."], dumped].concat();
    let readers: [(&str, &[&str], &[&str]); 3] = [
        ("winedump", &["dump", "-x"], &dumped),
        ("wrestool", &["--list"], listed),
        ("file", &["--brief"], &["NE ", "Windows"]),
    ];
    for (reader, arguments, expected) in readers.into_iter().filter(|(_, _, expected)| !expected.is_empty()) {
        tally.record(&format!("{reader} reads {name}"), read_with(reader, arguments, exe, expected));
    }
}

/// Checks that `fsck.fat` finds no fault in a floppy image, and that `mdir` lists `files` on it.
pub fn inspect_floppy(image: &Path, files: &Files, tally: &mut Tally) {
    let name = image.file_name().unwrap_or_default().to_string_lossy();
    let count = format!(" {} files,", files.iter().count());
    tally.record(&format!("fsck.fat accepts {name}"), read_with("fsck.fat", &["-n"], image, &[&count]));
    let names: Vec<_> = files.iter().map(|(name, _)| name).collect();
    tally.record(&format!("mdir lists {name}"), read_with("mdir", &["-b", "-i"], image, &names));
}
