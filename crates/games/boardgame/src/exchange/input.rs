//! Text as it comes from a file or the clipboard, a little at a time.

use super::{Problem, Word};
use crate::files::Fault;

/// Fills a buffer with the next bytes of a text, and returns their count. That falls short only at the end.
pub type Source<'a> = &'a mut dyn FnMut(&mut [u8]) -> Result<usize, Fault>;

/// The most bytes that are read in search of the end of the first game.
pub const MAX_LENGTH: u32 = 256 * 1024;

/// How far a reader can look ahead, which is enough for a whole board. It is also how much is read at once.
const LOOKAHEAD: usize = 256;
/// Stands for a character of UTF-16 that is not ASCII.
const NOT_ASCII: u8 = 0x80;
const CONTROL_Z: u8 = 0x1A;

/// The ASCII that stands for a wide space, letter, digit or round bracket, as a Chinese or Japanese keyboard types them,
/// or for a no-break space. Other wide signs stay, since `］` must not end a comment.
fn narrow(character: u16) -> Option<u8> {
    match character.to_be_bytes() {
        [0x00, 0xA0] | [0x30, 0x00] => Some(b' '),
        [0xFF, wide @ ..0x60] => Some(wide + b' ').filter(|byte| byte.is_ascii_alphanumeric() || b"()".contains(byte)),
        _ => None,
    }
}

/// What the text's byte order mark says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Unmarked,
    Utf8,
    Utf16LittleEndian,
    Utf16BigEndian,
}

/// A text in which every line ends in a line feed, and ASCII stands for itself, however it was saved.
pub struct Input<'a> {
    source: Source<'a>,
    encoding: Encoding,
    length_read: u32,
    has_ended: bool,
    follows_return: bool,
    line: u16,
    /// The unread part of the buffer.
    start: usize,
    end: usize,
    /// Why the text seems to end early.
    failure: Option<Problem>,
    buffer: [u8; 2 * LOOKAHEAD],
}

impl<'a> Input<'a> {
    /// The text that `source` gives.
    pub fn new(source: Source<'a>) -> Self {
        Self {
            source,
            encoding: Encoding::Unmarked,
            length_read: 0,
            has_ended: false,
            follows_return: false,
            line: 1,
            start: 0,
            end: 0,
            failure: None,
            buffer: [0; _],
        }
    }

    /// Why the text has ended early, if a reader got as far as that.
    pub fn take_failure(&mut self) -> Option<Problem> {
        self.failure.take().filter(|_| self.start == self.end)
    }

    /// Whether a byte order mark has said that the text is Unicode.
    pub fn is_unicode(&self) -> bool {
        self.encoding != Encoding::Unmarked
    }

    /// The number of the line that the next character is on.
    pub fn line(&self) -> u16 {
        self.line
    }

    /// The next 256 characters or more, or as many as are left.
    pub fn ahead(&mut self) -> &[u8] {
        while self.end - self.start < LOOKAHEAD && !self.has_ended {
            self.read_more();
        }
        &self.buffer[self.start..self.end]
    }

    /// The next character.
    pub fn peek(&mut self) -> Option<u8> {
        // The last two bytes may turn out to begin a character that is narrowed.
        if self.end - self.start < 3 { self.ahead().first().copied() } else { self.buffer.get(self.start).copied() }
    }

    /// Takes the next character.
    pub fn take(&mut self) -> Option<u8> {
        let byte = self.peek()?;
        self.start += 1;
        if byte == b'\n' {
            self.line = self.line.saturating_add(1);
        }
        Some(byte)
    }

    /// Takes the characters that pass `test`, and adds as many as fit to `word`.
    pub fn take_while(&mut self, test: fn(&u8) -> bool, word: &mut Word) {
        while let Some(byte) = self.peek().filter(test) {
            _ = word.try_push(byte);
            self.take();
        }
    }

    /// Takes the characters that pass `test`.
    pub fn skip_while(&mut self, test: fn(&u8) -> bool) {
        self.take_while(test, &mut Word::new());
    }

    /// Takes all but the end of the line.
    pub fn skip_line(&mut self) {
        self.skip_while(|&byte| byte != b'\n');
    }

    /// Takes a number, if one comes next, and adds its digits to `word`. A large one counts as 65,535.
    pub fn take_number(&mut self, word: &mut Word) -> Option<u16> {
        let mut number = None;
        while let Some(digit) = self.peek().filter(u8::is_ascii_digit) {
            number = Some(number.unwrap_or(0u16).saturating_mul(10).saturating_add((digit - b'0').into()));
            _ = word.try_push(digit);
            self.take();
        }
        number
    }

    #[inline(never)] // It holds a buffer.
    fn read_more(&mut self) {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let mut bytes = [0; LOOKAHEAD];
        let count = match (self.source)(&mut bytes) {
            Ok(1..) if self.length_read >= MAX_LENGTH => return self.fail(Problem::TooLong),
            Ok(count) => count,
            Err(fault) => return self.fail(Problem::Fault(fault)),
        };
        if self.length_read == 0 {
            self.encoding = match bytes {
                [0xEF, 0xBB, 0xBF, ..] => Encoding::Utf8,
                [0xFF, 0xFE, ..] => Encoding::Utf16LittleEndian,
                [0xFE, 0xFF, ..] => Encoding::Utf16BigEndian,
                _ => Encoding::Unmarked,
            };
        }
        self.length_read += count as u32;
        self.decode(&bytes[..count]);
        self.has_ended |= count < LOOKAHEAD;
    }

    fn fail(&mut self, problem: Problem) {
        (self.failure, self.has_ended) = (Some(problem), true);
    }

    fn decode(&mut self, bytes: &[u8]) {
        if matches!(self.encoding, Encoding::Unmarked | Encoding::Utf8) {
            return bytes.iter().for_each(|&byte| self.add(byte));
        }
        for &[first, second] in bytes.as_chunks().0 {
            let (high, low) = if self.encoding == Encoding::Utf16BigEndian { (first, second) } else { (second, first) };
            self.add(narrow(u16::from_be_bytes([high, low])).unwrap_or(if high == 0 { low } else { NOT_ASCII }));
        }
    }

    /// Leaving out NULs makes ASCII of UTF-16 that has no mark.
    fn add(&mut self, byte: u8) {
        self.has_ended |= byte == CONTROL_Z;
        if self.has_ended || byte == 0 {
            return;
        }
        let follows_return = core::mem::replace(&mut self.follows_return, byte == b'\r');
        if byte != b'\n' || !follows_return {
            self.buffer[self.end] = if byte == b'\r' { b'\n' } else { byte };
            self.end += 1;
        }
        if !byte.is_ascii() {
            self.narrow_last();
        }
    }

    /// Narrows the character of UTF-8 that the buffer ends with.
    fn narrow_last(&mut self) {
        let (length, character) = match self.buffer[..self.end] {
            [.., 0xC2, last] => (2, last.into()),
            [.., first @ 0xE0..=0xEF, second @ 0x80..=0xBF, last @ 0x80..=0xBF] => {
                (3, u16::from(first) << 12 | u16::from(second & 0x3F) << 6 | u16::from(last & 0x3F))
            }
            _ => return,
        };
        if let Some(ascii) = narrow(character) {
            self.end -= length - 1;
            self.buffer[self.end - 1] = ascii;
        }
    }
}
