//! Saves, settings and tables as bytes, and the order of the calls that keeps them safe. `docs/file-formats.md`
//! describes the formats.

mod envelope;
mod folder;
mod history;
mod profile;
mod renamed;
mod save;
mod saves;
mod storage;
pub mod table;
mod tidy;

pub use crate::compat::Keeper;
pub use envelope::crc;
pub use folder::{Disk, Slot};
pub use profile::Statistics;
pub use save::{Saved, Time};
pub use saves::{Entry, MAX_SAVES, delete, list, load, place_for, save, save_copy};
pub use storage::Storage;
pub use tidy::{tidy, tidy_for};

use crate::exchange::Format;
use crate::{FileSpec, Game, Oracle, Side};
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

/// The names of another program's saves, which a game can list and load but never changes.
#[derive(Clone, Copy, Debug)]
pub struct ForeignSaves {
    /// What comes before the two digits: at most six capital letters.
    pub stem: &'static [u8],
    /// What comes after the dot.
    pub extension: &'static [u8; 3],
    /// They are numbered from 01 to this, which is at most 99.
    pub count: u8,
}

/// A game that has files.
pub trait Stored: Game {
    /// What the names of its files begin with: at most six capital letters.
    const STEM: &'static [u8];
    /// Tells its files from those of other games. `docs/file-formats.md` lists the numbers that are taken.
    const NUMBER: u8;
    /// Its rule sets, in the order in which files number them.
    const RULES: &'static [Self::Rules];
    /// How many of the [`RULES`](Self::RULES) its first release had. A far end that does not say is taken to have these.
    const FIRST_RULE_SETS: u8 = Self::RULES.len() as u8;
    /// What texts call each of the [`RULES`](Self::RULES), in ASCII. Without names they go by number, from 1.
    const RULE_NAMES: &'static [&'static [u8]] = &[];
    /// The one or two formats that its games are [exchanged](crate::exchange) in. The clipboard gets the first.
    const FORMATS: &'static [Format] = &[Format::MOVE_LIST];
    /// The saves of another program that [`import`](Self::import) can read. There are none unless the game says so.
    const FOREIGN_SAVES: Option<ForeignSaves> = crate::compat::foreign_saves::<Self>();
    /// The latest version of its tables. [`probe`](Self::probe) must read the earlier ones too.
    const TABLE_VERSION: u8 = 1;

    /// The constants above, as the code that serves every game reads them. A game leaves this as it is.
    #[inline(always)]
    fn file_spec() -> &'static FileSpec<Self::Rules> {
        const { &FileSpec::of::<Self>(Self::RULES) }
    }

    /// The position with `cells`, row by row from the top: 0 empty, 1 White, 2 Black. `None` if it cannot arise.
    fn arrange(rules: Self::Rules, to_move: Side, cells: &[u8]) -> Option<Self>;

    /// The number of `rules` in files.
    fn number(rules: Self::Rules) -> u8 {
        Self::RULES.iter().position(|&known| known == rules).unwrap_or(0) as u8
    }

    /// Reads one of the [`FOREIGN_SAVES`](Self::FOREIGN_SAVES) into `saved`.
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

    /// Runs `work` with the oracle that `table` gives. A game overrides this if its probes can share some of their work.
    fn with_oracle<R>(table: &impl Table, work: impl FnOnce(Oracle<Self>) -> R) -> R {
        work(&|position| position.probe(table))
    }
}
