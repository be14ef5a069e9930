//! The user's installed copies of Windows.

use std::fs;
use std::path::{Path, PathBuf};

use disk_image::Files;
use harness_common::{Adapter, At, Error, Release, Result, data_folder, lock_file, remove_folder};

use crate::disks::Disks;
use crate::setup;

/// The place where a release of Windows is or would be installed, with one folder for each adapter.
#[derive(Debug, Clone)]
pub struct Windows {
    release: Release,
    folder: PathBuf,
}

impl Windows {
    /// The place in the user's data folder.
    pub fn locate(release: Release) -> Result<Self> {
        Ok(Self::under(&data_folder()?, release))
    }

    fn under(data_folder: &Path, release: Release) -> Self {
        Self { release, folder: data_folder.join("windows").join(release.name()) }
    }

    /// The folder that holds the install.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether Windows is there for every adapter.
    pub fn is_installed(&self) -> bool {
        let _reading = self.lock_shared();
        self.current().is_some()
    }

    /// Runs SETUP for each adapter, with `mouse_driver` as MOUSE.DRV, and only then replaces any earlier install.
    /// `progress` hears the adapter and the percentage done.
    pub fn install(&self, disks: &Disks, mouse_driver: &[u8], mut progress: impl FnMut(Adapter, u8)) -> Result<()> {
        self.replace(|adapter| setup::run(disks, mouse_driver, adapter, &mut |percent| progress(adapter, percent)))
    }

    /// The contents of `C:\WINDOWS`.
    pub fn files(&self, adapter: Adapter) -> Result<Files> {
        let _reading = self.lock_shared();
        Files::read_from(&self.current().ok_or(Error::WindowsNotInstalled(self.release))?.join(adapter.name()))
    }

    fn replace(&self, mut build: impl FnMut(Adapter) -> Result<Files>) -> Result<()> {
        let built: Vec<_> = self.release.adapters().iter().copied().map(&mut build).collect::<Result<_>>()?;

        let parent = self.folder.parent().expect("joined above");
        let lock = lock_file(parent, "lock")?;
        lock.lock().at(parent)?;
        let (new, old) = (self.folder.with_added_extension("new"), self.superseded());
        remove_folder(&new)?;
        for (adapter, files) in self.release.adapters().iter().zip(built) {
            files.write_to(&new.join(adapter.name()))?;
        }
        if self.folder.exists() {
            remove_folder(&old)?;
            fs::rename(&self.folder, &old).at(&self.folder)?;
        }
        fs::rename(&new, &self.folder).at(&new)?;
        remove_folder(&old)
    }

    /// Folders cannot be swapped in one step, so the earlier install waits here, and counts until the new one is in.
    fn superseded(&self) -> PathBuf {
        self.folder.with_added_extension("old")
    }

    fn current(&self) -> Option<PathBuf> {
        let has_windows = |folder: &Path| setup::products(self.release).iter().all(|name| folder.join(name).is_file());
        let is_whole =
            |folder: &PathBuf| self.release.adapters().iter().all(|adapter| has_windows(&folder.join(adapter.name())));
        [self.folder.clone(), self.superseded()].into_iter().find(is_whole)
    }

    /// Keeps an install in another process from swapping the folder. With no lock file there has never been one.
    fn lock_shared(&self) -> Option<fs::File> {
        fs::File::open(self.folder.with_file_name("lock")).ok().filter(|lock| lock.lock_shared().is_ok())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edition(mark: &str) -> Files {
        let mut files = Files::new();
        setup::products(Release::V1_03).iter().for_each(|name| files.insert(name, mark).unwrap());
        files
    }

    #[test]
    fn an_install_is_replaced_whole_or_not_at_all() {
        let data = tempfile::tempdir().unwrap();
        let windows = Windows::under(data.path(), Release::V1_03);
        let is = |mark| Adapter::ALL.iter().all(|&adapter| windows.files(adapter).unwrap() == edition(mark));
        assert!(!windows.is_installed());
        windows.replace(|_| Ok(edition("first"))).unwrap();
        assert!(is("first"));

        let fail_last =
            |adapter| if adapter == Adapter::Hercules { Err(Error::tool("", "")) } else { Ok(edition("second")) };
        assert!(windows.replace(fail_last).is_err());
        assert!(is("first"));

        // As after a power cut between the two renames.
        fs::rename(windows.folder(), windows.superseded()).unwrap();
        assert!(is("first"));
        windows.replace(|_| Ok(edition("third"))).unwrap();
        assert!(is("third") && !windows.superseded().exists());
    }
}
