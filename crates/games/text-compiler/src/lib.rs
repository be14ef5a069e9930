//! Checks a catalogue of the games' texts, and turns it into Rust. Build scripts call it, and `docs/texts.md` describes
//! the catalogues.
//!
//! `parse` reads the Fluent file, `place` and `placeholder` know how long a text may be, `check` holds each entry
//! against them, and `rust` writes the constants that the crate `texts` explains. `translation` reads the
//! catalogues of the other languages, and makes their files.

mod check;
mod parse;
mod place;
mod placeholder;
mod rust;
mod translation;

use std::ops::Range;
use std::path::Path;

pub use place::{Place, wrapped_lines};
use placeholder::Placeholder;
pub use source_text::Diagnostic;
use source_text::{Source, windows_byte};
pub use translation::{Translated, Translation};

/// Whose texts a catalogue holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Those of all games.
    Shared,
    /// Those of one game.
    Game,
}

/// A text that shared code shows, and that each game words for itself.
struct Slot {
    key: &'static str,
    number: u16,
    if_missing: IfMissing,
}

/// What happens when a game's catalogue lacks a [`Slot`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum IfMissing {
    Fail,
    /// The game gets the shared catalogue's text of the same name.
    UseShared,
    /// Nothing, unless the resource script uses the text.
    LeaveOut,
}

/// The stored ones lie just below a game's own texts, and so share a block of Windows' string table with them.
const SLOTS: [Slot; 18] = [
    Slot { key: "detail-white-passed", number: 196, if_missing: IfMissing::UseShared },
    Slot { key: "detail-black-passed", number: 197, if_missing: IfMissing::UseShared },
    Slot { key: "label-title", number: 198, if_missing: IfMissing::Fail },
    Slot { key: "detail-how-to-move", number: 199, if_missing: IfMissing::Fail },
    Slot { key: "menu-new-game-1", number: 1901, if_missing: IfMissing::LeaveOut },
    Slot { key: "menu-new-game-2", number: 1902, if_missing: IfMissing::LeaveOut },
    Slot { key: "menu-option-1", number: 1903, if_missing: IfMissing::LeaveOut },
    Slot { key: "menu-option-2", number: 1904, if_missing: IfMissing::LeaveOut },
    Slot { key: "menu-new-game-3", number: 1905, if_missing: IfMissing::LeaveOut },
    Slot { key: "menu-new-game-4", number: 1906, if_missing: IfMissing::LeaveOut },
    Slot { key: "menu-new-game-5", number: 1907, if_missing: IfMissing::LeaveOut },
    Slot { key: "menu-new-game-6", number: 1908, if_missing: IfMissing::LeaveOut },
    Slot { key: "menu-option-3", number: 1909, if_missing: IfMissing::LeaveOut },
    Slot { key: "menu-option-4", number: 1910, if_missing: IfMissing::LeaveOut },
    Slot { key: "menu-option-5", number: 1911, if_missing: IfMissing::LeaveOut },
    Slot { key: "menu-option-6", number: 1912, if_missing: IfMissing::LeaveOut },
    Slot { key: "menu-option-7", number: 1913, if_missing: IfMissing::LeaveOut },
    Slot { key: "menu-option-8", number: 1914, if_missing: IfMissing::LeaveOut },
];

impl Scope {
    /// The numbers for the texts that are [stored](Place::is_stored), and for the others.
    fn numbers(self) -> [impl Iterator<Item = u16>; 2] {
        let ranges = match self {
            // From 176 on, a game's resource script may number its endings itself.
            Self::Shared => [[1..176, 3008..4000], [1000..1900, 0..0]],
            Self::Game => [[200..1000, 0..0], [2000..3000, 0..0]],
        };
        ranges.map(|ranges| ranges.into_iter().flatten())
    }
}

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    Placeholder(&'static Placeholder),
}

/// One text.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its name in the catalogue, such as `question-delete`.
    pub key: String,
    /// Where it shows.
    pub place: &'static Place,
    /// What `texts::TextId::number` gives for it.
    pub number: u16,
    parts: Vec<Part>,
    /// Where the key stands in the file.
    span: Range<usize>,
}

