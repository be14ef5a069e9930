//! The folder of saves, in the browser's storage.

use crate::browser;
use alloc::vec;
use alloc::vec::Vec;
use any_game::Position;
use boardgame::files::{Disk, Fault, Stored};

/// The folder as one tab sees it. Each tab has a game in progress of its own: what the first one keeps in `FLIP00.GAM`,
/// the second keeps in `FLIP-2.GAM`. To every tab its own is `FLIP00.GAM`, and the others' are saves from `FLIP-1.GAM`
/// on, so a game can be had when its tab is gone.
#[derive(Clone, Copy)]
pub struct Folder {
    /// From 1 to 9, or 0 for a tab that has no place of its own.
    pub tab: u8,
}

/// The two characters after the game's stem, and the extension.
fn split(name: &[u8]) -> Option<(&[u8; 2], &[u8])> {
    name.strip_prefix(Position::file_spec().stem)?.split_first_chunk()
}

/// What stands after the stem in the names of a game in progress.
const IN_PROGRESS: [u8; 2] = *b"00";

/// What stands there for the game of another `tab`.
fn mark_of(tab: u8) -> [u8; 2] {
    [b'-', b'0' + tab]
}

/// `name`, with the marks of the game in progress and of the game of `tab` exchanged.
fn exchange_marks(name: &[u8], tab: u8) -> Vec<u8> {
    let (mark, extension) = match split(name) {
        Some((&IN_PROGRESS, extension)) => (mark_of(tab), extension),
        Some((&mark, extension)) if mark == mark_of(tab) => (IN_PROGRESS, extension),
        _ => return name.to_vec(),
    };
    [Position::file_spec().stem, &mark, extension].concat()
}

impl Folder {
    fn stored_name(self, name: &[u8]) -> Vec<u8> {
        exchange_marks(&exchange_marks(name, self.tab), 1)
    }

    fn seen_name(self, stored: &[u8]) -> Vec<u8> {
        exchange_marks(&exchange_marks(stored, 1), self.tab)
    }

    pub fn read_all(mut self, name: &[u8]) -> Result<Vec<u8>, Fault> {
        let mut bytes = vec![0; picture::MAX_SKIN_FILE_BYTES.into()];
        let length = self.read(name, &mut bytes)?;
        bytes.truncate(length);
        Ok(bytes)
    }
}

impl Disk for Folder {
    fn read(&mut self, name: &[u8], buffer: &mut [u8]) -> Result<usize, Fault> {
        browser::read_file(&self.stored_name(name), buffer)
    }

    fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), Fault> {
        browser::write_file(&self.stored_name(name), bytes)
    }

    fn rename(&mut self, from: &[u8], to: &[u8]) -> Result<(), Fault> {
        if self.read(to, &mut []) != Err(Fault::Missing) {
            return Err(Fault::Denied);
        }
        match self.read_all(from) {
            // What the script cannot decode is not a file of ours, and must not block one.
            Err(Fault::Damaged) => {}
            bytes => self.write(to, &bytes?)?,
        }
        self.remove(from)
    }

    fn remove(&mut self, name: &[u8]) -> Result<(), Fault> {
        // The next tab to have that number would go on from the game's second copy.
        if let Some((mark @ [b'-', _], b".GAM")) = split(name) {
            _ = self.remove(&[Position::file_spec().stem, mark, b".BAK"].concat());
        }
        browser::remove_file(&self.stored_name(name))
    }

    fn list(&mut self, found: &mut dyn FnMut(&[u8])) -> Result<(), Fault> {
        for stored in browser::list_files().split(|&byte| byte == b'\n').filter(|name| !name.is_empty()) {
            let name = self.seen_name(stored);
            match split(&name) {
                Some(([b'-', _], extension)) if extension != b".GAM" => {}
                _ => found(&name),
            }
        }
        Ok(())
    }
}

/// A folder in memory with room for one file, through which a save passes to or from the player.
#[derive(Default)]
pub struct OneFile {
    pub name: Vec<u8>,
    pub bytes: Vec<u8>,
}

impl OneFile {
    fn find(&self, name: &[u8]) -> Result<(), Fault> {
        if name == self.name { Ok(()) } else { Err(Fault::Missing) }
    }
}

impl Disk for OneFile {
    fn read(&mut self, name: &[u8], buffer: &mut [u8]) -> Result<usize, Fault> {
        self.find(name)?;
        source(&self.bytes)(buffer)
    }

    fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), Fault> {
        *self = Self { name: name.to_vec(), bytes: bytes.to_vec() };
        Ok(())
    }

    fn rename(&mut self, from: &[u8], to: &[u8]) -> Result<(), Fault> {
        self.find(from).map(|()| self.name = to.to_vec())
    }

    fn remove(&mut self, name: &[u8]) -> Result<(), Fault> {
        self.find(name).map(|()| *self = Self::default())
    }

    fn list(&mut self, found: &mut dyn FnMut(&[u8])) -> Result<(), Fault> {
        if !self.name.is_empty() {
            found(&self.name);
        }
        Ok(())
    }
}

/// Gives out `bytes` as the readers of text take them.
pub fn source(mut bytes: &[u8]) -> impl FnMut(&mut [u8]) -> Result<usize, Fault> {
    move |buffer| {
        let (part, rest) = bytes.split_at(buffer.len().min(bytes.len()));
        buffer[..part.len()].copy_from_slice(part);
        bytes = rest;
        Ok(part.len())
    }
}
