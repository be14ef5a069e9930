//! The parts of a resource script that are kept for games of the first release.

use std::collections::BTreeSet;
use std::path::Path;

/// The menus and keys as such a game put them together.
const FROM_PARTS: &str = r#"
#include "shell.rc"
IDR_MENU MENU
BEGIN
    POPUP TEXT_MENU_GAME
    BEGIN
        MENUITEM TEXT_MENU_NEW_GAME "\tN ", 200
#include "game-menu.rc"
    END
#include "player-menus.rc"
    POPUP TEXT_MENU_COACH
    BEGIN
        MENUITEM TEXT_MENU_HINT "\tH ", IDM_HINT
    END
    POPUP TEXT_MENU_OPTIONS
    BEGIN
        MENUITEM TEXT_MENU_SOUND, IDM_SOUND
#include "options-menu.rc"
    END
#include "last-menus.rc"
END
IDR_KEYS ACCELERATORS
BEGIN
    "N", 200, VIRTKEY
#include "keys.rc"
END
"#;

const GENERATED: &str = "#include \"placement.rc\"\n";

fn compile(script: &str) -> rc::Compiled {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shell/resources/game.rc");
    rc::compile(&path, script.as_bytes(), &rc::Options::default()).unwrap()
}

fn resource(script: &str, kind: &str) -> Vec<u8> {
    compile(script).resources.into_iter().find(|resource| resource.kind.type_name() == kind).expect(kind).data
}

#[test]
fn the_parts_make_the_same_menus_as_the_commands() {
    assert_eq!(resource(FROM_PARTS, "MENU"), resource(GENERATED, "MENU"));
}

#[test]
fn the_parts_have_the_same_keys_as_the_commands() {
    const LAST_ENTRY: u8 = 0x80;
    let keys = |script| {
        let table = resource(script, "ACCELERATORS");
        BTreeSet::from_iter(table.as_chunks::<5>().0.iter().map(|&[flags, rest @ ..]| (flags & !LAST_ENTRY, rest)))
    };
    assert_eq!(keys(FROM_PARTS), keys(GENERATED));
}

#[test]
fn each_string_that_a_game_had_to_word_has_an_id_that_the_shell_leaves_free() {
    let ids = "TITLE,HOW_TO_MOVE,WHITE_PASSED,WHITE_PASSED + 1,TOO_FEW_PIECES,NO_MOVE,REPETITION,NO_CAPTURE,COUNTED,\
               LINE,FULL_BOARD,OWN,OWN + 1";
    let rows = String::from_iter(ids.split(',').map(|id| format!("IDS_{id}, \"<{id}>\"\n")));
    let bytes = compile(&format!("#define SOLVED\n{GENERATED}STRINGTABLE\nBEGIN\n{rows}END\n")).to_res();
    for id in ids.split(',') {
        assert!(String::from_utf8_lossy(&bytes).contains(&format!("<{id}>")), "{id}");
    }
}

/// See "Menus and dialogs" in docs/windows-1x.md.
#[test]
fn no_menu_item_has_a_lone_character_after_its_tab() {
    let menu = resource(&format!("#define SOLVED\n{GENERATED}"), "MENU");
    let keys = Vec::from_iter(menu.windows(3).filter(|bytes| bytes[0] == b'\t' && bytes[1].is_ascii_graphic()));
    assert!(keys.len() >= 10 && keys.iter().all(|bytes| bytes[2] != 0), "{keys:?}");
}
