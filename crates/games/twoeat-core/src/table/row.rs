//! Finds one value in a row of symbols, without unpacking the others.

use boardgame::files::table::Table;

/// Where a position is to be found.
pub(super) struct Row {
    pub(super) dictionary: u16,
    /// The offset of the first symbol, and the way from each to the next.
    pub(super) first: u16,
    pub(super) step: i16,
    /// The positions before the wanted one.
    pub(super) skip: u8,
}

impl Row {
    /// Half the plies to the loss, or 0 if the position is not lost or the table makes no sense.
    pub(super) fn value(self, table: &impl Table) -> u8 {
        let (symbol, skip) = scan(table, self.dictionary, self.first, self.step, self.skip);
        descend(table, self.dictionary, symbol, skip)
    }
}

/// What is left to `skip` after the positions of `symbol`, unless it ends among them.
#[inline(always)]
fn past(table: &impl Table, dictionary: u16, symbol: u8, skip: u8) -> Option<u8> {
    // Lengths are stored less one, so each step skips at least one position.
    let more = table.byte(dictionary + u16::from(symbol));
    if more < skip { Some(skip - more - 1) } else { None }
}

/// The symbol that covers the wanted position, and how many of its positions come before that.
#[inline(never)] // The loop needs all the registers.
fn scan(table: &impl Table, dictionary: u16, mut next: u16, step: i16, mut skip: u8) -> (u8, u8) {
    while next < table.length() {
        let symbol = table.byte(next);
        let Some(left) = past(table, dictionary, symbol, skip) else { return (symbol, skip) };
        (skip, next) = (left, next.wrapping_add_signed(step));
    }
    (0, 0)
}

/// The value of the position that lies `skip` places into `symbol`.
fn descend(table: &impl Table, dictionary: u16, mut symbol: u8, mut skip: u8) -> u8 {
    while symbol != 0 && table.byte(dictionary + u16::from(symbol)) != 0 {
        let mut half = table.byte(dictionary + 256 + u16::from(symbol));
        if let Some(left) = past(table, dictionary, half, skip) {
            skip = left;
            half = table.byte(dictionary + 512 + u16::from(symbol));
        }
        if half >= symbol {
            return 0;
        }
        symbol = half;
    }
    symbol
}
