//! The board's eight mirror images, of which a table holds only one.

/// For each mirror, the cell of the board that each cell of the image shows.
const SOURCES: [[u8; 16]; 8] = {
    let (mut sources, mut cell) = ([[0; 16]; 8], 0);
    while cell < 16 {
        let (mut image, mut turns) = (1 << cell, 0);
        while turns < sources.len() {
            sources[turns][u16::trailing_zeros(image) as usize] = cell;
            image = turned(image, 1 << turns);
            turns += 1;
        }
        cell += 1;
    }
    sources
};

/// One of the mirror images.
#[derive(Clone, Copy)]
pub(super) struct Mirror(&'static [u8; 16]);

impl Mirror {
    /// The board as it is.
    pub(super) const PLAIN: Self = Self(&SOURCES[0]);

    /// The cell of the board that shows on `cell` of the image.
    pub(super) fn source(self, cell: u8) -> u8 {
        self.0[usize::from(cell % 16)]
    }
}

/// Some of the mirror images, and never none. Bit `n` is the one that `n` turns give, if the board is turned upside down
/// and about its diagonal by turns.
#[derive(Clone, Copy)]
pub(super) struct Mirrors(u8);

impl Mirrors {
    pub(super) const ALL: Self = Self(u8::MAX);

    /// Which one this is, if there is only one.
    pub(super) fn only(self) -> Option<Mirror> {
        self.0.is_power_of_two().then(|| Mirror(&SOURCES[self.0.trailing_zeros() as usize % SOURCES.len()]))
    }

    /// The least of these images of `pieces`, and the mirrors that show it.
    pub(super) fn least(self, pieces: u16) -> (u16, Self) {
        let (mut least, mut showing) = (u16::MAX, 0);
        let (mut image, mut mirror) = (pieces, 1u8);
        loop {
            if self.0 & mirror != 0 {
                if image < least {
                    (least, showing) = (image, mirror);
                } else if image == least {
                    showing |= mirror;
                }
                if self.0 / 2 < mirror {
                    return (least, Self(showing));
                }
            }
            image = turned(image, mirror);
            mirror <<= 1;
        }
    }
}

/// The image that follows the one in the `mirror` with this bit.
const fn turned(image: u16, mirror: u8) -> u16 {
    if mirror & 0b0101_0101 != 0 { flipped(image) } else { transposed(image) }
}

/// The bitboard turned over about its diagonal.
const fn transposed(pieces: u16) -> u16 {
    let swapped = (pieces ^ pieces >> 3) & 0x0A0A;
    let pieces = pieces ^ swapped ^ swapped << 3;
    let swapped = (pieces ^ pieces >> 6) & 0x00CC;
    pieces ^ swapped ^ swapped << 6
}

/// The bitboard upside down.
const fn flipped(pieces: u16) -> u16 {
    let pieces = pieces.swap_bytes();
    (pieces & 0x0F0F) << 4 | pieces >> 4 & 0x0F0F
}

/// The least of the eight mirror images of the mover's and the enemy's pieces. Only that one is in a table.
pub fn canonical(own: u16, enemy: u16) -> (u16, u16) {
    let (own, mirrors) = Mirrors::ALL.least(own);
    (own, mirrors.least(enemy).0)
}
