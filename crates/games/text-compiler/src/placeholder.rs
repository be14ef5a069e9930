//! The placeholders that a text may hold, and the longest value of each.

/// What a placeholder is filled with. The number is the byte that marks it in a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Number = 1,
    Literal,
    Nested,
    Title,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Number, Self::Literal, Self::Nested, Self::Title];
}

#[derive(Debug, PartialEq, Eq)]
pub enum Longest {
    Characters(usize),
    /// Any of the catalogue's texts for the place of this name.
    TextsFor(&'static str),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Placeholder {
    pub name: &'static str,
    pub kind: Kind,
    pub longest: Longest,
}

const fn up_to(characters: usize, name: &'static str, kind: Kind) -> Placeholder {
    Placeholder { name, kind, longest: Longest::Characters(characters) }
}

pub static PLACEHOLDERS: [Placeholder; 13] = [
    up_to(1, "digit", Kind::Number),
    up_to(2, "slot", Kind::Number),
    up_to(3, "count", Kind::Number),
    up_to(5, "number", Kind::Number),
    up_to(4, "port", Kind::Literal),
    up_to(7, "move", Kind::Literal),
    up_to(12, "file", Kind::Literal),
    up_to(12, "word", Kind::Literal),
    up_to(31, "name", Kind::Literal),
    up_to(31, "player", Kind::Literal),
    up_to(15, "rules", Kind::Nested),
    Placeholder { name: "cause", kind: Kind::Nested, longest: Longest::TextsFor("cause") },
    up_to(16, "title", Kind::Title),
];
