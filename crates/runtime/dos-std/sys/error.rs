//! DOS's errors as `io::Error`s. The raw number is DOS 3's for the cause, on any version.

use dos::file::Error;

use crate::io::{self, ErrorKind};

pub fn from_dos(error: Error) -> io::Error {
    io::Error::from_raw_os_error(error.code().into())
}

pub fn decode_error_kind(code: i32) -> ErrorKind {
    match code {
        1 => ErrorKind::Unsupported,
        2 | 3 | 15 | 18 => ErrorKind::NotFound,
        5 => ErrorKind::PermissionDenied,
        8 => ErrorKind::OutOfMemory,
        12 | 87 => ErrorKind::InvalidInput,
        13 => ErrorKind::InvalidData,
        16 | 32 | 33 => ErrorKind::ResourceBusy,
        17 => ErrorKind::CrossesDevices,
        19 => ErrorKind::ReadOnlyFilesystem,
        39 => ErrorKind::StorageFull,
        80 => ErrorKind::AlreadyExists,
        _ => ErrorKind::Uncategorized,
    }
}

pub fn describe(code: i32) -> &'static str {
    match code {
        2 | 18 => "File not found",
        3 | 15 => "Path not found",
        4 => "Too many open files",
        5 => "Access denied",
        6 => "Invalid handle",
        8 => "Not enough memory",
        16 => "The directory is the current one",
        17 => "Not the same drive",
        19 => "The disk is write-protected",
        21 => "The drive is not ready",
        20 | 22..=31 => "The drive reports an error",
        32 | 33 => "The file is in use",
        39 => "The disk is full",
        80 => "The file exists",
        _ => "DOS reported an error",
    }
}

pub fn error_string(code: i32) -> String {
    describe(code).into()
}

/// For `io::Error::last_os_error`. DOS 2 remembers none.
pub fn errno() -> i32 {
    dos::for_std::last_error().unwrap_or(0).into()
}

pub fn is_interrupted(_: i32) -> bool {
    false
}
