//! Reading and writing a file that the player has chosen.

use super::Reader;
use crate::disk::{self, fault};
use boardgame::exchange::{Problem, Sink};
use boardgame::files::Fault;
use core::ffi::CStr;
use win16::file::{self, Error, File};

pub(super) fn read(path: &CStr, read: Reader) -> Result<(), Problem> {
    let mut file = File::open(path).map_err(|error| Problem::Fault(fault(error)))?;
    read(&mut |buffer| file.read(buffer).map_err(fault))
}

pub(super) fn exists(path: &CStr) -> Result<bool, Fault> {
    match File::open(path) {
        Err(Error::NotFound) => Ok(false),
        opened => opened.map(|_| true).map_err(fault),
    }
}

/// Creates or replaces the file at `path`. The old one stays until the new one is whole.
pub(super) fn write(path: &CStr, write: &dyn Fn(Sink)) -> Result<(), Fault> {
    let mut length = 0;
    write(&mut |piece| length += piece.len() as u16);
    let fill = |file: &mut File| {
        let mut written = Ok(());
        write(&mut |piece| written = written.and_then(|()| file.write_all(piece)));
        written
    };
    disk::check_room(path, 0, length).and_then(|()| file::replace(path, fill)).map_err(fault)
}
