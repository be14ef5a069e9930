//! What surrounds the body of every file: its kind, version, game and length before, and a checksum after.

use super::{Fault, Stored};

const VERSION: u8 = 1;
const HEADER_LENGTH: usize = 8;
const CHECKSUM_LENGTH: usize = 2;
/// Room for a save of the longest game on the largest board.
const MAX_LENGTH: usize = 2304;

/// The third letter of a file.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Kind {
    Save = b'S',
    Profile = b'P',
    Table = b'T',
}

pub(super) fn header<G: Stored>(kind: Kind, length: u16) -> [u8; HEADER_LENGTH] {
    let [low, high] = length.to_le_bytes();
    // DOS's TYPE stops at the fourth byte.
    [b'B', b'G', kind as u8, 0x1A, VERSION, G::file_spec().number, low, high]
}

/// The length of the whole file, if `start` begins one of this kind for this game.
pub(super) fn stated_length<G: Stored>(kind: Kind, start: &[u8; HEADER_LENGTH]) -> Result<u16, Fault> {
    let [b'B', b'G', letter, 0x1A, 1..=255, game, low, high] = *start else { return Err(Fault::Damaged) };
    let length = u16::from_le_bytes([low, high]);
    let fits =
        letter == kind as u8 && game == G::file_spec().number && usize::from(length) >= HEADER_LENGTH + CHECKSUM_LENGTH;
    if fits { Ok(length) } else { Err(Fault::Damaged) }
}

/// Whether a file that begins with `start` is a save of this game, whole or not.
pub(super) fn begins_save<G: Stored>(start: &[u8]) -> bool {
    matches!(*start, [b'B', b'G', b'S', 0x1A, _, game, ..] if game == G::file_spec().number)
}

fn check_version(start: &[u8; HEADER_LENGTH]) -> Result<(), Fault> {
    if start[4] > VERSION { Err(Fault::Newer) } else { Ok(()) }
}

/// CRC-16/IBM-3740, a byte at a time without a table.
pub fn crc(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0xFFFF, |crc: u16, &byte| {
        let top = crc >> 8 ^ u16::from(byte);
        let top = top ^ top >> 4;
        crc << 8 ^ top << 12 ^ top << 5 ^ top
    })
}

/// A small file in memory. A function that has one is never inlined, or its callers' other calls would find these
/// kilobytes of the stack taken.
pub(super) struct Buffer {
    pub(super) length: usize,
    pub(super) bytes: [u8; MAX_LENGTH],
}

impl Buffer {
    pub(super) const EMPTY: Self = Self { length: 0, bytes: [0; MAX_LENGTH] };

    pub(super) fn as_bytes(&self) -> &[u8] {
        self.bytes.get(..self.length).unwrap_or_default()
    }

    /// Tells these bytes from others, and is never 0. It is not a CRC, since that of a file which ends in its own has
    /// only 256 values.
    pub(super) fn stamp(&self) -> u16 {
        let stated = match *self.as_bytes() {
            [b'B', b'G', _, _, _, _, low, high, ..] => u16::from_le_bytes([low, high]).into(),
            _ => self.length,
        };
        let bytes = self.as_bytes().iter().take(stated);
        bytes.fold(0, |stamp: u16, &byte| (stamp ^ u16::from(byte)).wrapping_mul(0x9E37).rotate_left(1)).max(1)
    }

    /// Leaves room for the header, so that the body can be pushed.
    pub(super) fn begin(&mut self) {
        self.length = HEADER_LENGTH;
    }

    pub(super) fn push(&mut self, byte: u8) {
        self.bytes[self.length] = byte;
        self.length += 1;
    }

    pub(super) fn extend(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.push(byte));
    }

    pub(super) fn push_word(&mut self, word: u16) {
        self.extend(&word.to_le_bytes());
    }

    /// Puts the header before the body and the checksum after it.
    pub(super) fn seal<G: Stored>(&mut self, kind: Kind) {
        self.bytes[..HEADER_LENGTH].copy_from_slice(&header::<G>(kind, (self.length + CHECKSUM_LENGTH) as u16));
        self.push_word(crc(self.as_bytes()));
    }

    /// The body. Whatever follows the stated length, such as the padding of a file transfer, is ignored.
    pub(super) fn open<G: Stored>(&self, kind: Kind) -> Result<&[u8], Fault> {
        let start = self.as_bytes().first_chunk().ok_or(Fault::Damaged)?;
        let length = usize::from(stated_length::<G>(kind, start)?);
        if length > MAX_LENGTH {
            check_version(start)?;
        }
        let (covered, &sum) = self.as_bytes().get(..length).and_then(<[u8]>::split_last_chunk).ok_or(Fault::Damaged)?;
        if crc(covered) != u16::from_le_bytes(sum) {
            return Err(Fault::Damaged);
        }
        check_version(start)?;
        covered.get(HEADER_LENGTH..).ok_or(Fault::Damaged)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_crc_has_its_standard_check_value() {
        assert_eq!(super::crc(b"123456789"), 0x29B1);
    }
}
