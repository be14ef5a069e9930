//! Checks the names in a path, which DOS would cut short without a word.

use alloc::vec::Vec;

/// DOS keeps a whole path in 67 bytes, with its drive and a NUL.
const LONGEST_PATH: usize = 66;
/// As in `C:\`.
pub const ROOT_LENGTH: usize = 3;

/// Why DOS cannot take a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A name does not have up to eight characters, and then perhaps a dot and up to three more.
    Shape,
    /// A name has a character that DOS forbids, or would take for others.
    Character,
    /// The whole path is too long.
    Length,
}

/// DOS takes either slash.
pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b'\\' | b'/')
}

/// The letter of the path's drive in upper case, if it names one, and the rest.
pub fn split_drive(path: &[u8]) -> (Option<u8>, &[u8]) {
    match path {
        [letter, b':', rest @ ..] if letter.is_ascii_alphabetic() => (Some(letter.to_ascii_uppercase()), rest),
        _ => (None, path),
    }
}

/// Follows the names of `relative` from `folder`, which is a whole path such as `C:\` or `C:\DOS`.
///
/// The result is in upper case, and has no `.` or `..`, so each file has only one.
pub fn follow(mut folder: Vec<u8>, relative: &[u8]) -> Result<Vec<u8>, Fault> {
    for name in relative.split(|&byte| is_separator(byte)) {
        match name {
            b"" | b"." => {}
            b".." => folder.truncate(parent_length(&folder)),
            _ => {
                check(name)?;
                if folder.len() > ROOT_LENGTH {
                    folder.push(b'\\');
                }
                folder.extend(name.strip_suffix(b".").unwrap_or(name).iter().map(u8::to_ascii_uppercase));
            }
        }
    }
    if folder.len() > LONGEST_PATH { Err(Fault::Length) } else { Ok(folder) }
}

/// How much of a whole path names the folder above. A root is its own parent.
pub fn parent_length(path: &[u8]) -> usize {
    path.iter().rposition(|&byte| byte == b'\\').unwrap_or(0).max(ROOT_LENGTH)
}

fn check(name: &[u8]) -> Result<(), Fault> {
    // Bytes past ASCII are letters of the PC's own character set. DOS would show UTF-8 as others, and change its case.
    let is_unicode = !name.is_ascii() && str::from_utf8(name).is_ok();
    // DOS 3 turns these small letters into others and DOS 2 does not, so two names might or might not be one file.
    let is_folded = |byte: u8| matches!(byte, 0x81..=0x8D | 0x91 | 0x93..=0x98 | 0xA0..=0xA4);
    if is_unicode || name.iter().any(|byte| *byte <= b' ' || is_folded(*byte) || b"\"*+,:;<=>?[]|".contains(byte)) {
        return Err(Fault::Character);
    }
    let mut lengths = name.split(|&byte| byte == b'.').map(<[u8]>::len);
    match (lengths.next(), lengths.next(), lengths.next()) {
        (Some(1..=8), None | Some(..=3), None) => Ok(()),
        _ => Err(Fault::Shape),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from_work(relative: &[u8]) -> Result<Vec<u8>, Fault> {
        follow(br"C:\WORK".into(), relative)
    }

    #[test]
    fn every_spelling_of_a_path_gives_the_same_one() {
        for relative in ["a/b.txt", r".\A\\B.TXT", r"..\work\x\..\a.\b.txt\", "../../../work/a/b.txt"] {
            assert_eq!(from_work(relative.as_bytes()).unwrap(), br"C:\WORK\A\B.TXT", "{relative}");
        }
        assert_eq!(from_work(b"..").unwrap(), br"C:\");
        assert_eq!(from_work(b"CAF\x90").unwrap(), b"C:\\WORK\\CAF\x90");
    }

    #[test]
    fn what_dos_would_cut_or_misread_is_refused() {
        for relative in ["ninechars", "a.json", "a.b.c", ".git", "...", "directory/a", "directory/../a"] {
            assert_eq!(from_work(relative.as_bytes()), Err(Fault::Shape), "{relative}");
        }
        for relative in ["a b", "*.txt", "a?", "a\0b", "a:b", "a+b", "café"] {
            assert_eq!(from_work(relative.as_bytes()), Err(Fault::Character), "{relative}");
        }
        assert_eq!(from_work(b"M\x81LL.TXT"), Err(Fault::Character));
        let folders = "12345678/".repeat(6);
        assert_eq!(from_work((folders.clone() + "1234").as_bytes()).unwrap().len(), LONGEST_PATH);
        assert_eq!(from_work((folders + "12345").as_bytes()), Err(Fault::Length));
    }

    #[test]
    fn only_a_letter_names_a_drive() {
        assert_eq!(split_drive(b"c:x"), (Some(b'C'), &b"x"[..]));
        assert_eq!(split_drive(b"1:x"), (None, &b"1:x"[..]));
    }
}
