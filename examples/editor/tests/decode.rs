//! A text opens the same however it was saved, and what the editor would lose of it is known.

#[path = "../src/decode.rs"]
mod decode;

use decode::Losses;

fn open(file: &[u8]) -> Option<(Vec<u8>, Losses)> {
    let mut text = Vec::new();
    let losses = decode::decode(file.iter().copied(), |piece| {
        text.extend(piece);
        Ok(())
    });
    Some((text, losses.ok()?))
}

/// The text in UTF-8 and in both kinds of UTF-16, each with its mark.
fn in_unicode(text: &str) -> [Vec<u8>; 3] {
    let text = format!("\u{FEFF}{text}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    [text.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
}

#[test]
fn every_way_to_save_a_text_gives_the_same() {
    let expected = b"caf\xE9\r\n\r\n\x1Ab\r\n".to_vec();
    for line_end in ["\r\n", "\n", "\r"] {
        for ending in [&b""[..], b"\x1A"] {
            let text = "café\n\n\x1Ab\n".replace('\n', line_end);
            let ansi = Vec::from_iter(text.chars().map(|character| character as u8));
            assert_eq!(open(&[&ansi, ending, ending].concat()), Some((expected.clone(), Losses::default())));
            for file in in_unicode(&text) {
                let losses = Losses { unicode: true, ..Losses::default() };
                assert_eq!(open(&[&file, ending].concat()), Some((expected.clone(), losses)), "{file:x?}");
            }
        }
    }
}

#[test]
fn each_loss_has_its_warning() {
    for file in in_unicode("二\t😀!") {
        let (text, losses) = open(&file).unwrap();
        assert_eq!((&text[..], losses.warnings().count()), (&b"?\t?!"[..], 3));
    }
    let (text, losses) = open(b"\xEF\xBB\xBF\xE9a\xA9").unwrap();
    assert!(text == b"?a?" && losses.characters && !losses.tabs);
}

#[test]
fn short_files_and_unmarked_utf8_stay_as_they_are_and_a_nul_is_refused() {
    for file in [&b""[..], b"a", b"\xFF", b"\xEF\xBB", "二é".as_bytes()] {
        assert_eq!(open(file), Some((file.into(), Losses::default())));
    }
    assert_eq!(open(b"a\0b"), None);
}
