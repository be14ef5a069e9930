//! Open files.

use dos::file::{self as raw, Error};
use dos::for_std;

use super::super::error::from_dos;
use super::handles::Handle;
use super::{FileAttr, FilePermissions, FileTimes, file_error, settled};
use crate::fmt;
use crate::fs::TryLockError;
use crate::io::{self, BorrowedCursor, ErrorKind, IoSlice, IoSliceMut, SeekFrom};
use crate::path::Path;
use crate::sync::Arc;
use crate::sync::nonpoison::Mutex;
use crate::sys::{unsupported, unsupported_err};

macro_rules! options {
    ($($flag:ident),*) => {
        #[derive(Clone, Copy, Debug, Default)]
        pub struct OpenOptions {
            $($flag: bool,)*
        }

        impl OpenOptions {
            $(pub fn $flag(&mut self, value: bool) {
                self.$flag = value;
            })*
        }
    };
}

options!(read, write, append, truncate, create, create_new);

impl OpenOptions {
    pub fn new() -> Self {
        Self::default()
    }

    fn writes(&self) -> bool {
        self.write || self.append
    }

    fn check(&self) -> io::Result<()> {
        let changes_file = self.truncate || self.create || self.create_new;
        let is_valid =
            if self.writes() { !(self.append && self.truncate) || self.create_new } else { self.read && !changes_file };
        let error = io::const_error!(ErrorKind::InvalidInput, "these options for opening a file do not go together");
        if is_valid { Ok(()) } else { Err(error) }
    }

    fn open(&self, path: &crate::ffi::CStr) -> raw::Result<raw::File> {
        match self {
            Self { create_new: true, .. } => raw::File::create_new(path),
            Self { create: true, truncate: true, .. } => raw::File::create(path),
            _ if !self.writes() => raw::File::open(path),
            _ => match raw::File::open_read_write(path) {
                Err(Error::NotFound) if self.create => raw::File::create(path),
                Ok(mut file) if self.truncate => file.truncate().map(|()| file),
                opened => opened,
            },
        }
    }
}

/// Clones share one position, as duplicated handles do.
#[derive(Clone)]
pub struct File {
    handle: Arc<Mutex<Handle>>,
    options: OpenOptions,
}

/// DOS takes a position for a signed number in places.
fn position(offset: Option<u64>) -> io::Result<u32> {
    let position = offset.and_then(|offset| i32::try_from(offset).ok()).map(i32::cast_unsigned);
    position.ok_or(io::const_error!(ErrorKind::InvalidInput, "a position in a file must lie between 0 and 2 GB"))
}

/// Extends a file to `length` with zeros, where DOS would leave whatever was on the disk. Ends at that position, even
/// if the disk is full.
fn pad(file: &mut raw::File, length: u32) -> raw::Result<()> {
    let zeros = [0; 512];
    let end = file.seek(raw::SeekFrom::End(0))?;
    let mut counts = (end..length).step_by(zeros.len()).map(|at| (length - at).min(zeros.len() as u32) as usize);
    let outcome = counts.try_for_each(|count| file.write_all(&zeros[..count]));
    file.seek(raw::SeekFrom::Start(length)).and(outcome)
}

fn permit(is_allowed: bool) -> io::Result<()> {
    if is_allowed { Ok(()) } else { Err(from_dos(Error::AccessDenied)) }
}

impl File {
    pub fn open(path: &Path, options: &OpenOptions) -> io::Result<Self> {
        options.check()?;
        let path = settled(path)?;
        let file = options.open(path.as_c_str()).map_err(|error| file_error(error, &path))?;
        Ok(Self { handle: Handle::register(file, path, options.writes()), options: *options })
    }

    fn with<T>(&self, action: impl FnOnce(&mut raw::File) -> raw::Result<T>) -> io::Result<T> {
        action(self.handle.lock().file()?).map_err(from_dos)
    }

    pub fn is_device(&self) -> bool {
        self.handle.lock().is_device
    }

    pub fn duplicate(&self) -> io::Result<Self> {
        Ok(self.clone())
    }

