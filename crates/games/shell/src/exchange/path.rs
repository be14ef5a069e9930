//! DOS's paths, as the player types them.

/// DOS opens the device, whatever folder and extension come with its name.
const DEVICES: [&[u8]; 5] = [b"CON", b"AUX", b"PRN", b"NUL", b"CLOCK$"];

/// The folder, with its last `\` or `:`, and the name.
pub(super) fn split(path: &[u8]) -> (&[u8], &[u8]) {
    path.split_at(path.iter().rposition(|byte| b"\\:".contains(byte)).map_or(0, |end| end + 1))
}

/// The name before its dot, and after it if there is one.
pub(super) fn split_name(name: &[u8]) -> (&[u8], Option<&[u8]>) {
    name.iter().position(|&byte| byte == b'.').map_or((name, None), |dot| (&name[..dot], Some(&name[dot + 1..])))
}

/// The length of the folder above `folder`, which ends in `\`. A root is its own.
pub(super) fn parent_length(folder: &[u8]) -> usize {
    let above = folder.split_last().and_then(|(_, rest)| rest.iter().rposition(|&byte| byte == b'\\'));
    above.map_or(folder.len(), |end| end + 1)
}

/// Whether DOS takes `name`, which is in capitals, as it stands. It would silently shorten a longer one.
pub(super) fn is_valid_name(name: &[u8]) -> bool {
    let (stem, extension) = split_name(name);
    let fits = |part: &[u8], most| {
        part.len() <= most && part.iter().all(|byte| *byte > b' ' && !b"\"*+,./:;<=>?[\\]|".contains(byte))
    };
    let is_port = matches!(stem, [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']);
    !stem.is_empty() && fits(stem, 8) && fits(extension.unwrap_or_default(), 3) && !is_port && !DEVICES.contains(&stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_names_of_files_are_valid() {
        for name in ["GAME", "GAME.", "12345678.SGF", "A-B_C.T", "CONE.TXT", "COM.TXT"] {
            assert!(is_valid_name(name.as_bytes()), "{name}");
        }
        for name in ["", ".SGF", "123456789", "GAME.TEXT", "A.B.C", "MY GAME", "A*", "CON", "PRN.TXT", "COM1.SGF"] {
            assert!(!is_valid_name(name.as_bytes()), "{name}");
        }
    }

    #[test]
    fn a_root_has_no_folder_above_it() {
        assert_eq!([&b"C:\\"[..], b"C:\\A\\", b"C:\\A\\BC\\"].map(parent_length), [3, 3, 5]);
        assert_eq!(split(b"A:GAME.SGF"), (&b"A:"[..], &b"GAME.SGF"[..]));
    }
}
