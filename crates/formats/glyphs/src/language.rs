//! The file that `win16::language` reads.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::subset::padded;
use crate::{Error, Font, Subset, needs_glyph};

const FORMAT: u16 = 2;
/// The most glyphs in a language's name.
const NAME_GLYPHS: usize = 16;
/// The byte before a character of Latin-1 that is past ASCII.
const ESCAPE: u8 = 0x0F;
const ROW_LENGTH: usize = 5;
/// The bytes that a checksum takes in before it mixes the sum.
const GROUP_LENGTH: usize = 32;

/// What a translation is found by: a hash of the original.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u16, u8);

impl Key {
    /// The key of the string resource `id`, which holds `original`. Spaces at its ends do not count.
    pub fn of_string(id: u16, original: &[u8]) -> Self {
        original.trim_ascii().iter().fold(Self(id, 0), |Self(hash, check), &byte| {
            let hash = mix(hash ^ u16::from(byte));
            Self(hash, check.rotate_left(1).wrapping_add(hash as u8))
        })
    }

    /// The key of a text in a menu or dialog.
    pub fn of_label(original: &[u8]) -> Self {
        Self::of_string(0, original)
    }
}

/// A program's texts in one language.
#[derive(Clone, Debug, Default)]
pub struct LanguageFile {
    /// What the language calls itself.
    pub name: String,
    /// Stands for the version of the program's texts. The program refuses a file that has another.
    pub stamp: u16,
    /// The translations. They may hold the control characters from 1 to 14.
    pub texts: BTreeMap<Key, String>,
}

impl LanguageFile {
    /// The file, with the glyphs that it needs from `font`.
    pub fn to_bytes(&self, font: &Font) -> Result<Vec<u8>, Error> {
        let name_characters = by_frequency([&self.name]);
        if name_characters.len() > NAME_GLYPHS {
            return Err(Error::TooMany { needed: name_characters.len(), room: NAME_GLYPHS });
        }
        let name_subset = Subset::new(font, &name_characters)?;
        let name = self.name.chars().flat_map(|it| name_subset.code(it).map_or(vec![it as u8], Vec::from)).collect();
        let subset = Subset::new(font, &by_frequency(self.texts.values()))?;
        let parts = [name, name_subset.to_bytes(), self.table(&subset), subset.to_bytes()];

        let (mut header, mut body) =
            ([*b"LN", *b"G\x1A", FORMAT.to_le_bytes(), self.stamp.to_le_bytes()].concat(), Vec::new());
        for part in parts {
            let part = padded(part, GROUP_LENGTH)?;
            header.extend([part.len() as u16, checksum(&part)].into_iter().flat_map(u16::to_le_bytes));
            body.extend(part);
        }
        Ok([header, body].concat())
    }

    /// The index, and then the texts. One that is the same as an earlier one is stored once.
    fn table(&self, subset: &Subset) -> Vec<u8> {
        let mut index = (self.texts.len() as u16).to_le_bytes().to_vec();
        let (mut stored, mut starts) = (Vec::new(), BTreeMap::new());
        for (Key(hash, check), text) in &self.texts {
            let start = *starts.entry(text).or_insert_with(|| {
                let start = 2 + ROW_LENGTH * self.texts.len() + stored.len();
                for character in text.chars().chain(['\0']) {
                    match subset.code(character) {
                        Some([0x10, trail]) => stored.push(trail),
                        Some(code) => stored.extend(code),
                        None if character.is_ascii() => stored.push(character as u8),
                        None => stored.extend([ESCAPE, character as u8]),
                    }
                }
                start as u16
            });
            index.extend(hash.to_le_bytes().into_iter().chain([*check]).chain(start.to_le_bytes()));
        }
        [index, stored].concat()
    }
}

/// Spreads each bit of a hash over the others. No two values give the same.
fn mix(hash: u16) -> u16 {
    hash.wrapping_mul(0x9E37).swap_bytes()
}

fn checksum(part: &[u8]) -> u16 {
    let add_pair =
        |sum: u16, &[a, b, c, d]: &[u8; 4]| sum.wrapping_add(u16::from_le_bytes([a, b])) ^ u16::from_le_bytes([c, d]);
    part.chunks(GROUP_LENGTH).fold(0, |sum, group| mix(group.as_chunks().0.iter().fold(sum, add_pair)))
}

/// The characters that need glyphs, with the commonest first: the first 128 take only one byte in the file.
fn by_frequency<'a>(texts: impl IntoIterator<Item = &'a String>) -> Vec<char> {
    let mut counts = BTreeMap::<char, usize>::new();
    for character in texts.into_iter().flat_map(|text| text.chars()).filter(|&it| needs_glyph(it)) {
        *counts.entry(character).or_default() += 1;
    }
    let mut characters = Vec::from_iter(counts.keys().copied());
    characters.sort_by_key(|character| Reverse(counts[character]));
    characters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checksum_notices_any_wrong_bit_and_sectors_that_have_changed_places() {
        let part = Vec::from_iter((0..2048_u16).map(|index| mix(mix(index)) as u8));
        for bit in (0..8 * part.len()).step_by(7) {
            let mut damaged = part.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert_ne!(checksum(&damaged), checksum(&part));
        }
        assert_ne!(checksum(&[&part[512..1024], &part[..512], &part[1024..]].concat()), checksum(&part));
    }
}
