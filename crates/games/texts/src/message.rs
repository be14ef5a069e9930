//! Texts, and the values for their placeholders.

use core::marker::PhantomData;

use crate::{ENGLISH, game, marker};

/// A placeholder for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {}

/// A placeholder for something that is never translated, such as a name or a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Literal {}

/// A placeholder for another text of the catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nested {}

/// An entry of a catalogue. `P` lists the kinds of its placeholders, apart from the game's title, which needs no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextId<P = ()>(u16, PhantomData<P>);

impl<P> TextId<P> {
    /// The text with this number. The build numbers the texts, so use its constants instead.
    #[doc(hidden)]
    pub const fn numbered(number: u16) -> Self {
        Self(number, PhantomData)
    }

    /// The number under which a front end stores the text.
    pub const fn number(self) -> u16 {
        self.0
    }

    /// The template of a shared text, in Latin-1. That of a game's own text is empty.
    ///
    /// Called in a `const` block, this adds only the one text to a program.
    pub const fn english(self) -> &'static [u8] {
        let mut rest = ENGLISH;
        while let [(number, template), others @ ..] = rest {
            if *number == self.0 {
                return template;
            }
            rest = others;
        }
        &[]
    }

    const fn blank(self) -> Message<'static> {
        Message { text: TextId::numbered(self.0), number: 0, literal: &[], nested: TextId::numbered(0) }
    }
}

impl TextId<Number> {
    /// The text with its number.
    pub const fn with(self, number: u16) -> Message<'static> {
        Message { number, ..self.blank() }
    }
}

impl TextId<Literal> {
    /// The text with its name, move or the like.
    pub const fn with(self, literal: &[u8]) -> Message<'_> {
        Message { literal, ..self.blank() }
    }
}

impl TextId<Nested> {
    /// The text with the other one inside it.
    pub const fn with(self, nested: TextId) -> Message<'static> {
        Message { nested, ..self.blank() }
    }
}

impl TextId<(Number, Literal)> {
    /// The text with both its values.
    pub const fn with(self, number: u16, literal: &[u8]) -> Message<'_> {
        Message { number, literal, ..self.blank() }
    }
}

impl TextId<(Literal, Nested)> {
    /// The text with both its values.
    pub const fn with(self, literal: &[u8], nested: TextId) -> Message<'_> {
        Message { literal, nested, ..self.blank() }
    }
}

/// A text with a value for each of its placeholders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message<'a> {
    text: TextId,
    number: u16,
    literal: &'a [u8],
    nested: TextId,
}

impl From<TextId> for Message<'_> {
    fn from(text: TextId) -> Self {
        text.blank()
    }
}

/// What comes next in a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A character, in Latin-1.
    Byte(u8),
    /// All of another text, which has no placeholders. A text for a plaque never holds one.
    Text(TextId),
}

impl Message<'_> {
    /// The text whose template [`fill`](Self::fill) needs.
    pub const fn text(&self) -> TextId {
        self.text
    }

    /// Hands `template` to `write`, with the values in place of the placeholders.
    pub fn fill(&self, template: &[u8], write: &mut impl FnMut(Piece)) {
        let digits = &mut Digits::default();
        for byte in template {
            let bytes = match *byte {
                marker::NUMBER => decimal(self.number, digits),
                marker::LITERAL => self.literal,
                marker::NESTED | marker::TITLE => {
                    write(Piece::Text(if *byte == marker::TITLE { game::TITLE } else { self.nested }));
                    continue;
                }
                _ => core::slice::from_ref(byte),
            };
            for &byte in bytes {
                write(Piece::Byte(byte));
            }
        }
    }
}

/// Room for the digits of any `u16`.
pub type Digits = [u8; 5];

/// The digits of `number`, written in `room`. This keeps `core::fmt` out of a program.
pub fn decimal(mut number: u16, room: &mut Digits) -> &[u8] {
    let mut start = room.len();
    while start > 0 {
        start -= 1;
        room[start] = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            break;
        }
    }
    &room[start..]
}
