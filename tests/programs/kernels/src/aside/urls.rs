//! Splits web addresses into their parts, and decodes the escapes in their paths.

use crate::{mix, next};

const ADDRESSES: [&[u8]; 4] = [
    b"http://www.example.com/index.html",
    b"https://example.org:8443/my%20files/r%C3%A9sum%C3%A9?page=2",
    b"ftp://files.example.net:2121/pub/dos/read%2Dme.txt",
    b"gopher://example.com",
];
const SCHEMES: [(&[u8], u16); 4] = [(b"ftp", 21), (b"gopher", 70), (b"http", 80), (b"https", 443)];

#[derive(Clone, Copy)]
enum Error {
    Scheme = 1,
    Host,
    Port,
    Escape,
}

struct Url<'a> {
    host: &'a [u8],
    port: u16,
    path: &'a [u8],
    query: Option<&'a [u8]>,
}

/// Splits a text before the first `mark`, or else at its end.
fn split_before(text: &[u8], mark: u8) -> (&[u8], &[u8]) {
    text.split_at(text.iter().position(|&byte| byte == mark).unwrap_or(text.len()))
}

fn port(digits: &[u8]) -> Result<u16, Error> {
    digits.iter().try_fold(0u16, |port, &digit| {
        let digit = char::from(digit).to_digit(10).ok_or(Error::Port)?;
        port.checked_mul(10).and_then(|port| port.checked_add(digit as u16)).ok_or(Error::Port)
    })
}

fn parse(text: &[u8]) -> Result<Url<'_>, Error> {
    let (scheme, rest) = split_before(text, b':');
    let &(_, usual_port) = SCHEMES.iter().find(|(name, _)| *name == scheme).ok_or(Error::Scheme)?;
    let (authority, rest) = split_before(rest.strip_prefix(b"://").ok_or(Error::Scheme)?, b'/');
    let (host, suffix) = split_before(authority, b':');
    if host.is_empty() || !host.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'-') {
        return Err(Error::Host);
    }
    let port = if suffix.len() > 1 { port(&suffix[1..])? } else { usual_port };
    let (path, query) = split_before(rest, b'?');
    Ok(Url { host, port, path, query: query.get(1..) })
}

fn hex_digit(byte: Option<u8>) -> Result<u8, Error> {
    byte.and_then(|byte| char::from(byte).to_digit(16)).map(|digit| digit as u8).ok_or(Error::Escape)
}

fn decode<'a>(path: &[u8], output: &'a mut [u8]) -> Result<&'a [u8], Error> {
    let (mut bytes, mut len) = (path.iter().copied(), 0);
    while let Some(byte) = bytes.next() {
        output[len] = if byte == b'%' { hex_digit(bytes.next())? * 16 + hex_digit(bytes.next())? } else { byte };
        len += 1;
    }
    Ok(&output[..len])
}

fn digest(text: &[u8]) -> Result<u16, Error> {
    let url = parse(text)?;
    let start = mix(url.port, (url.host.len() + url.query.map_or(0, <[u8]>::len)) as u16);
    Ok(decode(url.path, &mut [0; 64])?.iter().fold(start, |sum, &byte| mix(sum, byte.into())))
}

/// Reads addresses, of which about a third have one character replaced.
pub fn run(mut seed: u16) -> u16 {
    let (mut buffer, mut checksum) = ([0; 64], 0);
    for round in 0..300 {
        let original = ADDRESSES[round % 4];
        let text = &mut buffer[..original.len()];
        text.copy_from_slice(original);
        seed = next(seed);
        if let Some(byte) = text.get_mut(usize::from(seed % 128)) {
            *byte = b' ' + (seed >> 11) as u8;
        }
        checksum = mix(checksum, digest(text).unwrap_or_else(|error| error as u16));
    }
    checksum
}
