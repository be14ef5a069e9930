//! The bytes of each kind of resource.

mod common;

use common::*;
use ne_format::ResourceId;

#[test]
fn a_menu_has_byte_flags_and_no_header() {
    let script = r#"1 MENU BEGIN
        POPUP "A", GRAYED BEGIN MENUITEM "b\tc", 0x102, CHECKED MENUBREAK  MENUITEM SEPARATOR END
        MENUITEM "D" 3
    END"#;
    assert_eq!(data(script), b"\x11A\0\x48\x02\x01b\tc\0\x80\0\0\0\x80\x03\0D\0");
}

#[test]
fn a_dialog_has_a_heading_and_controls() {
    let script = r#"1 DIALOG 1, 2, 3, 4 CAPTION "Hi" MENU 7 CLASS "Own" {
        LTEXT "a" -1, 5, 6, 7, 8
        CONTROL 32513 -1, "Mine", WS_BORDER | NOT WS_VISIBLE, 1, 1, 1, 1
    }
    7 MENU { MENUITEM "a", 1 }"#;
    let expected = [
        &longs(&[0x80C8_0000])[..],
        &[2],
        &words(&[1, 2, 3, 4]),
        b"\xFF\x07\0Own\0Hi\0",
        &words(&[5, 6, 7, 8, 0xFFFF]),
        &longs(&[0x5002_0000]),
        b"\x82a\0\0",
        &words(&[1, 1, 1, 1, 0xFFFF]),
        &longs(&[0x4080_0000]),
        b"Mine\0\xFF\x01\x7F\0",
    ];
    assert_eq!(data(script), expected.concat());
}

#[test]
fn each_control_statement_has_its_class_and_style() {
    for (statement, style, class) in [
        ("CTEXT \"\", 1, 0, 0, 0, 0", 0x5002_0001, 0x82),
        ("RTEXT \"\", 1, 0, 0, 0, 0, NOT WS_GROUP", 0x5000_0002, 0x82),
        ("ICON \"\", 1, 0, 0", 0x5000_0003, 0x82),
        ("PUSHBUTTON \"\", 1, 0, 0, 0, 0,", 0x5001_0000, 0x80),
        ("DEFPUSHBUTTON \"\", 1, 0, 0, 0, 0, WS_GROUP WS_DISABLED", 0x5803_0001, 0x80),
        ("CHECKBOX \"\", 1, 0, 0, 0, 0", 0x5001_0002, 0x80),
        ("AUTOCHECKBOX \"\", 1, 0, 0, 0, 0", 0x5001_0003, 0x80),
        ("RADIOBUTTON \"\", 1, 0, 0, 0, 0", 0x5000_0004, 0x80),
        ("GROUPBOX \"\", 1, 0, 0, 0, 0", 0x5000_0007, 0x80),
        ("EDITTEXT 1, 0, 0, 0, 0", 0x5081_0000, 0x81),
        ("LISTBOX 1, 0, 0, 0, 0, (NOT LBS_SORT | WS_TABSTOP)", 0x50A1_0001, 0x83),
        ("SCROLLBAR 1, 0, 0, 0, 0, SBS_VERT", 0x5000_0001, b'S'),
        ("CONTROL \"\", 1, button, BS_3STATE, 0, 0, 0, 0", 0x5000_0005, 0x80),
    ] {
        assert_eq!(data(&dialog(statement))[26..31], [longs(&[style]), vec![class]].concat(), "{statement}");
    }
}

#[test]
fn accelerators_take_five_bytes_each() {
    let script = r#"1 ACCELERATORS { "a", 1  "^c", 2  "n", 3, VIRTKEY, CONTROL  VK_F1, 4, VIRTKEY SHIFT NOINVERT }"#;
    assert_eq!(data(script), b"\0a\0\x01\0\0\x03\0\x02\0\x09N\0\x03\0\x87\x70\0\x04\0");
}

