//! Text on its way to a file or the clipboard.

use arrayvec::ArrayVec;

/// Takes the next piece of a text.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]);

/// Gathers what a [`Format`](super::Format) writes into pieces that are worth a call to the system.
pub struct Output<'a> {
    sink: Sink<'a>,
    buffer: ArrayVec<u8, 128>,
}

impl<'a> Output<'a> {
    pub(super) fn new(sink: Sink<'a>) -> Self {
        Self { sink, buffer: ArrayVec::new() }
    }

    /// Adds one character. A line feed ends the line.
    pub fn byte(&mut self, byte: u8) -> &mut Self {
        if self.buffer.remaining_capacity() < 2 {
            self.flush();
        }
        if byte == b'\n' {
            self.buffer.push(b'\r');
        }
        self.buffer.push(byte);
        self
    }

    /// Adds several.
    pub fn text(&mut self, text: &[u8]) -> &mut Self {
        text.iter().fold(self, |output, &byte| output.byte(byte))
    }

    /// Adds a number in decimal.
    pub fn number(&mut self, number: u16) -> &mut Self {
        for unit in [10_000, 1000, 100, 10, 1] {
            if number >= unit || unit == 1 {
                self.byte(b'0' + (number / unit % 10) as u8);
            }
        }
        self
    }

    pub(super) fn flush(&mut self) {
        (self.sink)(&self.buffer);
        self.buffer.clear();
    }
}
