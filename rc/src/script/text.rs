//! Turns string literals into the bytes that Windows shows.

use source_text::windows_byte;

use super::Compiler;
use crate::files::Span;
use crate::lexer::{Kind, Token, continuation, escape};
use crate::notes::Note;
use crate::{Result, microsoft};

pub struct Text {
    pub bytes: Vec<u8>,
    pub span: Span,
    /// The first `&` that later versions of Windows take for a mark.
    mnemonic: Option<Span>,
}

/// The place of these bytes of a string's contents.
fn within(token: &Token, start: usize, length: usize) -> Span {
    token.origin.map_or(token.span, |span| {
        let start = span.start + 1 + start;
        Span { start, end: start + length, ..span }
    })
}

impl Compiler<'_, '_> {
    /// A string that may hold any byte. Strings with no comma between them are one, as in C.
    pub(super) fn string(&mut self, what: &str) -> Result<Text> {
        if self.tokens.peek().kind != Kind::String {
            return Err(self.expected(what, "write the text between `\"` marks"));
        }
        let mut text = Text { bytes: Vec::new(), span: self.tokens.peek().span, mnemonic: None };
        loop {
            let token = self.tokens.take();
            self.append(&mut text.bytes, &token);
            let is_mark = |pair: &[u8]| pair[0] == b'&' && (pair[1].is_ascii_alphanumeric() || pair[1] == b'&');
            let mark = token.contents().as_bytes().windows(2).position(is_mark);
            text.mnemonic = text.mnemonic.or(mark.map(|at| within(&token, at, 1)));
            text.span = text.span.to(token.span);
            if self.tokens.peek().kind != Kind::String {
                self.comma();
                return Ok(text);
            }
            self.files.note(Note::Extension);
        }
    }

    fn append(&mut self, bytes: &mut Vec<u8>, token: &Token) {
        let mut at = 0;
        while let rest = &token.contents()[at..]
            && let Some(character) = rest.chars().next()
        {
            let place = |length| within(token, at, length);
            at += match character {
                '"' => {
                    bytes.push(b'"');
                    2
                }
                '\\' => self.escape(bytes, rest, place),
                '\n' => {
                    let message = "this string goes on in the next line, and holds a space and a line feed here";
                    self.files.warn(place(0), message, "end it with `\"`, or end the line with `\\`");
                    bytes.extend(b" \n");
                    rest.len() - rest[1..].trim_start_matches([' ', '\t']).len()
                }
                _ => {
                    self.character(bytes, character, place(character.len_utf8()));
                    character.len_utf8()
                }
            };
        }
    }

    /// A character that Windows cannot show is stored as Latin-1, or failing that as UTF-8.
    fn character(&mut self, bytes: &mut Vec<u8>, character: char, span: Span) {
        let shown = windows_byte(character).inspect_err(|it| self.files.flaw(span, it.message(), it.remedy()));
        let Some(byte) = shown.ok().or(character.try_into().ok()) else {
            return bytes.extend(character.to_string().bytes());
        };
        if character == '\t' {
            self.files.note(Note::difference(span, "turns a tab into spaces", r"write `\t`"));
        } else if !character.is_ascii() && self.files.source(span.file).had_utf8() {
            let remedy = format!(r"write `\{byte:03o}`, or save the file as Latin-1");
            self.files.note(Note::difference(span, "stores each byte of a letter in UTF-8", &remedy));
        }
        bytes.push(byte);
    }

    /// Appends what the `\` at the start of `text` stands for, and returns the length read.
    fn escape(&mut self, bytes: &mut Vec<u8>, text: &str, place: impl Fn(usize) -> Span) -> usize {
        if let Some(length) = continuation(text) {
            self.files.note(Note::difference(place(1), "keeps this line break", "join the lines"));
            return length;
        }
        let (theirs, their_length) = microsoft::escape(&text[1..]);
        let span = place(1 + their_length);
        let outcome = theirs.map_or("drops this escape".to_owned(), |byte| format!("takes this for byte {byte}"));
        let Some((byte, length)) = escape(&text[1..]) else {
            let remedy = r"write `\\` for a backslash; there are also \t, \n, \r, \a, \xFF and \377";
            self.files.warn(
                span,
                format!("this is no escape of C, so as in Microsoft's RC, the compiler {outcome}"),
                remedy,
            );
            bytes.extend(theirs);
            return 1 + their_length;
        };
        if (theirs, their_length) != (Some(byte), length) {
            self.files.note(Note::difference(span, &outcome, &format!(r"write `\{byte:03o}`, with no digit after it")));
        }
        bytes.push(byte);
        1 + length
    }

    /// A string that is stored with a zero at its end.
    pub(super) fn text(&mut self, what: &str) -> Result<Text> {
        let mut text = self.string(what)?;
        if let Some(zero) = text.bytes.iter().position(|&byte| byte == 0) {
            self.files.warn(text.span, "a zero byte ends this text", r"remove the `\0`");
            text.bytes.truncate(zero);
        }
        Ok(text)
    }

    /// The text of a menu item or a control, where later versions of Windows take `&` for a mark.
    pub(super) fn label(&mut self, what: &str) -> Result<Text> {
        let text = self.text(what)?;
        if let Some(span) = text.mnemonic {
            let message = "Windows 1.03 has no mnemonics, so it shows this `&`";
            self.files.warn(span, message, r"remove it, or write `\046` if it should be shown");
        }
        Ok(text)
    }
}
