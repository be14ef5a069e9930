//! Checks JSON documents, and adds up their numbers and the lengths of their strings.

use crate::{mix, next};

const DOCUMENTS: [&[u8]; 3] = [
    br#"{"name": "Ada", "born": 1815, "tags": ["maths", "notes"], "alive": false}"#,
    br#"[[1, 22, 333], [], {"path": "C:\\GAMES", "size": 40960}, null, true]"#,
    br#"{"window": {"title": "A \"new\" file", "at": [120, 48], "menu": {}}}"#,
];
const MAX_DEPTH: u8 = 8;

enum Error {
    Truncated,
    TooDeep,
    TooLarge,
    Unexpected(u8),
}

struct Reader<'a> {
    rest: &'a [u8],
    total: u16,
    letters: u16,
}

impl Reader<'_> {
    fn take(&mut self) -> Result<u8, Error> {
        let (&byte, rest) = self.rest.split_first().ok_or(Error::Truncated)?;
        self.rest = rest;
        Ok(byte)
    }

    /// Takes the next byte that is not a space, if it is the one wanted.
    fn accept(&mut self, wanted: u8) -> bool {
        while let [b' ', rest @ ..] = self.rest {
            self.rest = rest;
        }
        let is_there = self.rest.first() == Some(&wanted);
        if is_there {
            self.rest = &self.rest[1..];
        }
        is_there
    }

    fn expect(&mut self, wanted: u8) -> Result<(), Error> {
        if self.accept(wanted) { Ok(()) } else { Err(Error::Unexpected(self.take()?)) }
    }

    fn string(&mut self) -> Result<(), Error> {
        loop {
            match self.take()? {
                b'"' => return Ok(()),
                b'\\' => _ = self.take()?,
                _ => {}
            }
            self.letters += 1;
        }
    }

    fn scalar(&mut self) -> Result<(), Error> {
        let ending: &[u8] = match self.take()? {
            b'"' => return self.string(),
            digit @ b'0'..=b'9' => {
                let mut value = u16::from(digit - b'0');
                while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
                    let tens = value.checked_mul(10).ok_or(Error::TooLarge)?;
                    value = tens.checked_add(u16::from(digit - b'0')).ok_or(Error::TooLarge)?;
                    self.rest = rest;
                }
                self.total = self.total.wrapping_add(value);
                return Ok(());
            }
            b't' => b"rue",
            b'f' => b"alse",
            b'n' => b"ull",
            other => return Err(Error::Unexpected(other)),
        };
        for &wanted in ending {
            let byte = self.take()?;
            if byte != wanted {
                return Err(Error::Unexpected(byte));
            }
        }
        Ok(())
    }

    fn value(&mut self, depth: u8) -> Result<(), Error> {
        let close = if self.accept(b'[') {
            b']'
        } else if self.accept(b'{') {
            b'}'
        } else {
            return self.scalar();
        };
        if depth == MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        if self.accept(close) {
            return Ok(());
        }
        loop {
            if close == b'}' {
                self.expect(b'"')?;
                self.string()?;
                self.expect(b':')?;
            }
            self.value(depth + 1)?;
            if !self.accept(b',') {
                return self.expect(close);
            }
        }
    }
}

/// Reads documents in which one character was replaced by a digit.
pub fn run(mut seed: u16) -> u16 {
    let (mut text, mut checksum) = ([0; 80], 0);
    for document in DOCUMENTS.iter().cycle().take(240) {
        let text = &mut text[..document.len()];
        text.copy_from_slice(document);
        seed = next(seed);
        text[usize::from(seed) % document.len()] = b'0' + (seed >> 13) as u8;
        let mut reader = Reader { rest: text, total: 0, letters: 0 };
        let outcome = match reader.value(0) {
            Ok(()) => mix(reader.total, reader.letters),
            Err(Error::Truncated) => 1,
            Err(Error::TooDeep) => 2,
            Err(Error::TooLarge) => 3,
            Err(Error::Unexpected(byte)) => byte.into(),
        };
        checksum = mix(checksum, outcome);
    }
    checksum
}
