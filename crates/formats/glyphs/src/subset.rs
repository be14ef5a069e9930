//! The glyphs that a text uses, packed for the runtime.

use crate::{Error, Font, Glyph};

/// The type and the id of the resource that holds a program's subset.
pub const RESOURCE: u16 = 0x4753;
/// The most rows and columns of the cell that holds every glyph.
pub(crate) const MAX_SIZE: i32 = 16;
/// Codes begin with one of 15 bytes, and end with one of 128.
const MAX_GLYPHS: usize = 15 * 128;
/// Marks the advance of a glyph that may not begin a line, unless a space comes before it.
const JOINS: u8 = 0x80;

/// Whether the runtime draws `character` from a subset. It leaves Latin-1 to the system font.
pub fn needs_glyph(character: char) -> bool {
    character > 'ÿ'
}

/// Whether a line may not be broken before `character`. It may before most of those of China, Japan and Korea.
fn joins(character: char) -> bool {
    let is_east_asian = matches!(character, '\u{2E80}'..='\u{D7FF}' | '\u{F900}'..='\u{FAFF}' | '\u{FF00}'..='\u{FFEF}' | '\u{20000}'..);
    "、。〉》」』】〕々ー！％），．：；？］｝".contains(character) || !is_east_asian && !"‘“".contains(character)
}

/// Glyphs in the order of their codes.
#[derive(Clone, Debug)]
pub struct Subset {
    glyphs: Vec<(char, Glyph)>,
    columns: i32,
    top: i32,
    bottom: i32,
}

impl Subset {
    /// The glyphs of `characters`, which must all differ.
    pub fn new(font: &Font, characters: &[char]) -> Result<Self, Error> {
        if characters.len() > MAX_GLYPHS {
            return Err(Error::TooMany { needed: characters.len(), room: MAX_GLYPHS });
        }
        let mut subset = Self { glyphs: Vec::new(), columns: 1, top: 0, bottom: 0 };
        for &character in characters {
            let mut glyph = font.glyph(character).ok_or(Error::Missing(character))?;
            // Ink cannot lie before the start of its glyph.
            let overhang = glyph.ink.iter().map(|&(x, _)| -x).max().unwrap_or(0).max(0);
            for (x, y) in &mut glyph.ink {
                *x += overhang;
                subset.columns = subset.columns.max(*x + 1);
                (subset.top, subset.bottom) = (subset.top.min(*y), subset.bottom.max(*y + 1));
            }
            if subset.columns.max(subset.bottom - subset.top) > MAX_SIZE || !(0..=2 * MAX_SIZE).contains(&glyph.advance)
            {
                return Err(Error::TooLarge(character));
            }
            subset.glyphs.push((character, glyph));
        }
        Ok(subset)
    }

    /// The resource for a program that shows `characters`, in any order. The runtime finds their glyphs by their UTF-8.
    pub fn resource(font: &Font, characters: impl IntoIterator<Item = char>) -> Result<Vec<u8>, Error> {
        let sorted = std::collections::BTreeSet::from_iter(characters.into_iter().filter(|&it| needs_glyph(it)));
        let mut bytes = Self::new(font, &Vec::from_iter(sorted.iter().copied()))?.to_bytes();
        for character in sorted {
            let mut key = [0; 4];
            character.encode_utf8(&mut key);
            bytes.extend(key);
        }
        padded(bytes, 16)
    }

    /// The two bytes that stand for `character` in a text.
    pub fn code(&self, character: char) -> Option<[u8; 2]> {
        let index = self.glyphs.iter().position(|(known, _)| *known == character)?;
        Some([0x10 + (index >> 7) as u8, 0x80 | index as u8])
    }

    /// The header, and a record for each glyph.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rows = self.bottom - self.top;
        let length = 1 + ((self.columns * rows) as usize).div_ceil(8);
        let mut bytes = (self.glyphs.len() as u16).to_le_bytes().to_vec();
        bytes.extend([self.columns as u8, rows as u8, -self.top as u8, length as u8]);
        for (character, glyph) in &self.glyphs {
            let mut record = vec![0; length];
            record[0] = glyph.advance as u8 | if joins(*character) { JOINS } else { 0 };
            for bit in glyph.ink.iter().map(|(x, y)| ((y - self.top) * self.columns + x) as usize) {
                record[1 + bit / 8] |= 0x80 >> (bit % 8);
            }
            bytes.extend(record);
        }
        bytes
    }
}

/// `bytes` with zeros up to a multiple of `unit`, if one block of the guest's memory can hold them.
pub(crate) fn padded(mut bytes: Vec<u8>, unit: usize) -> Result<Vec<u8>, Error> {
    bytes.resize(bytes.len().next_multiple_of(unit), 0);
    u16::try_from(bytes.len()).map(|_| bytes).map_err(|_| Error::TooLong)
}
