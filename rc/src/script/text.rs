//! Turns string literals into the bytes that Windows shows.

use source_text::windows_byte;

use super::Compiler;
use crate::Result;
use crate::files::Span;
use crate::lexer::{Kind, Token, continuation};

/// What `\a` stands for: in a menu, it pushes the rest of the text to the right.
pub const ALIGN_RIGHT: u8 = 0x08;

pub struct Text {
    pub bytes: Vec<u8>,
    pub token: Token,
}

/// Reads up to `most` digits as one byte, and returns it with their count.
fn digits(text: &str, radix: u32, most: usize) -> Option<(u8, usize)> {
    let count = text.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
    Some((u8::from_str_radix(&text[..count], radix).ok()?, count))
}

/// The byte that the text after a `\` stands for, and the length of that text.
fn escape(text: &str) -> Option<(u8, usize)> {
    let byte = match text.bytes().next()?.to_ascii_lowercase() {
        b'a' => ALIGN_RIGHT,
        b't' => b'\t',
        b'n' => b'\n',
        b'r' => b'\r',
        same @ (b'\\' | b'"' | b'\'') => same,
        b'x' => return digits(&text[1..], 16, 2).map(|(byte, count)| (byte, count + 1)),
        _ => return digits(text, 8, 3),
    };
    Some((byte, 1))
}

/// The place of these bytes of a string's contents.
fn within(token: &Token, start: usize, length: usize) -> Span {
    token.origin.map_or(token.span, |span| {
        let start = span.start + 1 + start;
        Span { start, end: start + length, ..span }
    })
}

impl Compiler<'_, '_> {
    /// A string that may hold any byte.
    pub(super) fn string(&mut self, what: &str) -> Result<Text> {
        if self.tokens.peek().kind != Kind::String {
            return Err(self.expected(what, "write the text between `\"` marks"));
        }
        let token = self.tokens.take();
        self.comma();
        let (mut bytes, mut at) = (Vec::new(), 0);
        while let rest = &token.contents()[at..]
            && let Some(character) = rest.chars().next()
        {
            if let Some(length) = continuation(rest) {
                at += length;
                continue;
            }
            let (byte, length) = match character {
                '"' => (b'"', 2),
                '\\' => escape(&rest[1..]).map(|(byte, length)| (byte, length + 1)).ok_or_else(|| {
                    let remedy = r"write `\\` for a backslash; there are also \t, \n, \r, \a, \xFF and \377";
                    self.files.error(within(&token, at, 1), "this is not an escape", remedy)
                })?,
                _ => {
                    let Span { file, start, end } = within(&token, at, character.len_utf8());
                    let byte = windows_byte(character);
                    (byte.map_err(|error| error.diagnostic(self.files.source(file), start..end))?, character.len_utf8())
                }
            };
            bytes.push(byte);
            at += length;
        }
        Ok(Text { bytes, token })
    }

    /// A string that is stored with a zero at its end.
    pub(super) fn text(&mut self, what: &str) -> Result<Text> {
        let text = self.string(what)?;
        if text.bytes.contains(&0) {
            return self.fail(text.token.span, "a zero byte would end this text early", r"remove the `\0`");
        }
        Ok(text)
    }

    /// The text of a menu item or a control, where later versions of Windows take `&` for a mark.
    pub(super) fn label(&mut self, what: &str) -> Result<Text> {
        let text = self.text(what)?;
        let is_mark = |pair: &[u8]| pair[0] == b'&' && (pair[1].is_ascii_alphanumeric() || pair[1] == b'&');
        if let Some(at) = text.token.contents().as_bytes().windows(2).position(is_mark) {
            let message = "Windows 1.03 has no mnemonics, so it shows this `&`";
            self.files.warn(within(&text.token, at, 1), message, r"remove it, or write `\046` if it should be shown");
        }
        Ok(text)
    }
}
