//! Reads the part of Fluent that the games use: messages made of text, quoted text and variables.

use std::ops::Range;

use fluent_syntax::ast::{self, Expression, InlineExpression, PatternElement};
use source_text::{Diagnostic, Source, windows_byte};

use crate::place::PLACES;
use crate::placeholder::PLACEHOLDERS;
use crate::{Entry, Part, Place};

/// What a catalogue may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Characters {
    /// What the system font has.
    Latin,
    /// Whatever a font may have a glyph for, as well.
    Unicode,
}

/// The entries of a file. They have no numbers yet.
pub fn entries(source: &Source, characters: Characters) -> Result<Vec<Entry>, Diagnostic> {
    let resource = fluent_syntax::parser::parse(source.text()).map_err(|(_, errors)| {
        let start = source.text().floor_char_boundary(errors[0].pos.start);
        let remedy = "write `name = text`, with each placeholder as `{ $name }`";
        source.diagnostic(start..start, format!("this is not Fluent: {}", errors[0])).with_remedy(remedy)
    })?;
    let reader = Reader { source, characters };
    let entries = resource.body.iter().filter_map(|entry| match entry {
        ast::Entry::Message(message) => Some(reader.entry(message)),
        ast::Entry::Term(term) => Some(Err(reader.unsupported(term.id.name))),
        _ => None,
    });
    entries.collect()
}

struct Reader<'a> {
    source: &'a Source,
    characters: Characters,
}

impl Reader<'_> {
    /// Where `part`, which the parser has cut from the file's text, stands in it.
    fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.source.text().as_ptr().addr();
        start..start + part.len()
    }

    fn error(&self, part: &str, message: String, remedy: impl Into<String>) -> Diagnostic {
        self.source.diagnostic(self.span(part), message).with_remedy(remedy)
    }

    fn unsupported(&self, key: &str) -> Diagnostic {
        let message = format!("`{key}` uses a part of Fluent that the games do not have");
        self.error(key, message, "use only text, `{ $placeholder }` and `{ \"text\" }`")
    }

    fn entry(&self, message: &ast::Message<&str>) -> Result<Entry, Diagnostic> {
        let key = message.id.name;
        let (Some(pattern), []) = (&message.value, &message.attributes[..]) else { return Err(self.unsupported(key)) };
        let parts = pattern.elements.iter().map(|element| self.part(key, element)).collect::<Result<_, _>>()?;
        Ok(Entry { key: key.into(), place: self.place(key)?, number: 0, parts, span: self.span(key) })
    }

    fn place(&self, key: &str) -> Result<&'static Place, Diagnostic> {
        let is_plain = key.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-');
        let words = key.split_once('-').filter(|(_, rest)| is_plain && rest.starts_with(char::is_alphabetic));
        words.and_then(|(first, _)| PLACES.iter().find(|place| place.name == first)).ok_or_else(|| {
            let names = PLACES.each_ref().map(|place| place.name).join(", ");
            let message = format!("`{key}` is not a place and a name in lower case, such as `plaque-your-move`");
            self.error(key, message, format!("the places are {names}"))
        })
    }

    fn part(&self, key: &str, element: &PatternElement<&str>) -> Result<Part, Diagnostic> {
        let inline = match element {
            PatternElement::TextElement { value } => return self.text(value),
            PatternElement::Placeable { expression: Expression::Inline(inline) } => inline,
            PatternElement::Placeable { .. } => return Err(self.unsupported(key)),
        };
        match inline {
            InlineExpression::StringLiteral { value } if !value.contains('\\') => self.text(value),
            InlineExpression::VariableReference { id } => self.placeholder(id.name),
            _ => Err(self.unsupported(key)),
        }
    }

    fn placeholder(&self, name: &str) -> Result<Part, Diagnostic> {
        PLACEHOLDERS.iter().find(|known| known.name == name).map(Part::Placeholder).ok_or_else(|| {
            let names = PLACEHOLDERS.each_ref().map(|known| format!("${}", known.name)).join(", ");
            self.error(name, format!("there is no placeholder `${name}`"), format!("choose from {names}"))
        })
    }

    fn text(&self, text: &str) -> Result<Part, Diagnostic> {
        // Fluent drops spaces only at the end of a text's last line. At the end of the others they are as invisible.
        let is_at_line_end =
            |at: usize| text[at..].starts_with(' ') && text[at..].trim_start_matches(' ').starts_with('\n');
        let characters = text.char_indices().filter(|&(at, _)| !is_at_line_end(at)).map(|(at, character)| {
            let spelling = &text[at..at + character.len_utf8()];
            match character {
                '\n' => Ok(character),
                _ if self.characters == Characters::Unicode && glyphs::needs_glyph(character) => Ok(character),
                '\t' => Err(self.error(spelling, "a text cannot hold a tab".into(), "use a space")),
                _ => windows_byte(character)
                    .map(|_| character)
                    .map_err(|it| it.diagnostic(self.source, self.span(spelling))),
            }
        });
        characters.collect::<Result<_, _>>().map(Part::Text)
    }
}
