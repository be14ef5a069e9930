//! Good catalogues, and each mistake that fails a build.

use text_compiler::{Catalogue, Diagnostic, Scope, wrapped_lines};

const GAME: &str = "label-title = Café\ndetail-how-to-move =\n    Pick one,\n    then go\n";

fn compile(bytes: impl AsRef<[u8]>, scope: Scope) -> Result<Catalogue, Diagnostic> {
    Catalogue::from_bytes("en.ftl".as_ref(), bytes.as_ref(), scope)
}

/// The message about `entry`, which must point at its line.
fn mistake(entry: &str) -> String {
    let error = compile(format!("cause-long = {}\n{entry}\n", ["word"; 11].join(" ")), Scope::Shared).unwrap_err();
    assert_eq!(error.line(), Some(2), "{error}");
    error.message().into()
}

#[test]
fn a_game_s_texts_get_their_numbers_templates_and_types() {
    let more = "plaque-score = { $move }: { $count }\nmenu-wide = Wide{ \" \" }\nplaque-plain = Plain\n";
    let catalogue = compile([GAME, more].concat(), Scope::Game).unwrap();
    let found = Vec::from_iter(catalogue.entries.iter().map(|entry| (entry.number, entry.template())));
    let wanted: [(u16, &[u8]); 5] =
        [(198, b"Caf\xE9"), (199, b"Pick one,\nthen go"), (200, b"\x02: \x01"), (2000, b"Wide "), (201, b"Plain")];
    assert_eq!(found, wanted.map(|(number, bytes)| (number, bytes.to_vec())));
    assert!(catalogue.to_rust().contains("const SCORE: ::texts::TextId<(::texts::Number, ::texts::Literal)> ="));
}

#[test]
fn the_shared_texts_go_on_past_the_numbers_that_games_use() {
    let texts = String::from_iter((0..300).map(|index| format!("plaque-n{index} = A\n")));
    let numbers = Vec::from_iter(compile(texts, Scope::Shared).unwrap().entries.iter().map(|entry| entry.number));
    assert_eq!(numbers, Vec::from_iter((1..176).chain(3008..3133)));
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    let clean = compile(GAME, Scope::Game).unwrap().to_rust();
    let utf16 = format!("\u{FEFF}{GAME}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = GAME.chars().map(|character| character as u8).collect();
    let texts = [format!("\u{FEFF}{GAME}"), GAME.replace('\n', "\r\n"), GAME.replace('\n', "  \n"), GAME.trim().into()];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        assert_eq!(compile(&bytes, Scope::Game).unwrap().to_rust(), clean, "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_missing_text_is_refused() {
    let error = compile("label-title = Go\n", Scope::Game).unwrap_err();
    assert_eq!(error.message(), "`detail-how-to-move` is missing, and every game needs it");
    assert!(mistake("plaque-empty =").contains("Expected a message field for \"plaque-empty\""));
}

#[test]
fn a_wrong_placeholder_is_refused() {
    assert_eq!(mistake("notice-a = Ask { $playr }."), "there is no placeholder `$playr`");
    assert_eq!(mistake("menu-a = Ask { $name }"), "`menu-a` holds `$name`, which a menu cannot show");
    assert!(mistake("notice-a = { $name } and { $player }").contains("only one value of each kind"));
    assert!(mistake("notice-a = Ask { player }.").contains("a part of Fluent that the games do not have"));
    assert!(mistake("notice-a = Ask { $player.").starts_with("this is not Fluent"));
}

#[test]
fn a_text_that_is_too_long_for_its_place_is_refused() {
    assert!(compile("plaque-a = 123456789012345\nplaque-b = 123456789012{ $count }\n", Scope::Shared).is_ok());
    assert_eq!(
        mistake("plaque-a = 1234567890123456"),
        "`plaque-a` does not fit a plaque: a line takes 16 characters, and there is room for 15"
    );
    assert!(mistake("plaque-a = 1234567890123{ $count }").contains("placeholders are filled: a line takes 16"));
    assert!(mistake("detail-a =\n a\n b\n c").ends_with("it takes 3 lines, and there is room for 2"));
    assert!(mistake("notice-a =\n a\n b").contains("has a line break"));
    assert!(mistake(&format!("notice-a = {}", "x".repeat(57))).contains("a word is longer than a line"));
    let three_lines = format!("notice-a = {}", ["word"; 33].join(" "));
    assert!(compile(&three_lines, Scope::Shared).is_ok());
    assert!(mistake(&format!("{three_lines} {{ $cause }}")).ends_with("it takes 4 lines, and there is room for 3"));
}

#[test]
fn bad_names_and_characters_are_refused() {
    for key in ["banner-a", "plaque", "plaque-Big", "plaque-1", "plaque-a_b"] {
        assert!(mistake(&format!("{key} = x")).contains("is not a place and a name"), "{key}");
    }
    assert_eq!(mistake("cause-long = Again."), "`cause-long` is in the catalogue twice");
    assert_eq!(mistake("label-title = Go"), "`label-title` belongs in each game's own catalogue");
    assert_eq!(mistake("plaque-a = a\tb"), "a text cannot hold a tab");
    assert!(mistake("plaque-a = a\u{1}b").contains("U+0001"));
    assert!(mistake("plaque-a = 棋").contains('棋'));
}

#[test]
fn lines_break_at_the_last_space_that_fits() {
    let lines = |text: &str| wrapped_lines(text.as_bytes(), 5);
    assert_eq!(["", "12345", "12345 1", "1 345 12345", "1 3456 1234"].map(lines), [1, 1, 2, 2, 3].map(Some));
    assert_eq!(lines("1 123456"), None);
}
