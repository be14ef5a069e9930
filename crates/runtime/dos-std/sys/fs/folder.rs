//! Lists, makes and removes folders.

use dos::file::{Entry, Error};

use super::super::error::from_dos;
use super::super::path::{WholePath, current_folder, os_string};
use super::{FileAttr, FileType, require_folder, settled};
use crate::ffi::OsString;
use crate::fmt;
use crate::io::{self, ErrorKind};
use crate::path::{Path, PathBuf};

pub struct ReadDir {
    /// As the program wrote it.
    folder: PathBuf,
    /// Each search goes on from the entry before, so one is read ahead.
    upcoming: Result<Option<Entry>, Error>,
}

pub fn readdir(path: &Path) -> io::Result<ReadDir> {
    let whole = settled(path)?;
    require_folder(&whole)?;
    let first = Entry::first(whole.everything_inside().as_c_str()).map_err(from_dos)?;
    Ok(ReadDir { folder: path.into(), upcoming: Ok(first) })
}

impl Iterator for ReadDir {
    type Item = io::Result<DirEntry>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let entry = match crate::mem::replace(&mut self.upcoming, Ok(None)) {
                Ok(entry) => entry?,
                Err(error) => return Some(Err(from_dos(error))),
            };
            self.upcoming = entry.following();
            if !matches!(entry.name().to_bytes(), b"." | b"..") {
                return Some(Ok(DirEntry { folder: self.folder.clone(), entry }));
            }
        }
    }
}

impl fmt::Debug for ReadDir {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("ReadDir").field(&self.folder).finish()
    }
}

pub struct DirEntry {
    folder: PathBuf,
    entry: Entry,
}

impl DirEntry {
    pub fn file_name(&self) -> OsString {
        os_string(self.entry.name().to_bytes().into())
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(self.file_name())
    }

    pub fn metadata(&self) -> io::Result<FileAttr> {
        Ok(FileAttr::of_entry(&self.entry))
    }

    pub fn file_type(&self) -> io::Result<FileType> {
        Ok(FileAttr::of_entry(&self.entry).file_type())
    }
}

#[derive(Debug)]
pub struct DirBuilder;

impl DirBuilder {
    pub fn new() -> Self {
        Self
    }

    pub fn mkdir(&self, path: &Path) -> io::Result<()> {
        let path = WholePath::new(path)?;
        if FileAttr::of(&path).is_ok() {
            return Err(from_dos(Error::AlreadyExists));
        }
        require_folder(&path.parent())?;
        dos::file::create_dir(path.as_c_str()).map_err(from_dos)
    }
}

pub fn rmdir(path: &Path) -> io::Result<()> {
    remove(&WholePath::new(path)?)
}

pub(super) fn remove(path: &WholePath) -> io::Result<()> {
    const IS_CURRENT: u8 = 16;
    require_folder(path)?;
    if readdir(path.as_path())?.next().transpose()?.is_some() {
        return Err(io::const_error!(ErrorKind::DirectoryNotEmpty, "the directory is not empty"));
    }
    if current_folder(path.drive())? == path.as_c_str().to_bytes() {
        return Err(from_dos(Error::Other(IS_CURRENT)));
    }
    dos::file::remove_dir(path.as_c_str()).map_err(from_dos)
}
