//! Reads bitmap fonts, and writes the subsets and language files that the `win16` runtime draws from. `docs/glyphs.md`
//! describes them.
//!
//! A [`Font`] comes from a BDF file or one of Unifont's `.hex` files. A [`Subset`] holds the glyphs that some text uses,
//! and a [`LanguageFile`] holds translations with their subset.

mod bdf;
mod font;
mod hex;
mod language;
mod subset;

pub use font::{Font, Glyph};
pub use language::{Key, LanguageFile};
pub use subset::{RESOURCE, Subset, needs_glyph};

/// Why a subset or a language file cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No font has this character.
    #[error("the font has no glyph for `{0}` (U+{code:04X})", code = u32::from(*.0))]
    Missing(char),
    /// With this character, the glyphs no longer fit the largest cell.
    #[error("with `{0}`, the glyphs take more than {max} by {max} pixels", max = subset::MAX_SIZE)]
    TooLarge(char),
    /// There are too many different characters.
    #[error("the text needs {needed} glyphs, and there is room for {room}")]
    TooMany {
        /// How many there are.
        needed: usize,
        /// How many there may be.
        room: usize,
    },
    /// The runtime could not hold a part in one block.
    #[error("the texts or the glyphs take more than 64 KB")]
    TooLong,
}