impl Entry {
    /// The text, with one control character for each placeholder.
    pub fn unicode(&self) -> String {
        let text = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Placeholder(placeholder) => char::from(placeholder.kind as u8).into(),
        };
        self.parts.iter().map(text).collect()
    }

    /// The same in Latin-1. A translation's other characters each become the two bytes of some glyph's code.
    pub fn template(&self) -> Vec<u8> {
        bytes_of(&self.unicode())
    }

    fn placeholders(&self) -> impl Iterator<Item = &'static Placeholder> {
        self.parts.iter().filter_map(|part| if let Part::Placeholder(it) = part { Some(*it) } else { None })
    }
}

/// Stands for any glyph's code while a text is measured.
const GLYPH: [u8; 2] = [0x10, 0x80];

fn bytes_of(text: &str) -> Vec<u8> {
    let bytes = |character: char| match windows_byte(character) {
        Err(_) if glyphs::needs_glyph(character) => GLYPH.to_vec(),
        byte => vec![byte.unwrap_or(character as u8)],
    };
    text.chars().flat_map(bytes).collect()
}

/// The texts of one file, checked.
#[derive(Clone, Debug)]
pub struct Catalogue {
    /// In the order of the file.
    pub entries: Vec<Entry>,
    /// The shared catalogue's texts for games that do not word them themselves. They are not among the entries.
    fallbacks: Vec<Entry>,
    scope: Scope,
}

impl Catalogue {
    /// Reads and checks a file.
    pub fn read(path: &Path, scope: Scope) -> Result<Self, Diagnostic> {
        Self::compile(&Source::read(path).map_err(|error| Diagnostic::unreadable(path, &error))?, scope)
    }

    /// Checks `bytes` as the contents of `path`.
    pub fn from_bytes(path: &Path, bytes: &[u8], scope: Scope) -> Result<Self, Diagnostic> {
        Self::compile(&Source::from_bytes(path, bytes), scope)
    }

    fn compile(source: &Source, scope: Scope) -> Result<Self, Diagnostic> {
        let mut entries = parse::entries(source, parse::Characters::Latin)?;
        check::all(source, &entries, scope)?;
        let [mut stored, mut others] = scope.numbers();
        for entry in &mut entries {
            let slot = SLOTS.iter().find(|slot| slot.key == entry.key).map(|slot| slot.number);
            let number = slot.or_else(|| if entry.place.is_stored { stored.next() } else { others.next() });
            entry.number = number.ok_or_else(|| source.diagnostic(entry.span.clone(), "there are too many texts"))?;
        }
        let is_fallback = |entry: &Entry| scope == Scope::Shared && SLOTS.iter().any(|slot| slot.key == entry.key);
        let (fallbacks, entries) = entries.into_iter().partition(is_fallback);
        Ok(Self { entries, fallbacks, scope })
    }

    /// Adds to a game's catalogue those texts that it may word for itself, but has left to the `shared` one.
    pub fn add_fallbacks(&mut self, shared: &Self) {
        for fallback in &shared.fallbacks {
            if !self.entries.iter().any(|own| own.key == fallback.key) {
                self.entries.push(fallback.clone());
            }
        }
    }

    /// A number that changes with the texts. A game uses only a language file that has that of its shared catalogue.
    pub fn stamp(&self) -> u16 {
        let bytes = self.entries.iter().flat_map(|entry| [entry.key.clone().into_bytes(), entry.template()].concat());
        bytes.fold(0, |stamp: u16, byte| (stamp ^ u16::from(byte)).wrapping_mul(0x9E37).rotate_left(5))
    }

    /// Whether only a solved game needs `entry`. The second word of such a key is `coach`. A game needs all its own texts.
    pub fn is_for_coach(&self, entry: &Entry) -> bool {
        self.scope == Scope::Shared && entry.place.is_stored && entry.key.split('-').nth(1) == Some("coach")
    }

    /// The key of the text with this number, which may also be one that each game words for itself.
    pub fn key_of(&self, number: u16) -> Option<&str> {
        let own = self.entries.iter().map(|entry| (entry.number, entry.key.as_str()));
        own.chain(SLOTS.iter().map(|slot| (slot.number, slot.key))).find(|it| it.0 == number).map(|it| it.1)
    }
}

/// `question-delete` as `QUESTION_DELETE`.
pub fn constant_name(key: &str) -> String {
    key.to_ascii_uppercase().replace('-', "_")
}
