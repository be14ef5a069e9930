//! Breaks a text into numbered lines, and starts each sentence with a capital.

use crate::{mix, next};

const WORDS: [&[u8]; 8] = [b"the ", b"harbour ", b"lay ", b"quiet.  ", b"a ", b"lighthouse ", b"shone, ", b"again. "];

struct Page {
    bytes: [u8; 2400],
    length: usize,
}

impl Page {
    fn push(&mut self, byte: u8) {
        self.bytes[self.length] = byte;
        self.length += 1;
    }

    fn append(&mut self, text: &[u8]) {
        self.bytes[self.length..][..text.len()].copy_from_slice(text);
        self.length += text.len();
    }

    fn start_line(&mut self, mut number: u16) {
        let mut margin = *b"\n   : ";
        for digit in margin[1..4].iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
            if number == 0 {
                break;
            }
        }
        self.append(&margin);
    }

    fn text(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

fn wrap(text: &[u8], width: usize, page: &mut Page) {
    let (mut lines, mut column, mut starts_sentence) = (0, width, true);
    for word in text.split(|&byte| byte == b' ').filter(|word| !word.is_empty()) {
        if column + 1 + word.len() > width {
            lines += 1;
            page.start_line(lines);
            column = 0;
        } else {
            page.push(b' ');
            column += 1;
        }
        page.push(if starts_sentence { word[0].to_ascii_uppercase() } else { word[0] });
        page.append(&word[1..]);
        column += word.len();
        starts_sentence = word.ends_with(b".");
    }
}

/// Sets one text in several widths.
pub fn run(mut seed: u16) -> u16 {
    let mut source = Page { bytes: [0; 2400], length: 0 };
    while source.length < 1200 {
        seed = next(seed);
        source.append(WORDS[usize::from(seed % 8)]);
    }
    let (mut page, mut checksum) = (Page { bytes: [0; 2400], length: 0 }, 0);
    for width in (20..80).step_by(4) {
        page.length = 0;
        wrap(source.text(), width, &mut page);
        checksum = page.text().iter().fold(checksum, |sum, &byte| mix(sum, byte.into()));
    }
    checksum
}
