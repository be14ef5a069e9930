//! Compares the folder of saves with what the game has reported.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};
use boardgame::Controller;
use boardgame::files::{self, Disk, Fault, Storage, Stored};

struct Save {
    /// As it was last reported, and as in each later try to replace it.
    spellings: Vec<String>,
    may_be_deleted: bool,
}

/// The saves that must be there.
#[derive(Default)]
pub(crate) struct Reported {
    /// By their names in small letters.
    saves: BTreeMap<String, Save>,
    had_settings: bool,
    had_game: bool,
}

impl Reported {
    pub fn read(&mut self, journal: &str) {
        for (word, name) in journal.lines().filter_map(|line| line.split_once(' ')) {
            let (name, key) = (name.trim().to_owned(), name.trim().to_ascii_lowercase());
            match (word, self.saves.get_mut(&key)) {
                ("=saved", _) => drop(self.saves.insert(key, Save { spellings: vec![name], may_be_deleted: false })),
                ("=replacing", Some(save)) => save.spellings.push(name),
                ("=deleting", Some(save)) => save.may_be_deleted = true,
                _ => {}
            }
        }
    }

    pub fn check<G: Stored>(&mut self, mut disk: Folder) -> Result<()> {
        let failed = |what: &str, fault: Fault| anyhow!("{what} cannot be read: {fault:?}");
        let mut entries = Vec::new();
        files::list::<G>(&mut disk, &mut |entry| entries.push(*entry)).map_err(|fault| failed("the list", fault))?;
        for entry in &entries {
            files::load(&mut disk, entry.slot, None, &mut Controller::<G>::new(1))
                .map_err(|fault| failed(&format!("save {}", entry.slot.number()), fault))?;
        }
        for (key, Save { spellings, may_be_deleted }) in std::mem::take(&mut self.saves) {
            let is_there = |name: &&String| entries.iter().any(|entry| entry.name.as_bytes() == name.as_bytes());
            match spellings.iter().find(is_there) {
                Some(name) => {
                    drop(self.saves.insert(key, Save { spellings: vec![name.clone()], may_be_deleted: false }))
                }
                None => {
                    ensure!(may_be_deleted, "the save '{}' was reported as written, and is not there", spellings[0])
                }
            }
        }

        // Both calls take a missing file for a first start, so the reads that succeed tell whether there was one.
        let (mut storage, mut controller) = (Storage::default(), Controller::<G>::new(1));
        disk.reads = 0;
        storage.read_settings(&mut disk, &mut controller).map_err(|fault| failed("the settings", fault))?;
        let has_settings = std::mem::take(&mut disk.reads) > 0;
        storage.resume(&mut disk, &mut controller).map_err(|fault| failed("the kept game", fault))?;
        let has_game = disk.reads > 0;
        ensure!(has_settings || !self.had_settings, "the settings are gone");
        ensure!(has_game || !self.had_game, "the kept game is gone");
        (self.had_settings, self.had_game) = (has_settings, has_game);
        Ok(())
    }
}

/// A copy of the folder.
#[derive(Clone, Default)]
pub(crate) struct Folder {
    files: BTreeMap<Vec<u8>, Vec<u8>>,
    /// How many have found something.
    reads: usize,
}

impl From<disk_image::Files> for Folder {
    fn from(files: disk_image::Files) -> Self {
        Self { files: files.iter().map(|(name, contents)| (name.into(), contents.into())).collect(), reads: 0 }
    }
}

impl Disk for Folder {
    fn read(&mut self, name: &[u8], buffer: &mut [u8]) -> Result<usize, Fault> {
        let contents = self.files.get(name).ok_or(Fault::Missing)?;
        let count = contents.len().min(buffer.len());
        buffer[..count].copy_from_slice(&contents[..count]);
        self.reads += usize::from(count > 0);
        Ok(count)
    }

    fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), Fault> {
        self.files.insert(name.into(), bytes.into());
        Ok(())
    }

    fn rename(&mut self, from: &[u8], to: &[u8]) -> Result<(), Fault> {
        let contents = self.files.remove(from).ok_or(Fault::Missing)?;
        self.write(to, &contents)
    }

    fn remove(&mut self, name: &[u8]) -> Result<(), Fault> {
        self.files.remove(name).map(drop).ok_or(Fault::Missing)
    }

    fn list(&mut self, found: &mut dyn FnMut(&[u8])) -> Result<(), Fault> {
        self.files.keys().for_each(|name| found(name));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use boardgame::Name;
    use flip_core::Position;

    use super::*;

    fn folder_with(name: &str) -> Folder {
        let (mut disk, name) = (Folder::default(), Name::new(name.as_bytes()));
        let place = files::place_for::<Position>(&mut disk, Some(&name)).unwrap();
        files::save(&mut disk, place, &mut Controller::<Position>::new(1), &name, &[6, 8, 1, 9, 0]).unwrap();
        disk
    }

    fn verdict(journal: &str, disk: Folder) -> String {
        let mut reported = Reported::default();
        reported.read(journal);
        reported.check::<Position>(disk).map_or_else(|error| error.to_string(), |()| "ok".into())
    }

    #[test]
    fn a_reported_save_must_be_there_in_its_latest_version() {
        let lost = "the save 'Keep' was reported as written, and is not there";
        assert_eq!(verdict("=saved Keep", folder_with("Keep")), "ok");
        assert_eq!(verdict("=saved Keep", folder_with("other")), lost);
        assert_eq!(verdict("=saved keep\n=replacing Keep\n=saved Keep", folder_with("keep")), lost);
        assert_eq!(verdict("=saved Keep\n=replacing KEEP", folder_with("KEEP")), "ok");
        assert_eq!(verdict("=saved Keep\n=replacing KEEP", Folder::default()), lost);
        assert_eq!(verdict("=saved Keep\n=deleting Keep", Folder::default()), "ok");
    }

    #[test]
    fn each_kind_of_file_must_be_whole() {
        for (name, what) in [("FLIP02.GAM", "save 2"), ("FLIP.CFG", "the settings"), ("FLIP00.GAM", "the kept game")] {
            let mut disk = folder_with("keep");
            disk.write(name.as_bytes(), b"BG").unwrap();
            assert_eq!(verdict("", disk), format!("{what} cannot be read: Damaged"));
        }
    }

    #[test]
    fn a_kept_game_must_stay() {
        let (mut reported, mut disk) = (Reported::default(), folder_with("keep"));
        disk.rename(b"FLIP01.GAM", b"FLIP00.GAM").unwrap();
        reported.check::<Position>(disk).unwrap();
        assert_eq!(reported.check::<Position>(Folder::default()).unwrap_err().to_string(), "the kept game is gone");
    }
}
