//! Turns the bytes of a text file into one form.

/// Ctrl-Z, after which DOS reads no more of a text file.
pub const DOS_END_OF_FILE: char = '\x1A';

pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => narrow(rest),
        [0xFF, 0xFE, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, rest @ ..] => utf32(rest, u32::from_be_bytes),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // Without a mark, UTF-16 shows in its first character, which in these languages is ASCII.
        [1..0x80, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..0x80, ..] => utf16(bytes, u16::from_be_bytes),
        _ => narrow(bytes),
    };
    let text = text.trim_end_matches(|last: char| last.is_whitespace() || matches!(last, DOS_END_OF_FILE | '\0'));
    // The first form comes from converting a CRLF file to CRLF.
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n") + "\n"
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    units.map(|unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Each line is UTF-8 as far as it can be and then Latin-1, so that a comment in another encoding spoils nothing else.
fn narrow(bytes: &[u8]) -> String {
    split_lines(bytes).flat_map(|(valid, rest)| valid.chars().chain(rest.iter().copied().map(char::from))).collect()
}

pub fn has_utf8(bytes: &[u8]) -> bool {
    split_lines(bytes).any(|(valid, _)| !valid.is_ascii())
}

fn split_lines(bytes: &[u8]) -> impl Iterator<Item = (&str, &[u8])> {
    bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')).map(split_utf8)
}

/// Splits off the UTF-8 at the start of a line. Letters just before a bad byte are valid only by chance.
fn split_utf8(line: &[u8]) -> (&str, &[u8]) {
    let Some(chunk) = line.utf8_chunks().next() else { return ("", line) };
    let valid = chunk.valid();
    let valid = if chunk.invalid().is_empty() { valid } else { valid.trim_end_matches(|last: char| !last.is_ascii()) };
    (valid, &line[valid.len()..])
}
