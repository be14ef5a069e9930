//! Reading and writing a file that the player has chosen.

use super::{Reader, path};
use crate::disk::{self, fault};
use boardgame::exchange::{Problem, Sink};
use boardgame::files::Fault;
use core::ffi::CStr;
use win16::file::{self, Error, File};
use win16::system::Path;

/// Where the text is written, until it is whole.
const DRAFT: &[u8] = b"EXPORT.$$$";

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

/// Makes the file at `path`, which may be there already only if it `replaces` that. A failure leaves the old one.
pub(super) fn write(path: &CStr, replaces: bool, write: &dyn Fn(Sink)) -> Result<(), Fault> {
    let (mut draft, mut length) = (Path::new(), 0);
    draft.push_bytes(path::split(path.to_bytes()).0).push_bytes(DRAFT);
    write(&mut |piece| length += piece.len() as u16);
    let mut file = disk::check_room(path, 0, length).and_then(|()| File::create(&draft)).map_err(fault)?;
    let mut written = Ok(());
    write(&mut |piece| written = written.and_then(|()| file.write_all(piece)));
    let closed = file.close();
    let is_ready = written.and(closed).and_then(|()| if replaces { file::remove_file(path) } else { Ok(()) });
    is_ready.inspect_err(|_| _ = file::remove_file(&draft)).and_then(|()| file::rename(&draft, path)).map_err(fault)
}
