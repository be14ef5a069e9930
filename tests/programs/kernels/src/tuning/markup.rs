//! Turns a little of Markdown into HTML.

use crate::{mix, next};

const NOTES: &[u8; 194] = b"# Read me\nCopy the *whole* disk & type `WIN *.EXE`.\n\n- Use a mouse, or *the keys*.\n\
- Files < 64K open at once.\n\n# Limits\nA name such as `A<B` is refused, and so is a \\* in it.\nSee the *manual*.\n";

#[derive(Clone, Copy)]
enum State {
    LineStart,
    Text,
    Escaped,
    Code,
}

struct Page {
    bytes: [u8; 600],
    length: usize,
}

impl Page {
    fn push(&mut self, byte: u8) {
        self.bytes[self.length] = byte;
        self.length += 1;
    }

    fn write(&mut self, text: &str) {
        for byte in text.bytes() {
            self.push(byte);
        }
    }

    fn escape(&mut self, byte: u8) {
        match byte {
            b'<' => self.write("&lt;"),
            b'&' => self.write("&amp;"),
            _ => self.push(byte),
        }
    }

    fn tag(&mut self, name: &str, opens: bool) {
        self.write(if opens { "<" } else { "</" });
        self.write(name);
        self.push(b'>');
    }
}

fn convert(source: &[u8], page: &mut Page) {
    let (mut state, mut block, mut is_stressed) = (State::LineStart, "p", false);
    for &byte in source {
        if let State::LineStart = state {
            block = match byte {
                b'\n' => continue,
                b'#' => "h1",
                b'-' => "li",
                _ => "p",
            };
            page.tag(block, true);
            state = State::Text;
            if matches!(byte, b'#' | b'-') {
                continue;
            }
        }
        match (state, byte) {
            (State::Text, b'\n') => {
                page.tag(block, false);
                state = State::LineStart;
            }
            (State::Text, b'*') => {
                is_stressed = !is_stressed;
                page.tag("em", is_stressed);
            }
            (State::Text, b'\\') => state = State::Escaped,
            (State::Text, b'`') => {
                page.tag("code", true);
                state = State::Code;
            }
            (State::Code, b'`') => {
                page.tag("code", false);
                state = State::Text;
            }
            (State::Escaped, _) => {
                page.escape(byte);
                state = State::Text;
            }
            _ => page.escape(byte),
        }
    }
}

/// Converts some notes after each of a series of edits, which exchange two characters.
pub fn run(mut seed: u16) -> u16 {
    let (mut source, mut page, mut checksum) = (*NOTES, Page { bytes: [0; 600], length: 0 }, 0);
    for _ in 0..36 {
        seed = next(seed);
        let at = usize::from(seed) % (source.len() - 1);
        source.swap(at, at + 1);
        page.length = 0;
        convert(&source, &mut page);
        checksum = page.bytes[..page.length].iter().fold(checksum, |sum, &byte| mix(sum, byte.into()));
    }
    checksum
}
