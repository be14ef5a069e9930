//! The files of a DOS disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use harness_common::{At, Error, Result, replace_file};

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
        self.add(&name, &contents).map_err(|clash| Error::Package(format!("{}: {clash}", path.display())))?;
        Ok(name)
    }

    /// Adds all of `others`.
    ///
    /// # Errors
    /// If a different file already has the name of one.
    pub fn merge(&mut self, others: &Self) -> Result<()> {
        others.iter().try_for_each(|(name, contents)| self.add(name, contents))
    }

    fn add(&mut self, name: &str, contents: &[u8]) -> Result<()> {
        if self.get(name).is_some_and(|earlier| earlier != contents) {
            return Err(Error::Package(format!("a different file is already called {name}")));
        }
        self.insert(name, contents)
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
    pub fn read_from(folder: &Path) -> Result<Self> {
        let mut files = Self::new();
        for entry in fs::read_dir(folder).at(folder)? {
            let path = entry.at(folder)?.path();
            if path.is_file() {
                files.insert_path(&path)?;
            }
        }
        Ok(files)
    }

    /// Removes each file for whose name and contents `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&str, &[u8]) -> bool) {
        self.0.retain(|name, contents| keep(name, contents));
    }

    /// Writes the files into `folder`, and leaves its other files alone.
    pub fn write_to(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder).at(folder)?;
        self.iter().try_for_each(|(name, contents)| replace_file(&folder.join(name), contents))
    }
}

/// `path` in upper case, if it is legal 8.3 names joined by `/`.
pub fn dos_path(path: &str) -> Result<String> {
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

/// The contents of the file at the DOS path `name` in a folder of the host, if it is there.
pub fn file_in(folder: &Path, name: &str) -> Result<Option<Vec<u8>>> {
    let (first, rest) = name.split_once('/').map_or((name, None), |(first, rest)| (first, Some(rest)));
    let entry = fs::read_dir(folder).at(folder)?.flatten().find(|entry| entry.file_name().eq_ignore_ascii_case(first));
    if let Some(rest) = rest {
        return entry.map_or(Ok(None), |entry| file_in(&entry.path(), rest));
    }
    // The guest may rename or delete the file at any moment.
    Ok(entry.and_then(|entry| fs::read(entry.path()).ok()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_merge_unless_two_of_one_name_differ() {
        let one = |name, contents: &str| {
            let mut files = Files::new();
            files.insert(name, contents).map(|()| files).unwrap()
        };
        let mut files = one("a.tab", "same");
        files.merge(&one("A.TAB", "same")).unwrap();
        files.merge(&one("b.tab", "other")).unwrap();
        let clash = files.merge(&one("a.tab", "other")).unwrap_err();
        assert_eq!(clash.to_string(), "a different file is already called A.TAB");
        assert_eq!(Vec::from_iter(files.iter()), [("A.TAB", &b"same"[..]), ("B.TAB", b"other")]);
    }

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
