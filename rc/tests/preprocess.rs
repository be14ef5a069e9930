//! Directives, macros, expressions and their limits.

mod common;

use common::*;

fn value(definitions: &str, expression: &str) -> Vec<u8> {
    data(&format!("{definitions}\n1 RCDATA {{ {expression} }}"))
}

#[test]
fn expressions_have_the_precedence_of_c() {
    for (expression, expected) in [
        ("1 + 2 * 3", 7),
        ("7 - 2 - 1", 4),
        ("1 | 6 & 3 ^ 8", 11),
        ("1 << 4 + 1 >> 2", 8),
        ("-(7 / 2) + 7 % 4 + ~0", 0xFFFF),
        ("!0 + (2 > 1) + (1 >= 2) + (3 == 3) + (3 != 3)", 3),
        ("0 && 1 / 0 || 2", 1),
        ("0 ? 1 / 0 : 1 ? 5 : 6", 5),
        ("(BYTE)0x1FF + 1", 0x100),
        ("(char)0x80 / 2 + (unsigned char)-1", 191),
        ("(WORD)((DWORD)-1 >> 20)", 0xFFF),
        ("(int)((long int)0xFFFF0000 >> 20)", 0xFFFF),
    ] {
        assert_eq!(value("", expression), words(&[expected]), "{expression}");
    }
}

#[test]
fn a_cast_sets_the_width_of_raw_data() {
    assert_eq!(value("", "(DWORD)1, (unsigned long)2, (WORD)3L"), words(&[1, 0, 2, 0, 3]));
}

#[test]
fn macros_expand_as_in_c() {
    assert_eq!(value("#define A B + 1\n#define B 2", "A * 2"), words(&[4]));
    assert_eq!(value("#define ADD(a, b) (a + b)\n#define F ADD", "F(ADD(1, 2),\n(4))"), words(&[7]));
    assert_eq!(value("#define NONE() 3\n#define P (4)", "NONE(), P"), words(&[3, 4]));
    assert_eq!(value("#define ID_7 9\n#define JOIN(a, b) a ## b", "JOIN(ID_, 7), JOIN(, 2)"), words(&[9, 2]));
    assert_eq!(value("#define TEXT(a) #a\n#define B 1", r#"TEXT(B  + "c")"#), br#"B + "c""#);
    assert_eq!(value("#define A 1\n#undef A\n#define A 2", "A"), words(&[2]));
    assert_eq!(compile("#define A B\n#define B A\nA RCDATA {1}").unwrap().resources[0].name.to_string(), "A");
}

#[test]
fn conditionals_choose_one_branch() {
    let script = "#define TWO 2
        #if defined ONE || UNKNOWN
            #error wrong
        #elif defined(TWO) && TWO * 4 == 010
            #ifndef RC_INVOKED
                it's \"not closed
                #if 1 / 0
                #endif
            #else
                #define RESULT 5
            #endif
        #elif 1
            #error wrong
        #else
            #bogus
        #endif";
    assert_eq!(value(script, "RESULT"), words(&[5]));
}

#[test]
fn ids_are_the_numbers_that_the_script_and_its_headers_define() {
    let header =
        b"#pragma once\n#define FIRST 0x10\nint f(char c); int g; /* C,\n#define HIDDEN 1 */\n#define CALL(x) x\n";
    let script =
        "#include <windows.h>\n#include \"ids.h\"\n#include \"ids.h\"\n#define NEXT (FIRST + 1)\n#define NONE -1
        #define STYLES WS_POPUP\n#define TITLE \"t\"\n#define EMPTY\n#define BROKEN CALL(\n#define type IDOK";
    let compiled = compile_with(script, &[("ids.h", header)]).unwrap();
    let ids: Vec<_> = compiled.ids.iter().map(|id| (id.name.as_str(), id.value)).collect();
    assert_eq!(ids, [("FIRST", 16), ("NEXT", 17), ("NONE", 0xFFFF), ("type", 1)]);
    assert!(compiled.ids_as_rust().contains("pub const NEXT: u16 = 17;\n"));
    assert!(compiled.ids_as_rust().contains("pub const r#type: u16 = 1;\n"));
    assert_eq!(compiled.files.iter().map(|path| path.file_name().unwrap()).collect::<Vec<_>>(), ["main.rc", "ids.h"]);
}

#[test]
fn an_included_script_finds_files_beside_itself() {
    let files: [(&str, &[u8]); 3] = [("a/b.dlg", b"1 X d.bin"), ("a/d.bin", b"inner"), ("d.bin", b"outer")];
    for include in [r"rcinclude a\b.dlg", "#include \"a/b.dlg\"", "#define F \"a/b.dlg\"\n#include F"] {
        let resources = compile_with(format!("{include}\n2 X d.bin"), &files).unwrap().resources;
        assert_eq!([&resources[0].data, &resources[1].data], [b"inner", b"outer"]);
    }
}

#[test]
fn include_folders_are_searched_last() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("ids.h"), "#define A 3").unwrap();
    let mut options = rc::Options::default();
    options.include_dirs.push(folder.path().to_owned());
    assert_eq!(rc::compile("nowhere/a.rc".as_ref(), b"#include <IDS.H>", &options).unwrap().ids[0].value, 3);
}

