//! Splits a file into lines of tokens. Any character is allowed: a header holds C, and skipped lines may hold anything.

use std::rc::Rc;

use source_text::is_blank;

use crate::files::{FileId, Span};
use crate::limits;
use crate::tokens::Mistake;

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

fn string(text: &str) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let mut at = 1;
    loop {
        at += match bytes[at..] {
            [] | [b'\n', ..] => return (Kind::Unclosed, at),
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
        0 if text.starts_with('"') => string(text),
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
}

impl Lexer {
    pub fn new(file: FileId, is_c: bool) -> Self {
        Self { file, is_c, at: 0 }
    }

    /// The next line that has tokens; none at the end of `text`. Each token is taken from `allowance`.
    pub fn line(&mut self, text: &str, allowance: &mut usize) -> Result<Vec<Token>, Mistake> {
        let mut tokens: Vec<Token> = Vec::new();
        let mut follows_space = true;
        while let rest = &text[self.at..]
            && let Some(first) = rest.chars().next()
            && (first != '\n' || tokens.is_empty())
        {
            let semicolon_is_comment = !self.is_c || tokens.first().is_some_and(|token| token.is("#"));
            let gap = if let Some(comment) = rest.strip_prefix("/*") {
                let unclosed = || Mistake::new(self.span(2), "this comment is not closed", "end it with `*/`");
                Some(comment.find("*/").ok_or_else(unclosed)? + 4)
            } else if first == ';' && rest[1..].trim_start_matches([' ', '\t']).starts_with("/*") {
                Some(1)
            } else if rest.starts_with("//") || (first == ';' && semicolon_is_comment) {
                rest.find('\n')
            } else {
                continuation(rest).or(is_blank(first).then_some(first.len_utf8()))
            };
            if let Some(length) = gap {
                (self.at, follows_space) = (self.at + length, true);
                continue;
            }
            let (kind, length) = classify(rest);
            let (text, span) = (rest[..length].into(), self.span(length));
            *allowance = allowance.checked_sub(1).ok_or_else(|| {
                Mistake::new(span, format!("past the limit of {} tokens", limits::TOKENS), "keep large data in files")
            })?;
            tokens.push(Token { kind, text, span, origin: Some(span), follows_space, is_inert: false });
            (self.at, follows_space) = (self.at + length, false);
        }
        Ok(tokens)
    }

    fn span(&self, length: usize) -> Span {
        Span { file: self.file, start: self.at, end: self.at + length }
    }
}
