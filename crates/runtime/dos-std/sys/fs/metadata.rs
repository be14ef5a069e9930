//! What a folder's entry says about a file.

use dos::file::{DateTime, Entry, Error};
use dos_std::calendar;

use super::super::error::from_dos;
use super::super::path::{WholePath, current_folder};
use crate::io::{self, ErrorKind};
use crate::sys::time::{SystemTime, UNIX_EPOCH};
use crate::sys::unsupported;

#[derive(Clone)]
pub struct FileAttr {
    size: u32,
    /// A root folder has no entry, and so no time.
    modified: Option<DateTime>,
    is_folder: bool,
    is_read_only: bool,
}

impl FileAttr {
    pub(in super::super) fn of(path: &WholePath) -> io::Result<Self> {
        if path.is_root() {
            let root = Self { size: 0, modified: None, is_folder: true, is_read_only: false };
            return current_folder(path.drive()).map(|_| root);
        }
        let found = Entry::first(path.as_c_str()).and_then(|entry| entry.ok_or(Error::NotFound));
        found.map(|entry| Self::of_entry(&entry)).map_err(from_dos)
    }

    pub(super) fn of_entry(entry: &Entry) -> Self {
        Self { is_folder: entry.is_dir(), ..Self::of_file(entry.size(), entry.modified(), entry.is_read_only()) }
    }

    pub(super) fn of_file(size: u32, modified: DateTime, is_read_only: bool) -> Self {
        Self { size, modified: Some(modified), is_folder: false, is_read_only }
    }

    pub fn size(&self) -> u64 {
        self.size.into()
    }

    pub fn perm(&self) -> FilePermissions {
        FilePermissions { is_read_only: self.is_read_only }
    }

    pub fn file_type(&self) -> FileType {
        FileType { is_folder: self.is_folder }
    }

    pub fn modified(&self) -> io::Result<SystemTime> {
        let time = self.modified.and_then(|time| UNIX_EPOCH.checked_add_duration(&calendar::since_1970(time)));
        time.map_or_else(unsupported, Ok)
    }

    pub fn accessed(&self) -> io::Result<SystemTime> {
        unsupported()
    }

    pub fn created(&self) -> io::Result<SystemTime> {
        unsupported()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilePermissions {
    is_read_only: bool,
}

impl FilePermissions {
    pub fn readonly(&self) -> bool {
        self.is_read_only
    }

    pub fn set_readonly(&mut self, is_read_only: bool) {
        self.is_read_only = is_read_only;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileType {
    is_folder: bool,
}

impl FileType {
    pub fn is_dir(&self) -> bool {
        self.is_folder
    }

    pub fn is_file(&self) -> bool {
        !self.is_folder
    }

    pub fn is_symlink(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct FileTimes {
    modified: Option<SystemTime>,
}

impl FileTimes {
    /// DOS does not keep that time.
    pub fn set_accessed(&mut self, _: SystemTime) {}

    pub fn set_modified(&mut self, time: SystemTime) {
        self.modified = Some(time);
    }

    pub(super) fn modified(&self) -> io::Result<Option<DateTime>> {
        let Some(time) = self.modified else { return Ok(None) };
        let time = time.sub_time(&UNIX_EPOCH).ok().and_then(calendar::date_time);
        time.map(Some).ok_or(io::const_error!(ErrorKind::InvalidInput, "a file's time must lie in 1980 to 2107"))
    }
}
