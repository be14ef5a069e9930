//! Reads dates and times, and counts the minutes from the start of 1980.

use core::ops::RangeInclusive;

use crate::{mix, next};

const STAMPS: [[u8; 17]; 4] =
    [*b"14 Mar 1986 09:26", *b"29 Feb 2024 23:05", *b"01 Dec 1999 12:00", *b"30 Sep 2001 17:45"];
const MONTHS: [(&[u8; 3], u8); 12] = [
    (b"Jan", 31),
    (b"Feb", 28),
    (b"Mar", 31),
    (b"Apr", 30),
    (b"May", 31),
    (b"Jun", 30),
    (b"Jul", 31),
    (b"Aug", 31),
    (b"Sep", 30),
    (b"Oct", 31),
    (b"Nov", 30),
    (b"Dec", 31),
];

#[derive(Clone, Copy)]
enum Error {
    Missing = 1,
    NotNumber,
    OutOfRange,
    NoSuchMonth,
}

struct Stamp {
    year: u16,
    /// January is 0.
    month: usize,
    day: u16,
    hour: u16,
    minute: u16,
}

fn days_in(month: usize, year: u16) -> u16 {
    u16::from(MONTHS[month].1) + u16::from(month == 1 && year.is_multiple_of(4))
}

fn number(field: &[u8], range: RangeInclusive<u16>) -> Result<u16, Error> {
    if field.is_empty() || field.len() > 4 {
        return Err(Error::NotNumber);
    }
    let mut value = 0;
    for digit in field {
        if !digit.is_ascii_digit() {
            return Err(Error::NotNumber);
        }
        value = value * 10 + u16::from(digit - b'0');
    }
    if range.contains(&value) { Ok(value) } else { Err(Error::OutOfRange) }
}

fn parse(text: &[u8]) -> Result<Stamp, Error> {
    let mut fields = text.split(|&byte| byte == b' ' || byte == b':');
    let mut field = || fields.next().ok_or(Error::Missing);
    let day = number(field()?, 1..=31)?;
    let name = field()?;
    let month = MONTHS.iter().position(|&(known, _)| known == name).ok_or(Error::NoSuchMonth)?;
    let year = number(field()?, 1980..=2099)?;
    if day > days_in(month, year) {
        return Err(Error::OutOfRange);
    }
    Ok(Stamp { year, month, day, hour: number(field()?, 0..=23)?, minute: number(field()?, 0..=59)? })
}

impl Stamp {
    fn minutes(&self) -> u32 {
        let years = self.year - 1980;
        let in_months: u16 = (0..self.month).map(|month| days_in(month, self.year)).sum();
        let days = years * 365 + years.div_ceil(4) + in_months + self.day - 1;
        u32::from(days) * 1440 + u32::from(self.hour * 60 + self.minute)
    }
}

/// Reads stamps, of which over half have one character replaced by a digit.
pub fn run(mut seed: u16) -> u16 {
    let mut checksum = 0;
    for round in 0..700 {
        let mut text = STAMPS[round % 4];
        seed = next(seed);
        if let Some(byte) = text.get_mut(usize::from(seed % 32)) {
            *byte = b'0' + (seed >> 13) as u8;
        }
        checksum = match parse(&text) {
            Ok(stamp) => {
                let minutes = stamp.minutes();
                mix(mix(checksum, (minutes >> 16) as u16), minutes as u16)
            }
            Err(error) => mix(checksum, error as u16),
        };
    }
    checksum
}
