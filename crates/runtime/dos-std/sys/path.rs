//! Paths, with drives and backslashes.

use dos::for_std;
use dos_std::names::{self, Fault, ROOT_LENGTH};

use super::error::from_dos;
use crate::ffi::{CStr, OsStr, OsString};
use crate::io::{self, ErrorKind};
use crate::path::{Path, PathBuf, Prefix};

pub use dos_std::names::{is_separator as is_sep_byte, is_separator as is_verbatim_sep};

pub const HAS_PREFIXES: bool = true;
pub const MAIN_SEP: char = '\\';
pub const MAIN_SEP_STR: &str = "\\";

pub fn parse_prefix(path: &OsStr) -> Option<Prefix<'_>> {
    names::split_drive(path.as_encoded_bytes()).0.map(Prefix::Disk)
}

pub fn is_absolute(path: &Path) -> bool {
    matches!(names::split_drive(bytes_of(path)), (Some(_), [b'\\' | b'/', ..]))
}

pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    let (start, rest) = starting_point(path)?;
    let mut whole = PathBuf::from(os_string(start));
    whole.extend(rest.split(|&byte| is_sep_byte(byte)).filter(|name| !matches!(name, [] | [b'.'])).map(os_str));
    Ok(whole)
}

fn bytes_of(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

fn os_str(bytes: &[u8]) -> &OsStr {
    // SAFETY: on this system an `OsStr` may hold any bytes.
    unsafe { OsStr::from_encoded_bytes_unchecked(bytes) }
}

pub(super) fn os_string(bytes: Vec<u8>) -> OsString {
    // SAFETY: as above.
    unsafe { OsString::from_encoded_bytes_unchecked(bytes) }
}

/// Each drive has its own.
pub(super) fn current_folder(drive: u8) -> io::Result<Vec<u8>> {
    let mut buffer = [0; 64];
    Ok([&[drive, b':', b'\\'], for_std::current_folder(drive, &mut buffer).map_err(from_dos)?].concat())
}

/// The whole path of the folder from which `path` leads, and the names that lead on from there.
fn starting_point(path: &Path) -> io::Result<(Vec<u8>, &[u8])> {
    let (drive, rest) = names::split_drive(bytes_of(path));
    if drive.is_none() && matches!(rest, [b'\\', b'\\', ..]) {
        return Err(io::const_error!(ErrorKind::InvalidFilename, "a path to a network's share needs a drive letter"));
    }
    let drive = drive.unwrap_or_else(for_std::current_drive);
    let is_from_root = rest.first().is_some_and(|&byte| is_sep_byte(byte));
    Ok((if is_from_root { vec![drive, b':', b'\\'] } else { current_folder(drive)? }, rest))
}

/// A path from the root of a drive, with 8.3 names in upper case and a NUL after them. Every version of DOS reads
/// such a path alike, and two are equal if they name the same file.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct WholePath(Vec<u8>);

impl WholePath {
    pub fn new(path: &Path) -> io::Result<Self> {
        if bytes_of(path).is_empty() {
            return Err(from_dos(dos::file::Error::NotFound));
        }
        let (start, rest) = starting_point(path)?;
        names::follow(start, rest).map(Self::from_bytes).map_err(|fault| match fault {
            Fault::Shape => io::const_error!(
                ErrorKind::InvalidFilename,
                "a DOS name has 1 to 8 characters, and then at most one dot and 3 more"
            ),
            Fault::Character => {
                io::const_error!(ErrorKind::InvalidFilename, "the name has a character that DOS does not allow")
            }
            Fault::Length => io::const_error!(ErrorKind::InvalidFilename, "a DOS path has up to 66 characters"),
        })
    }

    fn from_bytes(mut bytes: Vec<u8>) -> Self {
        bytes.push(0);
        Self(bytes)
    }

    pub fn as_c_str(&self) -> &CStr {
        // SAFETY: no name holds a NUL, and `from_bytes` has added one.
        unsafe { CStr::from_bytes_with_nul_unchecked(&self.0) }
    }

    fn bytes(&self) -> &[u8] {
        self.as_c_str().to_bytes()
    }

    pub fn as_path(&self) -> &Path {
        Path::new(os_str(self.bytes()))
    }

    pub fn drive(&self) -> u8 {
        self.0[0]
    }

    pub fn is_root(&self) -> bool {
        self.bytes().len() == ROOT_LENGTH
    }

    pub fn parent(&self) -> Self {
        Self::from_bytes(self.bytes()[..names::parent_length(self.bytes())].to_vec())
    }

    /// The pattern that matches all that this folder holds.
    pub fn everything_inside(&self) -> Self {
        self.join(b"*.*")
    }

    /// `name` is taken as it is.
    pub fn join(&self, name: &[u8]) -> Self {
        Self::from_bytes([self.bytes(), if self.is_root() { b"" } else { br"\" }, name].concat())
    }

    /// Whether this is `other`, or lies somewhere in it.
    pub fn is_within(&self, other: &Self) -> bool {
        self.bytes().strip_prefix(other.bytes()).is_some_and(|rest| other.is_root() || matches!(rest, [] | [b'\\', ..]))
    }

    /// What this path becomes when `old`, which it [is within](Self::is_within), is renamed to `new`.
    pub fn renamed(&self, old: &Self, new: &Self) -> Self {
        Self::from_bytes([new.bytes(), &self.bytes()[old.bytes().len()..]].concat())
    }
}
