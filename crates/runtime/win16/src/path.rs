//! Makes a full path of what the user types. A full path ends in a backslash only if it is a root folder.

use core::ffi::CStr;

use crate::system::Path;

/// DOS takes a folder of at most 63 characters after the drive and the first backslash.
const LONGEST_FOLDER: usize = 3 + 63;
/// DOS opens a device for these, in any folder and with any extension.
const DEVICES: [&[u8]; 12] =
    [b"CON", b"AUX", b"PRN", b"NUL", b"CLOCK$", b"COM1", b"COM2", b"COM3", b"COM4", b"LPT1", b"LPT2", b"LPT3"];

/// Whether a name has `*` or `?`.
pub fn is_pattern(name: &[u8]) -> bool {
    name.iter().any(|byte| b"*?".contains(byte))
}

/// Whether DOS would take `name` as it is, and not cut it short or take it for a device.
fn is_valid(name: &[u8]) -> bool {
    let mut parts = name.splitn(2, |&byte| byte == b'.');
    let (stem, extension) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let is_allowed = |byte: &u8| *byte > b' ' && !b"\"+,./:;<=>[\\]|\x7F".contains(byte);
    (1..=8).contains(&stem.len())
        && extension.len() <= 3
        && stem.iter().chain(extension).all(is_allowed)
        && !DEVICES.iter().any(|device| device.eq_ignore_ascii_case(stem))
}

/// Where the last name of a full path starts.
fn name_start(path: &CStr) -> usize {
    path.to_bytes().iter().rposition(|&byte| byte == b'\\').map_or(0, |backslash| backslash + 1)
}

/// The last name of a full path. A root folder has none.
pub fn name(path: &CStr) -> &[u8] {
    path.to_bytes().get(name_start(path)..).unwrap_or_default()
}

/// The folder that a full path lies in. A root folder lies in itself.
pub fn parent(path: &Path) -> Path {
    *path.clone().truncate(name_start(path).saturating_sub(1).max(3))
}

/// The full path of `name` in `folder`, in upper case.
pub fn join(folder: &Path, name: &[u8]) -> Path {
    let mut path = *folder;
    if !folder.to_bytes().ends_with(b"\\") {
        path.push_byte(b'\\');
    }
    name.iter().for_each(|byte| _ = path.push_byte(byte.to_ascii_uppercase()));
    path
}

/// The drive that `typed` names, in upper case, and the rest of it.
pub fn split_drive(typed: &[u8]) -> (Option<u8>, &[u8]) {
    match typed.trim_ascii() {
        [letter, b':', rest @ ..] if letter.is_ascii_alphabetic() => (Some(letter.to_ascii_uppercase()), rest),
        rest => (None, rest),
    }
}

/// The full path that `relative`, which has no drive, leads to from `folder`. Only its last name may be a pattern.
pub fn resolve(folder: &Path, relative: &[u8]) -> Option<Path> {
    let is_separator = |byte: &u8| b"\\/".contains(byte);
    let mut path = *folder;
    if relative.first().is_some_and(is_separator) {
        path.truncate(3);
    }
    for part in relative.split(is_separator) {
        if is_pattern(name(&path)) {
            return None;
        }
        path = match part {
            b"" | b"." => path,
            b".." => parent(&path),
            part if is_valid(part) && path.len() <= LONGEST_FOLDER => join(&path, part),
            _ => return None,
        };
    }
    Some(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolved(typed: &str) -> Option<Path> {
        resolve(&Path::from(c"C:\\ONE\\TWO"), split_drive(typed.as_bytes()).1)
    }

    #[test]
    fn every_way_to_write_a_path_gives_the_plain_one() {
        for (typed, expected) in [
            (" a.txt ", c"C:\\ONE\\TWO\\A.TXT"),
            ("c:\\a", c"C:\\A"),
            ("../x/./y.", c"C:\\ONE\\X\\Y."),
            ("..\\..\\..\\*.t?", c"C:\\*.T?"),
            ("\\", c"C:\\"),
            ("sub\\", c"C:\\ONE\\TWO\\SUB"),
            ("", c"C:\\ONE\\TWO"),
        ] {
            assert_eq!(resolved(typed).as_deref(), Some(expected), "{typed}");
        }
        assert_eq!(split_drive(b" a:b"), (Some(b'A'), &b"b"[..]));
    }

    #[test]
    fn a_name_that_dos_would_change_is_refused() {
        for typed in ["ninechars", "a.text", "a.b.c", ".txt", "a b", "a:b:c", "1:a", "nul.txt", "Prn\\a", "*\\a", "a|b"]
        {
            assert_eq!(resolved(typed), None, "{typed}");
        }
        assert!(resolved(&"12345678\\".repeat(7)).is_some() && resolved(&"12345678\\".repeat(8)).is_none());
    }
}
