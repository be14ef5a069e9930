//! Splits a module-definition file into words, quoted text and signs.

use std::ops::Range;

use source_text::{DOS_END_OF_FILE, Diagnostic, Source, is_blank, parse_number};

const SIGNS: [char; 4] = ['=', '@', '.', ','];
const QUOTES: [char; 2] = ['\'', '"'];
const LONGEST_NAME: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Quoted,
    Sign,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Without its quotes.
    pub text: String,
    pub span: Range<usize>,
    pub starts_line: bool,
}

impl Token {
    /// Whether it is this keyword, in any letter case, or this sign.
    pub fn is(&self, text: &str) -> bool {
        self.kind != Kind::Quoted && self.text.eq_ignore_ascii_case(text)
    }

    pub fn is_number(&self) -> bool {
        self.kind == Kind::Word && self.text.starts_with(|first: char| first.is_ascii_digit())
    }
}

pub struct Tokens<'a> {
    pub source: &'a Source,
    /// In reverse, so that the first is [`Kind::End`].
    rest: Vec<Token>,
}

/// Returns the length of the quoted text at the start of `text`, and what it says. A doubled quote stands for itself.
fn quoted(text: &str, quote: char) -> Option<(usize, String)> {
    let mut contents = String::new();
    let mut characters = text.char_indices().skip(1).peekable();
    while let Some((at, character)) = characters.next_if(|&(_, next)| next != '\n') {
        if character == quote && characters.next_if(|&(_, next)| next == quote).is_none() {
            return Some((at + 1, contents));
        }
        contents.push(character);
    }
    None
}

/// Whether `text` starts with white space or a comment.
fn starts_gap(text: &str) -> bool {
    text.starts_with(is_blank) || [";", "/*", "//"].iter().any(|mark| text.starts_with(mark))
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a Source) -> Result<Self, Diagnostic> {
        let (mut tokens, mut at, mut starts_line) = (Vec::new(), 0, true);
        while let rest = &source.text()[at..]
            && let Some(first) = rest.chars().next().filter(|&first| first != DOS_END_OF_FILE)
        {
            if starts_gap(rest) {
                let length = if let Some(comment) = rest.strip_prefix("/*") {
                    let unclosed =
                        || source.diagnostic(at..at + 2, "this comment is not closed").with_remedy("end it with `*/`");
                    comment.find("*/").ok_or_else(unclosed)? + 4
                } else if is_blank(first) {
                    first.len_utf8()
                } else {
                    rest.find('\n').unwrap_or(rest.len())
                };
                starts_line |= rest[..length].contains('\n');
                at += length;
                continue;
            }
            let (kind, (length, text)) = if QUOTES.contains(&first) {
                let unclosed = || {
                    let error = source.diagnostic(at..at + 1, "this quotation is not closed");
                    error.with_remedy(format!("end it with {first} on the same line"))
                };
                (Kind::Quoted, quoted(rest, first).ok_or_else(unclosed)?)
            } else if SIGNS.contains(&first) {
                (Kind::Sign, (1, first.to_string()))
            } else {
                let ends_word = |after: &str| {
                    starts_gap(after)
                        || after.starts_with(SIGNS)
                        || after.starts_with(QUOTES)
                        || after.starts_with(DOS_END_OF_FILE)
                };
                let length =
                    rest.char_indices().map(|(at, _)| at).find(|&at| ends_word(&rest[at..])).unwrap_or(rest.len());
                (Kind::Word, (length, rest[..length].to_owned()))
            };
            tokens.push(Token { kind, text, span: at..at + length, starts_line });
            (at, starts_line) = (at + length, false);
        }
        tokens.push(Token { kind: Kind::End, text: String::new(), span: at..at, starts_line: true });
        tokens.reverse();
        Ok(Self { source, rest: tokens })
    }

    /// The token after `skipped` others.
    pub fn look(&self, skipped: usize) -> &Token {
        &self.rest[self.rest.len().saturating_sub(skipped + 1)]
    }

    pub fn peek(&self) -> &Token {
        self.look(0)
    }

    pub fn take(&mut self) -> Token {
        let token = self.peek().clone();
        self.rest.truncate((self.rest.len() - 1).max(1));
        token
    }

    pub fn take_if(&mut self, text: &str) -> Option<Token> {
        self.peek().is(text).then(|| self.take())
    }

    pub fn diagnostic(&self, token: &Token, message: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        self.source.diagnostic(token.span.clone(), message).with_remedy(remedy)
    }

    /// The error for finding the next token instead of `what`.
    pub fn expected(&self, what: &str, remedy: impl Into<String>) -> Diagnostic {
        let token = self.peek();
        let found = if token.kind == Kind::End { "the end of the file".into() } else { format!("`{}`", token.text) };
        self.diagnostic(token, format!("expected {what}, found {found}"), remedy)
    }

    pub fn number(&mut self, what: &str, least: u16) -> Result<u16, Diagnostic> {
        let token = self.peek();
        let value = parse_number(&token.text).and_then(|value| u16::try_from(value).ok());
        let value = value.filter(|&value| token.kind == Kind::Word && value >= least);
        let value = value.ok_or_else(|| self.expected(what, format!("write a number from {least} to 65535")))?;
        self.take();
        Ok(value)
    }

    pub fn quoted(&mut self, what: &str, example: &str) -> Result<Token, Diagnostic> {
        if self.peek().kind != Kind::Quoted {
            return Err(self.expected(&format!("{what} in quotes"), format!("write it like this: {example}")));
        }
        Ok(self.take())
    }

    /// A name that an NE file can hold.
    pub fn name(&mut self, what: &str) -> Result<Token, Diagnostic> {
        let token = self.peek();
        if !matches!(token.kind, Kind::Word | Kind::Quoted) || !is_name(&token.text) {
            return Err(self.expected(what, "a name has 1 to 255 ASCII letters, digits and signs such as `_`"));
        }
        Ok(self.take())
    }
}

pub fn is_name(text: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_$?@-!%&~".contains(&byte);
    (1..=LONGEST_NAME).contains(&text.len()) && text.bytes().all(is_allowed)
}
