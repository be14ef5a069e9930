//! Loads the records of an Intel HEX file into memory.

use crate::{mix, next};

const LINES: [&[u8]; 5] = [
    b":10000000B409BA2001CD21B8004CCD219090909038",
    b":0D00200048656C6C6F2C20776F726C642447",
    b":0600780055AA10277F3C91",
    b":0400000300000100F8",
    b":00000001FF",
];
const MEMORY: usize = 128;
const MOST_DATA: usize = 16;

#[derive(Clone, Copy)]
enum Error {
    NoColon = 1,
    NotHex,
    Length,
    Checksum,
    Kind,
    Address,
}

enum Record<'a> {
    Data { address: u16, bytes: &'a [u8] },
    End,
    Start { segment: u16, offset: u16 },
}

struct Reader<'a> {
    digits: core::slice::Iter<'a, u8>,
    sum: u8,
}

impl Reader<'_> {
    fn digit(&mut self) -> Result<u8, Error> {
        match self.digits.next().ok_or(Error::Length)? {
            digit @ b'0'..=b'9' => Ok(digit - b'0'),
            digit @ b'A'..=b'F' => Ok(digit - b'A' + 10),
            _ => Err(Error::NotHex),
        }
    }

    fn byte(&mut self) -> Result<u8, Error> {
        let byte = self.digit()? << 4 | self.digit()?;
        self.sum = self.sum.wrapping_add(byte);
        Ok(byte)
    }
}

fn parse<'a>(line: &[u8], buffer: &'a mut [u8; MOST_DATA]) -> Result<Record<'a>, Error> {
    let digits = line.strip_prefix(b":").ok_or(Error::NoColon)?;
    let mut reader = Reader { digits: digits.iter(), sum: 0 };
    let bytes = buffer.get_mut(..usize::from(reader.byte()?)).ok_or(Error::Length)?;
    let address = u16::from_be_bytes([reader.byte()?, reader.byte()?]);
    let kind = reader.byte()?;
    for byte in bytes.iter_mut() {
        *byte = reader.byte()?;
    }
    reader.byte()?;
    if reader.sum != 0 {
        return Err(Error::Checksum);
    }
    match (kind, &*bytes) {
        (0, bytes) => Ok(Record::Data { address, bytes }),
        (1, []) => Ok(Record::End),
        (3, &[a, b, c, d]) => {
            Ok(Record::Start { segment: u16::from_be_bytes([a, b]), offset: u16::from_be_bytes([c, d]) })
        }
        _ => Err(Error::Kind),
    }
}

/// Returns how many bytes it stored, or the address at which to start.
fn load(line: &[u8], base: usize, memory: &mut [u8]) -> Result<u16, Error> {
    match parse(line, &mut [0; MOST_DATA])? {
        Record::Data { address, bytes } => {
            let start = base + usize::from(address);
            memory.get_mut(start..start + bytes.len()).ok_or(Error::Address)?.copy_from_slice(bytes);
            Ok(bytes.len() as u16)
        }
        Record::End => Ok(0),
        Record::Start { segment, offset } => Ok(segment * 16 + offset),
    }
}

/// Loads a file many times at different places, over a line that sometimes flips a bit.
pub fn run(mut seed: u16) -> u16 {
    let (mut memory, mut buffer, mut checksum) = ([0; MEMORY], [0; 48], 0);
    for round in 0..120 {
        for original in LINES {
            let line = &mut buffer[..original.len()];
            line.copy_from_slice(original);
            seed = next(seed);
            if let Some(byte) = line.get_mut(usize::from(seed % 128)) {
                *byte ^= 1 << (seed >> 14);
            }
            checksum = match load(line, round % 8, &mut memory) {
                Ok(value) => mix(checksum, value),
                Err(error) => mix(checksum, 1000 + error as u16),
            };
        }
    }
    memory.iter().fold(checksum, |sum, &byte| mix(sum, byte.into()))
}