    pub fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        permit(self.options.read)?;
        self.with(|file| file.read(buffer))
    }

    pub fn read_buf(&self, cursor: BorrowedCursor<'_>) -> io::Result<()> {
        io::default_read_buf(|buffer| self.read(buffer), cursor)
    }

    pub fn read_vectored(&self, buffers: &mut [IoSliceMut<'_>]) -> io::Result<usize> {
        io::default_read_vectored(|buffer| self.read(buffer), buffers)
    }

    pub fn is_read_vectored(&self) -> bool {
        false
    }

    pub fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        permit(self.options.writes())?;
        if bytes.is_empty() {
            return Ok(0);
        }
        let mut handle = self.handle.lock();
        handle.file()?;
        let may_leave_gap = handle.has_sought && !handle.is_device;
        let write = |file: &mut raw::File| {
            if self.options.append {
                file.seek(raw::SeekFrom::End(0))?;
            } else if may_leave_gap {
                file.seek(raw::SeekFrom::Current(0)).and_then(|here| pad(file, here))?;
            }
            file.write_some(bytes)
        };
        let count = write(handle.file()?).map_err(from_dos)?;
        handle.has_sought = false;
        Ok(count)
    }

    pub fn write_vectored(&self, buffers: &[IoSlice<'_>]) -> io::Result<usize> {
        io::default_write_vectored(|bytes| self.write(bytes), buffers)
    }

    pub fn is_write_vectored(&self) -> bool {
        false
    }

    pub fn flush(&self) -> io::Result<()> {
        Ok(())
    }

    /// Closing is the only way to make DOS 2 write everything.
    pub fn fsync(&self) -> io::Result<()> {
        self.handle.lock().close()
    }

    pub fn datasync(&self) -> io::Result<()> {
        self.fsync()
    }

    pub fn tell(&self) -> io::Result<u64> {
        self.with(|file| file.seek(raw::SeekFrom::Current(0))).map(u64::from)
    }

    fn length(&self) -> io::Result<u64> {
        self.with(raw::File::size).map(u64::from)
    }

    pub fn size(&self) -> Option<io::Result<u64>> {
        Some(self.length())
    }

    /// DOS would accept a position before the start, so the sum is made here.
    pub fn seek(&self, to: SeekFrom) -> io::Result<u64> {
        let target = position(match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(distance) => self.tell()?.checked_add_signed(distance),
            SeekFrom::End(distance) => self.length()?.checked_add_signed(distance),
        })?;
        self.handle.lock().has_sought = true;
        self.with(|file| file.seek(raw::SeekFrom::Start(target))).map(u64::from)
    }

    pub fn truncate(&self, length: u64) -> io::Result<()> {
        permit(self.options.writes())?;
        let (length, here) = (position(Some(length))?, self.tell()?);
        let outcome = self.with(|file| pad(file, length).and_then(|()| file.truncate()));
        self.seek(SeekFrom::Start(here)).and(outcome)
    }

    pub fn file_attr(&self) -> io::Result<FileAttr> {
        let (size, modified) = self.with(|file| Ok((file.size()?, file.modified()?)))?;
        let handle = self.handle.lock();
        let is_read_only = !handle.is_device && FileAttr::of(&handle.path)?.perm().readonly();
        Ok(FileAttr::of_file(size, modified, is_read_only))
    }

    pub fn set_permissions(&self, permissions: FilePermissions) -> io::Result<()> {
        let mut handle = self.handle.lock();
        if handle.is_device {
            return Ok(());
        }
        // A file that has been removed must not pass its permissions to the next one of its name.
        handle.file()?;
        handle.close()?;
        for_std::set_read_only(handle.path.as_c_str(), permissions.readonly()).map_err(from_dos)
    }

    /// The time reaches the disk when the handle is closed. DOS would then keep it in spite of later writes.
    pub fn set_times(&self, times: FileTimes) -> io::Result<()> {
        let Some(modified) = times.modified()? else { return Ok(()) };
        self.with(|file| file.set_modified(modified))?;
        self.fsync()
    }

    pub fn lock(&self) -> io::Result<()> {
        unsupported()
    }

    pub fn lock_shared(&self) -> io::Result<()> {
        unsupported()
    }

    pub fn try_lock(&self) -> Result<(), TryLockError> {
        Err(TryLockError::Error(unsupported_err()))
    }

    pub fn try_lock_shared(&self) -> Result<(), TryLockError> {
        self.try_lock()
    }

    pub fn unlock(&self) -> io::Result<()> {
        unsupported()
    }
}

impl fmt::Debug for File {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.handle.lock().path.clone();
        formatter.debug_struct("File").field("path", &path.as_path()).finish_non_exhaustive()
    }
}
