//! Compares with Microsoft's RC. Copy the files of your own Windows 1.03 SDK disks into one folder, then run
//!
//!     WIN16_SDK=that/folder cargo test -p rc --test sdk -- --ignored --nocapture
//!
//! `RC_SEEDS=1000..21000` chooses the generated scripts.

#[path = "../differences/cases.rs"]
mod cases;
mod generator;
mod microsoft;
mod res;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use microsoft::{Drive, dos_name, read_sdk, sdk_files};
use rc::{Compiled, Diagnostic, Options};
use res::difference;

const DEFAULT_SEEDS: &str = "0..300";
const SCRIPTS_IN_A_RUN: usize = 300;
const REJECTED: &str = "rejected by Microsoft's RC";
const WRONG: &str = "wrong";

/// Compiles a script with our built-in constants, with Microsoft's headers, and with Microsoft's compiler.
fn assert_matches(name: &str, script: &[u8], files: &[(String, Vec<u8>)]) {
    let mut drive = Drive::new();
    let path = drive.add(script, files);
    let compile = |options: &Options| rc::compile_file(&path, options).unwrap_or_else(|error| panic!("{error}"));
    let mut with_headers = Options::default();
    with_headers.include_dirs.push(drive.root().to_owned());
    let (ours, theirs) = (compile(&Options::default()), drive.compile().remove(0).unwrap());
    assert_eq!(compile(&with_headers).to_res(), ours.to_res(), "{name}");
    assert_eq!(difference(&ours.to_res(), &theirs), None, "{name}");
    assert_eq!(ours.warnings.iter().find(|warning| tells_of_difference(warning)), None, "{name}");
    println!("{name}: {}", if ours.to_res() == theirs { "identical" } else { "identical but for list box text" });
}

fn tells_of_list_box(warning: &Diagnostic) -> bool {
    warning.message().contains("gives this list box")
}

/// List boxes are common, and their warning must not excuse another difference.
fn tells_of_difference(warning: &Diagnostic) -> bool {
    let message = warning.message();
    (message.contains("Microsoft's RC differs") || message.contains("as in C, but")) && !tells_of_list_box(warning)
}

#[test]
#[ignore = "needs the Windows 1.03 SDK: set WIN16_SDK"]
fn every_sample_matches_but_for_list_box_text() {
    let scripts: Vec<_> = sdk_files().into_iter().filter(|file| dos_name(file).ends_with(".RC")).collect();
    assert!(!scripts.is_empty(), "the SDK's sample disks are missing");
    for script in &scripts {
        let is_header = |path: &Path| ["WINDOWS.H", "STYLE.H"].contains(&&*dos_name(path));
        let mut files = read_sdk(|path| path.parent() == script.parent() && !is_header(path));
        // The Clock sample assembles this file; any contents will do.
        files.push(("CLOCKDAT.BIN".into(), b"data".into()));
        assert_matches(&dos_name(script), &fs::read(script).unwrap(), &files);
    }
}

#[test]
#[ignore = "needs the Windows 1.03 SDK: set WIN16_SDK"]
fn what_the_samples_leave_out_matches_but_for_list_box_text() {
    let files = read_sdk(|path| ["ATRM1111.FNT", "HELLO.ICO"].contains(&&*dos_name(path)));
    assert_matches("period.rc", include_str!("../period.rc").replace('\n', "\r\n").as_bytes(), &files);
}

#[test]
#[ignore = "needs the Windows 1.03 SDK: set WIN16_SDK"]
fn the_known_cases_are_right_about_microsoft_s_rc() {
    let mut drive = Drive::new();
    let cases = [
        (cases::same(), true),
        (cases::same_with_warning(), true),
        (cases::flawed(), true),
        (cases::different(), false),
    ];
    let cases: Vec<_> =
        cases.iter().flat_map(|(cases, is_same)| cases.iter().map(move |case| (case, *is_same))).collect();
    let files = cases::files().map(|(name, bytes)| (name.to_owned(), bytes));
    let paths: Vec<_> = cases.iter().map(|(case, _)| drive.add(&cases::saved(&case.script), &files)).collect();
    let mut wrong = Vec::new();
    for (((case, is_same), path), theirs) in cases.iter().zip(paths).zip(drive.compile()) {
        let ours = rc::compile_file(&path, &Options::default()).map(|compiled| compiled.to_res());
        if !matches!((&ours, &theirs), (Ok(ours), Ok(theirs)) if (ours == theirs) == *is_same) {
            wrong.push(&case.script);
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Judges our result for a script that Microsoft's RC accepts.
fn verdict(ours: Result<Compiled, Diagnostic>, theirs: &[u8], is_damaged: bool) -> Result<&'static str, String> {
    match ours {
        Ok(ours) => match difference(&ours.to_res(), theirs) {
            None if ours.to_res() != theirs => match ours.warnings.iter().any(tells_of_list_box) {
                true => Ok("different in a list box's text, with a warning"),
                false => Err("no warning of the text of a list box".into()),
            },
            None if ours.warnings.iter().any(tells_of_difference) => Ok("identical, though warned of a difference"),
            None => Ok("identical"),
            Some(_) if ours.warnings.iter().any(tells_of_difference) => Ok("different, with a warning"),
            Some(difference) => Err(format!("no warning of the difference at {difference}")),
        },
        Err(_) if is_damaged => Ok("refused, and damaged on purpose"),
        Err(error) => Err(error.to_string()),
    }
}

#[test]
#[ignore = "needs the Windows 1.03 SDK: set WIN16_SDK"]
fn generated_scripts_give_microsoft_s_bytes_or_a_warning() {
    let seeds = std::env::var("RC_SEEDS").unwrap_or(DEFAULT_SEEDS.into());
    let range = seeds.split_once("..").and_then(|(from, to)| Some(from.parse().ok()?..to.parse().ok()?));
    let seeds: Vec<u64> = range.expect("RC_SEEDS is a range such as 0..5000").collect();
    let mut tally = BTreeMap::<&str, usize>::new();
    for seeds in seeds.chunks(SCRIPTS_IN_A_RUN) {
        let mut drive = Drive::new();
        let scripts: Vec<_> = seeds.iter().map(|&seed| generator::generate(seed)).collect();
        let paths: Vec<_> = scripts.iter().map(|script| drive.add(&script.text, &script.files)).collect();
        for (index, theirs) in drive.compile().into_iter().enumerate() {
            let ours = rc::compile_file(&paths[index], &Options::default());
            let verdict = theirs.map_or(Ok(REJECTED), |theirs| verdict(ours, &theirs, scripts[index].is_damaged));
            if let Err(fault) = &verdict {
                println!("seed {}: {fault}\n{}\n", seeds[index], scripts[index].text.escape_ascii());
            }
            *tally.entry(verdict.unwrap_or(WRONG)).or_default() += 1;
        }
    }
    println!("{} scripts: {tally:#?}", seeds.len());
    assert_eq!(tally.get(WRONG), None, "to see one script alone, set RC_SEEDS to its seed and the next");
    assert!(seeds.len() < 100 || tally["identical"] > seeds.len() / 3, "too few scripts were compared");
}

#[test]
#[ignore = "needs the Windows 1.03 SDK: set WIN16_SDK"]
fn built_in_constants_have_the_values_and_widths_in_the_header() {
    let folder = tempfile::tempdir().unwrap();
    let (name, header) = read_sdk(|path| dos_name(path) == "WINDOWS.H").remove(0);
    fs::write(folder.path().join(name), header).unwrap();
    let names = include_str!("../../data/constants.h").lines().filter_map(|line| line.strip_prefix("#define "));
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
