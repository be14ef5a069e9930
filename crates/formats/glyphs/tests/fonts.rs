//! Fonts as people have them, and the bytes that are made of them.

use glyphs::{Error, Font, Glyph, Key, LanguageFile, Subset};

/// Two bars, and a corner that hangs below the baseline.
const BDF: &str = "STARTFONT 2.1\nCHARSET_REGISTRY \"ISO10646\"\n\
    STARTCHAR two\nENCODING 20108\nDWIDTH 4 0\nBBX 3 3 0 0\nBITMAP\nE0\n00\nE0\nENDCHAR\n\
    STARTCHAR stop\nENCODING 12290\nDWIDTH 3 0\nBBX 2 2 1 -1\nBITMAP\n80\nC0\nENDCHAR\nENDFONT\n";

fn font(bytes: impl AsRef<[u8]>) -> Result<Font, source_text::Diagnostic> {
    Font::from_bytes("font.bdf".as_ref(), bytes.as_ref())
}

#[test]
fn both_formats_give_pixels_from_the_baseline() {
    assert_eq!(font(BDF).unwrap().glyph('。'), Some(Glyph { advance: 3, ink: vec![(1, -1), (1, 0), (2, 0)] }));
    let hex = format!("0416:{}8100{}", "00".repeat(13), "00");
    assert_eq!(font(hex).unwrap().glyph('Ж'), Some(Glyph { advance: 8, ink: vec![(0, -1), (7, -1)] }));
}

#[test]
fn the_way_a_font_was_saved_makes_no_difference() {
    let utf16 = Vec::from_iter(format!("\u{FEFF}{BDF}").encode_utf16().flat_map(u16::to_le_bytes));
    let written = font(BDF).unwrap().to_bdf("Test", "Free", "二。x".chars());
    for bytes in [utf16, BDF.replace('\n', " \r\n\r\n").into(), format!("\u{FEFF}{BDF}\x1A").into(), written.into()] {
        assert_eq!(font(bytes).unwrap(), font(BDF).unwrap());
    }
}

#[test]
fn a_mistake_names_its_line() {
    for (good, bad, line, message) in [
        ("ISO10646", "GB2312", 2, "not Unicode's"),
        ("BBX 3 3 0 0", "BBX 3 3", 6, "4 whole numbers"),
        ("00\n", "0G\n", 9, "not a row of 3 pixels"),
        ("00\n", "", 7, "2 rows follow"),
        ("ENDFONT\n", "", 16, "cut short"),
        ("STARTFONT", "OTTO", 1, "not a font"),
    ] {
        let error = font(BDF.replace(good, bad)).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(message), "{error}");
    }
}

#[test]
fn a_subset_has_one_cell_for_all_its_glyphs() {
    let bytes = Subset::new(&font(BDF).unwrap(), &['二', '。']).unwrap().to_bytes();
    assert_eq!(bytes, [2, 0, 3, 4, 3, 3, 4, 0b1110_0011, 0b1000_0000, 0x83, 0b0000_0001, 0b0011_0000]);
    assert_eq!(Subset::new(&font(BDF).unwrap(), &['三']).unwrap_err(), Error::Missing('三'));
    let wide = font(BDF.replace("BBX 2 2 1 -1", "BBX 2 2 15 -1")).unwrap();
    assert_eq!(Subset::new(&wide, &['二', '。']).unwrap_err(), Error::TooLarge('。'));
}

#[test]
fn a_language_file_stores_a_text_once_with_a_byte_for_each_common_glyph() {
    let texts = [(Key::of_label(b"Two."), "二é二。".into()), (Key::of_string(7, b"Two."), "二é二。".into())].into();
    let bytes = LanguageFile { name: "二".into(), stamp: 0x1234, texts }.to_bytes(&font(BDF).unwrap()).unwrap();
    assert_eq!(bytes[..8], *b"LNG\x1A\x02\x00\x34\x12");
    let table = &bytes[24 + 32 + 32..];
    assert_eq!((table[0], &table[5..7], &table[10..12]), (2, &[12, 0][..], &[12, 0][..]));
    assert_eq!(table[12..18], [0x80, 0x0F, 0xE9, 0x80, 0x81, 0]);
}
