//! 80 by 25 characters, written straight into the adapter's memory.

use super::{Adapter, Claim, Error, call_bios};
use crate::cpu;
use crate::far::{Far, FarBytesMut};

/// The colours of a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute(pub u8);

impl Attribute {
    /// Light grey on black.
    pub const NORMAL: Self = Self::new(7, 0);
    /// Black on light grey.
    pub const REVERSE: Self = Self::new(0, 7);

    /// In a colour, 1 adds blue, 2 green and 4 red. 8 makes the foreground bright, or in the background makes it blink.
    pub const fn new(foreground: u8, background: u8) -> Self {
        Self(background << 4 | foreground & 0xF)
    }
}

/// The text screen. Places count from 0 at the top left, and what lies outside is left out.
#[derive(Debug)]
pub struct Text {
    segment: u16,
    _claim: Claim,
}

impl Text {
    /// The characters in a row.
    pub const COLUMNS: u8 = 80;
    /// The rows.
    pub const ROWS: u8 = 25;

    /// Gives a blank screen, on any adapter.
    pub fn open() -> Result<Self, Error> {
        let (mode, segment) = if Adapter::detect() == Adapter::Monochrome { (7, 0xB000) } else { (3, 0xB800) };
        Ok(Self { segment, _claim: Claim::new(mode)? })
    }

    fn offset(column: u8, row: u8) -> Option<u16> {
        let is_inside = column < Self::COLUMNS && row < Self::ROWS;
        is_inside.then(|| 2 * (u16::from(row) * u16::from(Self::COLUMNS) + u16::from(column)))
    }

    /// Shows a character of the PC's set.
    pub fn set(&mut self, column: u8, row: u8, character: u8, attribute: Attribute) {
        if let Some(offset) = Self::offset(column, row) {
            // SAFETY: it lies in the adapter's memory.
            unsafe { cpu::far_store16(self.segment, offset, u16::from_le_bytes([character, attribute.0])) }
        }
    }

    /// What a place shows.
    pub fn get(&self, column: u8, row: u8) -> Option<(u8, Attribute)> {
        // SAFETY: it lies in the adapter's memory.
        let [character, attribute] = unsafe { cpu::far_load16(self.segment, Self::offset(column, row)?) }.to_le_bytes();
        Some((character, Attribute(attribute)))
    }

    /// Shows characters in one row.
    pub fn write(&mut self, column: u8, row: u8, text: &[u8], attribute: Attribute) {
        (column..Self::COLUMNS).zip(text).for_each(|(column, &character)| self.set(column, row, character, attribute));
    }

    /// Fills the screen with blanks.
    pub fn clear(&mut self, attribute: Attribute) {
        for row in 0..Self::ROWS {
            (0..Self::COLUMNS).for_each(|column| self.set(column, row, b' ', attribute));
        }
    }

    /// Puts the cursor at a column and a row, or hides it.
    pub fn set_cursor(&mut self, place: Option<(u8, u8)>) {
        // Below the last row it is hidden on every adapter.
        let inside = place.filter(|&(column, row)| Self::offset(column, row).is_some());
        call_bios(0x0200, 0, 0, u16::from_le_bytes(inside.unwrap_or((0, Self::ROWS)).into()));
    }

    /// Each character and then its attribute, row by row.
    pub fn memory(&mut self) -> FarBytesMut<'_> {
        let length = 2 * usize::from(Self::COLUMNS) * usize::from(Self::ROWS);
        // SAFETY: the adapter has that much, and no value of the program's lies there.
        unsafe { FarBytesMut::from_raw_parts(Far::new(self.segment, 0), length) }
    }
}
