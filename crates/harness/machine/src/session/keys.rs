//! Keys by name.

use std::str::FromStr;

pub(super) const SHIFT: u32 = 0xFFE1;
const MODIFIERS: [(&str, u32); 3] = [("shift", SHIFT), ("ctrl", 0xFFE3), ("alt", 0xFFE9)];
const F1: u32 = 0xFFBE;
const NAMED: [(&str, u32); 17] = [
    ("space", 0x20),
    ("plus", 0x2B),
    ("minus", 0x2D),
    ("backspace", 0xFF08),
    ("tab", 0xFF09),
    ("enter", 0xFF0D),
    ("escape", 0xFF1B),
    ("home", 0xFF50),
    ("left", 0xFF51),
    ("up", 0xFF52),
    ("right", 0xFF53),
    ("down", 0xFF54),
    ("pageup", 0xFF55),
    ("pagedown", 0xFF56),
    ("end", 0xFF57),
    ("insert", 0xFF63),
    ("delete", 0xFFFF),
];

/// A key and the modifiers held with it, written as `n`, `enter`, `f2` or `ctrl+shift+z`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Key {
    /// X keysyms, in the order in which they go down.
    pub(super) symbols: Vec<u32>,
}

impl Key {
    /// The key that types `character` on a US keyboard.
    pub fn typing(character: char) -> Result<Self, String> {
        match character {
            ' '..='~' => Ok(Self { symbols: vec![character.into()] }),
            _ => Err(format!("{character:?} is not on a US keyboard")),
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let find = |table: &[(&str, u32)], name: &str| table.iter().find(|key| key.0 == name).map(|key| key.1);
        let symbol = |name: &str| match name.as_bytes() {
            [character @ b'!'..=b'~'] => Some(u32::from(*character)),
            _ => find(&NAMED, name).or(find(&MODIFIERS, name)).or_else(|| {
                let number: u32 = name.strip_prefix('f')?.parse().ok()?;
                (1..=12).contains(&number).then(|| F1 + number - 1)
            }),
        };
        let lower = text.to_ascii_lowercase();
        let mut names: Vec<_> = lower.split('+').collect();
        let last = names.pop().and_then(symbol);
        let symbols = names.into_iter().map(|name| find(&MODIFIERS, name)).chain([last]).collect::<Option<_>>();
        symbols.map(|symbols| Self { symbols }).ok_or_else(|| {
            let names = NAMED.map(|key| key.0).join(", ");
            format!("`{text}` is not a key: use a character, f1 to f12, {names}, after any of shift+ ctrl+ alt+")
        })
    }
}
