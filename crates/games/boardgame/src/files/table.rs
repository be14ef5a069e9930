//! What all tables of solved games have in common.

use super::envelope::{self, Kind};
use super::{Fault, Stored};

/// Where a table names the version of its format.
const VERSION: u16 = 4;
/// Where a table names its rule set.
const RULES: u16 = 8;
/// The length of what [`header`] makes. The game's own part follows it.
pub const HEADER_LENGTH: u16 = 10;

/// The bytes of a table file, wherever they are kept. Whatever lies past the end reads as 0.
pub trait Table {
    /// The number of bytes.
    fn length(&self) -> u16;

    /// The byte at `offset`.
    fn byte(&self, offset: u16) -> u8;

    /// The little-endian word at `offset`.
    fn word(&self, offset: u16) -> u16;
}

impl Table for &[u8] {
    fn length(&self) -> u16 {
        u16::try_from(self.len()).unwrap_or(u16::MAX)
    }

    fn byte(&self, offset: u16) -> u8 {
        self.get(usize::from(offset)).copied().unwrap_or(0)
    }

    fn word(&self, offset: u16) -> u16 {
        u16::from_le_bytes([self.byte(offset), self.byte(offset.wrapping_add(1))])
    }
}

/// The start of a table of version 1, with `length` bytes in all.
pub fn header<G: Stored>(rules: G::Rules, length: u16) -> [u8; HEADER_LENGTH as usize] {
    header_of_version::<G>(1, rules, length)
}

/// The start of a table of any `version`, with `length` bytes in all.
pub fn header_of_version<G: Stored>(version: u8, rules: G::Rules, length: u16) -> [u8; HEADER_LENGTH as usize] {
    let [a, b, c, d, _, game, low, high] = envelope::header::<G>(Kind::Table, length);
    [a, b, c, d, version, game, low, high, G::number(rules), 0]
}

/// The version of the format that `table` has.
pub fn version(table: &impl Table) -> u8 {
    table.byte(VERSION)
}

/// The sum of the words before the offset `end`. It is not a CRC, which would take an XT several seconds.
pub fn checksum(table: &impl Table, end: u16) -> u16 {
    (0..end / 2).fold(0, |sum: u16, index| sum.rotate_left(1).wrapping_add(table.word(2 * index)))
}

/// Checks that `table` is whole, and is the one for `rules`.
///
/// # Errors
/// [`Fault::Damaged`] or [`Fault::Newer`].
pub fn check<G: Stored>(table: &impl Table, rules: G::Rules) -> Result<(), Fault> {
    let mut start = [0; 8];
    (0..).zip(&mut start).for_each(|(offset, byte)| *byte = table.byte(offset));
    let length = envelope::stated_length::<G>(Kind::Table, &start)?;
    let end = length - 2;
    if length > table.length() || end % 2 != 0 || checksum(table, end) != table.word(end) {
        return Err(Fault::Damaged);
    }
    if version(table) > G::file_spec().table_version {
        return Err(Fault::Newer);
    }
    if table.byte(RULES) == G::number(rules) { Ok(()) } else { Err(Fault::Damaged) }
}
