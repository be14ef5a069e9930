//! Splits a file into lines of tokens. Any character is allowed: a header holds C, and skipped lines may hold anything.

use std::rc::Rc;

use source_text::{DOS_END_OF_FILE, is_blank};

use crate::files::{FileId, Span};
use crate::limits;
use crate::notes::Note;
use crate::tokens::Mistake;

/// What `\a` stands for: in a menu, it pushes the rest of the text to the right.
pub const ALIGN_RIGHT: u8 = 0x08;
const PAIRS: [&str; 9] = ["##", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name, a number, or part of a file name.
    Word,
    String,
    Character,
    /// A string that its line does not close.
    Unclosed,
    Sign,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// As written, with any quotes.
    pub text: Rc<str>,
    /// Where it is, or where the macro that made it was used.
    pub span: Span,
    /// Where it is, even in a macro's definition; `None` if `#` or `##` made it.
    pub origin: Option<Span>,
    pub follows_space: bool,
    pub starts_line: bool,
    /// It names a macro, but was met within that macro's expansion.
    pub is_inert: bool,
}

impl Token {
    /// Whether it is this keyword, in any letter case, or this sign.
    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub fn is_number(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_digit())
    }

    pub fn is_identifier(&self) -> bool {
        self.kind == Kind::Word
            && !self.is_number()
            && self.text.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
    }

    /// The text between its quotes.
    pub fn contents(&self) -> &str {
        &self.text[1..self.text.len() - 1]
    }
}

/// The tokens as one text, with a space wherever there was any.
pub fn spell(tokens: &[Token]) -> String {
    let pieces = tokens.iter().flat_map(|token| [if token.follows_space { " " } else { "" }, &token.text]);
    pieces.skip(1).collect()
}

/// The length of the `\` and the line end that join two lines at the start of `text`.
pub fn continuation(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('\\')?.trim_start_matches([' ', '\t']).strip_prefix('\n')?;
    Some(text.len() - rest.len())
}

/// Reads up to `most` digits as one byte, and returns it with their count.
fn digits(text: &str, radix: u32, most: usize) -> Option<(u8, usize)> {
    let count = text.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
    Some((u8::from_str_radix(&text[..count], radix).ok()?, count))
}

/// The byte that the text after a `\` stands for, and the length of that text.
pub fn escape(text: &str) -> Option<(u8, usize)> {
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

fn string(text: &str, may_break: bool) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let mut at = 1;
    loop {
        at += match bytes[at..] {
            [] => return (Kind::Unclosed, at),
            [b'\n', ..] if !may_break => return (Kind::Unclosed, at),
            [b'"', b'"', ..] | [b'\\', b'"' | b'\\', ..] => 2,
            [b'"', ..] => return (Kind::String, at + 1),
            [b'\\', ..] => continuation(&text[at..]).unwrap_or(1),
            _ => 1,
        };
    }
}

fn character(text: &str) -> Option<usize> {
    let escaped = text[1..].strip_prefix('\\').unwrap_or(&text[1..]);
    let rest = escaped.strip_prefix(|inner| inner != '\n')?.strip_prefix('\'')?;
    Some(text.len() - rest.len())
}

/// `.` and `\` belong to words, so that no macro is expanded within a file name.
fn word(text: &str) -> usize {
    let is_part = |at: usize, next: char| match next {
        '\\' => continuation(&text[at..]).is_none(),
        _ => next.is_ascii_alphanumeric() || matches!(next, '_' | '.' | '$') || !(next.is_ascii() || is_blank(next)),
    };
    text.char_indices().find(|&(at, next)| !is_part(at, next)).map_or(text.len(), |(at, _)| at)
}

/// The kind and the length of the token at the start of `text`.
pub fn classify(text: &str) -> (Kind, usize) {
    match word(text) {
        0 if text.starts_with('"') => string(text, false),
        0 if text.starts_with('\'') => character(text).map_or((Kind::Sign, 1), |length| (Kind::Character, length)),
        0 => (Kind::Sign, if PAIRS.iter().any(|pair| text.starts_with(pair)) { 2 } else { 1 }),
        length => (Kind::Word, length),
    }
}

pub struct Lexer {
    file: FileId,
    /// In C, `;` does not start a comment.
    is_c: bool,
    at: usize,
    /// How far the end of a string has been sought, so that no text is searched twice.
    searched: usize,
}

impl Lexer {
    pub fn new(file: FileId, is_c: bool) -> Self {
        Self { file, is_c, at: 0, searched: 0 }
    }

