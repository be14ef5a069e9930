//! Saves, settings and tables as bytes, and the order of the calls that keeps them safe. `docs/file-formats.md`
//! describes the formats.

mod envelope;
mod folder;
mod history;
mod keeper;
mod profile;
mod save;
mod saves;
pub mod table;
mod tidy;

pub use envelope::crc;
pub use folder::{Disk, Slot};
pub use keeper::Keeper;
pub use profile::Statistics;
pub use save::{Saved, Time};
pub use saves::{Entry, delete, list, load, place_for, save};
pub use tidy::tidy;

use crate::{Game, Side};
use core::ffi::CStr;
use table::Table;

/// Why a file could not be read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// There is no such file. A [`Disk`] never says this of a file that it could not look for.
    Missing,
    /// The bytes are not those that were written.
    Damaged,
    /// A later version of the program wrote it.
    Newer,
    /// The bytes are whole, but describe something that the rules do not allow.
    Impossible,
    /// Another instance has replaced the save since it was listed.
    Changed,
    /// All 99 saves exist.
    NoFreeSlot,
    /// The save is another program's, which is never changed.
    Foreign,
    /// The disk is full.
    DiskFull,
    /// The disk is write-protected.
    WriteProtected,
    /// The drive has no disk in it.
    NotReady,
    /// The file is read-only or in use, or the folder cannot take it.
    Denied,
    /// The drive failed in some other way.
    Drive,
    /// There is no memory to hold the file.
    NoMemory,
    /// The disk that the program came from has been swapped for another.
    OtherDisk,
}

impl Fault {
    /// Whether the drive failed or refused, so that nothing is known of the file.
    pub fn is_of_drive(self) -> bool {
        use Fault::*;
        matches!(self, DiskFull | WriteProtected | NotReady | Denied | Drive | OtherDisk)
    }
}

/// A game that has files.
pub trait Stored: Game {
    /// What the names of its files begin with: at most six capital letters.
    const STEM: &'static [u8];
    /// Tells its files from those of other games: 1 is Two Eat One, 2 is kept for Flip and 3 for Gomoku.
    const NUMBER: u8;
    /// Its rule sets, in the order in which files number them.
    const RULES: &'static [Self::Rules];

    /// The position with `cells`, row by row from the top: 0 empty, 1 White, 2 Black. `None` if it cannot arise.
    fn arrange(rules: Self::Rules, to_move: Side, cells: &[u8]) -> Option<Self>;

    /// The number of `rules` in files.
    fn number(rules: Self::Rules) -> u8 {
        Self::RULES.iter().position(|&known| known == rules).unwrap_or(0) as u8
    }

    /// Reads a save of an earlier program, `SAVE01.SAV` to `SAVE20.SAV`, into `saved`. A game without such a
    /// forerunner leaves them out of its list.
    ///
    /// # Errors
    /// [`Fault::Missing`] to leave the file out, or what is wrong with it.
    fn import(_bytes: &[u8], _saved: &mut Saved<Self>) -> Result<(), Fault> {
        Err(Fault::Missing)
    }

    /// The file that holds the solution of `rules`, if the game is solved.
    fn table_name(_rules: Self::Rules) -> Option<&'static CStr> {
        None
    }

    /// What an [`Oracle`](crate::Oracle) says of this position, from the table of its rule set.
    fn probe(&self, _table: &impl Table) -> Option<u8> {
        None
    }
}
