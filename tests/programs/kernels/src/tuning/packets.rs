//! Decodes a stream of binary messages, and skips those that are damaged.

use crate::{mix, next};

enum Message<'a> {
    Ping,
    Move { x: u16, y: u16 },
    Score(u32),
    Chat(&'a [u8]),
}

enum Error {
    Truncated,
    UnknownKind(u8),
    OutOfRange,
}

struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], Error> {
        let (taken, rest) = self.rest.split_at_checked(count).ok_or(Error::Truncated)?;
        self.rest = rest;
        Ok(taken)
    }

    fn byte(&mut self) -> Result<u8, Error> {
        Ok(self.take(1)?[0])
    }

    fn word(&mut self) -> Result<u16, Error> {
        let bytes = self.take(2)?;
        Ok(u16::from_be_bytes([bytes[0], bytes[1]]))
    }

    /// Seven bits to a byte, the highest first, in three bytes at most.
    fn variable(&mut self) -> Result<u32, Error> {
        let mut value = 0;
        for _ in 0..3 {
            let byte = self.byte()?;
            value = value << 7 | u32::from(byte & 0x7F);
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(Error::OutOfRange)
    }

    fn message(&mut self) -> Result<Message<'a>, Error> {
        match self.byte()? & 7 {
            0 => Ok(Message::Ping),
            1 | 2 => {
                let (x, y) = (self.word()?, self.word()?);
                if x > 60000 || y > 50000 { Err(Error::OutOfRange) } else { Ok(Message::Move { x, y }) }
            }
            3 | 4 => self.variable().map(Message::Score),
            5 => {
                let length = self.byte()? & 15;
                self.take(length.into()).map(Message::Chat)
            }
            kind => Err(Error::UnknownKind(kind)),
        }
    }
}

/// Decodes one buffer from several starting points.
pub fn run(mut seed: u16) -> u16 {
    let mut stream = [0; 600];
    for byte in &mut stream {
        seed = next(seed);
        *byte = seed as u8;
    }
    let (mut checksum, mut score) = (0, 0u32);
    for start in 0..30 {
        let mut reader = Reader { rest: &stream[start * 7..] };
        loop {
            match reader.message() {
                Ok(Message::Ping) => checksum ^= 1,
                Ok(Message::Move { x, y }) => checksum = mix(checksum, x ^ y),
                Ok(Message::Score(points)) => score += points,
                Ok(Message::Chat(text)) => checksum = text.iter().fold(checksum, |sum, &byte| mix(sum, byte.into())),
                Err(Error::UnknownKind(kind)) => checksum = mix(checksum, kind.into()),
                Err(Error::OutOfRange) => checksum = !checksum,
                Err(Error::Truncated) => break,
            }
        }
    }
    checksum ^ score as u16 ^ (score >> 16) as u16
}
