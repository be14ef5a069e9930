//! Cuts the source of a small language into tokens.

use crate::{mix, next};

const LINES: [&[u8]; 4] = [
    b"while count <= 100 do total := total + count_2 * 7 end",
    b"if name <> 'it''s late' then print(name, 42) end { a remark }",
    b"  { nothing here }  limit := (width - 1) / 8; done := x >= limit",
    b"if a<b then message := 'less' else message := 'never closed",
];
const KEYWORDS: [&[u8]; 6] = [b"if", b"then", b"else", b"while", b"do", b"end"];

enum Token<'a> {
    Keyword(usize),
    Name(&'a [u8]),
    Number(u16),
    Text { length: u16 },
    Symbol(u8),
    Pair(u8, u8),
    Unclosed,
}

struct Lexer<'a> {
    source: &'a [u8],
    at: usize,
}

impl<'a> Lexer<'a> {
    fn next_if(&mut self, accepts: impl Fn(u8) -> bool) -> Option<u8> {
        let byte = self.source.get(self.at).copied().filter(|&byte| accepts(byte))?;
        self.at += 1;
        Some(byte)
    }

    fn text(&mut self) -> Token<'a> {
        let mut length = 0;
        while let Some(byte) = self.next_if(|_| true) {
            if byte == b'\'' && self.next_if(|byte| byte == b'\'').is_none() {
                return Token::Text { length };
            }
            length += 1;
        }
        Token::Unclosed
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let start = self.at;
            match self.next_if(|_| true)? {
                b' ' => {}
                b'{' => while self.next_if(|_| true)? != b'}' {},
                b'\'' => return Some(self.text()),
                b'a'..=b'z' => {
                    while self.next_if(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_')).is_some() {}
                    let word = &self.source[start..self.at];
                    let keyword = KEYWORDS.iter().position(|&keyword| keyword == word);
                    return Some(keyword.map_or(Token::Name(word), Token::Keyword));
                }
                first @ b'0'..=b'9' => {
                    let mut value = u16::from(first - b'0');
                    while let Some(digit) = self.next_if(|byte| byte.is_ascii_digit()) {
                        value = value * 10 + u16::from(digit - b'0');
                    }
                    return Some(Token::Number(value));
                }
                first @ (b':' | b'<' | b'>') => {
                    let second = self.next_if(|byte| byte == b'=' || byte == b'>');
                    return Some(second.map_or(Token::Symbol(first), |second| Token::Pair(first, second)));
                }
                other => return Some(Token::Symbol(other)),
            }
        }
    }
}

/// Reads lines from random columns on.
pub fn run(mut seed: u16) -> u16 {
    let mut checksum = 0;
    for _ in 0..250 {
        seed = next(seed);
        for token in (Lexer { source: LINES[usize::from(seed % 4)], at: usize::from(seed >> 13) }) {
            let value = match token {
                Token::Keyword(index) => 1000 + index as u16,
                Token::Name(name) => name.len() as u16 + u16::from(name[0]),
                Token::Number(value) => value,
                Token::Text { length } => 2000 + length,
                Token::Symbol(symbol) => symbol.into(),
                Token::Pair(first, second) => u16::from(first) * 2 + u16::from(second),
                Token::Unclosed => 3000,
            };
            checksum = mix(checksum, value);
        }
    }
    checksum
}
