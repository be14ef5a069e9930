//! Odd scripts that Microsoft's RC accepts. The test with the SDK checks that each is in the right list.
#![allow(dead_code, reason = "each test program uses a part of this")]

pub struct Case {
    pub script: String,
    /// An ordinary script that gives the same bytes here.
    pub plain: String,
    /// Part of the warning.
    pub warning: &'static str,
}

/// The files that the scripts name.
pub fn files() -> [(&'static str, Vec<u8>); 10] {
    let bitmap = b"\x02\0\0\0\x01\0\x01\0\x02\0\x01\x01\0\0\0\0\x80\0";
    [
        ("D.BIN", b"data".into()),
        ("LONGNAME", b"data".into()),
        ("EMPTY", Vec::new()),
        ("TEXT.H", b"9 X d.bin\r\n".into()),
        ("TEXT.DLG", b"9 X d.bin\r\n".into()),
        ("CTRL-Z.DLG", b"9 X d.bin\r\n\x1A".into()),
        ("C.INC", b"#define A 7\r\nextern int a;\r\n".into()),
        ("IDS.H", b"#define A 7\r\n".into()),
        ("EXACT.BMP", bitmap.into()),
        ("PADDED.BMP", [&bitmap[..], b"pad"].concat()),
    ]
}

/// As an editor for DOS would save it.
pub fn saved(script: &str) -> Vec<u8> {
    format!("{script}\n").replace('\n', "\r\n").chars().map(|latin1| latin1 as u8).collect()
}

const WHOLE: &str = "?";
const NAME: &str = "? X d.bin";
const TYPE: &str = "1 ? d.bin";
const FILE: &str = "1 X ?";
const ITEM: &str = "1 MENU BEGIN\n? END";
const ID: &str = "1 MENU BEGIN MENUITEM \"a\", ?\nEND";
const STRING: &str = "STRINGTABLE BEGIN 1, \"?\"\nEND";
const KEY: &str = "1 ACCELERATORS BEGIN ? END";
const HEADING: &str = "1 DIALOG 1, 2, 3, 4\n?\nBEGIN END";
const STYLE: &str = "1 DIALOG 1, 2, 3, 4 STYLE ?\nBEGIN END";
const CONTROL: &str = "1 DIALOG 1, 2, 3, 4 BEGIN\n?\nEND";
const CLASS: &str = "1 DIALOG 1, 2, 3, 4 BEGIN CONTROL \"a\", 5, ?, 0, 1, 2, 3, 4 END";
const CONDITION: &str = "#if ?\n1 X d.bin\n#endif";

/// Each row has a frame, two ways to fill its `?`, and the warning.
fn cases(rows: &[(&str, &str, &str, &'static str)]) -> Vec<Case> {
    let case = |&(frame, odd, plain, warning): &(&str, &str, &str, &'static str)| Case {
        script: frame.replace('?', odd),
        plain: frame.replace('?', plain),
        warning,
    };
    rows.iter().map(case).collect()
}

/// These give Microsoft's bytes, and no warning.
pub fn same() -> Vec<Case> {
    let rows = [
        (CONTROL, "EDITTEXT, 7, 4, 4, 60, 12", "EDITTEXT 7, 4, 4, 60, 12"),
        (CONTROL, "LTEXT,, \"a\" 8 4 20 60 8,", "LTEXT \"a\", 8, 4, 20, 60, 8"),
        (CONTROL, "CONTROL, \"a\", 5, edit, 0, 1, 2, 3, 4", "CONTROL \"a\", 5, edit, 0, 1, 2, 3, 4"),
        (CONTROL, "ICON 40000, 5, 1, 2, 3, 4", "ICON -25536, 5, 1, 2, 3, 4"),
        (HEADING, "STYLE, 2", "STYLE 2"),
        (HEADING, "CLASS \"\"", ""),
        (ITEM, "MENUITEM SEPARATOR,", "MENUITEM SEPARATOR"),
        (ITEM, "MENUITEM\x01\"a\"\x0C1", "MENUITEM \"a\", 1"),
        (ID, "1 ; /* a */ , CHECKED", "1"),
        (ID, "1 ; a /* b\n, CHECKED */", "1"),
        (ID, "0o17", "15"),
        (ID, "1 + 15 | 16", "16"),
        (CLASS, "130", "static"),
        (CLASS, r#""\141\\é""#, r#""a\\\351""#),
        (STRING, "Größe ««", r"Gr\366\337e \253\253"),
        (CONDITION, r"'\n' == 10", "1"),
        (NAME, "End", "\"END\""),
        (NAME, "Begin", "\"BEGIN\""),
        (NAME, "Language", "\"LANGUAGE\""),
        (NAME, "@a,b", "\"@A,B\""),
        (NAME, "1,", "1"),
        (NAME, "#include \"c.inc\"\nA", "7"),
        (WHOLE, "1 MenuEx FIXED longname", "1 \"MENUEX\" FIXED d.bin"),
        (TYPE, "VersionInfo", "\"VERSIONINFO\""),
    ];
    cases(&rows.map(|(frame, odd, plain)| (frame, odd, plain, "")))
}

/// These give Microsoft's bytes, but are likely to be slips.
pub fn same_with_warning() -> Vec<Case> {
    cases(&[
        (ID, "65537", "1", "does not fit in 16 bits"),
        (ID, "4294967297", "1", "not a number"),
        (ID, "(5", "5", "expected `)`"),
        (ID, "5)", "5", "closes nothing"),
        (WHOLE, "1 DIALOG 1, (2 (3), 4 { }", "1 DIALOG 1, 2, 3, 4 { }", "expected `)`"),
        (STYLE, "1 |", "1", "expected a style"),
        (STYLE, "1 | | 2", "3", "expected a style"),
        (STYLE, "", "0", "expected a style"),
        (CONTROL, "LTEXT \"a\", 5, 1 -2, 3, 4", "LTEXT \"a\", 5, 1, -2, 3, 4", "starts another number"),
        (WHOLE, "1 DIALOG 1, 2, 3-4 { }", "1 DIALOG 1, 2, 3, -4 { }", "starts another number"),
        (
            CONTROL,
            "LTEXT 7, 5, 1, 2, 3, 4",
            "CONTROL 7, 5, static, WS_GROUP, 1, 2, 3, 4",
            "stored as the control's text",
        ),
        (HEADING, "CAPTION \"a\" CAPTION \"b\"", "CAPTION \"b\"", "CAPTION twice"),
        (HEADING, r#"CAPTION "a\0b""#, "CAPTION \"a\"", "zero byte"),
        (STRING, r"c:\dos", "c:os", "drops this escape"),
        (STRING, r"\9", r"\t", "byte 9"),
        (STRING, "a\n   b", r"a \nb", "goes on in the next line"),
        (WHOLE, "STRINGTABLE { 1 \"a\nb\" 2 \"c\nd\" }", r#"STRINGTABLE { 1 "a \nb" 2 "c \nd" }"#, "goes on"),
        (KEY, "\"ab\", 1", "0x6162, 1, ASCII", "double-byte key"),
        (KEY, "65, 1, ASCII, VIRTKEY", "65, 1, VIRTKEY", "VIRTKEY wins"),
        (NAME, "1st", "1", "taken for `1`"),
        (NAME, "70000", "4464", "taken for `4464`"),
        (NAME, "-1", "\"-1\"", "taken for `-1`"),
        (FILE, "d.binary", "d.bin", "`d.bin` is read"),
        (FILE, "longnameless.", "longname", "`longname` is read"),
        (WHOLE, "1 X empty\n2 X d.bin", "2 X d.bin", "left out"),
        (FILE, "d.bin\nEND", "d.bin", "left over"),
        (FILE, "d.bin\n\x1A2 X d.bin", "d.bin", "Ctrl-Z"),
        (NAME, "#if 1\n1", "1", "not closed"),
        (NAME, "#include \"ids.h\" more\nA", "7", "is ignored"),
        (CONDITION, "1 0", "1", "condition ends"),
        (ID, "1CHECKED", "1, CHECKED", "touches the number"),
        (ID, "1, GRAYED)", "1, GRAYED", "holds no number"),
        (ITEM, "MENUITEM (\"a\"), 1", "MENUITEM \"a\", 1", "holds no number"),
        (NAME, "a{b", "\"A{B\"", "part of the name"),
        (NAME, "#define F(a, b) a b\nF(1)", "1", "takes 2 arguments, not 1"),
        (NAME, "#define F(a) a\nF(1, 2)", "1", "takes 1 arguments, not 2"),
        (WHOLE, "rcinclude text.dlg more", "9 X d.bin", "is ignored"),
    ])
}

/// These give Microsoft's bytes, which will not work as written. No plain script gives the same.
pub fn flawed() -> Vec<Case> {
    let rows = [
        (ITEM, "POPUP \"A\" { POPUP \"B\" { MENUITEM \"c\", 1 } MENUITEM \"d\", 2 }", "no nested popups"),
        (ID, "1 MENUITEM \"b\", 1", "duplicate menu id 1"),
        (KEY, "\"a\", 1 \"a\", 2", "duplicate accelerator key"),
        (CONTROL, "EDITTEXT 5, 1, 2, 3, 4 EDITTEXT 5, 1, 2, 3, 4", "duplicate control id 5"),
        (CONTROL, "CONTROL \"a\", 5, button, 9, 1, 2, 3, 4", "no auto radio button"),
        (CONTROL, "CONTROL \"a\", 5, button, 13, 1, 2, 3, 4", "no button of kind 13"),
        (CONTROL, "LTEXT \"ÿab\", 5, 1, 2, 3, 4", "start of a number"),
        (CLASS, "\"ComboBox\"", "no combo box"),
        (CLASS, "7", "class like this"),
        (CLASS, "132", "class like this"),
        (CLASS, "\"\"", "class like this"),
        (HEADING, "MENU absent", "would hang"),
        (STRING, "4×4", "cannot show `×`"),
        (STRING, "äº\u{8C}", "cannot show `二`"),
        (NAME, "aé", "cannot be a name"),
        (TYPE, "6", "makes this type itself"),
    ];
    cases(&rows.map(|(frame, odd, warning)| (frame, odd, odd, warning)))
}

/// These give other bytes than Microsoft's.
pub fn different() -> Vec<Case> {
    cases(&[
        (ID, "16 | 1 + 15", "16", "this is 16, as in C, but 32 in Microsoft's RC"),
        (ID, "5 | (3 + 1)", "5", "but 8"),
        (ID, "1 ; art/*.ico\n, GRAYED /* a */", "1, GRAYED", "comment of several lines"),
        (STYLE, "1/**/2", "3", "joins the words"),
        (WHOLE, "a!/**/b FIXED d.bin", "a! b FIXED d.bin", "joins the words"),
        (STYLE, "1 || 2", "1", "the style 0x3, not 0x1"),
        (STYLE, "7 | NOT (1 | 2)", "4", "the style 0x6"),
        (STYLE, "3 - 1", "2", "the style 0x3"),
        (CONTROL, "LTEXT \"a\", 5, 10-1, 2, 3, 4", "LTEXT \"a\", 5, 9, 2, 3, 4", "no subtraction"),
        (CONTROL, "ICON \"\", 5-1-2, 3, 4", "ICON \"\", 2, 3, 4", "no subtraction"),
        (CONTROL, "LTEXT \"a\", 5, 1, +2, 3, 4, 16", "LTEXT \"a\", 5, 1, 2, 3, 4, 16", "number before the comma"),
        (WHOLE, "1 DIALOG 1, 2, 3, 4 + 5 { }", "1 DIALOG 1, 2, 3, 9 { }", "to its width"),
        (STRING, r"a\nb", r"a\012b", "drops this escape"),
        (STRING, r"\x41", "A", "drops this escape"),
        (STRING, r"\1011", "A1", "byte 9"),
        (STRING, r"a\0b", r"a\000b", "at a zero byte"),
        (STRING, "a\tb", r"a\tb", "tab into spaces"),
        (STRING, "a\\\nb", "ab", "keeps this line break"),
        (NAME, "0x10", "16", "the name `0x10`"),
        (NAME, "(5)", "5", "the name `(5)`"),
        (NAME, "5+1", "6", "the number 5"),
        (NAME, "\"a\"", "a", "the name `\"a\"`"),
        (NAME, "a,", "a", "the name `a,`"),
        (NAME, "IDCANCEL", "2", "unless a header defines it"),
        (TYPE, "RCDATA", "10", "the name `RCDATA`"),
        (NAME, "#define b 5\na.b", "\"a.b\"", "expands the macro `b`"),
        (WHOLE, "rcinclude ctrl-z.dlg\n1 X d.bin", "9 X d.bin 1 X d.bin", "stops at this file's Ctrl-Z"),
        (HEADING, "CLASS 8 CLASS \"a\"", "CLASS \"a\"", "stores 0"),
        (
            CONTROL,
            "ICON 32513, 5, 1, 2, 3, 4 EDITTEXT 6, 1, 2, 3, 4",
            "ICON 32513, 5, 1, 2, 3, 4 CONTROL \"\", 6, edit, 0x810000, 1, 2, 3, 4",
            "as its text",
        ),
        (
            WHOLE,
            "#include <windows.h>\n1 DIALOG 1, 2, 3, 4 STYLE WS_BORDER | NOT WS_POPUPWINDOW { }",
            "1 DIALOG 1, 2, 3, 4 STYLE 0 { }",
            "the style 0x880000",
        ),
        (NAME, "#if 0\n#\n1 X d.bin\n#else\n#\n2 X d.bin\n#endif\n#\n3", "2 X d.bin 3", "misses a directive"),
        (WHOLE, "#define A \"a/*b*/\"\nSTRINGTABLE { 1 A }", "STRINGTABLE { 1 \"a/*b*/\" }", "within this string"),
        (
            WHOLE,
            "#define A 5 ; a\n1 MENU { MENUITEM \"a\", A, GRAYED\n}",
            "1 MENU { MENUITEM \"a\", 5, GRAYED }",
            "`;`",
        ),
        (WHOLE, "#define F(a) \"a\"\nSTRINGTABLE { 1 F(b) }", "STRINGTABLE { 1 \"a\" }", "puts the argument"),
        (NAME, "#define IDOK 5\n#include <windows.h>\nIDOK", "5", "define this again"),
        (CONDITION, "1 != 2 == 0", "0", "two comparisons"),
        (WHOLE, "#define T 51\na' T d.bin", "a' 51 d.bin", "after an apostrophe"),
        (CONDITION, "65536", "1", "in 16 bits"),
        (CONDITION, "200 * 200 > 0", "1", "in 16 bits"),
        (CONDITION, "defined(IDOK)", "1", "only if a header defines it"),
        (WHOLE, "#include \"text.dlg\"", "9 X d.bin", "only the directives"),
        (WHOLE, "rcinclude text.h", "", "compiles this file's text"),
        (WHOLE, "1 X d.bin 1 X exact.bmp", "1 X d.bin", "duplicate X 1"),
        (WHOLE, "1 ICON d.bin", "", "not an image"),
        (WHOLE, "1 FONT d.bin", "", "not a font"),
        (WHOLE, "1 d.bin", "", "no type"),
        (NAME, "40000", "7232", "cannot number a resource"),
        (NAME, "KANJI 129, 159, 224, 252\n1", "1", "one character set"),
        (NAME, "; a\r1", "1", "CR alone"),
        (STRING, "Ã©", "é", "each byte"),
        (
            CONTROL,
            "LTEXT \"a\", 5, 1, 2, 3, 4 LISTBOX 6, 1, 2, 3, 4",
            "LTEXT \"a\", 5, 1, 2, 3, 4 CONTROL \"\", 6, listbox, LBS_STANDARD, 1, 2, 3, 4",
            "left in memory",
        ),
        (WHOLE, "1 BITMAP padded.bmp", "1 BITMAP exact.bmp", "copies the 3 bytes"),
    ])
}
