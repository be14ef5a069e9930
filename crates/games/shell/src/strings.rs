//! The catalogues' texts, which the program has as its string table.

use texts::{Message, Piece, TextId};
use win16::Text;

/// For a text that goes where glyphs cannot: into Windows' own menu or box, or a file.
pub(crate) use win16::language::untranslated as in_english;

/// About what the texts take that are [read later](texts::READ_LATER).
pub(crate) const LATER_BYTES: u32 = 5 * 1024;

/// Room for the three lines of the largest box.
pub(crate) type LongText = Text<172>;

/// A `label` text.
pub(crate) fn label(text: TextId) -> Text<32> {
    Text::load(text.number())
}

pub(crate) fn title() -> Text<32> {
    label(texts::game::TITLE)
}

/// The whole of `message`, with its placeholders filled.
pub(crate) fn compose(message: &Message) -> LongText {
    fill(message, LongText::load(message.text().number()).to_bytes())
}

/// The same, for a template that is not in the string table.
pub(crate) fn fill(message: &Message, template: &[u8]) -> LongText {
    let mut text = LongText::new();
    message.fill(template, &mut |piece| {
        match piece {
            Piece::Byte(byte) => text.push_byte(byte),
            Piece::Text(inner) => text.push_resource(inner.number()),
        };
    });
    text
}