#[test]
fn an_include_cycle_is_an_error_unless_a_guard_ends_it() {
    let error = compile_with("#include \"a.h\"", &[("a.h", b"#include \"b.h\""), ("b.h", b"\n#include \"./A.H\"")]);
    let error = error.unwrap_err();
    assert!(error.message().starts_with("include cycle") && error.path().ends_with("b.h"), "{error}");
    let guarded = b"#ifndef A\n#define A 1\n#include \"a.h\"\n#endif";
    assert_eq!(compile_with("#include \"a.h\"", &[("a.h", guarded)]).unwrap().ids.len(), 1);
}

#[test]
fn input_past_a_limit_is_refused() {
    let lines = |count: usize, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    let doubling = lines(40, |n| format!("#define M{n} M{0} M{0}\n", n + 1));
    let nested = |open: &str, close: &str| format!("1 RCDATA {{ {}1{} }}", open.repeat(100), close.repeat(100));
    for (script, limit) in [
        (format!("{doubling}M0"), "1048576 bytes"),
        (format!("{doubling}#define M40"), "1048576 bytes"),
        (format!("#define D(a) a ## a\n#define E(a) D(a)\n{}x{}", "E(".repeat(30), ")".repeat(30)), "1048576 bytes"),
        (lines(100, |n| format!("#define M{n} M{}\n", n + 1)), "limit of 64"),
        (format!("#define F(a) a\n{}", nested("F(", ")")), "limit of 64"),
        (nested("(", ")"), "limit of 64"),
        (format!("1 MENU {{ MENUITEM \"a\", {}1 }}", "(".repeat(100)), "limit of 64"),
        (format!("1 DIALOG 0, 0, 9, 9 STYLE {}1 {{ }}", "(".repeat(100)), "limit of 64"),
        (nested("~", ""), "limit of 64"),
        (nested("0 ? 0 : ", ""), "limit of 64"),
        (",".repeat(500_000), "500000 tokens"),
        ("#if 1\n".repeat(65), "limit of 64"),
        ("#include \"empty.h\"\n".repeat(1001), "1000 includes"),
        ("#include \"long.h\"\n".repeat(5), "4194304 bytes"),
        (lines(17, |n| format!("{n} X long.h\n")), "16777216 bytes"),
        (lines(4097, |n| format!("{n} X {{1}}\n")), "4096 resources"),
    ] {
        let long = format!("/*{}*/", "x".repeat(1 << 20));
        let error = compile_with(&script, &[("empty.h", b""), ("long.h", long.as_bytes())]).unwrap_err();
        assert!(error.message().contains(limit), "{limit}: {error}");
    }
}
