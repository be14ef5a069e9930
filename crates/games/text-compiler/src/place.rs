//! Where texts show, and the room that each place has.

use crate::GLYPH;
use crate::placeholder::Kind::{self, Literal, Nested, Number, Title};

/// Where a text shows. The first word of its key names the place.
#[derive(Debug, PartialEq, Eq)]
pub struct Place {
    /// That word.
    pub name: &'static str,
    /// Whether a running program looks the text up by its number. Other texts are built into a menu, a dialog or code.
    pub is_stored: bool,
    pub(crate) room: Room,
    /// The placeholders that can be filled there.
    pub(crate) takes: &'static [Kind],
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Room {
    /// The text has its own line breaks.
    Lines { width: usize, lines: usize },
    /// The text has no line breaks, and is wrapped at spaces.
    Wrapped { width: usize, lines: usize },
    /// A control of a dialog. Only the resource script knows its size.
    Control,
}

const ANY: &[Kind] = &[Number, Literal, Nested, Title];
const BOX: Room = Room::Wrapped { width: 56, lines: 3 };

const fn line(width: usize) -> Room {
    Room::Lines { width, lines: 1 }
}

pub(crate) static PLACES: [Place; 11] = [
    Place { name: "plaque", is_stored: true, room: line(15), takes: &[Number, Literal] },
    Place { name: "detail", is_stored: true, room: Room::Lines { width: 15, lines: 2 }, takes: &[] },
    Place { name: "label", is_stored: true, room: line(16), takes: &[] },
    Place { name: "row", is_stored: true, room: line(17), takes: &[Number] },
    Place { name: "caption", is_stored: true, room: line(80), takes: ANY },
    Place { name: "cause", is_stored: true, room: line(56), takes: &[] },
    Place { name: "notice", is_stored: true, room: BOX, takes: ANY },
    Place { name: "question", is_stored: true, room: BOX, takes: ANY },
    Place { name: "startup", is_stored: false, room: line(70), takes: &[Number] },
    Place { name: "menu", is_stored: false, room: line(30), takes: &[] },
    Place { name: "dialog", is_stored: false, room: Room::Control, takes: &[] },
];

impl Room {
    /// Why `text` does not fit, if it does not.
    pub(crate) fn overflow(&self, text: &[u8]) -> Option<String> {
        let own_lines = Vec::from_iter(text.split(|&byte| byte == b'\n'));
        let too_many = |needed, room| format!("it takes {needed} lines, and there is room for {room}");
        match *self {
            Self::Lines { lines, .. } if own_lines.len() > lines => Some(too_many(own_lines.len(), lines)),
            Self::Lines { width, .. } => {
                let longest = own_lines.iter().map(|line| line.len()).max()?;
                (longest > width).then(|| format!("a line takes {longest} characters, and there is room for {width}"))
            }
            _ if own_lines.len() > 1 => Some("it has a line break, but is wrapped where it shows".into()),
            Self::Wrapped { width, lines } => match wrapped_lines(text, width) {
                Some(needed) => (needed > lines).then(|| too_many(needed, lines)),
                None => Some(format!("a word is longer than a line, which has {width} characters")),
            },
            Self::Control => None,
        }
    }
}

/// How many lines of `width` characters `text` takes when it is broken at spaces and before glyphs. `None` if a word is
/// longer than one.
pub fn wrapped_lines(mut text: &[u8], width: usize) -> Option<usize> {
    let mut lines = 1;
    while text.len() > width {
        let space = text[..=width].iter().rposition(|&byte| byte == b' ' || byte == GLYPH[0])?;
        text = &text[if text[space] == b' ' { space + 1 } else { space.max(1) }..];
        lines += 1;
    }
    Some(lines)
}
