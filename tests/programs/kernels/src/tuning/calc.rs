//! A calculator, by recursive descent.

use crate::{mix, next};

const FORMULAS: [&[u8]; 4] =
    [b"12 + 34 * (56 - 7) / 8", b"((1+2)*(3+4) - 5) % 67 + 890", b"-4 * -(25 + 1986 / 3)", b"7*6*5 / (4 - 3) + 21*10"];

enum Error {
    Unexpected(usize),
    Unclosed,
    DivisionByZero,
}

struct Parser<'a> {
    text: &'a [u8],
    at: usize,
}

impl Parser<'_> {
    fn peek(&mut self) -> Option<u8> {
        while self.text.get(self.at) == Some(&b' ') {
            self.at += 1;
        }
        self.text.get(self.at).copied()
    }

    fn factor(&mut self) -> Result<u16, Error> {
        match self.peek() {
            Some(b'-') => {
                self.at += 1;
                Ok(self.factor()?.wrapping_neg())
            }
            Some(b'(') => {
                self.at += 1;
                let value = self.sum()?;
                if self.peek() != Some(b')') {
                    return Err(Error::Unclosed);
                }
                self.at += 1;
                Ok(value)
            }
            Some(b'0'..=b'9') => {
                let mut value: u16 = 0;
                while let Some(digit @ b'0'..=b'9') = self.text.get(self.at) {
                    value = value.wrapping_mul(10).wrapping_add(u16::from(digit - b'0'));
                    self.at += 1;
                }
                Ok(value)
            }
            _ => Err(Error::Unexpected(self.at)),
        }
    }

    fn product(&mut self) -> Result<u16, Error> {
        let mut value = self.factor()?;
        while let Some(operator @ (b'*' | b'/' | b'%')) = self.peek() {
            self.at += 1;
            let right = self.factor()?;
            value = match operator {
                b'*' => value.wrapping_mul(right),
                _ if right == 0 => return Err(Error::DivisionByZero),
                b'/' => value / right,
                _ => value % right,
            };
        }
        Ok(value)
    }

    fn sum(&mut self) -> Result<u16, Error> {
        let mut value = self.product()?;
        while let Some(operator @ (b'+' | b'-')) = self.peek() {
            self.at += 1;
            let right = self.product()?;
            value = if operator == b'+' { value.wrapping_add(right) } else { value.wrapping_sub(right) };
        }
        Ok(value)
    }
}

fn evaluate(text: &[u8]) -> Result<u16, Error> {
    let mut parser = Parser { text, at: 0 };
    let value = parser.sum()?;
    if parser.peek().is_some() { Err(Error::Unexpected(parser.at)) } else { Ok(value) }
}

/// Evaluates formulas in which one character was replaced by a digit.
pub fn run(mut seed: u16) -> u16 {
    let (mut line, mut checksum) = ([0; 40], 0);
    for round in 0..400 {
        let formula = FORMULAS[round % 4];
        let line = &mut line[..formula.len()];
        line.copy_from_slice(formula);
        seed = next(seed);
        line[usize::from(seed) % formula.len()] = b'0' + (seed >> 13) as u8;
        let outcome = match evaluate(line) {
            Ok(value) => value,
            Err(Error::Unexpected(at)) => 100 + at as u16,
            Err(Error::Unclosed) => 1,
            Err(Error::DivisionByZero) => 2,
        };
        checksum = mix(checksum, outcome);
    }
    checksum
}
