//! Reads the text files that people edit, and points at mistakes in them.
//!
//! A [`Source`] is the same text however the file was saved. [`find_file`] finds a file that such a text names in the
//! manner of DOS. A [`Diagnostic`] gives the file, the line, the source line and a remedy.

mod charset;
mod decode;
mod diagnostic;
mod files;

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub use charset::{Unshowable, windows_byte};
pub use decode::DOS_END_OF_FILE;
pub use diagnostic::{Diagnostic, Warnings};
pub use files::{find_file, read_limited};

/// The largest text file that is read, in bytes.
pub const MAX_SOURCE_SIZE: usize = 2 << 20;

/// The text of a file, with `\n` ending each line, and with no byte-order mark or final Ctrl-Z.
///
/// UTF-8, UTF-16 and UTF-32 are recognised. Other bytes are read as Latin-1, the character set of Windows 1.x.
#[derive(Clone, Debug)]
pub struct Source {
    path: PathBuf,
    text: String,
    had_final_newline: bool,
    had_bare_carriage_return: bool,
    had_utf8: bool,
}

impl Source {
    /// Reads a file of up to [`MAX_SOURCE_SIZE`] bytes.
    pub fn read(path: &Path) -> io::Result<Self> {
        Ok(Self::from_bytes(path, &read_limited(path, MAX_SOURCE_SIZE)?))
    }

    /// Decodes the contents of the file at `path`.
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Self {
        let had_final_newline = bytes[bytes.trim_ascii_end().len()..].contains(&b'\n');
        let had_bare_carriage_return = bytes.windows(2).any(|pair| matches!(pair, [b'\r', b'\t' | b' '..]));
        let (text, had_utf8) = (decode::decode(bytes), decode::has_utf8(bytes));
        Self { path: path.to_owned(), text, had_final_newline, had_bare_carriage_return, had_utf8 }
    }

    /// Where it came from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder that holds it.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The decoded text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the file as it was saved ends with a line feed and nothing else but white space.
    pub fn had_final_newline(&self) -> bool {
        self.had_final_newline
    }

    /// Whether the file as it was saved has text straight after a carriage return.
    pub fn had_bare_carriage_return(&self) -> bool {
        self.had_bare_carriage_return
    }

    /// Whether the file as it was saved has a character that takes several bytes of UTF-8.
    pub fn had_utf8(&self) -> bool {
        self.had_utf8
    }

    /// The warning for a Ctrl-Z with text after it, at which a reader stops unless it lies in a comment.
    pub fn early_end(&self) -> Option<Diagnostic> {
        let at = self.text.find(DOS_END_OF_FILE)?;
        let warning = self.diagnostic(at..at + 1, "outside a comment, Ctrl-Z ends a file, and the rest is ignored");
        Some(warning.with_remedy("remove the Ctrl-Z, or the text after it"))
    }

    /// A message about these bytes of [`Self::text`].
    pub fn diagnostic(&self, span: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::at(self, span, message.into())
    }
}

/// Whether `character` only separates words. That includes the marks that editors and web pages leave behind.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}')
}

/// Reads a number as C writes it: decimal, octal after `0`, or hexadecimal after `0x`.
pub fn parse_number(text: &str) -> Option<u32> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', _, ..] => (&text[1..], 8),
        _ => (text, 10),
    };
    u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}
