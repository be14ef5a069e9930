//! Decoding, finding and pointing.

use std::fs;
use std::path::Path;

use source_text::{MAX_SOURCE_SIZE, Source, find_file};

fn decode(bytes: &[u8]) -> String {
    Source::from_bytes(Path::new("a.rc"), bytes).text().to_owned()
}

#[test]
fn every_way_of_saving_gives_the_same_text() {
    let text = "A \"Größe ção\"\n\tB\n";
    let marked = format!("\u{FEFF}{text}");
    let ways: [Vec<u8>; 14] = [
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("{text}\x1A").into(),
        format!("{}\x1A\x1A\0\0", text.trim_end()).into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.chars().flat_map(|character| u32::from(character).to_le_bytes()).collect(),
        text.chars().map(|latin1| latin1 as u8).collect(),
    ];
    for bytes in ways {
        assert_eq!(decode(&bytes), text, "{}", bytes.escape_ascii());
    }
}

#[test]
fn what_is_not_utf_8_is_latin_1() {
    assert_eq!(decode(b"\"Gr\xF6\xDFe\"\n\"\xAB\xAB\" \"\xE4\xF6\xFC\xDF\xE9\""), "\"Größe\"\n\"««\" \"äöüßé\"\n");
    // The last two letters are also a character of UTF-8.
    assert_eq!(decode(b"\xABCAF\xC9\xBB"), "«CAFÉ»\n");
    assert_eq!(decode(b"\"\xC3\xA9\" ; \xD7\xA2\xCA\xCD\n\"\xC3\xA9\""), "\"é\" ; ×¢ÊÍ\n\"é\"\n");
}

#[test]
fn a_diagnostic_shows_the_line_and_the_remedy() {
    let source = Source::from_bytes(Path::new("a.rc"), b"one\r\ntwo three\r\n");
    let shown = source.diagnostic(8..13, "too many").with_remedy("stop at two").to_string();
    assert_eq!(shown, "too many\n --> a.rc:2:5\n  |\n2 | two three\n  |     ^^^^^\n  |\n  = help: stop at two");
    assert_eq!(source.diagnostic(14..14, "at the end").line(), Some(2));
}

#[test]
fn a_diagnostic_keeps_only_part_of_a_huge_line() {
    let source = Source::from_bytes(Path::new("a.rc"), format!("\n{0}here{0}", "é".repeat(100_000)).as_bytes());
    let diagnostic = source.diagnostic(200_001..200_005, "far out");
    assert_eq!(diagnostic.marked_text(), "here");
    assert!(diagnostic.to_string().contains("a.rc:2:100001"), "{diagnostic}");
    assert!(format!("{diagnostic:?}").len() < 2000);
}

#[test]
fn files_are_found_as_dos_finds_them() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Art 图/Icon.png");
    fs::create_dir(file.parent().unwrap()).unwrap();
    fs::write(&file, "it").unwrap();
    for name in ["Art 图/Icon.png", r"ART 图\ICON.PNG", r".\art 图\\icon.png", r"art 图\..\art 图\icon.png"] {
        assert_eq!(fs::read(find_file(folder.path(), name).unwrap().unwrap()).unwrap(), b"it");
    }
    assert_eq!(find_file(folder.path(), "art 图/other.png").unwrap(), None);
}

#[test]
#[cfg(target_os = "linux")]
fn two_files_that_differ_in_case_are_not_guessed_between() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["ids.h", "IDS.H"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    assert_eq!(find_file(folder.path(), "IDS.H").unwrap(), Some(folder.path().join("IDS.H")));
    assert_eq!(find_file(folder.path(), "Ids.h").unwrap_err().to_string(), "it could be `IDS.H` or `ids.h`");
}

#[test]
fn only_ordinary_files_within_the_limit_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("big.rc");
    fs::File::create(&path).unwrap().set_len(MAX_SOURCE_SIZE as u64 + 1).unwrap();
    assert_eq!(Source::read(&path).unwrap_err().to_string(), "it is larger than the limit of 2097152 bytes");
    assert_eq!(Source::read(folder.path()).unwrap_err().to_string(), "it is not an ordinary file");
}
