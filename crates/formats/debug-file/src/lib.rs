//! The files that go beside an EXE for debuggers: `NAME.DBG`, and [`NAME.SYM`](sym) for Microsoft's.
//!
//! A `.DBG` file is an ELF object with DWARF 4. Its `.text` holds the program's code segments one after another, so in
//! the first segment its addresses are the program's offsets. The section `.win16` is JSON, which says where each
//! segment starts and which EXE the file belongs to.

mod dwarf;
mod read;
pub mod sym;
mod write;

use std::fmt;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub use self::read::{DebugFile, Symbol};
pub use self::write::{Function, Row, write};

const INDEX_SECTION: &str = ".win16";

/// A place in a program's code, as its map and its panics show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Address {
    /// The segment's number. The first is 1.
    pub segment: u16,
    /// The offset in it.
    pub offset: u16,
}

impl Address {
    /// Another offset in the same segment.
    #[must_use]
    pub fn with_offset(self, offset: u16) -> Address {
        Address { offset, ..self }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{:04X}", self.segment, self.offset)
    }
}

/// A segment of code.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Segment {
    /// As in an [`Address`].
    pub number: u16,
    /// Where it lies in the EXE.
    pub file_offset: usize,
    /// Its length in bytes.
    pub size: u16,
}

/// A place in a function of the source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// The function's path.
    pub function: Rc<str>,
    /// Empty if it is not known.
    pub file: Rc<str>,
    /// Counted from 1, or 0 if it is not known.
    pub line: u32,
    /// The same.
    pub column: u32,
}

impl Place {
    /// Somewhere in a function.
    pub fn within(function: &str) -> Place {
        Place { function: function.into(), file: "".into(), line: 0, column: 0 }
    }

    /// As much as is known of `file:line:column`.
    pub fn in_source(&self) -> Option<String> {
        let numbers = [self.line, self.column].into_iter().take_while(|&number| number > 0);
        (!self.file.is_empty()).then(|| numbers.fold(self.file.to_string(), |text, it| format!("{text}:{it}")))
    }

    /// Whether it lies outside Rust's own library, the registry's crates and the runtime.
    pub fn is_programs_own(&self) -> bool {
        let folders = ["library/", "cargo/", "runtime/", "crates/runtime/"];
        let file = self.file.replace('\\', "/");
        // Each of those holds crates. A crate of the program's may have such a name itself.
        let is_in = |folder: &&str| file.strip_prefix(folder).is_some_and(|rest| !rest.starts_with("src/"));
        !file.is_empty() && !folders.iter().any(is_in)
    }
}

/// Where a function's return address is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReturnAddress {
    /// So many bytes above SP. BP is still the caller's.
    AboveSp(u16),
    /// Above the caller's BP, at which BP points.
    InFrame,
}

/// What DWARF has no words for.
#[derive(Serialize, Deserialize)]
struct Index {
    checksum: u32,
    segments: Vec<Segment>,
    /// The address after each call to an import, and the import's name.
    imports: Vec<(Address, String)>,
}

impl Index {
    /// Each segment, with its start in `.text`.
    fn starts(&self) -> impl Iterator<Item = (u64, &Segment)> {
        self.segments.iter().scan(0, |end, it| Some((std::mem::replace(end, *end + u64::from(it.size)), it)))
    }

    fn flat(&self, address: Address) -> Option<u64> {
        let (start, segment) = self.starts().find(|(_, segment)| segment.number == address.segment)?;
        (address.offset < segment.size).then(|| start + u64::from(address.offset))
    }

    fn address(&self, flat: u64) -> Option<Address> {
        let (start, segment) =
            self.starts().find(|&(start, it)| (start..start + u64::from(it.size)).contains(&flat))?;
        Some(Address { segment: segment.number, offset: (flat - start) as u16 })
    }
}

/// Why a `.DBG` file cannot be written or read.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn of(cause: impl fmt::Display) -> Error {
        Error(cause.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crate_of_the_program_may_have_any_name() {
        let is_own = |file: &str| Place { file: file.into(), ..Place::within("f") }.is_programs_own();
        assert!(["src/main.rs", "library/src/lib.rs", "runtime\\src\\lib.rs"].into_iter().all(is_own));
        assert!(!["", "library/core/src/option.rs", "runtime\\dos\\src\\lib.rs"].into_iter().any(is_own));
    }
}
