//! What a catalogue must satisfy beyond being Fluent.

use source_text::{Diagnostic, Source};

use crate::placeholder::{Longest, Placeholder};
use crate::{Entry, IfMissing, Part, SLOTS, Scope, bytes_of};

pub fn all(source: &Source, entries: &[Entry], scope: Scope) -> Result<(), Diagnostic> {
    for (index, entry) in entries.iter().enumerate() {
        let mistake = name_taken(entry, &entries[..index], scope)
            .or_else(|| wrong_placeholder(entry))
            .or_else(|| too_long(entry, entries));
        if let Some(mistake) = mistake {
            return Err(source.diagnostic(entry.span.clone(), format!("`{}` {mistake}", entry.key)));
        }
    }
    let has = |key| entries.iter().any(|entry| entry.key == key);
    match SLOTS.iter().find(|slot| scope == Scope::Game && slot.if_missing == IfMissing::Fail && !has(slot.key)) {
        Some(slot) => Err(source.diagnostic(0..0, format!("`{}` is missing, and every game needs it", slot.key))),
        None => Ok(()),
    }
}

/// The same for the `entries` of a translation of `originals`.
pub fn translation(source: &Source, entries: &[Entry], originals: &[Entry]) -> Result<(), Diagnostic> {
    for (index, entry) in entries.iter().enumerate() {
        let original = originals.iter().find(|original| original.key == entry.key);
        let mistake = name_taken(entry, &entries[..index], Scope::Game)
            .or_else(|| other_placeholders(entry, original?))
            .or_else(|| too_long(entry, entries));
        if let Some(mistake) = mistake {
            return Err(source.diagnostic(entry.span.clone(), format!("`{}` {mistake}", entry.key)));
        }
    }
    Ok(())
}

fn other_placeholders(entry: &Entry, original: &Entry) -> Option<String> {
    let lone = |one: &Entry, other: &Entry| one.placeholders().find(|it| other.placeholders().all(|its| its != *it));
    let extra = lone(entry, original).map(|it| format!("holds `${}`, which the English text lacks", it.name));
    extra.or_else(|| lone(original, entry).map(|it| format!("lacks `${}`, which the English text holds", it.name)))
}

fn name_taken(entry: &Entry, earlier: &[Entry], scope: Scope) -> Option<String> {
    if scope == Scope::Shared
        && SLOTS.iter().any(|slot| slot.key == entry.key && slot.if_missing != IfMissing::UseShared)
    {
        return Some("belongs in each game's own catalogue".into());
    }
    earlier.iter().any(|other| other.key == entry.key).then(|| "is in the catalogue twice".into())
}

fn wrong_placeholder(entry: &Entry) -> Option<String> {
    entry.placeholders().find_map(|placeholder| {
        let Placeholder { name, kind, .. } = placeholder;
        if !entry.place.takes.contains(kind) {
            return Some(format!("holds `${name}`, which a {} cannot show", entry.place.name));
        }
        let other = entry.placeholders().find(|other| other.kind == *kind && other.name != *name)?;
        Some(format!("holds `${name}` and `${}`, but a text has only one value of each kind", other.name))
    })
}

fn too_long(entry: &Entry, entries: &[Entry]) -> Option<String> {
    let overflow = longest_forms(entry, entries).iter().find_map(|text| entry.place.room.overflow(text))?;
    let filled = if entry.placeholders().next().is_some() { " once its placeholders are filled" } else { "" };
    Some(format!("does not fit a {}{filled}: {overflow}", entry.place.name))
}

/// The text with each of the longest values that its placeholders can have.
fn longest_forms(entry: &Entry, entries: &[Entry]) -> Vec<Vec<u8>> {
    entry.parts.iter().fold(vec![Vec::new()], |starts, part| {
        let mut values = match part {
            Part::Text(text) => vec![bytes_of(text)],
            Part::Placeholder(Placeholder { longest: Longest::Characters(count), .. }) => vec![vec![b'x'; *count]],
            Part::Placeholder(Placeholder { longest: Longest::TextsFor(place), .. }) => {
                entries.iter().filter(|other| other.place.name == *place).map(Entry::template).collect()
            }
        };
        // Without a value, the rest of the text is still checked.
        values.resize(values.len().max(1), Vec::new());
        starts.iter().flat_map(|start| values.iter().map(move |value| [&start[..], value].concat())).collect()
    })
}
