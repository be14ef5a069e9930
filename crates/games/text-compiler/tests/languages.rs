//! The games' translations, and each mistake that fails a build.

use std::fs;
use std::path::Path;

use text_compiler::{Diagnostic, Translation};

#[test]
fn the_games_languages_are_whole() {
    let languages = Translation::all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap();
    assert!(["zh", "zh-tw"].iter().all(|tag| languages.iter().any(|language| language.tag == *tag)));
    for language in languages {
        language.to_bytes().unwrap_or_else(|error| panic!("{error}"));
        let missing = Vec::from_iter(language.missing().map(|text| &text.english.key));
        assert!(missing.is_empty(), "{}.ftl lacks {missing:?}", language.tag);
        assert!(language.unused.is_empty(), "{}.ftl has no use for {:?}", language.tag, language.unused);
    }
}

const ENGLISH: &str = "label-language = English\nplaque-hint = Hint: { $move }\nmenu-save = Save\ndialog-save = Save\n";
const GERMAN: &str = "label-language = Deutsch\nplaque-hint = Tipp: { $move }\nmenu-save = Übernehmen\n";

fn german(catalogue: impl AsRef<[u8]>) -> Result<(Translation, Vec<u8>), Diagnostic> {
    let games = tempfile::tempdir().unwrap();
    let texts = games.path().join("texts");
    fs::create_dir(&texts).unwrap();
    fs::write(texts.join("en.ftl"), ENGLISH).unwrap();
    fs::write(texts.join("de.ftl"), catalogue).unwrap();
    let language = Translation::all(games.path())?.remove(0);
    language.to_bytes().map(|bytes| (language, bytes))
}

#[test]
fn a_catalogue_alone_makes_a_language_and_what_it_lacks_is_reported() {
    let (language, _) = german(format!("{GERMAN}menu-gone = Weg\n")).unwrap();
    assert_eq!((language.name(), language.file_name().as_str()), ("Deutsch", "DE.LNG"));
    assert_eq!(Vec::from_iter(language.missing().map(|text| &text.english.key)), ["dialog-save"]);
    assert_eq!(language.unused, ["menu-gone"]);
}

#[test]
fn the_way_a_translation_was_saved_makes_no_difference() {
    let utf16 = Vec::from_iter(format!("\u{FEFF}{GERMAN}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [utf16, GERMAN.replace('\n', " \r\n").into(), format!("\u{FEFF}{GERMAN}\x1A").into()] {
        assert_eq!(german(bytes).unwrap().1, german(GERMAN).unwrap().1);
    }
}

#[test]
fn a_mistake_names_its_line() {
    for (good, bad, line, message) in [
        ("{ $move }", "hier", 2, "lacks `$move`"),
        ("$move", "$count", 2, "holds `$count`"),
        ("Tipp:", "Ein Vorschlag:", 2, "there is room for 15"),
        ("Tipp", "提示", 2, "no glyph for `提`"),
        ("nehmen\n", "nehmen\ndialog-save = Sichern\n", 4, "cannot tell the two apart"),
        ("label-language = Deutsch", "", 1, "must name the language"),
    ] {
        let error = german(GERMAN.replace(good, bad)).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(message), "{error}");
    }
}
