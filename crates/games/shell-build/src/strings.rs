//! A catalogue as part of a resource script.

use text_compiler::{Catalogue, constant_name};

use crate::conditional;

/// A macro for each text that a menu or a dialog may show, and string tables of those that are looked up by number.
///
/// Like all that play needs, they stay in memory once they are loaded.
pub fn script(catalogue: &Catalogue) -> String {
    let entries = || catalogue.entries.iter();
    let macros = entries().filter(|entry| ["menu", "dialog"].contains(&entry.place.name));
    let macros = macros.map(|entry| format!("#define {} {}\n", macro_name(&entry.key), quoted(&entry.template())));
    let tables = [(false, "PRELOAD"), (true, "LOADONCALL")].map(|(is_later, load)| {
        let stored = entries().filter(|it| it.place.is_stored && texts::READ_LATER.contains(&it.number) == is_later);
        let rows = conditional(stored.map(|entry| {
            let row = format!("    {}, {}", entry.number, quoted(&entry.template()));
            (catalogue.is_for_coach(entry).then_some("defined(SOLVED)"), row)
        }));
        if rows.is_empty() { rows } else { format!("\nSTRINGTABLE {load} MOVEABLE IMPURE\nBEGIN\n{rows}END\n") }
    });
    macros.chain(tables).collect()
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
