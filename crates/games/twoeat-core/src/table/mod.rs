//! Finds a position in a table of losses. `docs/file-formats.md` describes the format, of which there are two versions.
//!
//! Any bytes at all give some answer, and soon: a table is checked once when it is read, not at each probe.

mod mirrors;
mod order;
mod row;

pub use mirrors::canonical;
pub use order::{Order, place};

use boardgame::files::table::{self, HEADER_LENGTH, Table};
use core::cell::RefCell;
use mirrors::{Mirror, Mirrors};
use row::Row;

/// The version of the tables that are written now.
pub const VERSION: u8 = 2;
/// The ways to place two to four pieces, up to symmetry.
pub const GROUP_COUNT: u16 = 350;
/// The positions in a block. No symbol reaches from one block into the next.
pub const BLOCK: u16 = 256;
/// The positions in each of a block's two wings, which have their own symbols.
pub const WING: u8 = (BLOCK / 2) as u8;
/// Where the dictionaries are. They follow the groups, which follow the header.
pub const DICTIONARIES: u16 = HEADER_LENGTH + 4 * GROUP_COUNT;
/// The bytes of a dictionary: for each of 256 symbols, how many positions it stands for, its first half and its second.
pub const DICTIONARY_LENGTH: u16 = 3 * 256;

/// Where version 1 has its only dictionary.
pub const SYMBOLS: u16 = HEADER_LENGTH;
/// Where version 1 has its groups: the mover's pieces, and the offset of the group's first block address.
pub const GROUPS: u16 = SYMBOLS + DICTIONARY_LENGTH;

/// What all positions with the same pieces of the mover have in common.
struct Group {
    own: u16,
    /// If `own` is symmetrical, the mirrors that show its least image. The enemy's pieces then decide between them.
    mirrors: Option<Mirrors>,
    /// The order of the cells: those of the image if there are `mirrors`, and otherwise those of the board.
    order: Order,
    /// The offset of the first block address.
    addresses: u16,
}

/// Looks up one position after another.
pub(crate) struct Reader<'a, T> {
    table: &'a T,
    is_version_1: bool,
    /// The moves of one position lead into the same group, unless they capture. So the last group is kept.
    last_group: RefCell<Group>,
}

impl<'a, T: Table> Reader<'a, T> {
    pub(crate) fn new(table: &'a T) -> Self {
        let no_pieces = Group { own: 0, mirrors: None, order: Order::default(), addresses: 0 };
        Self { table, is_version_1: table::version(table) == 1, last_group: RefCell::new(no_pieces) }
    }

    /// The plies that the side with `own`, which is to move, can hold out, or `None` if it need not lose. The game must
    /// not be over.
    pub(crate) fn probe(&self, own: u16, enemy: u16) -> Option<u8> {
        let mut group = self.last_group.borrow_mut();
        if group.own != own {
            *group = self.find_group(own);
        }
        let place = group.order.place(group.mirrors.map_or(enemy, |mirrors| mirrors.least(enemy).0));
        let value = self.row(group.addresses, place).value(self.table);
        (value != 0).then(|| value.wrapping_mul(2))
    }

    #[inline(never)] // Most probes do without it.
    fn find_group(&self, own: u16) -> Group {
        let (image, mirrors) = Mirrors::ALL.least(own);
        let directory = self.directory(image);
        if self.is_version_1 {
            return Group { own, mirrors: Some(mirrors), order: Order::plain(image), addresses: directory };
        }
        // To turn the order once is quicker than to turn the enemy's pieces at each probe.
        let (mirror, mirrors) = mirrors.only().map_or((Mirror::PLAIN, Some(mirrors)), |only| (only, None));
        let free = own.count_zeros() as u16;
        let cell = |index: u16| {
            let two = self.table.byte(directory.wrapping_add(index / 2));
            mirror.source(if index.is_multiple_of(2) { two % 16 } else { two / 16 })
        };
        Group {
            own,
            mirrors,
            order: Order::new((0..free).map(cell)),
            addresses: directory.wrapping_add(free.div_ceil(2)),
        }
    }

    /// The offset of the directory of the group in which the mover has the pieces `own`.
    fn directory(&self, own: u16) -> u16 {
        let groups = if self.is_version_1 { GROUPS } else { HEADER_LENGTH };
        let (mut group, mut end) = (0, GROUP_COUNT);
        while end - group > 1 {
            let middle = (group + end) / 2;
            if self.table.word(groups + 4 * middle) <= own { group = middle } else { end = middle }
        }
        self.table.word(groups + 4 * group + 2)
    }

    fn row(&self, addresses: u16, place: u16) -> Row {
        let block = self.table.word(addresses.wrapping_add(place / BLOCK * 2));
        let skip = (place % BLOCK) as u8;
        if self.is_version_1 {
            return Row { dictionary: SYMBOLS, first: block, step: 1, skip };
        }
        // One address serves both wings, because they are read outwards from the byte that names their dictionaries.
        let numbers = self.table.byte(block);
        let (number, step) = if skip < WING { (numbers % 16, -1) } else { (numbers / 16, 1) };
        let dictionary = DICTIONARIES + u16::from(number) * DICTIONARY_LENGTH;
        Row { dictionary, first: block.wrapping_add_signed(step), step, skip: skip % WING }
    }
}
