//! The folder SAVE beside the program.

use boardgame::files::{Disk, Fault, Time};
use core::ffi::CStr;
use win16::file::{self, DateTime, Error, File};
use win16::system::{Path, path_beside_program, program_path};

pub(crate) fn fault(error: Error) -> Fault {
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

/// Whether the program was started from drive A or B.
pub(crate) fn is_floppy() -> bool {
    matches!(program_path().to_bytes(), [b'A' | b'B' | b'a' | b'b', b':', ..])
}

/// Fails unless the disk that is in the drive now has the program.
pub(crate) fn check_program() -> Result<(), Fault> {
    match File::open(&program_path()).map_err(fault) {
        Err(Fault::Missing) => Err(Fault::OtherDisk),
        opened => opened.map(drop),
    }
}

pub(crate) struct SaveFolder;

fn path(name: &[u8]) -> Path {
    let mut path = path_beside_program(c"SAVE");
    if !name.is_empty() {
        path.push_byte(b'\\').push_bytes(name);
    }
    path
}

/// Fails unless there is room for a file of `size` bytes to have `wanted`. DOSBox lets a write to a full floppy image
/// succeed, and damages the directory.
pub(crate) fn check_room(path: &CStr, size: u16, wanted: u16) -> file::Result<()> {
    let free = file::free_space(path)?;
    let clusters = |bytes: u16| bytes.div_ceil(free.cluster_size.max(1));
    // A new file may need one more, to make or lengthen its folder.
    let needed = clusters(wanted).saturating_sub(clusters(size)) + u16::from(size == 0);
    if needed <= free.clusters { Ok(()) } else { Err(Error::DiskFull) }
}

fn create(path: &CStr, bytes: &[u8]) -> file::Result<File> {
    check_room(path, 0, bytes.len() as u16)?;
    match File::create(path) {
        Err(Error::PathNotFound) => file::create_dir(&self::path(&[])).and_then(|()| File::create(path)),
        created => created,
    }
}

fn open_or_create(path: &CStr, bytes: &[u8]) -> file::Result<File> {
    let mut file = match File::open_read_write(path) {
        Err(Error::NotFound | Error::PathNotFound) => return create(path, bytes),
        opened => opened,
    }?;
    check_room(path, u16::try_from(file.size()?).unwrap_or(u16::MAX), bytes.len() as u16)?;
    Ok(file)
}

fn write_and_close(file: file::Result<File>, bytes: &[u8]) -> Result<(), Fault> {
    let written = file.and_then(|mut file| file.write_all(bytes).and_then(|()| file.close()));
    // Nothing is missing if it was to be made: its folder could not be.
    written.map_err(|error| if fault(error) == Fault::Missing { Fault::Denied } else { fault(error) })
}

impl Disk for SaveFolder {
    fn read(&mut self, name: &[u8], buffer: &mut [u8]) -> Result<usize, Fault> {
        File::open(&path(name)).and_then(|mut file| file.read(buffer)).map_err(fault)
    }

    fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), Fault> {
        write_and_close(create(&path(name), bytes), bytes)
    }

    fn overwrite(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), Fault> {
        write_and_close(open_or_create(&path(name), bytes), bytes)
    }

    fn rename(&mut self, from: &[u8], to: &[u8]) -> Result<(), Fault> {
        file::rename(&path(from), &path(to)).map_err(fault)
    }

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
