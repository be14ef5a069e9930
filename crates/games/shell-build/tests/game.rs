//! A game's build script, on a small game in a temporary folder.

use std::fs;
use std::process::Command;

use shell_build::Build;
use tempfile::TempDir;

const CATALOGUE: &str = "label-title = Go\ndetail-how-to-move = Choose\n";

/// A game with this much more in its catalogue, and one dialog with this control.
fn game(texts: &str, control: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let script = format!(
        "#include \"generated/texts.rc\"\n#include \"{}/../shell/resources/placement.rc\"\n\
         IDD_ABOUT DIALOG 0, 0, 200, 90\nBEGIN\n{control}\nEND\n",
        env!("CARGO_MANIFEST_DIR").replace('\\', "/")
    );
    fs::write(folder.path().join("go.rc"), script).unwrap();
    fs::write(folder.path().join("en.ftl"), [CATALOGUE, texts].concat()).unwrap();
    folder
}

fn build(game: &TempDir, updates: bool) -> Result<(), String> {
    let folder = game.path().to_owned();
    let mut build = Build { package: "go".into(), out_dir: folder.clone(), folder, updates, inputs: Vec::new() };
    build.game().map_err(|error| format!("{error:#}"))
}

#[test]
fn a_text_reaches_its_dialog_byte_for_byte() {
    let game = game("dialog-a = \"Tom\" &Jérôme \\ 1", "LTEXT TEXT_DIALOG_A, -1, 0, 0, 100, 8");
    build(&game, true).unwrap();
    let compiled = rc::compile_file(&game.path().join("go.rc"), &rc::Options::default()).unwrap();
    assert!(compiled.warnings.is_empty(), "{:?}", compiled.warnings);
    let wanted = b"\"Tom\" &J\xE9r\xF4me \\ 1\0";
    assert!(compiled.to_res().windows(wanted.len()).any(|bytes| bytes == wanted));
}

#[test]
fn a_generated_file_that_is_out_of_date_fails_the_build_but_its_line_ends_do_not() {
    let game = game("plaque-a = Old", "");
    build(&game, true).unwrap();
    let generated = game.path().join("generated/texts.rc");
    fs::write(&generated, fs::read_to_string(&generated).unwrap().replace('\n', "\r\n")).unwrap();
    build(&game, false).unwrap();
    fs::write(game.path().join("en.ftl"), [CATALOGUE, "plaque-a = New"].concat()).unwrap();
    assert!(build(&game, false).unwrap_err().ends_with("with en.ftl\nRun: UPDATE_RESOURCES=1 cargo check -p go"));
}

#[test]
fn a_dialog_s_text_that_the_catalogue_lacks_fails_the_build() {
    let error = build(&game("", "LTEXT TEXT_DIALOG_A, -1, 0, 0, 100, 8"), true).unwrap_err();
    assert!(error.contains("TEXT_DIALOG_A") && error.contains("go.rc"), "{error}");
}

#[test]
fn a_script_is_checked_under_any_name_and_must_exist() {
    let game = game("dialog-a = Five words", "LTEXT TEXT_DIALOG_A, -1, 0, 0, 8, 8");
    let renamed = game.path().join("weiqi.rc");
    fs::rename(game.path().join("go.rc"), &renamed).unwrap();
    assert!(build(&game, true).unwrap_err().contains("weiqi.rc: \"Five words\" does not fit"));
    fs::remove_file(renamed).unwrap();
    assert!(build(&game, true).unwrap_err().ends_with("has no resource script"));
}

#[test]
fn a_game_cannot_redefine_a_shared_text() {
    assert!(build(&game("dialog-ok = Fine", ""), true).unwrap_err().contains("`dialog-ok` is a shared text already"));
}

#[test]
fn a_text_must_fit_its_control() {
    for (control, fitting, too_small) in [
        ("LTEXT", "40, 8", "39, 8"),
        ("CTEXT", "20, 16", "20, 15"),
        ("PUSHBUTTON", "44, 14", "43, 28"),
        ("RADIOBUTTON", "52, 12", "51, 12"),
    ] {
        let icon = "ICON 1, -1, 0, 0";
        let with = |size| game("dialog-a = Five words", &format!("{icon}\n{control} TEXT_DIALOG_A, 9, 0, 0, {size}"));
        assert_eq!(build(&with(fitting), true), Ok(()), "{control}");
        assert!(build(&with(too_small), true).unwrap_err().contains("\"Five words\" does not fit"), "{control}");
    }
}

