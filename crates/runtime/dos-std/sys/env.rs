//! Environment variables. DOS's block of them cannot grow, so the program works on a copy.

use super::path::os_string;
use crate::ffi::{OsStr, OsString};
use crate::io;
use crate::sync::nonpoison::Mutex;

type Variable = (OsString, OsString);

pub type Env = crate::vec::IntoIter<Variable>;

fn with_variables<T>(action: impl FnOnce(&mut Vec<Variable>) -> T) -> T {
    static VARIABLES: Mutex<Option<Vec<Variable>>> = Mutex::new(None);
    action(VARIABLES.lock().get_or_insert_with(inherited))
}

fn inherited() -> Vec<Variable> {
    let (mut block, mut variables) = (dos::for_std::environment(), Vec::new());
    loop {
        let mut name = Vec::from_iter(block.by_ref().take_while(|&byte| byte != 0));
        if name.is_empty() {
            return variables;
        }
        if let Some(sign) = name.iter().position(|&byte| byte == b'=') {
            let value = name.drain(sign..).skip(1).collect();
            variables.push((os_string(name), os_string(value)));
        }
    }
}

pub fn env() -> Env {
    with_variables(|variables| variables.clone()).into_iter()
}

/// `SET` turns every name to upper case, so case cannot matter.
pub fn getenv(name: &OsStr) -> Option<OsString> {
    with_variables(|variables| Some(variables.iter().find(|(other, _)| other.eq_ignore_ascii_case(name))?.1.clone()))
}

pub unsafe fn setenv(name: &OsStr, value: &OsStr) -> io::Result<()> {
    if value.as_encoded_bytes().contains(&0) {
        return Err(io::const_error!(io::ErrorKind::InvalidInput, "a variable's value cannot hold a NUL"));
    }
    unsetenv(name)?;
    with_variables(|variables| variables.push((name.to_owned(), value.to_owned())));
    Ok(())
}

pub unsafe fn unsetenv(name: &OsStr) -> io::Result<()> {
    if name.is_empty() || name.as_encoded_bytes().iter().any(|byte| b"=\0".contains(byte)) {
        return Err(io::const_error!(io::ErrorKind::InvalidInput, "a variable's name is empty, or holds `=` or a NUL"));
    }
    with_variables(|variables| variables.retain(|(other, _)| !other.eq_ignore_ascii_case(name)));
    Ok(())
}
