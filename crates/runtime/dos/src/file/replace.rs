//! Saves a file so that a failure leaves the old one.

use core::ffi::CStr;

use super::{Error, File, Result, remove_file, rename};

/// Creates or replaces the file `path` with what `write` writes.
///
/// The data goes to a temporary file in the same folder, which takes the old one's place only once it is whole. So the
/// disk needs room for both. If that last step fails, the data is in a file named like `SAVING0.$$$`.
pub fn replace(path: &CStr, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    replace_through(path, |mut file, _| write(&mut file).and(file.close()))
}

/// The same for a `write` that opens a file by itself. It is given the path of the temporary one, which is empty.
pub fn replace_by_path(path: &CStr, write: impl FnOnce(&CStr) -> Result<()>) -> Result<()> {
    replace_through(path, |file, temporary| file.close().and_then(|()| write(temporary)))
}

fn replace_through(path: &CStr, write: impl FnOnce(File, &CStr) -> Result<()>) -> Result<()> {
    let mut buffer = [0; 128];
    let (file, temporary) = create_beside(path, &mut buffer)?;
    let written = write(file, temporary);
    let ready = written.and_then(|()| match remove_file(path) {
        Err(Error::NotFound) => Ok(()),
        removed => removed,
    });
    ready.inspect_err(|_| _ = remove_file(temporary))?;
    rename(temporary, path)
}

/// Creates a file with a name that is free, in the folder of `path`.
fn create_beside<'a>(path: &CStr, buffer: &'a mut [u8; 128]) -> Result<(File, &'a CStr)> {
    let path = path.to_bytes();
    let folder = &path[..path.iter().rposition(|byte| b"\\/:".contains(byte)).map_or(0, |end| end + 1)];
    let name = |buffer: &mut [u8; 128], digit: u8| {
        let bytes = folder.iter().chain(b"SAVING").copied().chain([digit]).chain(*b".$$$");
        buffer.iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte);
    };
    for digit in b'0'..=b'9' {
        name(buffer, digit);
        match File::create_new(CStr::from_bytes_until_nul(buffer).map_err(|_| Error::PathNotFound)?) {
            Err(Error::AlreadyExists) => {}
            created => return Ok((created?, CStr::from_bytes_until_nul(buffer).unwrap_or_default())),
        }
    }
    Err(Error::AlreadyExists)
}
