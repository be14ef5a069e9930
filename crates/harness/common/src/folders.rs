//! Files and folders of the host.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::TempDir;

use crate::error::{At, Error, Result};

/// Writes a file and its folders so that a reader finds the old contents or the new, never a part.
pub fn replace_file(path: &Path, contents: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).at(folder)?;
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(folder, create).at(folder)?;
    file.write_all(contents).at(path)?;
    file.persist(path).map(drop).map_err(|failure| failure.error).at(path)
}

/// A folder for one run, removed when dropped.
pub fn scratch_folder() -> Result<TempDir> {
    tempfile::Builder::new().prefix("win16-").tempdir().at(env::temp_dir())
}

/// Opens the lock file `name` in `folder`, creating both.
pub fn lock_file(folder: &Path, name: &str) -> Result<fs::File> {
    fs::create_dir_all(folder).at(folder)?;
    fs::File::create(folder.join(name)).at(folder.join(name))
}

/// Removes a folder if it is there.
pub fn remove_folder(folder: &Path) -> Result<()> {
    if folder.exists() { fs::remove_dir_all(folder).at(folder) } else { Ok(()) }
}

/// Where Windows, Wine's prefix and the player's files are kept: `WIN16_DATA_DIR`, or else `win16` in the system's
/// place for a user's data.
pub fn data_folder() -> Result<PathBuf> {
    let chosen = env::var_os("WIN16_DATA_DIR").filter(|value| !value.is_empty()).map(PathBuf::from);
    let folder = chosen.or_else(|| Some(dirs::data_local_dir()?.join("win16"))).ok_or(Error::NoDataFolder)?;
    std::path::absolute(&folder).at(folder)
}
