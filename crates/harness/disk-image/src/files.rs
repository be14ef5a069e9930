//! The files of a DOS disk, and the user's data folder.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::TempDir;

use crate::error::{At, Error, Result};

/// DOS 3.3 has no larger drive.
const MAX_FILE_SIZE: usize = 32 << 20;

/// The files of one DOS folder. Names are 8.3, in upper case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces the one of that name. `FOLDER/NAME` puts it in a folder.
    ///
    /// # Errors
    /// If DOS does not allow `name`.
    pub fn insert(&mut self, name: &str, contents: impl Into<Vec<u8>>) -> Result<()> {
        self.0.insert(dos_path(name)?, contents.into());
        Ok(())
    }

    /// Adds a file of the host under its own name, and returns that name as DOS spells it.
    ///
    /// # Errors
    /// Also if a different file already has that name, or the file is larger than any disk of the period.
    pub fn insert_path(&mut self, path: &Path) -> Result<String> {
        let name = dos_name(&path.file_name().unwrap_or_default().to_string_lossy())?;
        let contents = source_text::read_limited(path, MAX_FILE_SIZE).at(path)?;
        if self.get(&name).is_some_and(|earlier| earlier != contents) {
            return Err(Error::Package(format!("{}: a different file is already called {name}", path.display())));
        }
        self.0.insert(name.clone(), contents);
        Ok(name)
    }

    /// The contents of a file, whatever the case of `name`.
    pub fn get(&self, name: &str) -> Option<&[u8]> {
        self.0.get(&name.to_ascii_uppercase()).map(Vec::as_slice)
    }

    /// Names and contents, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(name, contents)| (name.as_str(), contents.as_slice()))
    }

    /// The files directly in `folder`.
    pub(crate) fn read_from(folder: &Path) -> Result<Self> {
        let mut files = Self::new();
        for entry in fs::read_dir(folder).at(folder)? {
            let path = entry.at(folder)?.path();
            if path.is_file() {
                files.insert_path(&path)?;
            }
        }
        Ok(files)
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&str, &[u8]) -> bool) {
        self.0.retain(|name, contents| keep(name, contents));
    }

    /// Writes the files into `folder`, and leaves its other files alone.
    pub(crate) fn write_to(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder).at(folder)?;
        self.iter().try_for_each(|(name, contents)| replace_file(&folder.join(name), contents))
    }
}

/// `path` in upper case, if it is legal 8.3 names joined by `/`.
pub(crate) fn dos_path(path: &str) -> Result<String> {
    Ok(path.split('/').map(dos_name).collect::<Result<Vec<_>>>()?.join("/"))
}

/// `name` in upper case, if it is a legal 8.3 file name.
pub fn dos_name(name: &str) -> Result<String> {
    const DEVICES: [&str; 11] = ["CON", "PRN", "AUX", "NUL", "COM1", "COM2", "COM3", "COM4", "LPT1", "LPT2", "LPT3"];
    let upper = name.to_ascii_uppercase();
    let (stem, extension) = upper.split_once('.').unwrap_or((&upper, ""));
    let legal = |part: &str| part.chars().all(|c| c.is_ascii_alphanumeric() || "!#$&'()-@^_`{}~".contains(c));
    if !(1..=8).contains(&stem.len())
        || extension.len() > 3
        || upper.ends_with('.')
        || !legal(stem)
        || !legal(extension)
    {
        return Err(Error::Package(format!(
            "`{name}` is not a DOS file name: use up to 8 letters or digits, a dot, and up to 3 more"
        )));
    }
    if DEVICES.contains(&stem) {
        return Err(Error::Package(format!("`{name}` is not a DOS file name: {stem} is a device")));
    }
    Ok(upper)
}

/// Writes a file and its folders so that a reader finds the old contents or the new, never a part.
pub fn replace_file(path: &Path, contents: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).at(folder)?;
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(folder, create).at(folder)?;
    file.write_all(contents).at(path)?;
    file.persist(path).map(drop).map_err(|failure| failure.error).at(path)
}

/// The contents of the file at the DOS path `name` in a folder of the host, if it is there.
pub(crate) fn file_in(folder: &Path, name: &str) -> Result<Option<Vec<u8>>> {
    let (first, rest) = name.split_once('/').map_or((name, None), |(first, rest)| (first, Some(rest)));
    let entry = fs::read_dir(folder).at(folder)?.flatten().find(|entry| entry.file_name().eq_ignore_ascii_case(first));
    if let Some(rest) = rest {
        return entry.map_or(Ok(None), |entry| file_in(&entry.path(), rest));
    }
    // The guest may rename or delete the file at any moment.
    Ok(entry.and_then(|entry| fs::read(entry.path()).ok()))
}

/// A folder for one run, removed when dropped.
pub(crate) fn scratch_folder() -> Result<TempDir> {
    tempfile::Builder::new().prefix("win16-").tempdir().at(env::temp_dir())
}

/// Opens the lock file `name` in `folder`, creating both.
pub(crate) fn lock_file(folder: &Path, name: &str) -> Result<fs::File> {
    fs::create_dir_all(folder).at(folder)?;
    fs::File::create(folder.join(name)).at(folder.join(name))
}

/// Removes a folder if it is there.
pub(crate) fn remove_folder(folder: &Path) -> Result<()> {
    if folder.exists() { fs::remove_dir_all(folder).at(folder) } else { Ok(()) }
}

/// Where Windows, Wine's prefix and the player's files are kept: `WIN16_DATA_DIR`, or else `win16` in the system's
/// place for a user's data.
pub fn data_folder() -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let system_folder = || match env::consts::OS {
        "windows" => variable("LOCALAPPDATA"),
        "macos" => Some(env::home_dir()?.join("Library/Application Support")),
        _ => variable("XDG_DATA_HOME").or_else(|| Some(env::home_dir()?.join(".local/share"))),
    };
    let folder = variable("WIN16_DATA_DIR").or_else(|| Some(system_folder()?.join("win16")));
    let folder = folder.ok_or(Error::NoDataFolder)?;
    std::path::absolute(&folder).at(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_dos_names_pass() {
        assert_eq!(dos_name("TwoEat.exe").unwrap(), "TWOEAT.EXE");
        assert_eq!(dos_name("readme").unwrap(), "README");
        for name in [
            "",
            ".",
            "..",
            "a.",
            "ninechars.exe",
            "a.text",
            "a b",
            "a.b.c",
            "a/b",
            "棋.exe",
            "a\nexit",
            "%a%",
            "nul.txt",
        ] {
            assert!(dos_name(name).is_err(), "{name:?}");
        }
    }
}