#[test]
fn strings_are_stored_in_blocks_of_16() {
    let compiled = compile(r#"STRINGTABLE { 33 "b"  65535, "z" } STRINGTABLE { 32 "a" }"#).unwrap();
    let blocks: Vec<_> = compiled.resources.into_iter().map(|block| (block.name, block.data)).collect();
    let (first, last) = ([&b"\x01a\x01b"[..], &[0; 14]].concat(), [&[0; 15][..], b"\x01z"].concat());
    assert_eq!(blocks, [(ResourceId::Number(3), first), (ResourceId::Number(4096), last)]);
}

#[test]
fn strings_with_no_comma_between_them_are_one() {
    let table = data("#define VERSION \"1.2\"\nSTRINGTABLE { 0, \"Version \" VERSION  1 \"\\1\"\n\"1\" }");
    assert_eq!(table[..15], *b"\x0BVersion 1.2\x02\x011");
    assert_eq!(data(r#"1 MENU { MENUITEM "a" "b" "c", 1 }"#), b"\x80\x01\0abc\0");
}

#[test]
fn a_comma_may_follow_any_keyword() {
    let script = r#"1 MENU, FIXED, { POPUP, "a" { MENUITEM, "b", 1 } } STRINGTABLE, { 1 "c" }
        1 DIALOG, 1, 2, 3, 4 CAPTION, "d" MENU, 1 CLASS, "e" { }"#;
    assert_eq!(compile(script).unwrap().to_res(), compile(&script.replace(',', "")).unwrap().to_res());
}

#[test]
fn raw_data_holds_words_longs_and_text() {
    assert_eq!(data("1 RCDATA { 1, -2, 3L, 010, 'A' }"), [1, 0, 0xFE, 0xFF, 3, 0, 0, 0, 10, 0, 65, 0]);
    assert_eq!(data(r#"1 RCDATA { "é’""\"\\\t\n\r\a\0\1011\x41z;//" }"#), b"\xE9\x92\"\"\\\t\n\r\x08\0A1Az;//");
    assert_eq!(data("1 RCDATA { \"one \\\ntwo\" }"), b"one two");
}

#[test]
fn a_res_file_holds_type_name_flags_and_length() {
    let script = "Book 300 PRELOAD data/a-1.bin\n2 Table FIXED IMPURE \"data\\A-1.BIN\"\n3 RCDATA DISCARDABLE {\"x\"}";
    let compiled = compile_with(script, &[("data/a-1.bin", b"ab")]).unwrap();
    let expected =
        b"\xFF\x2C\x01BOOK\0\x70\0\x02\0\0\0abTABLE\0\xFF\x02\0\0\0\x02\0\0\0ab\xFF\x0A\0\xFF\x03\0\x30\x10\x01\0\0\0x";
    assert_eq!(compiled.to_res(), expected);
}

#[test]
fn fonts_are_listed_in_a_directory() {
    let mut font = [&[0, 1][..], &[0; 120], b"Face\0"].concat();
    font[105] = 122;
    let resources = compile_with("5 FONT a.fnt", &[("a.fnt", &font)]).unwrap().resources;
    assert_eq!(resources[0].data, font);
    assert_eq!((&resources[1].kind, resources[1].flags), (&ResourceId::FONT_DIRECTORY, 0x50));
    assert_eq!(resources[1].data, [&[1, 0, 5, 0], &font[..113], b"\0Face\0"].concat());
}

#[test]
fn the_way_files_are_saved_does_not_matter() {
    let script =
        "#include \"inc/ids.h\"\n#define GO \\\n    (BASE + 1)\nbar MENU\nBEGIN\n    MENUITEM \"Café\", GO\nEND\n";
    let header = "#ifndef BASE\n#define BASE 4\n#endif\n";
    let res = |script: &[u8], header: &[u8]| {
        let compiled = compile_with(script, &[("inc/ids.h", header)]);
        compiled.unwrap_or_else(|error| panic!("{error}")).to_res()
    };
    let expected = b"\xFF\x04\0BAR\0\x30\x10\x08\0\0\0\x80\x05\0Caf\xE9\0";
    let ways: [fn(&str) -> Vec<u8>; 9] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{}\x1A", text.replace('\n', "\r\n").trim_end()).into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.chars().map(|latin1| latin1 as u8).collect(),
        |text| text.replace(' ', "\t").replace('\n', " \n").into(),
        |text| text.replace("MENU", "menu").replace("END", "End").replace("#define", "# DEFINE").into(),
        |text| text.replace("inc/ids.h", r"INC\\IDS.H").into(),
        |text| [b"/* \xD7\xA2\xCA\xCD */ // \xD7\xA2\x81\x5C\n", text.as_bytes()].concat(),
        |text| format!("// 注释 \"it's\n{text}").replace("BASE 4", "BASE 4 ; 四").into(),
    ];
    for save in ways {
        assert_eq!(res(&save(script), &save(header)), expected);
    }
}
