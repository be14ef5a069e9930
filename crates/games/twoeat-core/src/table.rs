//! Finds a position in a table of losses. `docs/file-formats.md` describes the format.
//!
//! Any bytes at all give some answer, and soon: a table is checked once when it is read, not at each probe.

use boardgame::files::table::{HEADER_LENGTH, Table};

/// Where the symbols are: for each of 256, how many positions it stands for, its first half and its second half.
pub const SYMBOLS: u16 = HEADER_LENGTH;
/// Where the groups are: the mover's pieces, and the offset of the group's first block address.
pub const GROUPS: u16 = SYMBOLS + 3 * 256;
/// The ways to place two to four pieces, up to symmetry.
pub const GROUP_COUNT: u16 = 350;
/// The positions in a block. No symbol reaches from one block into the next.
pub const BLOCK: u16 = 256;

/// `CHOICES[n][k]` is the number of ways to choose `k + 1` points from `n`.
const CHOICES: [[u16; 4]; 16] = {
    let mut rows = [[0; 4]; 16];
    let mut n = 1;
    while n < rows.len() {
        let [a, b, c, d] = rows[n - 1];
        rows[n] = [a + 1, b + a, c + b, d + c];
        n += 1;
    }
    rows
};

/// The bitboard turned over about its diagonal.
fn transposed(pieces: u16) -> u16 {
    let swapped = (pieces ^ pieces >> 3) & 0x0A0A;
    let pieces = pieces ^ swapped ^ swapped << 3;
    let swapped = (pieces ^ pieces >> 6) & 0x00CC;
    pieces ^ swapped ^ swapped << 6
}

/// The bitboard upside down.
fn flipped(pieces: u16) -> u16 {
    let pieces = pieces.swap_bytes();
    (pieces & 0x0F0F) << 4 | pieces >> 4 & 0x0F0F
}

/// The least of the eight mirror images of the mover's and the enemy's pieces. Only that one is in a table.
pub fn canonical(own: u16, enemy: u16) -> (u16, u16) {
    let (mut least, mut image) = ((own, enemy), (own, enemy));
    for turn in 0..7u8 {
        image = if turn & 1 == 0 {
            (flipped(image.0), flipped(image.1))
        } else {
            (transposed(image.0), transposed(image.1))
        };
        if image.0 < least.0 || image.0 == least.0 && image.1 < least.1 {
            least = image;
        }
    }
    least
}

/// The place of `enemy` among the ways to put two, then three, then four pieces beside `own`.
pub fn place(own: u16, enemy: u16) -> u16 {
    let (mut place, mut free, mut pieces) = (0, 0, 0);
    let mut point = 1u16;
    while point != 0 {
        if enemy & point != 0 {
            place += CHOICES[free & 15][pieces & 3];
            pieces += 1;
        }
        if own & point == 0 {
            free += 1;
        }
        point <<= 1;
    }
    (2..pieces).fold(place, |place, fewer| place + CHOICES[free & 15][(fewer - 1) & 3])
}

/// What is left to `skip` after the positions of `symbol`, unless it ends among them.
#[inline(always)]
fn past(table: &impl Table, symbol: u8, skip: u8) -> Option<u8> {
    // Lengths are stored less one, so each step skips at least one position.
    let more = table.byte(SYMBOLS + u16::from(symbol));
    if more < skip { Some(skip - more - 1) } else { None }
}

/// The plies that the side with `own`, which is to move, can hold out, or `None` if it need not lose. The game must not
/// be over.
pub(crate) fn probe(table: &impl Table, own: u16, enemy: u16) -> Option<u8> {
    let (own, enemy) = canonical(own, enemy);
    let (mut group, mut end) = (0, GROUP_COUNT);
    while end - group > 1 {
        let middle = (group + end) / 2;
        if table.word(GROUPS + 4 * middle) <= own { group = middle } else { end = middle }
    }
    let place = place(own, enemy);
    let mut next = table.word(table.word(GROUPS + 4 * group + 2).wrapping_add(place / BLOCK * 2));
    let mut skip = (place % BLOCK) as u8;
    let mut symbol = loop {
        let symbol = table.byte(next);
        let Some(left) = past(table, symbol, skip) else { break symbol };
        (skip, next) = (left, next.wrapping_add(1));
    };
    while table.byte(SYMBOLS + u16::from(symbol)) != 0 {
        let mut half = table.byte(SYMBOLS + 256 + u16::from(symbol));
        if let Some(left) = past(table, half, skip) {
            skip = left;
            half = table.byte(SYMBOLS + 512 + u16::from(symbol));
        }
        if half >= symbol {
            return None;
        }
        symbol = half;
    }
    (symbol != 0).then(|| symbol.wrapping_mul(2))
}
