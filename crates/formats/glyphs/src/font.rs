//! A font, whatever file it came from.

use std::collections::BTreeMap;
use std::path::Path;

use source_text::{DOS_END_OF_FILE, Diagnostic, Source, read_limited};

use crate::{bdf, hex};

/// The largest font that is read. All of Unifont as BDF has 10 MB.
const MAX_BYTES: usize = 32 << 20;

/// The picture of one character.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Glyph {
    /// The distance from its start to that of the next character.
    pub advance: i32,
    /// The column and the row of each pixel of ink. Row 0 is the first below the baseline, and those above are negative.
    pub ink: Vec<(i32, i32)>,
}

/// A glyph as a file has it: rows of hexadecimal digits. Few are ever wanted as pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bitmap {
    pub advance: i32,
    pub left: i32,
    pub top: i32,
    pub width: usize,
    pub rows: Vec<String>,
}

/// Glyphs, by their characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Font(pub(crate) BTreeMap<char, Bitmap>);

impl Font {
    /// Reads a BDF or `.hex` file.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        Self::from_bytes(path, &read_limited(path, MAX_BYTES).map_err(|error| Diagnostic::unreadable(path, &error))?)
    }

    /// Reads `bytes` as the contents of `path`.
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let source = Source::from_bytes(path, bytes);
        let text = source.text().split(DOS_END_OF_FILE).next().unwrap_or_default();
        let mut lines = text.lines().map(|line| line.trim_matches(source_text::is_blank)).filter(|it| !it.is_empty());
        let first = lines.clone().find(|line| !line.starts_with("COMMENT") && !line.starts_with('#'));
        let font = match first {
            Some(line) if line.starts_with("STARTFONT") => bdf::read(&mut lines),
            Some(line) if hex::is_glyph(line) => hex::read(&mut lines),
            _ => Err(Mistake(&text[..0], "this is not a font in the BDF or the .hex format".into())),
        };
        font.map_err(|Mistake(line, message)| {
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            source.diagnostic(start..start + line.len(), message)
        })
    }

    /// Takes from `other` the glyphs that this font lacks.
    pub fn fall_back_on(&mut self, mut other: Self) {
        other.0.append(&mut self.0);
        *self = other;
    }

    /// A BDF file with only the glyphs of `characters`. `name` is the font's, and `notice` a line about its licence.
    pub fn to_bdf(&self, name: &str, notice: &str, characters: impl IntoIterator<Item = char>) -> String {
        bdf::write(name, notice, &characters.into_iter().filter_map(|it| Some((it, self.0.get(&it)?))).collect())
    }

    /// The glyph of `character`, if there is one.
    pub fn glyph(&self, character: char) -> Option<Glyph> {
        let Bitmap { advance, left, top, width, rows } = self.0.get(&character)?;
        let mut ink = Vec::new();
        for (y, row) in (*top..).zip(rows) {
            let digits = row.chars().filter_map(|digit| digit.to_digit(16));
            let bits = digits.flat_map(|digit| [8, 4, 2, 1].map(|bit| digit & bit != 0)).take(*width);
            ink.extend((*left..).zip(bits).filter(|&(_, is_ink)| is_ink).map(|(x, _)| (x, y)));
        }
        Some(Glyph { advance: *advance, ink })
    }
}

/// A line of a font's file, and what is wrong with it.
pub(crate) struct Mistake<'a>(pub &'a str, pub String);

pub(crate) fn is_hexadecimal(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
