//! A catalogue as part of a resource script.

use text_compiler::{Catalogue, constant_name};

use crate::conditional;

/// The macro of this name in `shell.rc`, which a game's script includes only after its own texts.
const RESIDENT: &str = "PRELOAD MOVEABLE IMPURE";

/// A macro for each text that a menu or a dialog may show, and a string table of those that are looked up by number.
pub fn script(catalogue: &Catalogue) -> String {
    let entries = || catalogue.entries.iter();
    let macros = entries().filter(|entry| ["menu", "dialog"].contains(&entry.place.name));
    let macros = macros.map(|entry| format!("#define {} {}\n", macro_name(&entry.key), quoted(&entry.template())));
    let rows = entries().filter(|entry| entry.place.is_stored).map(|entry| {
        let row = format!("    {}, {}", entry.number, quoted(&entry.template()));
        (catalogue.is_for_coach(entry).then_some("defined(SOLVED)"), row)
    });
    format!("{}\nSTRINGTABLE {RESIDENT}\nBEGIN\n{}END\n", String::from_iter(macros), conditional(rows))
}

pub fn macro_name(key: &str) -> String {
    format!("TEXT_{}", constant_name(key))
}

fn quoted(text: &[u8]) -> String {
    let characters = text.iter().map(|&byte| match byte {
        b'\n' => r"\n".into(),
        b' '..=b'~' if !br#""\&"#.contains(&byte) => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", String::from_iter(characters))
}
