//! Compares with Microsoft's RC. Copy the files of your own Windows 1.03 SDK disks into one folder, then run
//!
//!     WIN16_SDK=that/folder cargo test -p rc --test sdk -- --ignored

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn sdk_files() -> Vec<PathBuf> {
    files_under(Path::new(&std::env::var_os("WIN16_SDK").expect("WIN16_SDK names the folder of the SDK's files")))
}

fn dos_name(path: &Path) -> String {
    path.file_name().unwrap().to_string_lossy().to_ascii_uppercase()
}

fn copy_into<'a>(folder: &Path, files: impl IntoIterator<Item = &'a PathBuf>) {
    for file in files {
        fs::write(folder.join(dos_name(file)), fs::read(file).unwrap()).unwrap();
    }
}

/// Compiles `folder/SCRIPT.RC` with our built-in constants, then with Microsoft's compiler and headers.
fn compile_both_ways(sdk: &[PathBuf], folder: &Path) -> (Vec<u8>, Vec<u8>) {
    let ours = rc::compile_file(&folder.join("SCRIPT.RC"), &rc::Options::default());
    let ours = ours.unwrap_or_else(|error| panic!("{error}")).to_res();
    let is_tool = |file: &&PathBuf| ["RC.EXE", "RCPP.EXE", "WINDOWS.H", "STYLE.H"].contains(&dos_name(file).as_str());
    copy_into(folder, sdk.iter().filter(is_tool));
    let with_real_headers = rc::compile_file(&folder.join("SCRIPT.RC"), &rc::Options::default());
    assert_eq!(with_real_headers.unwrap_or_else(|error| panic!("{error}")).to_res(), ours);

    let configuration = "[cpu]\ncycles=max\n[autoexec]\nmount c .\nc:\nrc -r script.rc > rc.log\nexit\n";
    fs::write(folder.join("dosbox.conf"), configuration).unwrap();
    let mut dosbox = Command::new("dosbox")
        .args(["-conf", "dosbox.conf"])
        .current_dir(folder)
        .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
        .env("HOME", folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .expect("DOSBox is installed");
    let deadline = Instant::now() + Duration::from_secs(120);
    while dosbox.try_wait().unwrap().is_none() {
        if Instant::now() > deadline {
            dosbox.kill().unwrap();
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    let log = fs::read_to_string(folder.join("RC.LOG")).unwrap_or_default();
    (ours, fs::read(folder.join("SCRIPT.RES")).unwrap_or_else(|_| panic!("Microsoft's RC failed: {log}")))
}

/// Takes a number after its marker, or text with its zero.
fn take_id<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let length = if bytes[0] == 0xFF { 3 } else { bytes.iter().position(|&byte| byte == 0).unwrap() + 1 };
    bytes.split_off(..length).unwrap()
}

/// Microsoft's RC gives a LISTBOX whatever text is left in its buffer. This empties that text in a dialog.
fn without_list_box_text(mut dialog: &[u8]) -> Vec<u8> {
    let mut clean = dialog.split_off(..13).unwrap().to_vec();
    (0..3).for_each(|_| clean.extend(take_id(&mut dialog)));
    while let Some(fixed) = dialog.split_off(..14) {
        let class = if dialog[0] >= 0x80 { dialog.split_off(..1).unwrap() } else { take_id(&mut dialog) };
        let text = take_id(&mut dialog);
        clean
            .extend([fixed, class, if class == [0x83] { &[0] } else { text }, dialog.split_off(..1).unwrap()].concat());
    }
    clean
}

fn with_clean_dialogs(mut res: &[u8]) -> Vec<u8> {
    let mut clean = Vec::new();
    while !res.is_empty() {
        let (kind, name, flags) = (take_id(&mut res), take_id(&mut res), res.split_off(..2).unwrap());
        let length = u32::from_le_bytes(res.split_off(..4).unwrap().try_into().unwrap());
        let data = res.split_off(..length as usize).unwrap();
        let data = if kind == [0xFF, 5, 0] { without_list_box_text(data) } else { data.to_vec() };
        clean.extend([kind, name, flags, &(data.len() as u32).to_le_bytes(), &data].concat());
    }
    clean
}

fn difference(ours: &[u8], theirs: &[u8]) -> Option<String> {
    let at = (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at))?;
    let around = |bytes: &[u8]| bytes[at.saturating_sub(24)..bytes.len().min(at + 24)].escape_ascii().to_string();
    Some(format!("byte {at}:\n  ours   {}\n  theirs {}", around(ours), around(theirs)))
}

#[test]
#[ignore = "needs the Windows 1.03 SDK: set WIN16_SDK"]
fn every_sample_matches_but_for_list_box_text() {
    let sdk = sdk_files();
    let scripts: Vec<_> = sdk.iter().filter(|file| dos_name(file).ends_with(".RC")).collect();
    assert!(!scripts.is_empty(), "the SDK's sample disks are missing");
    let mut differences = Vec::new();
    for script in &scripts {
        let folder = tempfile::tempdir().unwrap();
        copy_into(folder.path(), sdk.iter().filter(|file| file.parent() == script.parent()));
        fs::write(folder.path().join("SCRIPT.RC"), fs::read(script).unwrap()).unwrap();
        // The Clock sample assembles this file; any contents will do.
        fs::write(folder.path().join("CLOCKDAT.BIN"), "data").unwrap();
        let (ours, theirs) = compile_both_ways(&sdk, folder.path());
        println!("{}: {}", dos_name(script), if ours == theirs { "identical" } else { "not identical" });
        differences.extend(
            difference(&ours, &with_clean_dialogs(&theirs)).map(|text| format!("{}, {text}", dos_name(script))),
        );
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "needs the Windows 1.03 SDK: set WIN16_SDK"]
fn what_the_samples_leave_out_matches_but_for_list_box_text() {
    let (sdk, folder) = (sdk_files(), tempfile::tempdir().unwrap());
    copy_into(folder.path(), sdk.iter().filter(|file| ["ATRM1111.FNT", "HELLO.ICO"].contains(&&*dos_name(file))));
    fs::write(folder.path().join("SCRIPT.RC"), include_str!("period.rc").replace('\n', "\r\n")).unwrap();
    let (ours, theirs) = compile_both_ways(&sdk, folder.path());
    assert_eq!(difference(&ours, &with_clean_dialogs(&theirs)), None);
}

#[test]
#[ignore = "needs the Windows 1.03 SDK: set WIN16_SDK"]
fn built_in_constants_have_the_values_and_widths_in_the_header() {
    let folder = tempfile::tempdir().unwrap();
    copy_into(folder.path(), sdk_files().iter().filter(|file| dos_name(file) == "WINDOWS.H"));
    let names = include_str!("../data/constants.h").lines().filter_map(|line| line.strip_prefix("#define "));
    let names: Vec<_> = names.map(|rest| rest.split(' ').next().unwrap()).collect();
    let values = format!(
        "1 RCDATA BEGIN {} END\n",
        names.iter().map(|name| format!("{name}, 0L + {name}, ")).collect::<String>()
    );
    let compile = |script: String| {
        let compiled = rc::compile(&folder.path().join("a.rc"), script.as_bytes(), &rc::Options::default());
        compiled.unwrap_or_else(|error| panic!("{error}")).to_res()
    };
    // These two are not in that header.
    let theirs = names.iter().filter(|name| !["RC_INVOKED", "WS_MINIMIZE"].contains(name));
    let forget: String = theirs.map(|name| format!("#undef {name}\n")).collect();
    let header = "#define OEMRESOURCE\n#include <windows.h>\n#define MAKEINTRESOURCE(number) number\n";
    assert_eq!(difference(&compile(values.clone()), &compile(forget + header + &values)), None);
}
