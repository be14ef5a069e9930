//! `--share-code`.

mod common;

use common::Folder;
use disk_image::Floppy;

const DEFINITION: &str = "CODE LOADONCALL MOVEABLE DISCARDABLE\nSEGMENTS\n_TEXT PRELOAD FIXED";
const SECOND_PROGRAM: &str = "[[bin]]\nname = 'two'\npath = 'src/two.rs'\nrequired-features = ['guest']\n[workspace]";

fn source(name: &str, step: &str) -> String {
    format!(
        "#![no_std]\n#![no_main]\nwin16::entry!(main);\n\
         fn main(ui: &mut win16::Ui) {{ one::report(ui, c\"{name}.TXT\", &|total| {step}) }}"
    )
}

#[test]
fn programs_run_with_their_own_library_and_with_no_other() {
    let both = Folder::package("one");
    both.edit("Cargo.toml", "[workspace]", SECOND_PROGRAM);
    both.edit("Cargo.toml", "metadata.win16]", "metadata.win16]\nsegments.REPORT = ['one::report']");
    both.write("src/lib.rs", include_str!("programs/sharing.rs"));
    both.write("src/main.rs", source("ONE", "total + 1"));
    both.write("src/two.rs", source("TWO", "total * 2"));
    both.write("one.def", DEFINITION);
    both.write("two.def", "");
    both.fails("build --share-code both", "must agree in CODE and SEGMENTS");
    both.fails("build --share-code user", "its own module of that name");
    both.fails("build --share-code both --bin two", "at least two programs");
    both.fails("build --share-code both --model large", "large model");
    both.write("two.def", DEFINITION);

    both.succeeds("floppy --share-code both --out-dir first -o both.img");
    let floppy = Floppy::read(&both.read("both.img")).unwrap().unwrap();
    assert_eq!(Vec::from_iter(floppy.iter().map(|(name, _)| name)), ["BOTH.EXE", "ONE.EXE", "TWO.EXE"]);
    let has_text = |name: &str| String::from_utf8_lossy(&both.read(name)).contains("  one::report\n");
    assert_eq!(["first/BOTH.MAP", "first/ONE.MAP", "first/TWO.MAP"].map(has_text), [true, false, false]);
    both.edit("src/lib.rs", "0..3", "0..4");
    both.succeeds("build --share-code both --out-dir second");

    let script = |library: &str, steps: &str| {
        let copies = format!("copy ../../first/ONE.EXE\ncopy ../../first/TWO.EXE\ncopy ../../{library}/BOTH.EXE");
        format!("{copies}\n{steps}")
    };
    let results = "expect file ONE.TXT is \"total 103\"\nexpect file TWO.TXT is \"total 800\"";
    let steps = format!("program one.exe two.exe\non ega dos3 2.03 debug\n{results}");
    both.write("tests/scenarios/about.scenario", script("first", &steps));
    let steps = "program two.exe\non ega\nwait\nkey enter\nexpect change\nexpect exit\nexpect no file TWO.TXT";
    both.write("tests/scenarios/stranger.scenario", script("second", steps));
    assert!(both.succeeds("scenarios").contains(" 0 failed"));
}
