//! Writes a catalogue as Rust constants.

use std::collections::BTreeSet;

use crate::place::PLACES;
use crate::placeholder::Kind;
use crate::{Catalogue, Entry, Part, SLOTS, Scope, constant_name};

impl Catalogue {
    /// The source that `texts` or a game includes: a module of ids for each place, and `ENGLISH`, the templates.
    pub fn to_rust(&self) -> String {
        let mut source = String::new();
        for place in &PLACES {
            let entries = self.entries.iter().filter(|entry| entry.place == place);
            let constants =
                entries.map(|entry| constant(&entry.key, &wording(entry), &placeholder_types(entry), entry.number));
            source += &module(place.name, &format!("The texts for a {}.", place.name), constants);
        }
        if self.scope == Scope::Shared {
            let slots = SLOTS.iter().map(|slot| constant(slot.key, slot.key, "", slot.number));
            source += &module("game", "The texts that each game words for itself, in its own catalogue.", slots);
            let marker = |kind| format!("pub const {}: u8 = {};\n", constant_name(&format!("{kind:?}")), kind as u8);
            source += &format!("mod marker {{\n{}}}\n", Kind::ALL.map(marker).concat());
            source += "/// Changes with the texts. A language file for this version of the games has it too.\n";
            source += &format!("pub const STAMP: u16 = {};\n", self.stamp());
        }
        let row = |entry: &Entry| format!("({}, b\"{}\"),\n", entry.number, entry.template().escape_ascii());
        let rows = String::from_iter(self.entries.iter().map(row));
        source + &format!("/// Each text's number and template.\npub const ENGLISH: &[(u16, &[u8])] = &[\n{rows}];\n")
    }
}

fn module(name: &str, doc: &str, constants: impl Iterator<Item = String>) -> String {
    let body = String::from_iter(constants);
    if body.is_empty() { body } else { format!("/// {doc}\npub mod {name} {{\n{body}}}\n") }
}

fn constant(key: &str, doc: &str, placeholders: &str, number: u16) -> String {
    let name = constant_name(key.split_once('-').map_or(key, |(_, name)| name));
    format!("/// `{doc}`\npub const {name}: ::texts::TextId{placeholders} = ::texts::TextId::numbered({number});\n")
}

/// The text on one line, for its documentation.
fn wording(entry: &Entry) -> String {
    let parts = entry.parts.iter().map(|part| match part {
        Part::Text(text) => text.replace('\n', " "),
        Part::Placeholder(placeholder) => format!("{{ ${} }}", placeholder.name),
    });
    parts.collect()
}

/// The type argument of the entry's `TextId`.
fn placeholder_types(entry: &Entry) -> String {
    let kinds = BTreeSet::from_iter(entry.placeholders().map(|it| it.kind).filter(|&kind| kind != Kind::Title));
    match &Vec::from_iter(kinds.iter().map(|kind| format!("::texts::{kind:?}")))[..] {
        [] => String::new(),
        [only] => format!("<{only}>"),
        several => format!("<({})>", several.join(", ")),
    }
}
