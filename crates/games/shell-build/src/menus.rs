//! The commands as parts of a resource script.

use std::collections::BTreeSet;

use commands::{Games, Item, Key, MENUS, Menu};
use text_compiler::Catalogue;
use texts::TextId;

use crate::{conditional, strings};

fn items() -> impl Iterator<Item = &'static Item> {
    MENUS.iter().flat_map(|menu| menu.groups).copied().flatten()
}

/// A `#define` for the id of each command.
pub fn header() -> String {
    let ids = BTreeSet::from_iter(items().map(|item| (item.binding.id, item.name)));
    ids.iter().map(|(id, name)| format!("#define IDM_{name} {id}\n")).collect()
}

/// The menu bar and the table of keys.
pub fn script(catalogue: &Catalogue) -> String {
    let popups = String::from_iter(MENUS.iter().map(|menu| popup(menu, catalogue)));
    let keys = items().flat_map(|item| item.keys.iter().map(|&key| (condition(item.games), accelerator(key, item))));
    format!("IDR_MENU MENU\nBEGIN\n{popups}END\n\nIDR_KEYS ACCELERATORS\nBEGIN\n{}END\n", conditional(keys))
}

/// What a game's script defines if it is one of `games`.
fn condition(games: Games) -> Option<String> {
    Some(match games {
        Games::All => return None,
        Games::Solved => "defined(SOLVED)".into(),
        Games::Unsolved => "!defined(SOLVED)".into(),
        Games::WithMovingPieces => "defined(PIECES_MOVE)".into(),
        Games::WithLesson => "defined(LESSON)".into(),
        Games::WithOneRuleSet => "RULE_SETS == 1".into(),
        Games::WithSeveralRuleSets => return condition(Games::WithRuleSets(2)),
        Games::WithRuleSets(count) => format!("RULE_SETS >= {count}"),
        Games::WithAnOption => return condition(Games::WithOptions(1)),
        Games::WithTwoOptions => return condition(Games::WithOptions(2)),
        Games::WithOptions(count) => format!("OWN_OPTIONS >= {count}"),
    })
}

fn popup(menu: &Menu, catalogue: &Catalogue) -> String {
    let label = |text: TextId| strings::macro_name(catalogue.key_of(text.number()).expect("a menu has shared texts"));
    let mut lines = Vec::new();
    for group in menu.groups {
        if !lines.is_empty() {
            let games = if group.iter().all(|item| item.games == group[0].games) { group[0].games } else { Games::All };
            lines.push((condition(games), "        MENUITEM SEPARATOR".into()));
        }
        lines.extend(group.iter().map(|item| {
            let key = item.keys.first().map(|&key| format!(" \"\\t{}\"", key_name(key))).unwrap_or_default();
            (condition(item.games), format!("        MENUITEM {}{key}, IDM_{}", label(item.label), item.name))
        }));
    }
    format!("    POPUP {}\n    BEGIN\n{}    END\n", label(menu.title), conditional(lines))
}

/// Never a lone character: the EGA driver writes past its bitmap when it greys one, and so damages Windows' heap.
fn key_name(key: Key) -> String {
    match key {
        Key::Letter(character) | Key::Character(character) => format!("{character} "),
        Key::Home => "Home".into(),
        Key::End => "End".into(),
        Key::PageUp => "PgUp".into(),
        Key::PageDown => "PgDn".into(),
        Key::Delete => "Del".into(),
        Key::Function(number) => format!("F{number}"),
        Key::Insert => "Ins".into(),
    }
}

fn accelerator(key: Key, Item { name, .. }: &Item) -> String {
    match key {
        Key::Letter(letter) => format!("    \"{letter}\", IDM_{name}, VIRTKEY"),
        Key::Character(character) => format!("    \"{character}\", IDM_{name}"),
        Key::Home => format!("    VK_HOME, IDM_{name}, VIRTKEY"),
        Key::End => format!("    VK_END, IDM_{name}, VIRTKEY"),
        Key::PageUp => format!("    VK_PRIOR, IDM_{name}, VIRTKEY"),
        Key::PageDown => format!("    VK_NEXT, IDM_{name}, VIRTKEY"),
        Key::Delete => format!("    VK_DELETE, IDM_{name}, VIRTKEY"),
        Key::Function(number) => format!("    VK_F{number}, IDM_{name}, VIRTKEY"),
        Key::Insert => format!("    VK_INSERT, IDM_{name}, VIRTKEY"),
    }
}