#[test]
fn a_game_gets_the_shared_words_for_a_pass_unless_it_has_its_own() {
    let game = game("detail-black-passed = Black is stuck", "");
    build(&game, true).unwrap();
    let script = fs::read_to_string(game.path().join("generated/texts.rc")).unwrap();
    let rows =
        Vec::from_iter(script.lines().map(str::trim).filter(|row| row.starts_with("196") || row.starts_with("197")));
    assert_eq!(rows, ["197, \"Black is stuck\"", "196, \"White passed\""]);
}

/// What rustc says of a game whose script begins with `defines`, and whose Rust has these values.
fn compile(defines: &str, solved: bool, pieces_move: bool, rule_sets: usize, options: usize) -> Result<(), String> {
    let labels = |key: &'static str, count: u8| (1..=count).map(move |number| format!("menu-{key}-{number} = A\n"));
    let game = game(&String::from_iter(labels("new-game", 6).chain(labels("option", 8))), "");
    let script = game.path().join("go.rc");
    fs::write(&script, [defines, &fs::read_to_string(&script).unwrap()].join("\n")).unwrap();
    build(&game, true).unwrap();
    let generated = fs::read_to_string(game.path().join("catalogue.rs")).unwrap();
    let assertions = String::from_iter(generated.lines().filter(|line| line.starts_with("const _")));
    // This stands in for `boardgame`, so that one call of rustc is enough.
    let source = format!(
        "extern crate self as boardgame;
         struct ThisGame;
         trait Game {{
             const SOLVED: bool = {solved};
             const PIECES_MOVE: bool = {pieces_move};
             const EXERCISES: u8 = 0;
             const OPTIONS: &[bool] = &[true; {options}];
         }}
         mod files {{ pub trait Stored {{ const RULES: &[u8] = &[0; {rule_sets}]; }} }}
         impl Game for ThisGame {{}}
         impl files::Stored for ThisGame {{}}
         {assertions}"
    );
    let path = game.path().join("go.rs");
    fs::write(&path, source).unwrap();
    let flags = ["--edition=2024", "--crate-type=lib", "--emit=metadata", "--error-format=short", "--out-dir"];
    let output = Command::new("rustc").args(flags).arg(game.path()).arg(path).output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

#[test]
fn the_script_and_the_rust_must_agree_on_what_the_game_has() {
    let all = "#define SOLVED\n#define PIECES_MOVE\n#define SEVERAL_RULE_SETS\n#define OWN_OPTIONS 2";
    assert_eq!(compile(all, true, true, 2, 2), Ok(()));
    assert_eq!(compile("", false, false, 1, 0), Ok(()));
    let (lacking, excess) = (compile("", true, true, 2, 2).unwrap_err(), compile(all, false, false, 1, 0).unwrap_err());
    for name in ["SOLVED", "PIECES_MOVE"] {
        assert!(lacking.contains(&format!("go.rc must define {name}")), "{lacking}");
        assert!(excess.contains(&format!("go.rc may define {name} only")), "{excess}");
    }
    for count in ["must define OWN_OPTIONS", "must define RULE_SETS"] {
        assert!(lacking.contains(count) && excess.contains(count), "{count}");
    }
    assert!(compile("#define LESSON", false, false, 1, 0).unwrap_err().contains("may define LESSON only"));
}

#[test]
fn the_menus_hold_six_rule_sets_and_eight_options() {
    assert_eq!(compile("#define RULE_SETS 6\n#define OWN_OPTIONS 8", false, false, 6, 8), Ok(()));
    let error = compile("#define RULE_SETS 7\n#define OWN_OPTIONS 9", false, false, 7, 9).unwrap_err();
    assert!(error.contains("only six rule sets") && error.contains("only eight options"), "{error}");
}
