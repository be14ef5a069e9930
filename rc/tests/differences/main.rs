//! What Microsoft's RC accepts gives its bytes here, or a warning.

mod cases;
#[path = "../common/mod.rs"]
mod common;

use rc::Compiled;

fn compile(script: &str) -> Compiled {
    let files = cases::files();
    let files = files.each_ref().map(|(name, bytes)| (*name, bytes.as_slice()));
    common::compile_with(cases::saved(script), &files).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn an_odd_but_legal_script_gives_the_bytes_of_a_plain_one() {
    for case in cases::same() {
        let compiled = compile(&case.script);
        assert_eq!((compiled.to_res(), compiled.warnings), (compile(&case.plain).to_res(), vec![]), "{}", case.script);
    }
}

#[test]
fn a_slip_or_a_difference_gets_a_warning() {
    for case in cases::same_with_warning().into_iter().chain(cases::different()) {
        let compiled = compile(&case.script);
        assert_eq!(compiled.to_res(), compile(&case.plain).to_res(), "{}", case.script);
        let warnings: Vec<_> = compiled.warnings.iter().map(rc::Diagnostic::message).collect();
        assert!(warnings.iter().any(|warning| warning.contains(case.warning)), "{}: {warnings:?}", case.script);
    }
}

#[test]
fn a_flaw_is_a_warning_where_microsoft_s_rc_accepts_it_and_otherwise_an_error() {
    for case in cases::flawed() {
        let warnings = compile(&case.script).warnings;
        assert!(warnings[0].message().contains(case.warning), "{}: {warnings:?}", case.script);
        let error = common::compile_with(cases::saved(&(case.script + "\n// a")), &[("D.BIN", b"data")]).unwrap_err();
        assert_eq!(error.message(), warnings[0].message());
    }
}

#[test]
fn a_script_that_microsoft_s_rc_cannot_compile_is_not_warned_of_differences() {
    let table = r#"STRINGTABLE { 1, "a\nb" }"#;
    assert_eq!(compile(table).warnings.len(), 1);
    for extension in [
        "// a",
        "1 X { 1 }",
        "STRINGTABLE { 2, \"b\" }",
        "1 MENU { MENUITEM \"a\" \"b\", 1 }",
        "1 MENU { MENUITEM \"a\", 2 * 3 }",
        &common::dialog("SCROLLBAR 1, 0, 0, 0, 0"),
    ] {
        assert_eq!(compile(&format!("{table}\n{extension}")).warnings, [], "{extension}");
    }
    assert_eq!(compile(&format!("{table}\n#if 0\n// a\n#endif")).warnings.len(), 1);
    assert_eq!(compile("// a\n1 MENU { MENUITEM \"a\", 16 | 1 + 15 }").warnings.len(), 1);
}