    /// The next line that has tokens; none at the end of `text`. Each token is taken from `allowance`.
    pub fn line(&mut self, text: &str, allowance: &mut usize) -> Result<(Vec<Token>, Vec<Note>), Mistake> {
        let (mut tokens, mut notes) = (Vec::<Token>::new(), Vec::new());
        let mut follows_space = true;
        while let rest = &text[self.at..]
            && let Some(first) = rest.chars().next()
            && (first != '\n' || tokens.is_empty())
        {
            let directive =
                tokens.first().filter(|first| first.is("#")).map(|_| tokens.get(1).map_or("", |it| &it.text));
            if let Some(length) = self.gap(rest, directive, &mut notes)? {
                let is_in_name = |edge: char| !is_blank(edge) && !"\",|{}".contains(edge);
                let is_after_name = !follows_space && tokens.last().is_some_and(|last| last.text.ends_with(is_in_name));
                let is_joined = matches!(first, '/' | '\\') && is_after_name && rest[length..].starts_with(is_in_name);
                if is_joined && directive.is_none_or(|_| tokens.len() > 3) {
                    notes.push(Note::difference(self.span(1), "joins the words on both sides", "add a space"));
                }
                (self.at, follows_space) = (self.at + length, true);
                continue;
            }
            let (kind, length) = match classify(rest) {
                (Kind::Unclosed, _)
                    if !self.is_c
                        && directive.is_none()
                        && let Some(length) = self.broken_string(rest) =>
                {
                    (Kind::String, length)
                }
                found => found,
            };
            let (text, span, starts_line) = (rest[..length].into(), self.span(length), tokens.is_empty());
            *allowance = allowance.checked_sub(1).ok_or_else(|| {
                Mistake::new(span, format!("past the limit of {} tokens", limits::TOKENS), "keep large data in files")
            })?;
            tokens.push(Token { kind, text, span, origin: Some(span), follows_space, starts_line, is_inert: false });
            (self.at, follows_space) = (self.at + length, false);
        }
        Ok((tokens, notes))
    }

    /// The length of the white space or the comment at the start of `rest`, on the line of `directive` if any.
    fn gap(&self, rest: &str, directive: Option<&str>, notes: &mut Vec<Note>) -> Result<Option<usize>, Mistake> {
        let line = || &rest[..rest.find('\n').unwrap_or(rest.len())];
        let comment_end = |start: usize| {
            let unclosed = || Mistake::new(self.span(start + 2), "this comment is not closed", "end it with `*/`");
            rest[start + 2..].find("*/").map(|length| start + length + 4).ok_or_else(unclosed)
        };
        let length = match rest.as_bytes() {
            [b'/', b'*', ..] => comment_end(0)?,
            [b'/', b'/', ..] => {
                notes.extend((!self.is_c && directive.is_none()).then_some(Note::Extension));
                line().len()
            }
            [b';', ..] if !self.is_c || directive.is_some() => {
                if directive == Some("define") {
                    let theirs = "puts this `;` in the macro, where it hides the rest of each line that uses it";
                    notes.push(Note::difference(self.span(1), theirs, "write the comment between `/*` and `*/`"));
                }
                let line = line();
                let Some(open) = line.rfind("/*").filter(|&open| !line[open + 2..].contains("*/")) else {
                    return Ok(Some(line.len()));
                };
                // In `; art/*.ico` the mark opens nothing, so the next mark must be one that closes it.
                let after = &rest[line.len()..];
                let next_opening = after.find("/*").map_or(after.len(), |at| at + 1);
                if line[1..open].trim().is_empty() || after[..next_opening].contains("*/") {
                    comment_end(open)?
                } else {
                    let theirs = "starts a comment of several lines at this line's `/*`";
                    notes.push(Note::difference(self.span(line.len()), theirs, "remove the `/*`"));
                    line.len()
                }
            }
            _ if rest.starts_with(DOS_END_OF_FILE) => rest.len(),
            [1..b' ', ..] => 1,
            _ => return Ok(continuation(rest).or(rest.chars().next().filter(|&it| is_blank(it)).map(char::len_utf8))),
        };
        Ok(Some(length))
    }

    /// The length of a string that a later line closes. It is more likely a missing quote if it takes in a directive,
    /// or ends at a quote that seems to open another string.
    fn broken_string(&mut self, text: &str) -> Option<usize> {
        if self.at + 1 < self.searched {
            return None;
        }
        let (kind, length) = string(&text[..text.floor_char_boundary(limits::BROKEN_STRING)], true);
        self.searched = self.at + length;
        let has_directive = text[..length].lines().any(|line| line.trim_start().starts_with('#'));
        if kind != Kind::String || has_directive {
            return None;
        }
        let after = text[length..].lines().next()?;
        (after.starts_with([' ', '\t', ',']) || after.matches('"').count().is_multiple_of(2)).then_some(length)
    }

    fn span(&self, length: usize) -> Span {
        Span { file: self.file, start: self.at, end: self.at + length }
    }
}
