//! Turns a file into what the edit control wants: ANSI characters, with CR and LF at the end of each line.
//!
//! It uses nothing of Windows, so `tests/decode.rs` runs on the host.

use core::ffi::CStr;
use core::iter;

/// Programs for DOS often end a text with Ctrl+Z, or fill its last block with them.
const END: char = '\x1A';

/// What the editor cannot give back as the file had it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Losses {
    /// The edit control of Windows 1.x turns them into spaces.
    pub tabs: bool,
    pub unicode: bool,
    /// Those that ANSI lacks.
    pub characters: bool,
}

impl Losses {
    /// A sentence for each.
    pub fn warnings(self) -> impl Iterator<Item = &'static CStr> {
        let all = [
            (self.characters, c"Characters that ANSI lacks become \"?\"."),
            (self.unicode, c"The file changes from Unicode to ANSI."),
            (self.tabs, c"The file's tabs become spaces."),
        ];
        all.into_iter().filter_map(|(applies, warning)| applies.then_some(warning))
    }
}

/// Gives `put` the text piece by piece. A file is Unicode if it starts with a byte order mark, and otherwise ANSI.
pub fn decode(
    mut bytes: impl Iterator<Item = u8>,
    mut put: impl FnMut(&[u8]) -> Result<(), &'static CStr>,
) -> Result<Losses, &'static CStr> {
    let start = [(); 3].map(|()| bytes.next());
    let after = |mark: usize| start.into_iter().flatten().skip(mark).chain(bytes);
    let (characters, unicode): (&mut dyn Iterator<Item = char>, _) = match start.map(Option::unwrap_or_default) {
        [0xEF, 0xBB, 0xBF] => (&mut utf8(after(3)), true),
        [0xFF, 0xFE, _] => (&mut utf16(after(2), u16::from_le_bytes), true),
        [0xFE, 0xFF, _] => (&mut utf16(after(2), u16::from_be_bytes), true),
        _ => (&mut after(0).map(char::from), false),
    };

    let (mut losses, mut previous, mut ends) = (Losses { unicode, ..Losses::default() }, ' ', 0);
    for character in characters {
        if character == END {
            ends += 1;
            continue;
        }
        // They were not at the end after all.
        (0..core::mem::take::<u16>(&mut ends)).try_for_each(|_| put(&[END as u8]))?;
        match (character, u8::try_from(character)) {
            ('\0', _) => return Err(c"That is not a plain text file."),
            ('\n', _) if previous == '\r' => {}
            ('\r' | '\n', _) => put(b"\r\n")?,
            (_, byte) => {
                losses.tabs |= character == '\t';
                losses.characters |= byte.is_err();
                put(&[byte.unwrap_or(b'?')])?;
            }
        }
        previous = character;
    }
    Ok(losses)
}

fn utf8(bytes: impl Iterator<Item = u8>) -> impl Iterator<Item = char> {
    let mut bytes = bytes.peekable();
    iter::from_fn(move || {
        let (mut sequence, mut length) = ([bytes.next()?; 4], 1);
        while length < sequence[0].leading_ones().min(4) as usize
            && let Some(next) = bytes.next_if(|byte| byte.leading_ones() == 1)
        {
            sequence[length] = next;
            length += 1;
        }
        let character = str::from_utf8(&sequence[..length]).ok().and_then(|text| text.chars().next());
        Some(character.unwrap_or(char::REPLACEMENT_CHARACTER))
    })
}

fn utf16(mut bytes: impl Iterator<Item = u8>, unit: fn([u8; 2]) -> u16) -> impl Iterator<Item = char> {
    // A byte that is left over is most likely a Ctrl+Z.
    let units =
        iter::from_fn(move || bytes.next().map(|first| bytes.next().map_or(first.into(), |it| unit([first, it]))));
    char::decode_utf16(units).map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
}
