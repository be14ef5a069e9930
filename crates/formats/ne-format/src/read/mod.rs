//! Reads, describes and checks NE files.
//!
//! ```no_run
//! let bytes = std::fs::read("CLOCK.EXE")?;
//! let file = ne_format::read::NeFile::parse(&bytes)?;
//! print!("{file}");
//! for problem in file.check() {
//!     println!("{problem}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Time and memory are proportional to the size of the file, whatever its tables claim.

mod check;
mod describe;
mod parse;

pub use crate::raw::Header;
use crate::{EntryName, ResourceId};
pub use check::Problem;

/// Why bytes are not an NE file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// There is no DOS header.
    #[error("not an executable file: it does not start with `MZ`")]
    NotExecutable,
    /// There is a DOS header, but no NE header.
    #[error("not an NE file: it is a plain DOS program, or one for a later system")]
    NotNe,
    /// The named part reaches past the end of the file.
    #[error("the file ends within {0}")]
    CutShort(&'static str),
    /// The named field holds an impossible value.
    #[error("{0} is out of range")]
    OutOfRange(&'static str),
}

/// A parsed NE file. `Display` gives a description for people.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NeFile<'a> {
    /// The header, field by field.
    pub header: Header,
    /// The segments; the first has the number 1.
    pub segments: Vec<Segment<'a>>,
    /// The resources, in the order of their table.
    pub resources: Vec<StoredResource<'a>>,
    /// The module's name, then exports.
    pub resident_names: Vec<Name>,
    /// The module's description, then exports.
    pub nonresident_names: Vec<Name>,
    /// The modules that it imports from.
    pub modules: Vec<String>,
    /// The entry points, by ordinal.
    pub entries: Vec<Entry>,
}

impl NeFile<'_> {
    /// The module's name.
    pub fn name(&self) -> &str {
        self.resident_names.first().map_or("", |name| &name.text)
    }

    /// The module's description.
    pub fn description(&self) -> &str {
        self.nonresident_names.first().map_or("", |name| &name.text)
    }

    /// Whether it is a library rather than a program.
    pub fn is_library(&self) -> bool {
        self.header.flags & crate::raw::module_flags::LIBRARY != 0
    }

    /// The segment with this number.
    pub fn segment(&self, number: u16) -> Option<&Segment<'_>> {
        self.segments.get(usize::from(number).checked_sub(1)?)
    }
}

/// A segment and its relocations.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Segment<'a> {
    /// Where its contents lie in the file; 0 if it has none.
    pub file_offset: usize,
    /// Its contents, with relocation chains in place.
    pub data: &'a [u8],
    /// The flags of its row in the segment table.
    pub flags: u16,
    /// The bytes of memory that it asks for.
    pub allocation: usize,
    /// What the loader must fill in.
    pub relocations: Vec<Relocation>,
}

impl Segment<'_> {
    /// Whether it holds data rather than code.
    pub fn is_data(&self) -> bool {
        self.flags & crate::raw::segment_flags::DATA != 0
    }

    /// Whether Windows may move it.
    pub fn is_moveable(&self) -> bool {
        self.flags & crate::raw::segment_flags::MOVEABLE != 0
    }
}

/// One relocation record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Relocation {
    /// What each site holds: 0 a byte, 2 a segment, 3 a far pointer, 5 an offset.
    pub site_kind: u8,
    /// The first site.
    pub offset: u16,
    /// The target is added to one site, instead of replacing a chain of them.
    pub additive: bool,
    /// The address wanted.
    pub target: Target,
}

/// What a relocation refers to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// A place in one of the module's fixed segments.
    Fixed {
        /// The segment's number.
        segment: u8,
        /// The offset in it.
        offset: u16,
    },
    /// One of the module's own entries, by ordinal.
    Moveable(u16),
    /// An export of another module.
    Import {
        /// That module's name.
        module: String,
        /// Which export.
        entry: EntryName,
    },
    /// A floating-point instruction that the loader may patch, by kind.
    System(u16),
}

/// A resource within the file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredResource<'a> {
    /// Its type.
    pub kind: ResourceId,
    /// Its name or number.
    pub name: ResourceId,
    /// Load and memory options.
    pub flags: u16,
    /// Where it lies in the file.
    pub file_offset: usize,
    /// The length that the table gives, a multiple of the table's alignment.
    pub length: usize,
    /// Its contents and padding; less than `length` if the file ends first.
    pub data: &'a [u8],
}

/// A row of a name table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Name {
    /// The name, read as Latin-1.
    pub text: String,
    /// The entry that it names; 0 in a table's first row.
    pub ordinal: u16,
}

/// An entry point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its number.
    pub ordinal: u16,
    /// 1 if exported, plus 2 if it uses its library's data.
    pub flags: u8,
    /// It is reached through a jump in the entry table.
    pub moveable: bool,
    /// Its segment's number; 0xFE for a constant.
    pub segment: u8,
    /// Its offset.
    pub offset: u16,
}
