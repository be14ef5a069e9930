//! Splits one statement into tokens.

pub type Result<T> = std::result::Result<T, String>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// A keyword, a number, or a reference that starts with `#` or `!`.
    Word(&'a str),
    Local(&'a str),
    Global(&'a str),
    /// Still escaped.
    Quoted(&'a str),
    Mark(char),
    End,
}

/// A cursor that is cheap to copy, for looking ahead.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    pub current: Token<'a>,
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Tokens { current: Token::End, rest: text };
        tokens.advance();
        tokens
    }

    /// Moves on, and returns the token that was current.
    pub fn advance(&mut self) -> Token<'a> {
        self.rest = self.rest.trim_ascii_start();
        let next = match self.rest.chars().next() {
            None | Some(';') => Token::End,
            Some('"') => Token::Quoted(self.name()),
            Some(sigil @ ('%' | '@')) => {
                self.rest = &self.rest[1..];
                if sigil == '%' { Token::Local(self.name()) } else { Token::Global(self.name()) }
            }
            Some(first) if first.is_ascii() && is_word_byte(first as u8) => Token::Word(self.name()),
            Some(mark) => {
                self.rest = &self.rest[mark.len_utf8()..];
                Token::Mark(mark)
            }
        };
        std::mem::replace(&mut self.current, next)
    }

    fn name(&mut self) -> &'a str {
        let (name, rest) = match self.rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => self.rest.split_at(self.rest.bytes().take_while(|&byte| is_word_byte(byte)).count()),
        };
        self.rest = rest;
        name
    }

    /// The text after the current token.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn eat(&mut self, mark: char) -> bool {
        self.eat_token(Token::Mark(mark))
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.eat_token(Token::Word(word))
    }

    fn eat_token(&mut self, token: Token) -> bool {
        let found = self.current == token;
        if found {
            self.advance();
        }
        found
    }

    pub fn expect(&mut self, mark: char) -> Result<()> {
        if self.eat(mark) { Ok(()) } else { self.unexpected(&format!("`{mark}`")) }
    }

    pub fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { self.unexpected(&format!("`{word}`")) }
    }

    pub fn word(&mut self) -> Result<&'a str> {
        let Token::Word(word) = self.current else { return self.unexpected("a keyword") };
        self.advance();
        Ok(word)
    }

    pub fn number(&mut self) -> Result<u32> {
        let word = self.word()?;
        word.parse().map_err(|_| format!("`{word}` is not a count below 2^32"))
    }

    /// Passes over a group in parentheses, if one starts here.
    pub fn skip_parentheses(&mut self) {
        let mut depth = usize::from(self.eat('('));
        while depth > 0 {
            match self.advance() {
                Token::Mark('(') => depth += 1,
                Token::Mark(')') => depth -= 1,
                Token::End => break,
                _ => {}
            }
        }
    }

    /// Reads the rest of the statement, and returns the `align` in it.
    pub fn trailing_alignment(&mut self) -> Result<Option<u32>> {
        loop {
            match self.advance() {
                Token::End => return Ok(None),
                Token::Word("align") => {
                    let align = self.number()?;
                    return if align.is_power_of_two() { Ok(Some(align)) } else { Err(format!("alignment {align}")) };
                }
                _ => {}
            }
        }
    }

    pub fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        let found = match self.current {
            Token::Word(word) => format!("`{word}`"),
            Token::Local(name) => format!("`%{name}`"),
            Token::Global(name) => format!("`@{name}`"),
            Token::Quoted(_) => "a string".into(),
            Token::Mark(mark) => format!("`{mark}`"),
            Token::End => "the end of the line".into(),
        };
        Err(format!("expected {wanted}, found {found}"))
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$' | b'-' | b'+' | b'#' | b'!')
}

/// Resolves `\\` and `\XX`.
pub fn unescape(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        let escaped =
            text.get(at + 1..at + 3).filter(|_| byte == b'\\').and_then(|hex| u8::from_str_radix(hex, 16).ok());
        bytes.push(escaped.unwrap_or(byte));
        at += if escaped.is_some() { 3 } else { 1 + usize::from(byte == b'\\') };
    }
    bytes
}
