//! What is said about each mistake, and where.

mod common;

use common::*;
use proptest::prelude::*;
use rc::Diagnostic;

fn menu(items: &str) -> String {
    format!("1 MENU BEGIN\n{items} END")
}

fn keys(rows: &str) -> String {
    format!("1 ACCELERATORS BEGIN\n{rows} END")
}

fn assert_marks(diagnostic: &Diagnostic, script: &str, marked: &str, message: &str) {
    assert_eq!(diagnostic.line(), Some(script.lines().count()), "{diagnostic}");
    assert!(diagnostic.marked_text().starts_with(marked), "{diagnostic}");
    assert!(diagnostic.message().contains(message) && diagnostic.remedy().is_some(), "{diagnostic}");
}

/// The comment keeps the script from being one for Microsoft's RC, in which some errors are warnings.
fn error_of(script: &str) -> Diagnostic {
    compile(&format!("{script}\n// a")).unwrap_err()
}

#[test]
fn what_windows_cannot_do_is_an_error() {
    let controls = "LTEXT \"\", -1, 0, 0, 0, 0\n".repeat(255);
    for (script, marked, message) in [
        (menu(r#"POPUP "A" { POPUP "B" { MENUITEM "c", 1 } }"#), "POPUP", "no nested popups"),
        (menu(r#"POPUP "A" { }"#), "{", "cannot be empty"),
        (menu("MENUITEM \"a\", 1\nMENUITEM \"b\", 0x1"), "0x1", "duplicate menu id 1: `1` on line 2 of main.rc"),
        (menu(r#"MENUITEM "é 二", 1"#), "二", "cannot show `二` (U+4E8C)"),
        (menu(r#"MENUITEM "4×4", 1"#), "×", "cannot show"),
        (keys("VK_F4, 1, VIRTKEY, ALT"), "ALT", "ignores ALT"),
        (keys("\"^A\", 1\n1, 2, ASCII"), "1", "duplicate accelerator key"),
        (keys("VK_F4, 1"), "VK_F4", "needs VIRTKEY or ASCII"),
        (keys("\"F4\", 1, VIRTKEY"), "\"F4\"", "is not a key"),
        (dialog(r#"AUTORADIOBUTTON "a", 1, 0, 0, 0, 0"#), "AUTORADIO", "no auto radio button"),
        (dialog(r#"CONTROL "a", 1, "Button", 9, 0, 0, 0, 0"#), "CONTROL", "no auto radio button"),
        (dialog(r#"CONTROL "a", 1, "Button", BS_AUTORADIOBUTTON, 0, 0, 0, 0"#), "BS_AUTO", "has no BS_AUTO"),
        (dialog(r#"RADIOBUTTON "a", 1, 0, 0, 0, 0, 9"#), "RADIOBUTTON", "no button of kind 13"),
        (dialog("COMBOBOX 1, 0, 0, 0, 0"), "COMBOBOX", "no combo box"),
        (dialog("EDITTEXT 1, 0, 0, 0, 0\nPUSHBUTTON \"\", IDOK, 0, 0, 0, 0"), "IDOK", "duplicate control id 1"),
        (dialog(&format!("{controls}EDITTEXT 1, 0, 0, 0, 0")), "EDITTEXT", "at most 255 controls"),
        ("1 DIALOG 0, 0, 9, 9\nFONT 8, \"Helv\" { }".into(), "FONT", "system font"),
        ("1 DIALOG 0, 0, 9, 9\nMENU absent { }".into(), "MENU absent", "no MENU called `ABSENT`"),
        ("a X {1}\nA x {2}".into(), "A", "duplicate X A"),
        ("STRINGTABLE { 1 \"a\" }\nSTRINGTABLE { 1 \"b\" }".into(), "1", "duplicate string id 1"),
        (format!("STRINGTABLE {{ 1 \"{}\" }}", "x".repeat(256)), "\"x", "256 characters"),
        ("32768 X {1}".into(), "32768", "cannot number a resource"),
        ("1 VERSIONINFO".into(), "VERSIONINFO", "does not have this type"),
    ] {
        assert_marks(&error_of(&script), &script, marked, message);
    }
}

#[test]
fn a_slip_in_the_text_is_an_error() {
    for (script, marked, message) in [
        (menu(r#"MENUITEM "a", IDM_GO"#), "IDM_GO", "`IDM_GO` is not defined"),
        (menu(r#"MENUITEM "a", 1, CHEKED"#), "CHEKED", "expected MENUITEM, POPUP or END"),
        (menu(r#"MENUITEM "a, 1"#), "\"a", "not closed"),
        (menu("MENUITEM “a”, 1"), "“a”", "curly"),
        ("1 X { 70000 }".into(), "70000", "16 bits"),
        (menu(r#"MENUITEM "a", 1 / 0"#), "/", "divides by zero"),
        (menu(r#"MENUITEM "a", 12ab"#), "12ab", "not a number"),
        (dialog("EDITTEXT 1, 0, 0, 0"), "END", "expected a height"),
        (dialog("EDITTEXT 1, 0, 0, 0, 0, ES_TYPO"), "ES_TYPO", "not defined"),
        ("1 MENU BEGIN MENUITEM \"a\", 1".into(), "BEGIN", "has no END"),
        ("1 + OFFSET X {1}".into(), "OFFSET", "not defined"),
        ("\n1 ICON art/none.png".into(), "art/none.png", "cannot find"),
        ("#include \"none.h\"".into(), "\"none.h\"", "cannot find"),
        ("1 X {1} /* open".into(), "/*", "not closed"),
        ("#if 1\n#else\n#else".into(), "else", "after the #else"),
        ("#endif".into(), "endif", "no #if"),
        ("#defien A 1".into(), "defien", "not a directive"),
        ("#error too old".into(), "error", "#error too old"),
        ("#define F(a) a\nF(1, 2)".into(), "F(1, 2)", "takes 1 arguments, not 2"),
    ] {
        assert_marks(&error_of(&script), &script, marked, message);
    }
}

#[test]
fn a_missing_quote_or_a_spare_end_is_marked_where_it_is() {
    for (script, marked) in
        [(menu("MENUITEM \"a, 1\nMENUITEM \"b\", 2"), "\"a, 1"), ("1 X {1}\nEND\n2 X {1}".into(), "END")]
    {
        let error = compile(&script).unwrap_err();
        assert_eq!((error.line(), error.marked_text()), (Some(2), marked), "{error}");
    }
}

#[test]
fn what_will_not_look_as_written_gets_a_warning() {
    for (script, marked, message) in [
        (menu(r#"MENUITEM "E&xit", 1"#), "&", "no mnemonics"),
        (menu(r#"MENUITEM "\aHelp", 1"#), "\"\\a", "does not show this title"),
        (menu(r#"MENUITEM "Game", 1 MENUITEM "go", 2"#), "\"go\"", "Alt+G"),
        (dialog(r#"ICON "absent", -1, 0, 0"#), "ICON", "no ICON called `ABSENT`"),
        ("1 DIALOG 0, 0, 9, 9 CAPTION \"a\" STYLE WS_POPUP { }".into(), "CAPTION", "takes this caption away"),
        ("STRINGTABLE { 1 \"a\" }\nSTRINGTABLE PRELOAD { 2 \"b\" }".into(), "2", "that table's options"),
        ("#define A 1\n#define A 1\n#define A 2".into(), "A", "another value"),
        (format!("7 X {{ \"{}\" }}", "x".repeat(65_521)), "7", "a program can load 65520"),
        ("#pragma code_page(1252)".into(), "pragma", "no effect"),
    ] {
        let warnings = compile(&script).unwrap().warnings;
        assert_eq!(warnings.len(), 1, "{script}");
        assert_marks(&warnings[0], &script, marked, message);
    }
    assert_eq!(compile(&menu(r#"MENUITEM "Black & white, R\046D", 1"#)).unwrap().warnings, []);
}

#[test]
fn a_bad_character_is_marked_where_it_is_written() {
    let error = compile_with("#include \"t.h\"\n1 X { T }", &[("t.h", b"\n#define T \"a\xD7\"")]).unwrap_err();
    assert!(error.to_string().contains("t.h:2:13"), "{error}");
}

#[test]
fn an_edit_control_needs_a_heap() {
    let script = dialog("EDITTEXT 1, 0, 0, 0, 0");
    let with_heap = |size| {
        let mut options = rc::Options::default();
        options.heap_size = Some(size);
        rc::compile("a.rc".as_ref(), script.as_bytes(), &options)
    };
    assert_marks(&with_heap(0).unwrap_err(), &script, "EDITTEXT", "needs a heap");
    assert_marks(&with_heap(255).unwrap().warnings[0], &script, "EDITTEXT", "too small");
    assert_eq!(with_heap(256).unwrap().warnings, []);
}

/// The period script without its files, and with the later preprocessor's operators.
fn seed() -> String {
    let lines = include_str!("period.rc").lines().filter(|line| !line.contains(".ico") && !line.contains(".fnt"));
    let later = "#define J(a, b) a ## b #b\n9 RCDATA { J(1, 2), 0 ? 1 : 'a' << 1, \"é\\\n\\x41\", 2L }";
    lines.chain([later]).collect::<Vec<_>>().join("\n")
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_script_is_compiled_or_refused_at_a_line(
        edits in prop::collection::vec((any::<usize>(), any::<usize>(), 0..12usize, any::<Option<u8>>()), 0..4),
    ) {
        let (seed, is_whole) = (seed(), edits.is_empty());
        let mut bytes = seed.as_bytes().to_vec();
        for (at, from, length, byte) in edits {
            let (at, copied) = (at % bytes.len(), seed.bytes().skip(from % seed.len()).take(length));
            bytes.splice(at..bytes.len().min(at + from % 4), copied.chain(byte));
        }
        let outcome = rc::compile("nowhere/main.rc".as_ref(), &bytes, &rc::Options::default());
        prop_assert!(outcome.is_ok() || !is_whole);
        for diagnostic in outcome.map_or_else(|error| vec![error], |compiled| compiled.warnings) {
            prop_assert!(diagnostic.to_string().contains("--> nowhere/main.rc:") && diagnostic.remedy().is_some());
        }
    }
}
