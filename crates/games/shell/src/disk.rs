//! The folder SAVE beside the program, and the tables.

use boardgame::files::table::{self, Table};
use boardgame::files::{Disk, Fault, Stored, Time};
use boardgame::{Effects, Session};
use core::ffi::CStr;
use win16::file::{self, DateTime, Error, File, SeekFrom};
use win16::system::{Path, path_beside_program};
use win16::{Cursor, FarBytes, GlobalBlock};

#[inline(never)]
fn fault(error: Error) -> Fault {
    match error {
        Error::NotFound | Error::PathNotFound => Fault::Missing,
        Error::DiskFull => Fault::DiskFull,
        Error::WriteProtected => Fault::WriteProtected,
        Error::NotReady => Fault::NotReady,
        Error::AccessDenied | Error::AlreadyExists | Error::InUse => Fault::Denied,
        Error::UnexpectedEnd => Fault::Damaged,
        _ => Fault::Drive,
    }
}

pub(crate) fn now() -> Time {
    let DateTime { year, month, day, hour, minute, .. } = DateTime::now();
    [year.wrapping_sub(1980) as u8, month, day, hour, minute]
}

pub(crate) struct SaveFolder;

#[inline(never)]
fn path(name: &[u8]) -> Path {
    let mut path = path_beside_program(c"SAVE");
    if !name.is_empty() {
        path.push_byte(b'\\').push_bytes(name);
    }
    path
}

impl Disk for SaveFolder {
    #[inline(never)]
    fn read(&mut self, name: &[u8], buffer: &mut [u8]) -> Result<usize, Fault> {
        File::open(&path(name)).and_then(|mut file| file.read(buffer)).map_err(fault)
    }

    fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), Fault> {
        let write = || {
            let full = path(name);
            let mut file = match File::create(&full) {
                Err(Error::PathNotFound) => file::create_dir(&path(&[])).and_then(|()| File::create(&full)),
                created => created,
            }?;
            file.write_all(bytes)?;
            file.close()
        };
        // Nothing is missing if it was to be made: its folder could not be.
        write().map_err(|error| if error == Error::PathNotFound { Fault::Denied } else { fault(error) })
    }

    #[inline(never)]
    fn rename(&mut self, from: &[u8], to: &[u8]) -> Result<(), Fault> {
        file::rename(&path(from), &path(to)).map_err(fault)
    }

    #[inline(never)]
    fn remove(&mut self, name: &[u8]) -> Result<(), Fault> {
        file::remove_file(&path(name)).map_err(fault)
    }

    fn list(&mut self, found: &mut dyn FnMut(&[u8])) -> Result<(), Fault> {
        for entry in file::find(&path(b"*.*")) {
            match &entry {
                Ok(entry) => found(entry.name().to_bytes()),
                Err(Error::PathNotFound) => {}
                Err(error) => return Err(fault(*error)),
            }
        }
        Ok(())
    }
}

struct FarTable<'a>(FarBytes<'a>);

impl Table for FarTable<'_> {
    fn length(&self) -> u16 {
        self.0.len() as u16
    }

    #[inline(always)]
    fn byte(&self, offset: u16) -> u8 {
        self.0.get(offset.into()).unwrap_or(0)
    }

    #[inline(always)]
    fn word(&self, offset: u16) -> u16 {
        self.0.get_u16(offset.into()).unwrap_or(0)
    }
}

/// The tables of a game's two rule sets. Each is read when it is first wanted, and kept.
#[derive(Default)]
pub(crate) struct Tables {
    blocks: [Option<GlobalBlock>; 2],
    tried: [bool; 2],
}

impl Tables {
    /// Makes the next [`fetch`](Self::fetch) look again for a table that it could not have.
    pub(crate) fn forget_failures(&mut self) {
        self.tried = [false; 2];
    }

    /// Reads the table of `rules` if that has not been tried yet. An error names the file.
    pub(crate) fn fetch<G: Stored>(&mut self, rules: G::Rules) -> Result<(), (&'static CStr, Fault)> {
        let index = usize::from(G::number(rules) & 1);
        match G::table_name(rules) {
            Some(name) if !core::mem::replace(&mut self.tried[index], true) && self.blocks[index].is_none() => {
                Cursor::wait().show_during(|| self.read::<G>(name, rules, index)).map_err(|fault| (name, fault))
            }
            _ => Ok(()),
        }
    }

    fn read<G: Stored>(&mut self, name: &CStr, rules: G::Rules, index: usize) -> Result<(), Fault> {
        let mut file = File::open(&path_beside_program(name)).map_err(fault)?;
        let length = u16::try_from(file.seek(SeekFrom::End(0)).map_err(fault)?).unwrap_or(u16::MAX).into();
        file.seek(SeekFrom::Start(0)).map_err(fault)?;
        let mut block = loop {
            match GlobalBlock::new(length) {
                Ok(block) => break block,
                // Memory is short, so the other table has to go.
                Err(_) => {
                    self.blocks[index ^ 1].take().map(|_| self.tried[index ^ 1] = false).ok_or(Fault::NoMemory)?
                }
            }
        };
        let mut locked = block.lock();
        locked.read_exact_from(&mut file).map_err(fault)?;
        table::check::<G>(&FarTable(locked.bytes()), rules)?;
        drop(locked);
        self.blocks[index] = Some(block);
        Ok(())
    }

    /// Lets `session` think for a moment, with its table if that is here.
    pub(crate) fn think<G: Stored>(&mut self, session: &mut Session<G>) -> Effects {
        if !G::SOLVED {
            return session.think(None);
        }
        let block = &mut self.blocks[usize::from(G::number(session.record().position().rules()) & 1)];
        let locked = block.as_mut().map(GlobalBlock::lock);
        let oracle = locked.as_ref().map(|locked| move |position: &G| position.probe(&FarTable(locked.bytes())));
        session.think(oracle.as_ref().map(|oracle| oracle as _))
    }
}
