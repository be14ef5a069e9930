//! The program's arguments.

use super::os::program_path;
use super::path::os_string;
use crate::ffi::OsString;

pub type Args = crate::vec::IntoIter<OsString>;

pub fn args() -> Args {
    let (mut all, mut buffer) = (vec![program_path()], [0; 127]);
    // Wine counts a NUL as part of the line.
    let line = dos::process::command_line(&mut buffer).split(|&byte| byte == 0).next().unwrap_or_default();
    all.extend(dos_std::arguments::split(line).into_iter().map(os_string));
    all.into_iter()
}
