//! The process's folders, its own path, and lists of paths.

use dos::for_std;

use super::error::from_dos;
use super::fs::require_folder;
use super::path::{WholePath, absolute, current_folder, os_string};
use super::system;
use crate::ffi::{OsStr, OsString};
use crate::path::{Path, PathBuf};
use crate::{env, fmt, io, slice};

pub fn getcwd() -> io::Result<PathBuf> {
    Ok(os_string(current_folder(for_std::current_drive())?).into())
}

/// Unlike DOS's `CD`, it changes the drive too.
pub fn chdir(path: &Path) -> io::Result<()> {
    let path = WholePath::new(path)?;
    require_folder(&path)?;
    for_std::set_current_folder(path.as_c_str()).map_err(from_dos)?;
    for_std::set_current_drive(path.drive());
    Ok(())
}

/// As it was given to DOS, which need not be from the root. It is empty on DOS 2.
pub(super) fn program_path() -> OsString {
    let mut buffer = [0; 128];
    let length = system::program_path(&mut buffer);
    os_string(buffer[..length].to_vec())
}

pub fn current_exe() -> io::Result<PathBuf> {
    match program_path() {
        path if path.is_empty() => {
            Err(io::const_error!(io::ErrorKind::Unsupported, "DOS 2 does not tell a program its path"))
        }
        path => absolute(path.as_ref()),
    }
}

/// DOS has no place of its own for such files.
pub fn temp_dir() -> PathBuf {
    let named = env::var_os("TEMP").or_else(|| env::var_os("TMP"));
    named.map_or_else(|| getcwd().unwrap_or_else(|_| ".".into()), PathBuf::from)
}

pub fn home_dir() -> Option<PathBuf> {
    env::var_os("HOME").map(PathBuf::from)
}

pub fn getpid() -> u32 {
    for_std::process_segment().into()
}

const LIST_SEPARATOR: u8 = b';';

pub struct SplitPaths<'a>(slice::Split<'a, u8, fn(&u8) -> bool>);

pub fn split_paths(list: &OsStr) -> SplitPaths<'_> {
    SplitPaths(list.as_encoded_bytes().split(|&byte| byte == LIST_SEPARATOR))
}

impl Iterator for SplitPaths<'_> {
    type Item = PathBuf;

    fn next(&mut self) -> Option<PathBuf> {
        self.0.next().map(|path| os_string(path.to_vec()).into())
    }
}

pub fn join_paths(paths: impl Iterator<Item: AsRef<OsStr>>) -> Result<OsString, JoinPathsError> {
    let paths = Vec::from_iter(paths.map(|path| path.as_ref().as_encoded_bytes().to_vec()));
    if paths.iter().any(|path| path.contains(&LIST_SEPARATOR)) {
        return Err(JoinPathsError);
    }
    Ok(os_string(paths.join(&LIST_SEPARATOR)))
}

#[derive(Debug)]
pub struct JoinPathsError;

impl fmt::Display for JoinPathsError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a path in a list cannot hold `;`")
    }
}

impl crate::error::Error for JoinPathsError {}
