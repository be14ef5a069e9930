//! Tests of `std` on DOS. Most run on the host too, which shows that they expect the right thing.
//!
//! `cargo xtask test --long std` runs them on DOSBox's own DOS, and with the ignored ones on DOS 2 and DOS 3.

#![cfg(test)]

#[cfg(target_os = "dos")]
mod dos_only;
mod files;
mod folders;
mod library;

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::{env, fs, process};

/// An empty folder, which is removed when dropped.
struct Scratch(PathBuf);

impl Scratch {
    /// On the host, tests run side by side, so each has a `name` of its own. An extension holds it.
    fn new(name: &str) -> Self {
        let path = env::temp_dir().join(format!("T{}.{name}", process::id()));
        fs::create_dir(&path).unwrap();
        Self(path)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    fn file(&self, name: &str, contents: &str) -> PathBuf {
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).unwrap();
        assert!(!self.0.exists());
    }
}

#[track_caller]
fn kind<T>(result: io::Result<T>) -> ErrorKind {
    result.map(drop).unwrap_err().kind()
}
