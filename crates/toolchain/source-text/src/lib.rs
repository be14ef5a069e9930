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
}

impl Source {
    /// Reads a file of up to [`MAX_SOURCE_SIZE`] bytes.
    pub fn read(path: &Path) -> io::Result<Self> {
        Ok(Self::from_bytes(path, &read_limited(path, MAX_SOURCE_SIZE)?))
    }

    /// Decodes the contents of the file at `path`.
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Self {
        Self { path: path.to_owned(), text: decode::decode(bytes) }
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
