//! Files and folders.
//!
//! DOS has few error codes, and says "access denied" for most of them. So after a failure these functions look at what
//! is there, to give the `ErrorKind` that other systems give.

mod file;
mod folder;
mod handles;
mod metadata;

use dos::file::Error;
use dos::for_std;

pub use self::file::{File, OpenOptions};
pub use self::folder::{DirBuilder, DirEntry, ReadDir, readdir, rmdir};
pub use self::metadata::{FileAttr, FilePermissions, FileTimes, FileType};
pub use self::{set_times as set_times_nofollow, stat as lstat};
use super::error::from_dos;
use super::path::WholePath;
use crate::io::{self, ErrorKind};
use crate::path::{Path, PathBuf};
pub use crate::sys::fs::common::{Dir, exists, remove_dir_all};
use crate::sys::unsupported;

const IS_A_FOLDER: io::Error = io::const_error!(ErrorKind::IsADirectory, "it is a directory");
const NOT_A_FOLDER: io::Error = io::const_error!(ErrorKind::NotADirectory, "it is not a directory");

fn is_folder(path: &WholePath) -> bool {
    FileAttr::of(path).is_ok_and(|found| found.file_type().is_dir())
}

pub(super) fn require_folder(path: &WholePath) -> io::Result<()> {
    if FileAttr::of(path)?.file_type().is_dir() { Ok(()) } else { Err(NOT_A_FOLDER) }
}

/// The error of a call that wanted a file at `path`.
fn file_error(error: Error, path: &WholePath) -> io::Error {
    let is_vague = matches!(error, Error::NotFound | Error::PathNotFound | Error::AccessDenied);
    let is_file = |path| FileAttr::of(path).is_ok_and(|found| !found.file_type().is_dir());
    if is_vague && is_folder(path) {
        IS_A_FOLDER
    } else if is_vague && is_file(&path.parent()) {
        NOT_A_FOLDER
    } else {
        from_dos(error)
    }
}

/// For a call that needs the disk to be up to date about `path`, and about all that lies in it.
fn settled(path: &Path) -> io::Result<WholePath> {
    let path = WholePath::new(path)?;
    handles::close_within(&path)?;
    Ok(path)
}

pub fn stat(path: &Path) -> io::Result<FileAttr> {
    FileAttr::of(&settled(path)?)
}

pub fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    let path = WholePath::new(path)?;
    FileAttr::of(&path).map(|_| path.as_path().into())
}

pub fn set_perm(path: &Path, permissions: FilePermissions) -> io::Result<()> {
    for_std::set_read_only(settled(path)?.as_c_str(), permissions.readonly()).map_err(from_dos)
}

pub fn set_times(path: &Path, times: FileTimes) -> io::Result<()> {
    let mut options = OpenOptions::new();
    options.write(true);
    File::open(path, &options)?.set_times(times)
}

pub fn unlink(path: &Path) -> io::Result<()> {
    remove(&settled(path)?)
}

fn remove(path: &WholePath) -> io::Result<()> {
    dos::file::remove_file(path.as_c_str()).map_err(|error| file_error(error, path))?;
    handles::note_removal(path);
    Ok(())
}

pub fn rename(old: &Path, new: &Path) -> io::Result<()> {
    const NOT_SAME_DEVICE: u8 = 17;
    let (old, new) = (settled(old)?, settled(new)?);
    let moves_folder = FileAttr::of(&old)?.file_type().is_dir();
    if old == new {
        return Ok(());
    }
    if old.drive() != new.drive() {
        return Err(from_dos(Error::Other(NOT_SAME_DEVICE)));
    }
    require_folder(&new.parent())?;
    // DOS 2 would accept the name of a device, such as NUL.
    let is_device =
        |it: &WholePath| dos::file::File::open(it.as_c_str()).is_ok_and(|it| for_std::is_device(it.handle()));
    if is_device(&old) || is_device(&new) {
        return Err(from_dos(Error::AccessDenied));
    }
    if moves_folder && (for_std::dos_version() < 3 || old.parent() != new.parent()) {
        return Err(io::const_error!(
            ErrorKind::Unsupported,
            "DOS 3 can rename a directory only within its parent, and DOS 2 not at all"
        ));
    }
    match FileAttr::of(&new) {
        Ok(_) if moves_folder => folder::remove(&new).and_then(|()| move_entry(&old, &new))?,
        Ok(found) if found.file_type().is_dir() => return Err(IS_A_FOLDER),
        Ok(found) if found.perm().readonly() => return Err(from_dos(Error::AccessDenied)),
        Ok(_) => replace(&old, &new)?,
        Err(_) => move_entry(&old, &new)?,
    }
    handles::note_renaming(&old, &new);
    Ok(())
}

fn move_entry(old: &WholePath, new: &WholePath) -> io::Result<()> {
    dos::file::rename(old.as_c_str(), new.as_c_str()).map_err(from_dos)
}

/// DOS will not rename over a file. That one steps aside, so that it can come back if the rest fails.
fn replace(old: &WholePath, new: &WholePath) -> io::Result<()> {
    let mut spares = (b'A'..=b'Z').map(|letter| new.parent().join(&[b"REPLACED.$$", &[letter][..]].concat()));
    let spare = spares.find(|it| FileAttr::of(it).is_err()).ok_or(from_dos(Error::AlreadyExists))?;
    move_entry(new, &spare)?;
    move_entry(old, new).inspect_err(|_| _ = move_entry(&spare, new))?;
    handles::note_removal(new);
    // The caller's wish has been met, even if this is left behind.
    _ = dos::file::remove_file(spare.as_c_str());
    Ok(())
}

pub fn copy(from: &Path, to: &Path) -> io::Result<u64> {
    if WholePath::new(from)? == WholePath::new(to)? {
        return Err(io::const_error!(ErrorKind::InvalidInput, "a file cannot be copied onto itself"));
    }
    crate::sys::fs::common::copy(from, to)
}

pub fn readlink(_: &Path) -> io::Result<PathBuf> {
    unsupported()
}

pub fn link(_: &Path, _: &Path) -> io::Result<()> {
    unsupported()
}

pub use self::link as symlink;
